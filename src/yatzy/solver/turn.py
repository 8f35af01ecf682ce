"""The dice that can be kept in a turn, and what each keep is worth for any payoff. NumPy only.

The keeps are walked one die at a time, as in the kernel. Many payoffs at once never go through a
matrix product, which is slower than the walk, and whose threads crawl on a busy computer.
"""

from collections.abc import Iterable
from functools import cache, cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES, Dice, Rules, distinct_rolls

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# The worth of every keep: an array for each size, from no dice to whole rolls.
_BySize = list[Floats]

# Payoffs at a time; more would not fit in the processor's cache.
_BATCH = 128
_BATCH_WITH_LOCKS = 16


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
        return _padded(self.within[self.first_roll :])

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


def _padded(lists: list[list[int]]) -> Indices:
    """The lists as columns of equal height. Repeating an entry changes no maximum."""
    height = max(map(len, lists))
    return np.array(
        [entries + entries[-1:] * (height - len(entries)) for entries in lists]
    ).T.copy()


class TurnValues:
    """`payoffs[n][i]` is what ending on `distinct_rolls(rules.dice)[i]` is worth, n rolls unused.

    The last payoff holds for any more, so one is enough where no rolls are saved. It may be points,
    a chance or anything else to be made as large as possible. With a column for each of several
    such games, `start` and `keep_values` answer for them all.
    """

    def __init__(self, rules: Rules, *payoffs: Floats) -> None:
        self.keeps = keeps_of(rules.dice)
        self.payoffs = [np.ascontiguousarray(payoff, np.float64) for payoff in payoffs]
        self._locked_dice = rules.locked_dice
        self._by_rolls_left: list[_BySize] = []
        self._as_landed = {0: self.payoffs[0]}

    def payoff_index(self, rolls_left: int) -> int:
        """The number of the payoff for ending the turn with so many rolls left."""
        return min(rolls_left, len(self.payoffs) - 1)

    def start(self, rolls: int) -> Floats:
        """The worth of a turn of so many rolls, before the first."""
        landed = self._landed(rolls - 1)
        return _mean_roll(self.keeps.dice, landed, is_batch=landed.ndim > 1)

    def keep_values(self, rolls_left: int) -> Floats:
        """The worth of each of `keeps.all`, with that many rolls to come (one or more).

        Keeping all the dice ends the turn.
        """
        return np.concatenate(self._by_size(rolls_left))

    def options(self, dice: Iterable[int], rolls_left: int, locked: Dice) -> dict[Dice, float]:
        """The worth of every keep that may be rolled on from, largest keep first."""
        if not rolls_left:
            return {}
        numbers = self.keeps.allowed(dice, locked)
        if self._locked_dice and rolls_left > 1:
            values = self.keep_values(rolls_left).take(numbers)
        else:
            # Only a few keeps are wanted, so the last walk is not worth its time.
            values = self.keeps.chances.take(numbers, axis=0) @ self._landed(rolls_left - 1)
        return dict(zip(map(self.keeps.all.__getitem__, numbers), values.tolist(), strict=True))

    def _by_size(self, rolls_left: int) -> _BySize:
        while (rolls_after := len(self._by_rolls_left)) < rolls_left:
            if self._locked_dice and rolls_after:
                rolled_on = _before_locked_roll(self._by_size(rolls_after))
            else:
                rolled_on = _before_roll(self.keeps.dice, self._landed(rolls_after))
            self._by_rolls_left.append(
                [*rolled_on, self.payoffs[self.payoff_index(rolls_after + 1)]]
            )
        return self._by_rolls_left[rolls_left - 1]

    def _landed(self, rolls_left: int) -> Floats:
        """The worth of each roll as it lies, with no dice locked."""
        if rolls_left not in self._as_landed:
            self._as_landed[rolls_left] = _best_keep(self._by_size(rolls_left))
        return self._as_landed[rolls_left]


