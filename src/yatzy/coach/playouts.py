"""How the rest of a game may go from many positions, by playing each one out many times."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yatzy.coach.endings import most_to_come
from yatzy.engine import FACES
from yatzy.solver import Position, ValueTable
from yatzy.solver.jokers import tabulate_jokers
from yatzy.solver.keeps import Floats
from yatzy.solver.kernel import new_machine
from yatzy.solver.limits import estimate
from yatzy.solver.play import FIELD, IN_FIELD, play_turn, tabulate_choices
from yatzy.solver.program import program_for

Gains = NDArray[np.int64]

# All the positions share this much work, in the solver's own reckoning of seconds. It is not a
# clock, so a review is the same every time and on every computer.
_WORK = 0.1
_FEWEST, _MOST = 100, 2000
# What is possible but never came up must not look impossible.
_UNSEEN = 1e-6


def estimated_spreads(table: ValueTable, positions: Sequence[Position]) -> list[Floats]:
    """For each position, the chance of 0, 1, 2, … more points. The means are the table's own."""
    if not positions:
        return []
    cost = estimate(table.rules)
    work = sum(len(position.open) for position in positions) * cost.seconds / cost.states
    gains = play_out(table, positions, min(max(int(_WORK / work), _FEWEST), _MOST))
    return [_spread(table, *pair) for pair in zip(positions, gains, strict=True)]


def play_out(table: ValueTable, positions: Sequence[Position], games: int) -> Gains:
    """By position and game: the points that play for the highest mean brought."""
    rules, layout, random = table.rules, table.layout, np.random.default_rng(0)
    jokers = tabulate_jokers(layout)
    choices = tabulate_choices(layout, jokers)
    machine = new_machine(table.values, layout.links, jokers, program_for(layout, remember=True))
    starts = [(row << FIELD | column) << FIELD for row, column in map(layout.locate, positions)]
    played = np.repeat(np.array(starts, np.int64), games)
    turns = np.repeat([len(position.open) for position in positions], games)
    # Games with as many turns left go together, so that those in one position share its value.
    for left in range(turns.max(), 0, -1):
        playing = np.flatnonzero(turns >= left)
        playing = playing[np.argsort(played[playing], kind="stable")]
        batch = played[playing]
        states, firsts = np.unique(batch >> FIELD, return_index=True)
        places = np.column_stack(np.divmod(states, 1 << FIELD)).astype(np.int32)
        throws = random.integers(0, len(FACES) ** rules.dice, (len(batch), rules.rolls), np.uint16)
        play_turn(batch, throws, places, np.append(firsts, len(batch)), choices, machine)
        played[playing] = batch
    return (played & IN_FIELD).reshape(len(positions), games)


def _spread(table: ValueTable, position: Position, gains: Gains) -> Floats:
    """Weighing the games so that their mean is the exact one removes most of the noise."""
    above = gains - gains.mean()
    slope = (table.value(position) - gains.mean()) / (above.var() or 1)
    size = most_to_come(table.rules, position.open) + table.rules.bonus + 1
    spread = np.bincount(gains, np.maximum(1 + slope * above, 0), size)
    return np.asarray((1 - _UNSEEN) * spread / spread.sum() + _UNSEEN / size)
