"""One turn played as well as it can be, whatever the final dice are worth. NumPy only."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from yatzy.engine import Dice, Rules
from yatzy.solver.keeps import Floats, Indices, Keeps, keeps_of, padded


class TurnValues:
    """`payoff[i]` is what ending the turn on `distinct_rolls(rules.dice)[i]` is worth.

    It may be points, a chance or anything else to be made as large as possible.
    """

    def __init__(self, rules: Rules, payoff: Floats) -> None:
        self.keeps = keeps_of(rules.dice)
        self.payoff = np.asarray(payoff, np.float64)
        self._locked_dice = rules.locked_dice
        self._keep_values: list[Floats] = []

    def start(self, rolls: int) -> Floats:
        """The worth of a turn of so many rolls, before the first."""
        return np.asarray(self.keeps.chances[0] @ self.roll_values(rolls - 1))

    def roll_values(self, rolls_left: int, locked: Iterable[int] = ()) -> Floats:
        """The worth of each roll as it lies. Minus infinity if it lacks the `locked` dice."""
        keeps, fixed = self.keeps, self.keeps.number[tuple(sorted(locked))]
        if not rolls_left:
            values = self.payoff.copy()
            values[~keeps.holds[keeps.first_roll :, fixed]] = -np.inf
            return values
        values = self.keep_values(rolls_left)
        if fixed:
            values = values.copy()
            values[~keeps.holds[:, fixed]] = -np.inf
        return _largest(values, keeps.parts_of_rolls)

    def keep_values(self, rolls_left: int) -> Floats:
        """The worth of each of `keeps.all`, with that many rolls to come (one or more).

        Keeping all the dice ends the turn.
        """
        while len(self._keep_values) < rolls_left:
            values = self._before_roll(len(self._keep_values))
            self._keep_values.append(np.concatenate([values, self.payoff]))
        return self._keep_values[rolls_left - 1]

    def options(
        self, dice: Iterable[int], rolls_left: int, locked: Iterable[int] = ()
    ) -> dict[Dice, float]:
        """The worth of every keep that may be rolled on from, largest keep first."""
        if not rolls_left:
            return {}
        numbers = legal_keeps(self.keeps, dice, locked)
        if self._locked_dice and rolls_left > 1:
            values = self.keep_values(rolls_left).take(numbers)
        else:
            # Only a few keeps are wanted, and the chances of them all would crowd the cache.
            values = self.keeps.chances.take(numbers, axis=0) @ self._landed(rolls_left - 1)
        return dict(zip(map(self.keeps.all.__getitem__, numbers), values.tolist(), strict=True))

    def _before_roll(self, rolls_after: int) -> Floats:
        """The worth of each keep that leaves dice to roll."""
        if self._locked_dice and rolls_after:
            return _locks(self.keeps).before_roll(self.keep_values(rolls_after))
        return self.keeps.chances[: self.keeps.first_roll] @ self._landed(rolls_after)

    def _landed(self, rolls_after: int) -> Floats:
        return self.roll_values(rolls_after) if rolls_after else self.payoff


def legal_keeps(keeps: Keeps, dice: Iterable[int], locked: Iterable[int] = ()) -> list[int]:
    """The numbers of the keeps that hold the locked dice and leave some to roll, largest first."""
    parts = keeps.within[keeps.number[tuple(sorted(dice))]][1:]
    fixed = keeps.number[tuple(sorted(locked))]
    return [part for part in parts if keeps.holds[part, fixed]] if fixed else parts


def _largest(values: Floats, columns: Indices) -> Floats:
    """For each column of indices, the largest of those values."""
    # No index needs wrapping, but that mode is quicker than checking each one.
    return np.asarray(np.maximum.reduce(values.take(columns, mode="wrap")))


class _Locks:
    """Every pair of locked dice and a roll that holds them, most dice locked first."""

    def __init__(self, keeps: Keeps) -> None:
        self._first_pair = len(keeps.all)
        # A roll that is all locked is worth its own keep value; the other pairs follow those.
        place = {(roll, roll): roll for roll in keeps.of_size(keeps.dice)}
        pairs: list[tuple[int, int]] = []
        self._levels: list[Indices] = []
        larger = keeps.larger.tolist()
        for size in reversed(range(keeps.dice)):
            level = [
                (locked, keeps.first_roll + roll)
                for locked in keeps.of_size(size)
                for roll in np.flatnonzero(keeps.chances[locked]).tolist()
            ]
            choices = [
                [locked, *(place[more, roll] for more in larger[locked] if (more, roll) in place)]
                for locked, roll in level
            ]
            self._levels.append(padded(choices))
            place |= {pair: i for i, pair in enumerate(level, self._first_pair + len(pairs))}
            pairs += level
        locks, rolls = np.array(pairs).T
        self._chances = keeps.chances[locks, rolls - keeps.first_roll]
        self._starts = np.flatnonzero(np.diff(locks, prepend=-1))
        self._order = np.argsort(locks[self._starts])

    def before_roll(self, keep_values: Floats) -> Floats:
        """Each keep's worth when it stays locked, and the next choice has `keep_values`."""
        values = np.empty(self._first_pair + len(self._chances))
        values[: self._first_pair] = keep_values
        done = self._first_pair
        for level in self._levels:
            values[done : done + level.shape[1]] = _largest(values, level)
            done += level.shape[1]
        weighted = values[self._first_pair :] * self._chances
        means: Floats = np.add.reduceat(weighted, self._starts)
        return means[self._order]


_locks = cache(_Locks)
