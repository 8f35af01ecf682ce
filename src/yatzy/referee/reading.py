"""What a question is about: its concepts, and the dice and boxes that it names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from yatzy.engine import PRESETS, YATZY, Dice
from yatzy.referee.lexicon import FACE_NAMES, UNKNOWN, lexicon
from yatzy.referee.mentions import find_dice, roll_of

# A story counts for less than the question it leads up to.
_STORY_WEIGHT = 0.8
# Two sixes are less surely about Pairs than the word itself is.
_SHAPE_WEIGHT = 0.75
# How strange a word is that had to be corrected, where an unknown one is 1.
_GUESSED_WORD = 0.4
# "Who starts in Hanabi?" is about something else, however familiar the rest is.
ELSEWHERE = "elsewhere"
_PLACE_WORDS = ("i", "in", "til", "spiller", "spille", "play", "playing")

_SENTENCE = re.compile(r"(?<=[^\W\d][.!])\s+|(?<=\?)\s+|(?<=\d[.!])\s+(?=[A-ZÆØÅ])|\n")
BOXES = {box.id: box for preset in reversed(PRESETS.values()) for box in preset.boxes}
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
        return tuple(dict.fromkeys(concept for concept in self.named if concept in BOXES))

    @property
    def taken(self) -> tuple[str, ...]:
        """The boxes that the question says are no longer open."""
        said = [concept for concept in self.named if concept not in ("box", "get", "fill", "put")]
        spent = ("used", "struck", "already")
        taken = []
        for before, state, after in zip(["", *said], said, [*said[1:], ""], strict=False):
            if state in spent:
                taken += [box for box in (before, after) if box in BOXES][:1]
        return tuple(taken)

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
        foreign: float = concepts.count(UNKNOWN) + 2 * concepts.count(ELSEWHERE)
        foreign += _GUESSED_WORD * lexicon().guesses(sentence)
        strangeness += foreign if asks else concepts.count(ELSEWHERE) / 2
        weight = 1 if asks else _STORY_WEIGHT
        said = dict.fromkeys((*concepts, *_implied(concepts)), weight)
        for concept, counts in (_shape(shown, weight) | said).items():
            weights[concept] = max(counts, weights.get(concept, 0))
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
    mentions = find_dice(words, lexicon(), dice_count)
    starts = [0, *(mention.end for mention in mentions)]
    ends = [*(mention.start for mention in mentions), len(words)]
    between = (words[start:end] for start, end in zip(starts, ends, strict=True))
    return [concept for part in between for concept in _concepts(part)], roll_of(
        mentions, dice_count
    )


def _concepts(words: Sequence[str]) -> Iterator[str]:
    for position, concept in lexicon().concepts(words):
        yield concept
        closes = position >= len(words) - 2 and position > 0
        if concept == UNKNOWN and closes and words[position - 1] in _PLACE_WORDS:
            yield ELSEWHERE


def _implied(concepts: Sequence[str]) -> Iterator[str]:
    for concept in concepts:
        if concept in BOXES or concept == "straight":
            yield from ("a_box", _FAMILY.get(concept, concept))
            if concept not in (*FACE_NAMES, YATZY, "five_of_a_kind"):
                yield "a_lower_box"
    if pair := _stand_in(concepts):
        yield f"as_{pair[1]}"


def _stand_in(concepts: Sequence[str]) -> tuple[str, str] | None:
    boxes = [(place, concept) for place, concept in enumerate(concepts) if concept in BOXES]
    for (_, rolled), (place, wanted) in pairwise(boxes):
        stands_in = concepts[place - 1] == "as" and concepts[place - 2] != "alike"
        if stands_in and rolled not in (wanted, *FACE_NAMES):
            return rolled, wanted
    return None


def _shape(dice: Dice, weight: float) -> dict[str, float]:
    if not dice:
        return {}
    no_pair = "face" if len(dice) == 1 else "straight" if len(dice) < _FEWEST_DICE else "chance"
    shape = next((name for name in _SHAPES if BOXES[name].score(dice[:_MOST_DICE])), no_pair)
    extent = "roll_shown" if len(dice) >= _FEWEST_DICE else "some_dice"
    return {extent: weight, _FAMILY.get(shape, shape): weight * _SHAPE_WEIGHT}
