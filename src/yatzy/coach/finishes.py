"""Exactly how the last few boxes turn out for someone who plays for the highest mean."""

from functools import lru_cache

import numpy as np

from yatzy.coach.endings import Ending, endings_of, final_rolls, first_best, most_to_come
from yatzy.engine import Rules
from yatzy.solver import Position, ValueTable
from yatzy.solver.turn import Floats, TurnValues


def exact_spread(solved: ValueTable, position: Position) -> Floats:
    """The chance of exactly 0, 1, 2, … more points. The work grows steeply with the open boxes."""
    if not position.open:
        return np.ones(1)
    known, place = _known(solved.rules), solved.layout.locate(position)
    if place not in known:
        known[place] = _work_out(solved, position)
    return known[place]


@lru_cache(maxsize=4)
def _known(rules: Rules) -> dict[tuple[int, int], Floats]:
    """Spreads by their place in the value table, which positions with the same prospects share."""
    return {}


def _work_out(solved: ValueTable, position: Position) -> Floats:
    rules = solved.rules
    endings = endings_of(rules, position.open, position.yatzy_scored)
    later = [position.after(rules, ending.box, ending.points) for ending in endings.all]
    values = {after: solved.value(after) for after in set(later)}
    gains = [_gain(rules, position, *step) for step in zip(endings.all, later, strict=True)]
    worth = np.append(np.add(gains, [values[after] for after in later]), -np.inf)
    by_roll = endings.numbers.T
    chosen = by_roll[np.arange(len(by_roll)), first_best(worth[by_roll])]
    rolls = final_rolls(rules, TurnValues(rules, worth[chosen]), (), rules.rolls)
    chances = np.bincount(chosen, rolls)

    spread = np.zeros(most_to_come(rules, position.open) + rules.bonus + 1)
    for number in np.flatnonzero(chances).tolist():
        rest, gain = exact_spread(solved, later[number]), gains[number]
        spread[gain : gain + len(rest)] += chances[number] * rest
    return spread[: np.flatnonzero(spread)[-1] + 1]


def _gain(rules: Rules, before: Position, ending: Ending, after: Position) -> int:
    earns_bonus = before.upper < rules.bonus_at <= after.upper
    return ending.points + ending.extra + rules.bonus * earns_bonus
