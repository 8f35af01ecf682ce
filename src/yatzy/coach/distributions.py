"""The spread of the points still to come, for someone who plays for the highest mean.

It is exact for the last few boxes, and estimated before that by playing the game out many times.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

import numpy as np
from cachetools import LRUCache

from yatzy.coach.turn_endings import Ending, endings_of, final_rolls, first_best, most_to_come
from yatzy.engine import Rules
from yatzy.solver import Position, ValueTable
from yatzy.solver.arguments import rolls_saved
from yatzy.solver.limits import links_in_turns
from yatzy.solver.simulation import games_at, play_turn, totals_of
from yatzy.solver.turn import Floats, Indices, TurnValues

# All the positions share this much work, in the solver's links. It is not a clock, so a review is
# the same every time and on every computer.
_WORK = 1.9e9
_FEWEST, _MOST = 100, 2000
_USUALLY_SAVED = 6
# This much chance is spread over all totals, so that one that never came up is still possible.
_NEVER_SEEN = 1e-6
_BYTES_KNOWN = 10_000_000


def exact_spread(solved: ValueTable, position: Position) -> Floats:
    """The chance of exactly 0, 1, 2, … more points. The work grows steeply with the open boxes."""
    spread: Floats = _spreads(solved, position, position.saved)[position.saved]
    return np.trim_zeros(spread, "b")


def _spreads(solved: ValueTable, position: Position, most_saved: int) -> Floats:
    """The same for each number of saved rolls, up to at least `most_saved`."""
    if not position.open:
        return np.ones((most_saved + 1, 1))
    known, place = _known(solved.rules), solved.layout.locate(position)
    if len(known.get(place, ())) <= most_saved:
        known[place] = _work_out(solved, position, most_saved)
    return known[place]


@lru_cache(maxsize=4)
def _known(rules: Rules) -> LRUCache[tuple[int, int], Floats]:
    """Spreads by their place in the value table, which positions with the same prospects share."""
    return LRUCache(_BYTES_KNOWN, attrgetter("nbytes"))


def _work_out(solved: ValueTable, position: Position, most_saved: int) -> Floats:
    rules = solved.rules
    rolls = range(rules.rolls, rules.rolls + most_saved + 1)
    most_left = rolls_saved(rules, len(position.open), rolls[-1] - 1)
    endings = endings_of(rules, position.open, position.yatzy_scored)
    later = [position.after(rules, ending.box, ending.points) for ending in endings.all]
    gains = [_gain(rules, position, *step) for step in zip(endings.all, later, strict=True)]
    places = {after: solved.layout.locate(after) for after in set(later)}
    rows, columns = np.array([places[after] for after in later]).T
    # By rolls left and ending. The last ending stands for a box that a roll may not go in.
    worths = np.full((most_left + 1, len(later) + 1), -np.inf)
    worths[:, :-1] = solved.values_at(rows, columns, np.arange(most_left + 1)[:, None])
    worths[:, :-1] += gains
    by_roll = endings.numbers.T
    chosen = by_roll[np.arange(len(by_roll)), [first_best(each[by_roll]) for each in worths]]
    turn = TurnValues(rules, *np.take_along_axis(worths, chosen, axis=1))
    ends = final_rolls(rules, turn, (), rolls)

    spreads = np.zeros((len(rolls), most_to_come(rules, position.open) + rules.bonus + 1))
    for number in np.unique(chosen[ends.any(axis=0)]).tolist():
        chances = np.einsum("slr,lr->sl", ends, chosen == number)
        rest = _spreads(solved, later[number], most_left)[: most_left + 1]
        spreads[:, gains[number] :][:, : rest.shape[1]] += chances @ rest
    return spreads[:, : np.flatnonzero(spreads.any(axis=0))[-1] + 1]


def _gain(rules: Rules, before: Position, ending: Ending, after: Position) -> int:
    earns_bonus = before.upper < rules.bonus_at <= after.upper
    return ending.points + ending.extra + rules.bonus * earns_bonus


def estimated_spreads(solved: ValueTable, positions: Sequence[Position]) -> list[Floats]:
    """For each position, the chance of 0, 1, 2, … more points. The means are exact."""
    if not positions:
        return []
    turns = sum(len(position.open) for position in positions)
    work = links_in_turns(solved.rules, turns, turns * _USUALLY_SAVED * solved.rules.saves_rolls)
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
