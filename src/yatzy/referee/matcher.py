"""Which point a question is about, judged by cues and by likeness to example questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yatzy.referee.datafiles import load
from yatzy.referee.reading import Reading, read
from yatzy.referee.topics import topic_of
from yatzy.referee.wording import CLASSIC

OFF_TOPIC = "off_topic"

_CUE_STRENGTH = {"sure": 1.3, "likely": 0.6, "hint": 0.25}
# Of two cues of one strength, the one that explains more of the question wins.
_PER_TERM = 0.08
_ANCHOR_STRENGTH = {"plain": 4.0, "fair": 1.5, "faint": 0.75}
# Past this, more strange words only mean a longer story.
_STRANGEST = 3.5
_RIDGE = 0.2

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Match:
    point: str
    score: float


@dataclass(frozen=True)
class Cue:
    point: str
    strength: float
    needs: tuple[tuple[str, ...], ...]
    bars: tuple[str, ...]

    @classmethod
    def parse(cls, point: str, level: str, text: str) -> "Cue":
        terms = text.split()
        needs = tuple(tuple(term.split("|")) for term in terms if not term.startswith("!"))
        bars = tuple(term[1:] for term in terms if term.startswith("!"))
        return cls(point, _CUE_STRENGTH[level] + _PER_TERM * (len(needs) - 1), needs, bars)

    def score(self, weights: Mapping[str, float]) -> float:
        if any(concept in weights for concept in self.bars):
            return 0
        found = [max(weights.get(concept, 0) for concept in term) for term in self.needs]
        return self.strength * sum(found) / len(found) if all(found) else 0


class Likeness:
    """Kernel ridge regression from a question's concepts to the points of the examples."""

    def __init__(self, examples: Sequence[tuple[str, Reading]]) -> None:
        self._points = list(dict.fromkeys(point for point, _ in examples))
        concepts = sorted({concept for _, reading in examples for concept in reading.weights})
        self._columns = {concept: column for column, concept in enumerate(concepts)}
        self._examples = np.array([self._vector(reading) for _, reading in examples])
        wanted = np.eye(len(self._points))[[self._points.index(point) for point, _ in examples]]
        kernel = self._kernel(self._examples.T) + _RIDGE * np.eye(len(examples))
        self._coefficients = np.linalg.solve(kernel, wanted)

    def scores(self, reading: Reading) -> dict[str, float]:
        """About 1 for the point of an identical example, and 0 where nothing is alike."""
        scores = self._kernel(self._vector(reading)) @ self._coefficients
        return dict(zip(self._points, scores.tolist(), strict=True))

    def _kernel(self, vectors: Matrix) -> Matrix:
        # The square lets two concepts mean something together that neither does alone.
        cosine = self._examples @ vectors
        return (cosine + cosine**2) / 2

    def _vector(self, reading: Reading) -> Matrix:
        vector = np.zeros(len(self._columns))
        for concept in reading.weights.keys() & self._columns:
            vector[self._columns[concept]] = reading.weights[concept]
        return vector / (float(np.linalg.norm(vector)) or 1)


class Matcher:
    def __init__(self) -> None:
        self._cues = [
            Cue.parse(point, level, text)
            for point, levels in load("cues")["cues"].items()
            for level, texts in levels.items()
            for text in texts
        ]
        self._anchors = {
            concept: _ANCHOR_STRENGTH[level]
            for level, concepts in load("cues")["anchors"].items()
            for concept in concepts.split()
        }
        self._likeness = Likeness(
            [
                (point, read(question, CLASSIC.dice))
                for point, questions in load("examples").items()
                for question in questions.strip().splitlines()
            ]
        )

    def rank(self, reading: Reading) -> list[Match]:
        """Every topic, best first, each by the point within it that fits best."""
        likeness = self._likeness.scores(reading)
        cued = dict.fromkeys(likeness, 0.0)
        for cue in self._cues:
            cued[cue.point] = max(cued[cue.point], cue.score(reading.weights))
        topics: dict[str, list[str]] = {}
        for point in likeness:
            topics.setdefault(topic_of(point), []).append(point)
        matches = (
            Match(
                max(points, key=lambda point: likeness[point] + cued[point]),
                sum(likeness[point] for point in points) + max(cued[point] for point in points),
            )
            for points in topics.values()
        )
        return sorted(matches, key=lambda match: -match.score)

    def is_foreign(self, reading: Reading) -> bool:
        """Whether the question is about another game, or more strange than familiar."""
        games = [concept for concept in reading.named if concept in ("other_game", "this_game")]
        if games[-1:] == ["other_game"]:
            return True
        familiar = sum(self._anchors.get(concept, 0) for concept in reading.weights)
        return familiar < min(reading.strangeness, _STRANGEST)


@cache
def matcher() -> Matcher:
    return Matcher()
