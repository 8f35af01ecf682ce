"""Every set of dice that can be kept, and how they lead to one another by one die."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES, Dice, distinct_rolls

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Keeps:
    """Sorted sets of 0 to `dice` faces, numbered smallest first. The whole `rolls` come last."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        self.rolls = distinct_rolls(dice)
        self.all = tuple(keep for size in range(dice + 1) for keep in distinct_rolls(size))
        self.number = {keep: number for number, keep in enumerate(self.all)}
        self.first_roll = len(self.all) - len(self.rolls)

    def of_size(self, size: int) -> range:
        """The numbers of the keeps with so many dice."""
        first = self.number[distinct_rolls(size)[0]]
        return range(first, first + len(distinct_rolls(size)))

    def roll_number(self, dice: Iterable[int]) -> int:
        """Where `dice`, in any order, stand among the `rolls`."""
        return self.number[tuple(sorted(dice))] - self.first_roll

    def joined(self, keep: Dice, more: Dice) -> int:
        """The number of the keep that has both sets of dice."""
        return self.number[tuple(sorted(keep + more))]

    def allowed(self, dice: Iterable[int], locked: Dice) -> list[int]:
        """The keeps that hold the locked dice and leave some to roll, largest first."""
        parts = self.within[self.number[tuple(sorted(dice))]][1:]
        fixed = self.number[tuple(sorted(locked))]
        return [part for part in parts if self.holds[part, fixed]] if fixed else parts

    @cached_property
    def larger(self) -> Indices:
        """By keep and face: the keep with one such die more. Whole rolls have no row."""
        partial = self.all[: self.first_roll]
        return np.array([[self.joined(keep, (face,)) for face in FACES] for keep in partial])

    @cached_property
    def smaller(self) -> list[list[int]]:
        """By keep: the keeps with one die less."""
        smaller: list[list[int]] = [[] for _ in self.all]
        for keep, extensions in enumerate(self.larger.tolist()):
            for extension in extensions:
                smaller[extension].append(keep)
        return smaller

    @cached_property
    def within(self) -> list[list[int]]:
        """By keep: itself and every part of it, largest first."""
        within: list[list[int]] = []
        for keep, smaller in enumerate(self.smaller):
            parts = {keep}.union(*(within[part] for part in smaller))
            within.append(sorted(parts, reverse=True))
        return within

    @cached_property
    def parts_of_rolls(self) -> Indices:
        """A column for each roll: the keeps within it, largest first."""
        return padded(self.within[self.first_roll :])

    @cached_property
    def holds(self) -> NDArray[np.bool_]:
        """By keep and keep: whether the second is part of the first."""
        holds = np.zeros((len(self.all), len(self.all)), np.bool_)
        for keep, parts in enumerate(self.within):
            holds[keep, parts] = True
        return holds

    @cached_property
    def chances(self) -> Floats:
        """By keep and roll: the chance that rolling the other dice gives that roll."""
        chances = np.eye(len(self.all), len(self.rolls), -self.first_roll)
        for size in reversed(range(self.dice)):
            keeps = self.of_size(size)
            chances[keeps] = chances[self.larger[keeps]].mean(axis=1)
        return chances


@cache
def keeps_of(dice: int) -> Keeps:
    """The keeps of so many dice, shared by all who ask."""
    return Keeps(dice)


def padded(lists: list[list[int]]) -> Indices:
    """The lists as columns of equal height. Repeating an entry changes no maximum."""
    height = max(map(len, lists))
    return np.array(
        [entries + entries[-1:] * (height - len(entries)) for entries in lists]
    ).T.copy()
