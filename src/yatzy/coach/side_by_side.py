"""The worth of a whole turn, for thousands of payoffs side by side.

`TurnValues` gives the same figures for a single payoff. For many it is quicker to go one die at
a time. That also avoids matrix products, whose threads are very slow on a busy computer.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from yatzy.coach.moves import roll_chances
from yatzy.engine import FACES, Rules, distinct_rolls
from yatzy.solver.keeps import Floats, Indices, keeps_of, padded

# Payoffs at a time; more would not fit in the processor's cache.
_CHUNK = 128
_CHUNK_WITH_LOCKS = 16


class _Size(NamedTuple):
    """The keeps of one size, and where those of one die more or less stand in their own size."""

    larger: Indices
    smaller: Indices


def turn_worths(rules: Rules, payoffs: Floats) -> Floats:
    """`payoffs` is by roll and column. Gives each column's worth before the first roll."""
    size = _CHUNK_WITH_LOCKS if rules.locked_dice else _CHUNK
    chunks = (payoffs[:, first : first + size] for first in range(0, payoffs.shape[1], size))
    return np.concatenate([_worth(rules, np.ascontiguousarray(chunk)) for chunk in chunks])


def _worth(rules: Rules, payoff: Floats) -> Floats:
    """Each list here holds the worth of every keep, by size."""
    sizes = _sizes(rules.dice)
    keeps = _before_roll(sizes, payoff)
    for _ in range(rules.rolls - 2):
        if rules.locked_dice:
            keeps = _before_locked_roll(keeps)
        else:
            keeps = _before_roll(sizes, _best_keep(sizes, keeps))
    return np.asarray(np.einsum("r,rc->c", _chances(rules.dice), _best_keep(sizes, keeps)))


def _before_roll(sizes: list[_Size], landed: Floats) -> list[Floats]:
    keeps = [landed]
    for size in reversed(sizes[:-1]):
        keeps.insert(0, keeps[0].take(size.larger, axis=0).sum(axis=0) / len(FACES))
    return keeps


def _best_keep(sizes: list[_Size], keeps: list[Floats]) -> Floats:
    """By roll: the worth of the best part of it."""
    best = keeps[0]
    for size, own in zip(sizes[1:], keeps[1:], strict=True):
        best = np.maximum(own, best.take(size.smaller, axis=0).max(axis=0))
    return best


def _before_locked_roll(keeps: list[Floats]) -> list[Floats]:
    """As `_before_roll` after `_best_keep`, when the next keep must hold this one."""
    dice, columns = len(keeps) - 1, keeps[0].shape[1]
    before, best = [keeps[-1]], keeps[-1]
    for rolled in range(1, dice + 1):
        # By locked dice and rolled dice: lock no more, or lock one of the rolled and choose again.
        locking = best.reshape(-1, columns).take(_one_more_locked(dice, rolled), axis=0)
        best = np.maximum(locking.max(axis=0), keeps[dice - rolled][:, None])
        before.insert(0, np.einsum("r,krc->kc", _chances(rolled), best))
    return before


@cache
def _sizes(dice: int) -> list[_Size]:
    keeps = keeps_of(dice)
    spans = [keeps.of_size(size) for size in range(dice + 1)]
    none = np.empty(0, np.intp)
    return [
        _Size(
            keeps.larger[span].T - span.stop if size < dice else none,
            padded(keeps.smaller[span.start : span.stop]) - spans[size - 1].start if size else none,
        )
        for size, span in enumerate(spans)
    ]


@cache
def _one_more_locked(dice: int, rolled: int) -> Indices:
    """By face among the rolled, locked dice and rolled dice: the pair with that face locked too."""
    rest = {roll: number for number, roll in enumerate(distinct_rolls(rolled - 1))}
    rolls = distinct_rolls(rolled)
    places = [[roll.index(face) for face in set(roll)] for roll in rolls]
    pairs = list(zip(rolls, places, strict=True))
    faces = padded([[roll[at] - 1 for at in ats] for roll, ats in pairs])
    rests = padded([[rest[roll[:at] + roll[at + 1 :]] for at in ats] for roll, ats in pairs])
    locked = _sizes(dice)[dice - rolled].larger[faces].transpose(0, 2, 1)
    return np.ascontiguousarray(locked * len(rest) + rests[:, None])


@cache
def _chances(count: int) -> Floats:
    """By roll of that many dice."""
    return np.array([chance for _, chance in roll_chances(count)])
