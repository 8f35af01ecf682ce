"""What a question is about: its concepts, and the dice and boxes that it names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from yatzy.engine import PRESETS, YATZY, Dice
from yatzy.referee.lexicon import FACE_NAMES, UNKNOWN, lexicon
from yatzy.referee.mentions import find_dice

# A story counts for less than the question it leads up to.
STORY_WEIGHT = 0.8
# "Who starts in Hanabi?" is about something else, however familiar the rest is.
ELSEWHERE = "elsewhere"
_PLACE_WORDS = ("i", "in", "til", "spiller", "spille", "play", "playing")

_SENTENCE = re.compile(r"(?<=[^\W\d][.!])\s+|(?<=\?)\s+|(?<=\d[.!])\s+(?=[A-ZÆØÅ])|\n")
_BOXES = {box.id: box for preset in reversed(PRESETS.values()) for box in preset.boxes}
_FEWEST_DICE = min(preset.dice for preset in PRESETS.values())
_MOST_DICE = max(preset.dice for preset in PRESETS.values())
# What dice amount to, in a player's words: the first of these that they fit.
_SHAPES = (
    "five_of_a_kind", "four_of_a_kind", "full_house", "three_of_a_kind", "two_pairs",
    "large_straight", "small_straight", "one_pair",
)  # fmt: skip
# Boxes that share a topic also share a concept.
_FAMILY = {
    **dict.fromkeys(FACE_NAMES, "face"),
    **dict.fromkeys(("small_straight", "large_straight", "full_straight"), "straight"),
}


@dataclass(frozen=True)
class Reading:
    """`named`: the concepts in the order they were said. `weights`: how much each one counts."""

    named: tuple[str, ...]
    weights: Mapping[str, float]
    dice: Dice
    # How much of the question itself, its story aside, is foreign to the game.
    strangeness: float

    @property
    def boxes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(concept for concept in self.named if concept in _BOXES))

    @property
    def stand_in(self) -> tuple[str, str] | None:
        """The two boxes of a question like "can a full house be used as two pairs?"."""
        return _stand_in(self.named)


def read(question: str, dice_count: int) -> Reading:
    named: list[str] = []
    weights: dict[str, float] = {}
    dice: Dice = ()
    strangeness = 0.0
    for sentence, asks in _sentences(question):
        concepts, shown = _read_sentence(sentence, dice_count)
        named += concepts
        dice = max(shown, dice, key=len)
        foreign = concepts.count(UNKNOWN) + 2 * concepts.count(ELSEWHERE)
        strangeness += foreign if asks else concepts.count(ELSEWHERE) / 2
        for concept in (*concepts, *_implied(concepts), *_shape(shown)):
            weights[concept] = max(1 if asks else STORY_WEIGHT, weights.get(concept, 0))
    for concept in (UNKNOWN, ELSEWHERE, *FACE_NAMES):
        weights.pop(concept, None)
    return Reading(tuple(named), weights, dice, strangeness)


def _sentences(question: str) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it asks. Without a question mark, the last one does."""
    *earlier, last = _SENTENCE.split(question.strip())
    yield from ((sentence, "?" in sentence) for sentence in earlier)
    yield last, "?" in last or "?" not in question


def _read_sentence(sentence: str, dice_count: int) -> tuple[list[str], Dice]:
    words = lexicon().words(sentence)
    mention = find_dice(words, lexicon(), dice_count)
    if mention is None:
        return list(_concepts(words)), ()
    before, after = words[: mention.start], words[mention.end :]
    return [*_concepts(before), *_concepts(after)], mention.dice


def _concepts(words: Sequence[str]) -> Iterator[str]:
    for position, concept in lexicon().concepts(words):
        yield concept
        closes = position >= len(words) - 2 and position > 0
        if concept == UNKNOWN and closes and words[position - 1] in _PLACE_WORDS:
            yield ELSEWHERE


def _implied(concepts: Sequence[str]) -> Iterator[str]:
    for concept in concepts:
        if concept in _BOXES or concept == "straight":
            yield from ("a_box", _FAMILY.get(concept, concept))
            if concept not in (*FACE_NAMES, YATZY, "five_of_a_kind"):
                yield "a_lower_box"
    if pair := _stand_in(concepts):
        yield f"as_{pair[1]}"


def _stand_in(concepts: Sequence[str]) -> tuple[str, str] | None:
    boxes = [(place, concept) for place, concept in enumerate(concepts) if concept in _BOXES]
    for (_, rolled), (place, wanted) in pairwise(boxes):
        if rolled != wanted and concepts[place - 1] == "as" and concepts[place - 2] != "alike":
            return rolled, wanted
    return None


def _shape(dice: Dice) -> Iterator[str]:
    if len(dice) >= _FEWEST_DICE:
        yield "roll_shown"
    if dice:
        shape = next((name for name in _SHAPES if _BOXES[name].score(dice[:_MOST_DICE])), "face")
        yield _FAMILY.get(shape, shape)
