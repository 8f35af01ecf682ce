"""A box on the pad: a pattern, what it pays, and dice that show what it is for."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from yatzy.engine.dice import Dice, distinct_rolls
from yatzy.engine.patterns import Face, Groups, Pattern, Run

_GROUP_FACES = {1: (5,), 2: (5, 2), 3: (5, 3, 2)}
_MIXED = (2, 6, 3, 5, 6, 1)


@dataclass(frozen=True)
class Box:
    """Pays `fixed` points plus the dice it `counts`: those it uses, all of them, or none."""

    id: str
    pattern: Pattern
    fixed: int = 0
    counts: Literal["used", "all", "none"] = "used"
    shown_as: str | None = None

    @property
    def name_key(self) -> str:
        """Which name the box goes by: `yatzy` is called Yahtzee in the American game."""
        return self.shown_as or self.id

    @property
    def face(self) -> int | None:
        """The face of an upper box."""
        return self.pattern.face if isinstance(self.pattern, Face) else None

    @property
    def is_upper(self) -> bool:
        """Whether the box counts towards the bonus."""
        return self.face is not None

    def score(self, dice: Dice, *, joker: bool = False) -> int:
        """The points for `dice`. A joker fits every lower box."""
        used = dice if joker and not self.is_upper else _match(self.pattern, tuple(sorted(dice)))
        if used is None:
            return 0
        return self.fixed + {"used": sum(used), "all": sum(dice), "none": 0}[self.counts]


@cache
def _match(pattern: Pattern, roll: Dice) -> Dice | None:
    return pattern.match(roll)


@cache
def possible_points(box: Box, dice_count: int) -> tuple[int, ...]:
    """Every score above zero that some roll gives in `box`, lowest first."""
    return tuple(sorted({box.score(roll) for roll in distinct_rolls(dice_count)} - {0}))


def picture(box: Box, dice_count: int) -> tuple[Dice, ...]:
    """Only the dice that the box needs, group by group."""
    match box.pattern:
        case Face(face):
            return ((face,),)
        case Groups(sizes):
            faces = (6,) if sizes == (dice_count,) else _GROUP_FACES[len(sizes)]
            return tuple((face,) * size for face, size in zip(faces, sizes, strict=True))
        case Run(length, start):
            return (tuple(range(start or 1, (start or 1) + length)),)
    return (_MIXED[:dice_count],)


@cache
def example(box: Box, dice_count: int) -> tuple[Dice, Dice]:
    """A whole roll that fits the box: the dice it uses, and the rest."""
    used = sum(picture(box, dice_count), ())
    if box.is_upper:
        used *= 3
    spare = [face for face in (1, 6, 4, 3, 2) if face not in used] or [used[0]]
    rest = tuple(spare[i % len(spare)] for i in range(dice_count - len(used)))
    return used, rest
