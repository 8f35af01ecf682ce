"""How much a question resembles the examples of each point."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yatzy.referee.reading import Weights

# How far a single example may be overruled by its neighbours.
_RIDGE = 0.2

Matrix = NDArray[np.float64]


class Likeness:
    """Kernel ridge regression from weighted concepts to points."""

    def __init__(self, examples: Sequence[tuple[str, Weights]]) -> None:
        self._points = list(dict.fromkeys(point for point, _ in examples))
        concepts = sorted({concept for _, weights in examples for concept in weights})
        self._columns = {concept: column for column, concept in enumerate(concepts)}
        self._examples = np.array([self._vector(weights) for _, weights in examples])
        wanted = np.eye(len(self._points))[[self._points.index(point) for point, _ in examples]]
        kernel = self._kernel(self._examples.T)
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        self._coefficients = np.linalg.solve(kernel, wanted)

    def scores(self, weights: Weights) -> dict[str, float]:
        """About 1 for the point of an identical example, and 0 where nothing is alike."""
        scores = self._kernel(self._vector(weights)) @ self._coefficients
        return dict(zip(self._points, scores.tolist(), strict=True))

    def _kernel(self, vectors: Matrix) -> Matrix:
        # The square lets two concepts mean something together that neither does alone.
        cosine: Matrix = self._examples @ vectors
        return cosine * (1 + cosine) / 2

    def _vector(self, weights: Weights) -> Matrix:
        vector = np.zeros(len(self._columns))
        for concept in weights.keys() & self._columns:
            vector[self._columns[concept]] = weights[concept]
        return vector / (float(np.linalg.norm(vector)) or 1)