def turn_worths(rules: Rules, outcomes: Floats, options: Indices, up_to: int) -> Floats:
    """By saved rolls `up_to` so many, and by game: the worth of a whole turn.

    `outcomes` are by rolls left, outcome and game, the last holding for any more rolls left.
    `options` has a column for each roll, with the outcomes that it may choose between.
    """
    size = _BATCH_WITH_LOCKS if rules.locked_dice else _BATCH
    worths = []
    for first in range(0, outcomes.shape[-1], size):
        batch = outcomes[..., first : first + size]
        turn = TurnValues(
            rules, *(reduce(np.maximum, map(each.__getitem__, options)) for each in batch)
        )
        worths.append([turn.start(rules.rolls + saved) for saved in range(up_to + 1)])
    return np.concatenate(worths, axis=1)


def _before_roll(dice: int, landed: Floats) -> _BySize:
    """A keep that leaves dice to roll is worth the mean of the six keeps with one die more."""
    if landed.ndim == 1:
        # For a single payoff, one product takes fewer calls into NumPy than the walk.
        keeps = keeps_of(dice)
        means = keeps.chances[: keeps.first_roll] @ landed
        return [means[span.start : span.stop] for span in map(keeps.of_size, range(dice))]
    values = [landed]
    for size in reversed(range(dice)):
        values.insert(0, np.add.reduce(values[0].take(_larger(size), axis=0)) / len(FACES))
    return values[:-1]


def _best_keep(values: _BySize) -> Floats:
    """By roll: the worth of its best part, which is the roll itself or in a smaller keep."""
    best = values[0]
    for size, own in enumerate(values[1:], start=1):
        best = np.maximum(own, np.maximum.reduce(best.take(_smaller(size), axis=0)))
    return best


def _before_locked_roll(values: _BySize) -> _BySize:
    """As `_before_roll` after `_best_keep`, when the next keep must hold this one."""
    dice, columns = len(values) - 1, values[0].shape[1:]
    before: _BySize = []
    best = values[-1]
    for rolled in range(1, dice + 1):
        # By rolled dice and locked dice: lock no more, or lock one of the rolled and choose again.
        locking = best.reshape(-1, *columns).take(_one_more_locked(dice, rolled), axis=0)
        best = np.maximum(np.maximum.reduce(locking), values[dice - rolled])
        before.insert(0, _mean_roll(rolled, best, is_batch=bool(columns)))
    return before


def _mean_roll(dice: int, by_roll: Floats, *, is_batch: bool) -> Floats:
    chances = keeps_of(dice).chances[0]
    if is_batch:
        return np.asarray(np.einsum("r,r...->...", chances, by_roll))
    # The order of these additions decides whether a hint shows a cost of 2.25 as 2.2 or 2.3.
    return np.add.reduceat(by_roll.T * chances, [0], axis=-1)[..., 0]


@cache
def _larger(size: int) -> Indices:
    """By face and keep of this size: the place of that keep and face among those one larger."""
    keeps = keeps_of(size + 1)
    return np.ascontiguousarray(keeps.larger[keeps.of_size(size)].T - keeps.first_roll)


@cache
def _smaller(size: int) -> Indices:
    """A column for each keep of this size: the places of its parts among those one smaller."""
    keeps = keeps_of(size)
    return _padded(keeps.smaller[keeps.first_roll :]) - keeps.of_size(size - 1).start


@cache
def _one_more_locked(dice: int, rolled: int) -> Indices:
    """By face among the rolled, rolled dice and locked dice: the pair with that face locked too."""
    rest = {roll: number for number, roll in enumerate(distinct_rolls(rolled - 1))}
    rolls = distinct_rolls(rolled)
    places = [[roll.index(face) for face in set(roll)] for roll in rolls]
    pairs = list(zip(rolls, places, strict=True))
    faces = _padded([[roll[at] - 1 for at in ats] for roll, ats in pairs])
    rests = _padded([[rest[roll[:at] + roll[at + 1 :]] for at in ats] for roll, ats in pairs])
    locked = dice - rolled
    return rests[:, :, None] * len(distinct_rolls(locked + 1)) + _larger(locked)[faces]
