"""Which point a question is about, judged by cues and by likeness to example questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle

from yatzy.i18n import Words
from yatzy.referee.datafiles import load
from yatzy.referee.likeness import Likeness
from yatzy.referee.reading import Reading, Weights, read
from yatzy.referee.topics import topic_of
from yatzy.referee.wording import CLASSIC

# The two kinds of example that are no point of their own.
OFF_TOPIC, ANY_BOX = "off_topic", "any_box"
LOWEST_SCORE = 0.55

_CUE_STRENGTH = {"decisive": 2.6, "sure": 1.3, "likely": 0.6, "hint": 0.25}
# Of two cues of one strength, the one that explains more of the question wins.
_PER_TERM = 0.08
_ANCHOR_STRENGTH = {"plain": 4.0, "fair": 1.5, "faint": 0.75}
# Past this, more strange words only mean that more was said.
_STRANGEST = 3.5
# What a story counts for, beside a question that could stand without it.
_STORY_WEIGHT = 0.75
# Anything may turn up in a story, so its strange words count for less.
_STRANGEST_STORY = 1.4
# A question that scores this much by itself is not declined for what its story tells.
_PLAIN_QUESTION = 1.2
# What each doubt adds to the score that a ruling needs, and how many of them count.
_A_DOUBT, _MOST_DOUBTS = 0.3, 2
_BOXES_AN_EXAMPLE = 3


@dataclass(frozen=True)
class Match:
    point: str
    score: float
    # Whether several concepts point to the topic together, rather than one word alone.
    corroborated: bool

    @property
    def is_off_topic(self) -> bool:
        return topic_of(self.point) == OFF_TOPIC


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

    def fit(self, weights: Weights) -> float:
        """0 if the pattern is not there, else the mean weight of the concepts that make it."""
        present = weights.keys()
        if any(map(present.isdisjoint, self.needs)) or not present.isdisjoint(self.bars):
            return 0
        found = [max(weights.get(concept, 0) for concept in term) for term in self.needs]
        return sum(found) / len(found)


class Matcher:
    def __init__(self) -> None:
        cues, anchors = load("cues")["cues"], load("cues")["anchors"]
        self._cues = [
            (point, _CUE_STRENGTH[level], Pattern.parse(text))
            for point, levels in cues.items()
            for level, texts in levels.items()
            for text in texts
        ]
        self._joint_anchors = [Pattern.parse(text) for text in anchors["together"]]
        self._anchors = {
            concept: _ANCHOR_STRENGTH[level]
            for level, concepts in anchors["alone"].items()
            for concept in concepts.split()
        }
        self._rule_words = set(anchors["rule_words"].split())
        self._likeness = Likeness(
            [(point, self._whole(read(text, CLASSIC.dice))) for point, text in examples()]
        )

    def rank(self, reading: Reading) -> list[Match]:
        """Every topic, best first. A story may add to a question, but not drown it."""
        matches = self._match(self._whole(reading))
        if reading.story.weights and self._stands_alone(reading):
            alone = self._match(reading.question.weights)
            plain = max(match.score for match in alone) >= _PLAIN_QUESTION
            matches = [
                bare if bare.score > told.score or (plain and bare.is_off_topic) else told
                for told, bare in zip(matches, alone, strict=True)
            ]
        return sorted(matches, key=lambda match: -match.score)

    def is_foreign(self, reading: Reading) -> bool:
        """Whether the question is more strange than familiar."""
        strangeness = reading.question.strangeness
        if not self._stands_alone(reading):
            strangeness += min(reading.story.strangeness / 2, _STRANGEST_STORY)
        return self._familiarity(self._whole(reading)) < min(strangeness, _STRANGEST)

    def is_convincing(self, match: Match, reading: Reading) -> bool:
        """Whether a match is good enough to rule on, given how much of the text went unheard.

        "What rhymes with straight?" has the concepts of "what is a straight?", but only mentions
        the box. So does a remark such as "we have a full house this weekend".
        """
        doubts = reading.question.unheard + reading.is_remark
        if not self._stands_alone(reading):
            doubts += min(reading.story.unheard, 1)
        asks_for_rule = reading.dice or self._rule_words & self._whole(reading).keys()
        if doubts and not asks_for_rule and not match.corroborated:
            return False
        return match.score >= LOWEST_SCORE + _A_DOUBT * min(doubts, _MOST_DOUBTS)

    def _match(self, weights: Weights) -> list[Match]:
        """Each topic, by the point within it that fits best."""
        likeness = self._likeness.scores(weights)
        cued = dict.fromkeys(likeness, 0.0)
        corroborated = set()
        for point, strength, pattern in self._cues:
            if not (fit := pattern.fit(weights)):
                continue
            full = strength + _PER_TERM * (len(pattern.needs) - 1)
            cued[point] = max(cued[point], full * fit)
            if len(pattern.needs) > 1 and strength > _CUE_STRENGTH["hint"]:
                corroborated.add(point)
        topics: dict[str, list[str]] = {}
        for point in likeness:
            topics.setdefault(topic_of(point), []).append(point)
        return [
            Match(
                max(points, key=lambda point: likeness[point] + cued[point]),
                sum(likeness[point] for point in points) + max(cued[point] for point in points),
                not corroborated.isdisjoint(points),
            )
            for points in topics.values()
        ]

    def _whole(self, reading: Reading) -> Weights:
        share = _STORY_WEIGHT if self._stands_alone(reading) else 1
        weights = {concept: share * weight for concept, weight in reading.story.weights.items()}
        for concept, weight in reading.question.weights.items():
            weights[concept] = max(weight, weights.get(concept, 0))
        return weights

    def _stands_alone(self, reading: Reading) -> bool:
        """Whether the question says anything itself, which "is she right?" does not."""
        return self._familiarity(reading.question.weights) > 0

    def _familiarity(self, weights: Weights) -> float:
        if any(pattern.fit(weights) for pattern in self._joint_anchors):
            return _ANCHOR_STRENGTH["plain"]
        return sum(self._anchors.get(concept, 0) for concept in weights)


def examples() -> Iterator[tuple[str, str]]:
    """Each example question with its point. `{box}` stands for several boxes in turn."""
    boxes = cycle(map(Words("en").box, (CLASSIC.upper_boxes[-1], *CLASSIC.lower_boxes)))
    for point, questions in load("examples").items():
        for question in questions.strip().splitlines():
            for _ in range(_BOXES_AN_EXAMPLE if "{box}" in question else 1):
                yield point, re.sub("{box}", lambda _: next(boxes), question)


@cache
def matcher() -> Matcher:
    return Matcher()
