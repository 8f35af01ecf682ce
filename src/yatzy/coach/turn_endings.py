"""Every way that a turn can end, as arrays, and how likely each final roll is."""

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


def final_rolls(rules: Rules, turn: TurnValues, keep: Dice, rolls_left: int) -> Floats:
    """By roll: the chance of ending on it, rolling on from `keep` and choosing as `turn` does."""
    keeps = turn.keeps
    held = np.array([keeps.number[keep]])
    share: Floats = np.ones(1)
    for later in range(rolls_left - 1, 0, -1):
        landed = share[:, None] * keeps.chances[held]
        if not rules.locked_dice:
            held, landed = np.zeros(1, np.intp), landed.sum(axis=0, keepdims=True)
        lock, roll = np.nonzero(landed)
        parts = keeps.parts_of_rolls.T[roll]
        values = turn.keep_values(later)[parts]
        if rules.locked_dice:
            values[~keeps.holds[parts, held[lock, None]]] = -np.inf
        kept = np.bincount(parts[np.arange(len(parts)), first_best(values)], landed[lock, roll])
        held = np.flatnonzero(kept)
        share = kept[held].astype(np.float64)
    return np.asarray(share @ keeps.chances[held])


def first_best(values: Floats) -> Indices:
    """In each row, the place of the first value that only rounding could put below the best."""
    return np.asarray((values >= values.max(axis=1, keepdims=True) - _TIE).argmax(axis=1))
