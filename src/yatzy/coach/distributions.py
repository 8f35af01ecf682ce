"""The spread of the points still to come, for someone who plays for the highest mean.

It is exact for the last few boxes, and estimated before that by playing the game out many times.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from yatzy.coach.turn_endings import Ending, endings_of, final_rolls, first_best, most_to_come
from yatzy.engine import Rules
from yatzy.solver import Position, ValueTable
from yatzy.solver.limits import estimate
from yatzy.solver.simulation import games_at, play_turn, totals_of
from yatzy.solver.turn import Floats, Indices, TurnValues

# All the positions share this much work, in the solver's own reckoning of seconds. It is not a
# clock, so a review is the same every time and on every computer.
_WORK = 0.1
_FEWEST, _MOST = 100, 2000
# This much chance is spread over all totals, so that one that never came up is still possible.
_NEVER_SEEN = 1e-6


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


def estimated_spreads(solved: ValueTable, positions: Sequence[Position]) -> list[Floats]:
    """For each position, the chance of 0, 1, 2, … more points. The means are exact."""
    if not positions:
        return []
    cost = estimate(solved.rules)
    work = sum(len(position.open) for position in positions) * cost.seconds / cost.states
    gains = play_out(solved, positions, min(max(int(_WORK / work), _FEWEST), _MOST))
    return [_spread(solved, *pair) for pair in zip(positions, gains, strict=True)]


def play_out(solved: ValueTable, positions: Sequence[Position], games: int) -> Indices:
    """By position and game: the points that play for the highest mean brought."""
    played, random = games_at(solved, positions, games), np.random.default_rng(0)
    turns = np.repeat([len(position.open) for position in positions], games)
    # Games with as many turns left go together, so that those in one position share its value.
    for left in range(turns.max(), 0, -1):
        playing = np.flatnonzero(turns >= left)
        playing = playing[np.argsort(played[playing], kind="stable")]
        played[playing] = play_turn(solved, played[playing], random)
    return totals_of(played).reshape(len(positions), games)


def _spread(solved: ValueTable, position: Position, gains: Indices) -> Floats:
    """Weighing the games so that their mean is the exact one removes most of the noise."""
    above = gains - gains.mean()
    slope = (solved.value(position) - gains.mean()) / (above.var() or 1)
    size = most_to_come(solved.rules, position.open) + solved.rules.bonus + 1
    spread = np.bincount(gains, np.maximum(1 + slope * above, 0), size)
    return np.asarray((1 - _NEVER_SEEN) * spread / spread.sum() + _NEVER_SEEN / size)
