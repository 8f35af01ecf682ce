"""Exactly how the last few boxes turn out for someone who plays for the highest mean."""

from functools import lru_cache

import numpy as np

from yatzy.coach.endings import Ending, endings_of, final_rolls, first_best, most_to_come
from yatzy.solver import Position, ValueTable
from yatzy.solver.keeps import Floats
from yatzy.solver.turn import TurnValues


class Finishes:
    """Remembers every position it has met. The work grows steeply with the open boxes."""

    def __init__(self, table: ValueTable) -> None:
        self._table = table
        self._rules = table.rules
        self._known: dict[tuple[int, int], Floats] = {}

    def spread(self, position: Position) -> Floats:
        """The chance of exactly 0, 1, 2, … more points."""
        if not position.open:
            return np.ones(1)
        place = self._table.layout.locate(position)
        if place not in self._known:
            self._known[place] = self._work_out(position)
        return self._known[place]

    def _work_out(self, position: Position) -> Floats:
        rules = self._rules
        endings = endings_of(rules, position.open, position.yatzy_scored)
        later = [position.after(rules, ending.box, ending.points) for ending in endings.all]
        values = {after: self._table.value(after) for after in set(later)}
        gains = [self._gain(position, *step) for step in zip(endings.all, later, strict=True)]
        worth = np.append(np.add(gains, [values[after] for after in later]), -np.inf)
        by_roll = endings.numbers.T
        chosen = by_roll[np.arange(len(by_roll)), first_best(worth[by_roll])]
        rolls = final_rolls(rules, TurnValues(rules, worth[chosen]), (), rules.rolls)
        chances = np.bincount(chosen, rolls)

        spread = np.zeros(most_to_come(rules, position.open) + rules.bonus + 1)
        for number in np.flatnonzero(chances).tolist():
            rest, gain = self.spread(later[number]), gains[number]
            spread[gain : gain + len(rest)] += chances[number] * rest
        return spread[: np.flatnonzero(spread)[-1] + 1]

    def _gain(self, before: Position, ending: Ending, after: Position) -> int:
        earns_bonus = before.upper < self._rules.bonus_at <= after.upper
        return ending.points + ending.extra + self._rules.bonus * earns_bonus


finishes_of = lru_cache(maxsize=4)(Finishes)
