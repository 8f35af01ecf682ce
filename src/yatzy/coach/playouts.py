"""How the rest of a game may go from many positions, by playing each one out many times."""

from collections.abc import Sequence

import numpy as np

from yatzy.coach.endings import most_to_come
from yatzy.solver import Position, ValueTable
from yatzy.solver.limits import estimate
from yatzy.solver.simulation import games_at, play_turn, totals_of
from yatzy.solver.turn import Floats, Indices

# All the positions share this much work, in the solver's own reckoning of seconds. It is not a
# clock, so a review is the same every time and on every computer.
_WORK = 0.1
_FEWEST, _MOST = 100, 2000
# This much chance is spread over all totals, so that one that never came up is still possible.
_UNSEEN = 1e-6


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
    return np.asarray((1 - _UNSEEN) * spread / spread.sum() + _UNSEEN / size)
