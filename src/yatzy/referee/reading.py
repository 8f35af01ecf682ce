"""What a question is about: its concepts, and the dice and boxes that it names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from yatzy.engine import PRESETS, YATZY, Dice
from yatzy.referee.datafiles import load
from yatzy.referee.lexicon import FACE_NAMES, UNKNOWN, lexicon
from yatzy.referee.mentions import Mention, find_dice, roll_of

BOXES = {box.id: box for preset in reversed(PRESETS.values()) for box in preset.boxes}

Weights = Mapping[str, float]

_SENTENCE = re.compile(r"(?<=[^\W\d][.!:])\s+|(?<=[?!])\s+|(?<=\d\.)\s+(?=[A-ZÆØÅ])|\n")
_FEWEST_DICE = min(preset.dice for preset in PRESETS.values())
_MOST_DICE = max(preset.dice for preset in PRESETS.values())
# What dice amount to, in a player's words: the first of these that they fit.
_SHAPES = (
    "five_of_a_kind", "four_of_a_kind", "full_house", "three_of_a_kind", "two_pairs",
    "large_straight", "small_straight", "one_pair",
)  # fmt: skip
# Two sixes are less surely about One pair than the word "pair" is.
_SHAPE_WEIGHT = 0.75
# Boxes that share a topic also share a concept.
_FAMILY = {
    **dict.fromkeys(FACE_NAMES, "face"),
    **dict.fromkeys(("small_straight", "large_straight", "full_straight"), "straight"),
}

# How strange a word is. An unknown noun tells more than an unknown verb, and "who starts in
# Hanabi?" is about something else, however familiar the rest of it sounds.
_ELSEWHERE = "elsewhere"
_KNOWN_FOREIGN, _UNKNOWN_WORD, _UNKNOWN_NOUN, _UNKNOWN_PLACE = 2.0, 0.7, 1.3, 3.0
_LONGEST_NAME = 3
# Words that the referee knows, but that no rule speaks of.
_EVERYDAY = "everyday"
_UNHEARD = (UNKNOWN, _ELSEWHERE, _EVERYDAY)


@dataclass(frozen=True)
class Part:
    """Some of the text: its concepts by weight, and how much of it is foreign to the game.

    `unheard` counts the words that say something which no concept stands for.
    """

    weights: Weights
    strangeness: float
    unheard: int


@dataclass(frozen=True)
class Reading:
    """A `question` and the `story` around it. `named`: their concepts in the order said."""

    question: Part
    story: Part
    named: tuple[str, ...]
    dice: Dice
    # A whole sentence that asks nothing, unlike a question or a few keywords.
    is_remark: bool

    @property
    def boxes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(concept for concept in self.named if concept in BOXES))

    @property
    def is_about_another_game(self) -> bool:
        games = [concept for concept in self.named if concept in ("other_game", "this_game")]
        return games[-1:] == ["other_game"]

    @property
    def taken(self) -> tuple[str, ...]:
        """The boxes that are said to be used already."""
        said = [concept for concept in self.named if concept not in ("box", "get", "fill", "put")]
        taken = []
        for before, state, after in zip(["", *said], said, [*said[1:], ""], strict=False):
            if state in ("used", "struck", "already"):
                taken += [box for box in (before, after) if box in BOXES][:1]
        return tuple(taken)

    @property
    def stand_in(self) -> tuple[str, str] | None:
        """The two boxes of a question like "can a full house be used as two pairs?"."""
        return _stand_in(self.named)


@dataclass(frozen=True)
class _Clause:
    asks: bool
    concepts: tuple[str, ...]
    mentions: tuple[Mention, ...]
    strangeness: float
    unheard: int


def read(text: str, dice_count: int) -> Reading:
    split = [(words, asks) for words, asks in _clauses(text) if words]
    clauses = [_read_clause(words, asks, dice_count) for words, asks in split]
    return Reading(
        question=_part([clause for clause in clauses if clause.asks], dice_count),
        story=_part([clause for clause in clauses if not clause.asks], dice_count),
        named=tuple(concept for clause in clauses for concept in clause.concepts),
        dice=_dice(clauses, dice_count),
        is_remark="?" not in text and _is_remark([word for words, _ in split for word in words]),
    )


def _is_remark(words: Sequence[str]) -> bool:
    asks = _grammar("first_in_a_question").intersection(words[:1]) or _openings(words)
    return not asks and not _grammar("in_a_sentence").isdisjoint(words)


def _clauses(text: str) -> Iterator[tuple[list[str], bool]]:
    """The words of each sentence, and whether it asks. With no question mark, the last one does."""
    *earlier, last = _SENTENCE.split(text.strip())
    sentences = [(sentence, "?" in sentence) for sentence in earlier]
    for sentence, asks in (*sentences, (last, "?" in last or "?" not in text)):
        words = lexicon().words(sentence)
        start = min(_openings(words), default=0) if asks else 0
        yield words[:start], False
        yield words[start:], asks


def _openings(words: Sequence[str]) -> list[int]:
    """Each place where asking may begin, also in a sentence that opens with a story."""
    openers = _grammar("openers")
    pairs = (f"{word} {following}" for word, following in pairwise([*words, ""]))
    opens = (pair in openers or word in openers for word, pair in zip(words, pairs, strict=True))
    return [position for position, found in enumerate(opens) if found]


def _read_clause(words: Sequence[str], asks: bool, dice_count: int) -> _Clause:
    mentions = find_dice(words, lexicon(), dice_count)
    starts = [0, *(mention.end for mention in mentions)]
    ends = [*(mention.start for mention in mentions), len(words)]
    found = [
        (start + offset, concept)
        for start, end in zip(starts, ends, strict=True)
        for offset, concept in lexicon().concepts(words[start:end])
    ]
    strange = [_strangeness(concept, position, words) for position, concept in found]
    concepts = tuple(concept for _, concept in found if concept not in _UNHEARD)
    # In "what does a house bag you?", the unknown verb most likely asks what the box scores.
    excused = _UNKNOWN_WORD in strange and concepts[:1] in (("what",), ("how",))
    unheard = len(found) - len(concepts) - excused
    return _Clause(asks, concepts, tuple(mentions), sum(strange), unheard)


def _strangeness(concept: str, position: int, words: Sequence[str]) -> float:
    if concept != UNKNOWN:
        return _KNOWN_FOREIGN if concept == _ELSEWHERE else 0
    before, remaining = words[position - 1] if position else "", len(words) - position
    if before in _grammar("before_a_game") and remaining <= _LONGEST_NAME:
        return _UNKNOWN_PLACE
    return _UNKNOWN_NOUN if remaining == 1 or before in _grammar("before_a_noun") else _UNKNOWN_WORD


@cache
def _grammar(role: str) -> frozenset[str]:
    return frozenset(entry.strip() for entry in load("lexicon")["grammar"][role].split(","))


def _dice(clauses: Sequence[_Clause], dice_count: int) -> Dice:
    return roll_of([mention for clause in clauses for mention in clause.mentions], dice_count)


def _part(clauses: Sequence[_Clause], dice_count: int) -> Part:
    concepts = [concept for clause in clauses for concept in clause.concepts]
    said = (concept for concept in (*concepts, *_implied(concepts)) if concept not in FACE_NAMES)
    weights = _shape(_dice(clauses, dice_count)) | dict.fromkeys(said, 1.0)
    strangeness = sum(clause.strangeness for clause in clauses)
    return Part(weights, strangeness, sum(clause.unheard for clause in clauses))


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


def _shape(dice: Dice) -> dict[str, float]:
    if not dice:
        return {}
    whole = len(dice) >= _FEWEST_DICE
    unpaired = "chance" if whole else "straight" if len(dice) > 1 else "face"
    shape = next((name for name in _SHAPES if BOXES[name].score(dice[:_MOST_DICE])), unpaired)
    return {"roll_shown" if whole else "some_dice": 1, _FAMILY.get(shape, shape): _SHAPE_WEIGHT}
