"""A move in a turn, and the dice that may be kept for one. Standard library only."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import factorial, prod

from yatzy.engine import FACES, Dice, Game, Roller, distinct_rolls

# Sorted faces to keep, or the id of a box.
Choice = Dice | str


@dataclass(frozen=True)
class Move:
    """Write in `box`, or, when there is none, keep the faces in `keep` and roll the rest."""

    keep: Dice = ()
    box: str | None = None

    @classmethod
    def of(cls, choice: Choice) -> "Move":
        """The move that writes in a box, given its id, or keeps some faces."""
        return cls(box=choice) if isinstance(choice, str) else cls(keep=tuple(sorted(choice)))

    @property
    def choice(self) -> Choice:
        """The id of the box, or else the faces to keep."""
        return self.keep if self.box is None else self.box

    def play(self, game: Game, roller: Roller) -> Game:
        """The game after its current player, who has virtual dice, makes this move."""
        return game.roll(roller, self.keep) if self.box is None else game.score(self.box)


def legal_keeps(dice: Dice, locked: Dice) -> list[Dice]:
    """Every set of faces that holds the `locked` ones and leaves a die to roll, largest first."""
    free = sorted((Counter(dice) - Counter(locked)).elements())
    sizes = reversed(range(len(free)))
    keeps = (sorted((*locked, *more)) for size in sizes for more in combinations(free[::-1], size))
    return list(dict.fromkeys(map(tuple, keeps)))


@cache
def outcomes(keep: Dice, dice_count: int) -> tuple[tuple[int, float], ...]:
    """What rolling all but `keep` can give: (index in `distinct_rolls`, chance)."""
    index = _roll_index(dice_count)
    rolled = roll_chances(dice_count - len(keep))
    return tuple((index[tuple(sorted(keep + faces))], chance) for faces, chance in rolled)


@cache
def _roll_index(dice_count: int) -> dict[Dice, int]:
    return {roll: index for index, roll in enumerate(distinct_rolls(dice_count))}


@cache
def roll_chances(count: int) -> list[tuple[Dice, float]]:
    """Each sorted roll of `count` dice, and its chance."""

    def orders(roll: Dice) -> int:
        return factorial(count) // prod(map(factorial, Counter(roll).values()))

    return [(roll, orders(roll) / len(FACES) ** count) for roll in distinct_rolls(count)]
