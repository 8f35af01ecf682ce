"""Every way that a turn can end, as arrays, and how likely each final roll is."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yatzy.engine import Dice, Rules, awards, distinct_rolls
from yatzy.solver.layout import joker_rolls
from yatzy.solver.turn import Floats, Indices, TurnValues

# In place of an ending's number, for a box that the roll may not go in.
BARRED = -1
_TIE = 1e-9


class Ending(NamedTuple):
    """What is written in a box, and what a further Yatzy earns beside it."""

    box: str
    points: int
    extra: int


class Endings(NamedTuple):
    """The ways that a turn can end, and which of them each roll allows."""

    all: tuple[Ending, ...]
    # By box that may be filled next, and by roll: the ending's place in `all`.
    numbers: Indices


@lru_cache(maxsize=1024)
def endings_of(rules: Rules, open_ids: frozenset[str], yatzy_scored: bool) -> Endings:
    """The endings of a turn with these boxes open, jokers included."""
    boxes = rules.in_order(open_ids)
    numbers = np.empty((len(boxes), len(distinct_rolls(rules.dice))), np.intp)
    found: dict[Ending, int] = {}
    for row, box in zip(numbers, boxes, strict=True):
        points, places = np.unique(_scores_in(rules, box.id), return_inverse=True)
        row[:] = places + len(found)
        found |= {Ending(box.id, n, 0): at for at, n in enumerate(points.tolist(), len(found))}
    for number, roll in joker_rolls(rules).items():
        allowed = awards(rules, open_ids, roll, yatzy_scored=yatzy_scored)
        for row, box in zip(numbers, boxes, strict=True):
            row[number] = BARRED
            if award := allowed.get(box.id):
                ending = Ending(box.id, award.points, award.extra)
                row[number] = found.setdefault(ending, len(found))
    return Endings(tuple(found), numbers)


@lru_cache(maxsize=512)
def _scores_in(rules: Rules, box_id: str) -> Indices:
    """By roll: the points in a box, jokers aside."""
    box = rules.box(box_id)
    return np.array([box.score(roll) for roll in distinct_rolls(rules.dice)])


def most_to_come(rules: Rules, open_ids: frozenset[str]) -> int:
    """No more points than this can come from these boxes, the bonus aside."""
    best = sum(map(rules.most_points, open_ids))
    return best + rules.extra_yatzy * len(open_ids)


def final_rolls(rules: Rules, turn: TurnValues, keep: Dice, rolls_left: Sequence[int]) -> Floats:
    """The chance of each end to a turn that rolls on from `keep`, and chooses as `turn` does.

    It is by each of the `rolls_left`, by the number of the payoff that it ends on, and by roll.
    """
    keeps, starts = turn.keeps, np.array(rolls_left)
    ends = np.zeros((len(starts), turn.payoff_index(starts.max() - 1) + 1, len(keeps.rolls)))
    # By start and keep: the chance of holding it before the next roll.
    shares = np.zeros((len(starts), len(keeps.all)))
    for later in reversed(range(starts.max())):
        shares[starts == later + 1, keeps.number[keep]] = 1
        held = np.flatnonzero(shares.any(axis=0))
        if not later:
            ends[:, 0] += shares[:, held] @ keeps.chances[held]
            break
        locks = held if rules.locked_dice else np.zeros(1, np.intp)
        lock, roll = np.nonzero(keeps.chances[locks])
        parts = keeps.parts_of_rolls.T[roll]
        values = turn.keep_values(later)[parts]
        if rules.locked_dice:
            values[~keeps.holds[parts, held[lock, None]]] = -np.inf
            landed = shares[:, held[lock]] * keeps.chances[held[lock], roll]
        else:
            landed = shares[:, held] @ keeps.chances[held]
        kept = parts[np.arange(len(parts)), first_best(values)]
        shares = np.array([np.bincount(kept, each, len(keeps.all)) for each in landed])
        # To keep all the dice is to stop.
        ends[:, turn.payoff_index(later)] += shares[:, keeps.first_roll :]
        shares[:, keeps.first_roll :] = 0
    return ends


def first_best(values: Floats) -> Indices:
    """In each row, the place of the first value that only rounding could put below the best."""
    return np.asarray((values >= values.max(axis=1, keepdims=True) - _TIE).argmax(axis=1))
