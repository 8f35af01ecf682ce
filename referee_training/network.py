"""A network of `yatzy.referee.classifier` in NumPy, with its gradients."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SETTINGS: dict[str, Any] = {
    "networks": 3, "embedding": 32, "filters": 224, "hidden": 128, "epochs": 5, "batch": 128,
    "rate": 0.006, "decay": 0.05, "smoothing": 0.02, "drop_feature": 0.25, "drop_pooled": 0.2,
    "drop_word": 0.08,
}  # fmt: skip


class Network:
    """`parts` says which labels share a topic, claim or sign, and so share weights.

    `is_kind` marks the features that are never dropped, since a lost "not" would teach a lie.
    """

    def __init__(self, is_kind: Array, parts: Array, seed: int) -> None:
        self._random, self._parts, self._is_kind = np.random.default_rng(seed), parts, is_kind
        width, filters, hidden = (SETTINGS[name] for name in ("embedding", "filters", "hidden"))
        shapes = ((3 * width, filters), (filters, hidden), (hidden, len(parts)))
        normal = self._random.standard_normal
        self._weights = [0.02 * normal((len(is_kind), width), np.float32)]
        self._weights += [normal((rows + 1, n), np.float32) / rows**0.5 for rows, n in shapes]

    def fit(self, words: Array, questions: Array, right: Array) -> list[Array]:
        """Learn by AdamW, and give the matrices as `Model` takes them.

        `words` has each word's features and `questions` each question's words, padded with 0.
        """
        size, random, batches = SETTINGS["batch"], self._random, []
        lengths = np.count_nonzero(questions, axis=1)
        for _ in range(SETTINGS["epochs"]):
            # Questions of about one length go together, so that little is padding.
            order = np.argsort(lengths + 4 * random.random(len(lengths)))
            batches += [
                order[at : at + size] for at in random.permutation(range(0, len(order), size))
            ]
        means, squares = ([np.zeros_like(w) for w in self._weights] for _ in range(2))
        for step, batch in enumerate(batches, start=1):
            rate = SETTINGS["rate"] * min(step / 60, 1.02 - step / len(batches))
            padded = questions[batch, : lengths[batch].max()].T
            used, gradients = self._gradients(words, padded, right[batch])
            for index, (weights, gradient) in enumerate(zip(self._weights, gradients, strict=True)):
                rows = slice(None) if index else used
                means[index][rows] = mean = 0.9 * means[index][rows] + 0.1 * gradient
                squares[index][rows] = square = 0.99 * squares[index][rows] + 0.01 * gradient**2
                change = mean / (np.sqrt(square) + 1e-6) + SETTINGS["decay"] * weights[rows]
                weights[rows] -= rate * change
        return [*self._weights[:-1], self._weights[-1] @ self._parts]

    def _gradients(
        self, words: Array, padded: Array, right: Array
    ) -> tuple[Array, Sequence[Array]]:
        """The rows of the embedding that were used, and the gradient of each matrix.

        `padded` has a column for each question, which makes the pooling fast.
        """
        embedding, convolution, hidden, output = self._weights
        features = words[padded.ravel()]
        spelt = self._kept((len(features), 1), "drop_word")
        seen = self._is_kind[features] | (spelt & self._kept(features.shape, "drop_feature"))
        owners, places = np.nonzero(features * seen)
        rows = features[owners, places]
        vectors = _sums(embedding[rows], owners, len(features)).reshape(*padded.shape, -1)
        edged = np.pad(vectors, ((1, 1), (0, 0), (0, 0)))
        windows = np.concatenate([edged[:-2], vectors, edged[2:]], axis=2)
        found = _affine(windows, convolution)
        found[padded == 0] = 0
        top = found.max(axis=0)
        share = np.float32(1 - SETTINGS["drop_pooled"])
        kept = (top > 0) * self._kept(top.shape, "drop_pooled") / share
        inner = np.maximum(_affine(top * kept, hidden), 0)
        scores = _affine(inner, output) @ self._parts
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        error = odds / odds.sum(axis=1, keepdims=True) - SETTINGS["smoothing"] / odds.shape[1]
        error[np.arange(len(right)), right] -= 1 - SETTINGS["smoothing"]

        back, of_output = _backward(inner, output, error @ self._parts.T / len(right))
        back, of_hidden = _backward(top * kept, hidden, back * (inner > 0))
        back = np.multiply(found == top, back * kept, out=found)
        back, of_convolution = _backward(windows, convolution, back)
        left, back, following = np.split(back, 3, axis=2)
        back[:-1] += left[1:]
        back[1:] += following[:-1]
        is_used = np.bincount(rows) > 0
        used, groups = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[rows]
        of_embedding = _sums(back.reshape(len(features), -1)[owners], groups, len(used))
        return used, (of_embedding, of_convolution, of_hidden, of_output)

    def _kept(self, shape: tuple[int, ...], setting: str) -> Array:
        return self._random.random(shape, np.float32) >= float(SETTINGS[setting])


def _affine(inputs: Array, weights: Array) -> Array:
    flat: Array = inputs.reshape(-1, inputs.shape[-1]) @ weights[:-1]
    flat += weights[-1]
    return flat.reshape(*inputs.shape[:-1], -1)


def _backward(inputs: Array, weights: Array, error: Array) -> tuple[Any, Array]:
    """The gradients of `_affine`'s inputs and weights."""
    error = error.reshape(-1, error.shape[-1])
    of_weights = np.vstack([inputs.reshape(len(error), -1).T @ error, error.sum(axis=0)])
    return (error @ weights[:-1].T).reshape(inputs.shape), of_weights


def _sums(rows: Array, groups: Array, count: int) -> Array:
    """The sum of the rows in each group."""
    width = rows.shape[1]
    sums = np.zeros(count * width, np.float32)
    np.add.at(sums, (groups[:, None] * width + np.arange(width)).ravel(), rows.ravel())
    return sums.reshape(count, width)
