"""The learned model: from a question's words to the chance of each label.

In each of a few networks, words are embedded, pass through a convolution that sees their
neighbours, and are pooled. `referee_training/network.py` is the same network in NumPy.
"""

import json
import math
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain
from operator import mul

from yatzy.referee.parser import Features

MODEL_FILE = files(__package__) / "data" / "model.bin"
# Stand before and after every question, so that the model can tell how it opens and ends.
START, END = ("@start",), ("@end",)
_STEPS = 4096


class Matrix:
    """Weights of one byte each, from 1 to 255 with 128 as zero.

    A row is packed into one big integer, 32 bits to a weight. One integer multiplication then
    scales a whole row, which is some thirty times as fast as a loop and needs no NumPy.
    """

    def __init__(self, weights: bytes, width: int, scale: float) -> None:
        self._weights, self._width, self._scale = weights, width, scale
        self._ones = int.from_bytes(b"\1\0\0\0" * width, "little")
        self._row = cache(self._pack)

    def added(self, numbers: Iterable[int]) -> list[float]:
        """The sum of some rows."""
        return [value * self._scale for value in self._unpack(sum(map(self._row, numbers)))]

    def __call__(self, *vectors: Sequence[float], window: int = 1) -> list[float]:
        """The product with a vector. The last row is the bias.

        With several vectors, each `window` of them in a row is multiplied as one, and the highest
        value in each column is given.
        """
        step = max(1, *map(abs, chain(*vectors))) / _STEPS
        whole = [[round(value / step) for value in vector] for vector in vectors]
        *rows, bias = map(self._row, range(len(self._weights) // self._width))
        bias *= round(1 / step)
        windows = (chain(*whole[at : at + window]) for at in range(len(whole) - window + 1))
        products = [self._unpack(sum(map(mul, rows, amounts), bias)) for amounts in windows]
        scale = step * self._scale
        return [value * scale for value in map(max, zip(*products, strict=True))]

    def _unpack(self, total: int) -> tuple[int, ...]:
        # Adding 2³¹ to each sum stops a negative one from borrowing from its neighbour.
        half = self._ones << 31
        packed = ((total + half) ^ half).to_bytes(4 * self._width, "little")
        return struct.unpack(f"<{self._width}i", packed)

    def _pack(self, number: int) -> int:
        lanes = bytearray(4 * self._width)
        lanes[::4] = self._weights[number * self._width : (number + 1) * self._width]
        return int.from_bytes(lanes, "little") - 128 * self._ones


class Model:
    """Read from a line of JSON, followed by the weights of each matrix."""

    def __init__(self, content: bytes) -> None:
        head, _, weights = content.partition(b"\n")
        about = json.loads(head)
        self.labels: list[str] = about["labels"]
        self._rows = {feature: row for row, feature in enumerate(about["features"])}
        self._matrices = []
        for height, width, scale in about["matrices"]:
            self._matrices.append(Matrix(weights[: height * width], width, scale))
            weights = weights[height * width :]

    def chances(self, words: Sequence[Features]) -> dict[str, float]:
        """The mean chance of each label, so that one network's doubt is never outvoted."""
        rows = self._rows
        known = [[rows[name] for name in word if name in rows] for word in (START, *words, END)]
        starts = range(0, len(self._matrices), 4)
        each = [_chances(known, *self._matrices[at : at + 4]) for at in starts]
        sums = zip(self.labels, map(sum, zip(*each, strict=True)), strict=True)
        return {label: total / len(each) for label, total in sums}


def _chances(words: Sequence[Sequence[int]], *matrices: Matrix) -> list[float]:
    embedding, convolution, hidden, output = matrices
    vectors = list(map(embedding.added, words))
    edge = [0.0] * len(vectors[0])
    found = convolution(edge, *vectors, edge, window=3)
    scores = output(_positive(hidden(_positive(found))))
    odds = list(map(math.exp, scores))
    total = sum(odds)
    return [share / total for share in odds]


def _positive(values: Iterable[float]) -> list[float]:
    return [value if value > 0 else 0 for value in values]


@cache
def model() -> Model:
    """The model that ships, read when it is first needed."""
    return Model(MODEL_FILE.read_bytes())
