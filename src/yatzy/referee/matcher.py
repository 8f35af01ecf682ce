"""Which point a question is about, judged by cues and by likeness to example questions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES
from yatzy.i18n import Words
from yatzy.referee.datafiles import load
from yatzy.referee.reading import Reading, read
from yatzy.referee.topics import topic_of
from yatzy.referee.wording import CLASSIC

_CUE_STRENGTH = {"sure": 1.3, "likely": 0.6, "hint": 0.25}
# Of two cues of one strength, the one that explains more of the question wins.
_PER_TERM = 0.08
_ANCHOR_STRENGTH = {"plain": 4.0, "fair": 1.5, "faint": 0.75}
# Past this, more strange words only mean a longer story.
_STRANGEST = 3.5
_RIDGE = 0.2
_BOXES_AN_EXAMPLE = 3

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Match:
    point: str
    score: float


@dataclass(frozen=True)
class Pattern:
    """Concepts that meet in a question: one of each of `needs`, and none of `bars`."""

    needs: tuple[tuple[str, ...], ...]
    bars: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        terms = text.split()
        needs = tuple(tuple(term.split("|")) for term in terms if not term.startswith("!"))
        return cls(needs, tuple(term[1:] for term in terms if term.startswith("!")))

    def fit(self, weights: Mapping[str, float]) -> float:
        """0 if the pattern is not there, else the mean weight of the concepts that make it."""
        if any(concept in weights for concept in self.bars):
            return 0
        found = [max(weights.get(concept, 0) for concept in term) for term in self.needs]
        return sum(found) / len(found) if all(found) else 0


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
        cosine: Matrix = self._examples @ vectors
        return (cosine + cosine**2) / 2

    def _vector(self, reading: Reading) -> Matrix:
        vector = np.zeros(len(self._columns))
        for concept in reading.weights.keys() & self._columns:
            vector[self._columns[concept]] = reading.weights[concept]
        return vector / (float(np.linalg.norm(vector)) or 1)


class Matcher:
    def __init__(self) -> None:
        self._cues = [
            (point, _CUE_STRENGTH[level], Pattern.parse(text))
            for point, levels in load("cues")["cues"].items()
            for level, texts in levels.items()
            for text in texts
        ]
        anchors = load("cues")["anchors"]
        self._joint_anchors = [Pattern.parse(text) for text in anchors["together"]]
        self._anchors = {
            concept: _ANCHOR_STRENGTH[level]
            for level, concepts in anchors["alone"].items()
            for concept in concepts.split()
        }
        self._likeness = Likeness([(point, read(text, CLASSIC.dice)) for point, text in examples()])

    def rank(self, reading: Reading) -> list[Match]:
        """Every topic, best first, each by the point within it that fits best."""
        likeness = self._likeness.scores(reading)
        cued = dict.fromkeys(likeness, 0.0)
        for point, strength, pattern in self._cues:
            full = strength + _PER_TERM * (len(pattern.needs) - 1)
            cued[point] = max(cued[point], full * pattern.fit(reading.weights))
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
        if any(pattern.fit(reading.weights) for pattern in self._joint_anchors):
            return False
        familiar = sum(self._anchors.get(concept, 0) for concept in reading.weights)
        return familiar < min(reading.strangeness, _STRANGEST)


def examples() -> Iterator[tuple[str, str]]:
    """Each example question with its point. `{box}` stands for several boxes in turn."""
    boxes = cycle(map(Words("en").box, CLASSIC.boxes[len(FACES) - 1 :]))
    for point, questions in load("examples").items():
        for question in questions.strip().splitlines():
            for _ in range(_BOXES_AN_EXAMPLE if "{box}" in question else 1):
                yield point, re.sub("{box}", lambda _: next(boxes), question)


@cache
def matcher() -> Matcher:
    return Matcher()
