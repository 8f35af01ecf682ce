"""The base games, as data."""

from dataclasses import dataclass

from yatzy.engine.boxes import Box
from yatzy.engine.patterns import Anything, Face, Groups, Run

YATZY = "yatzy"


@dataclass(frozen=True)
class Preset:
    """A base game and its official values."""

    dice: int
    boxes: tuple[Box, ...]
    bonus_at: int
    bonus: int
    rolls: int = 3
    saves_rolls: bool = False
    # What a further Yatzy earns; where it earns anything, it is also a joker.
    extra_yatzy: int = 0
    # Printed scorecards disagree on this game's values, so players see them before they start.
    scorecards_differ: bool = False

    @property
    def yatzy(self) -> int:
        """The Yatzy box's fixed points."""
        return next(box.fixed for box in self.boxes if box.id == YATZY)


_UPPER = tuple(
    Box(name, Face(face))
    for face, name in enumerate(["ones", "twos", "threes", "fours", "fives", "sixes"], start=1)
)
_PAIRS = (Box("one_pair", Groups((2,))), Box("two_pairs", Groups((2, 2))))
_THREE_PAIRS = Box("three_pairs", Groups((2, 2, 2)))
_ALIKE = (Box("three_of_a_kind", Groups((3,))), Box("four_of_a_kind", Groups((4,))))
_STRAIGHTS = (Box("small_straight", Run(5, start=1)), Box("large_straight", Run(5, start=2)))
_HOUSE = Box("full_house", Groups((3, 2)))
_TWO_TRIPLES = Box("two_triples", Groups((3, 3)))
_CHANCE = Box("chance", Anything())

PRESETS = {
    "classic": Preset(
        dice=5,
        bonus_at=63,
        bonus=50,
        boxes=(
            *_UPPER,
            *_PAIRS,
            *_ALIKE,
            *_STRAIGHTS,
            _HOUSE,
            _CHANCE,
            Box(YATZY, Groups((5,)), fixed=50, counts="none"),
        ),
    ),
    "yahtzee": Preset(
        dice=5,
        bonus_at=63,
        bonus=35,
        extra_yatzy=100,
        boxes=(
            *_UPPER,
            Box("three_of_a_kind", Groups((3,)), counts="all"),
            Box("four_of_a_kind", Groups((4,)), counts="all"),
            Box("full_house", Groups((3, 2)), fixed=25, counts="none"),
            Box("small_straight", Run(4), fixed=30, counts="none"),
            Box("large_straight", Run(5), fixed=40, counts="none"),
            Box(YATZY, Groups((5,)), fixed=50, counts="none", shown_as="yahtzee"),
            _CHANCE,
        ),
    ),
    "six-dice": Preset(
        dice=6,
        bonus_at=84,
        bonus=50,
        scorecards_differ=True,
        boxes=(
            *_UPPER,
            *_PAIRS,
            _THREE_PAIRS,
            *_ALIKE,
            *_STRAIGHTS,
            Box("full_straight", Run(6, start=1), fixed=30, counts="none", shown_as="royal"),
            _HOUSE,
            _TWO_TRIPLES,
            _CHANCE,
            Box(YATZY, Groups((6,)), fixed=50),
        ),
    ),
    "maxi": Preset(
        dice=6,
        bonus_at=84,
        bonus=100,
        saves_rolls=True,
        scorecards_differ=True,
        boxes=(
            *_UPPER,
            *_PAIRS,
            _THREE_PAIRS,
            *_ALIKE,
            Box("five_of_a_kind", Groups((5,))),
            *_STRAIGHTS,
            Box("full_straight", Run(6, start=1)),
            _HOUSE,
            _TWO_TRIPLES,
            Box("tower", Groups((4, 2))),
            _CHANCE,
            Box(YATZY, Groups((6,)), fixed=100, counts="none"),
        ),
    ),
}
