"""Playing to win: the best chance of ending level with or above every opponent.

Each opponent is taken to finish their pad for the highest mean, with no eye on anyone else.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from yatzy.coach.endgame import Endgame
from yatzy.coach.finishes import exact_spread
from yatzy.coach.results import ENDGAME_BOXES
from yatzy.engine import Pad, Rules
from yatzy.solver import Position, value_table


def for_winning(pad: Pad, opponents: Sequence[Pad]) -> Endgame | None:
    """The next turn on `pad`, valued as chances of winning. None until the end is near."""
    if not opponents or any(len(each.open) > ENDGAME_BOXES for each in (pad, *opponents)):
        return None
    rivals = tuple(
        (other.total - pad.total, other.rules, Position.of(other)) for other in opponents
    )
    return _against(pad.rules, Position.of(pad), rivals)


@lru_cache(maxsize=64)
def _against(
    rules: Rules, position: Position, rivals: tuple[tuple[int, Rules, Position], ...]
) -> Endgame:
    """`rivals` are each opponent's lead, rules and position. Every roll of a turn asks the same."""
    spreads = [(lead, exact_spread(value_table(theirs), at)) for lead, theirs, at in rivals]
    gains = np.arange(max(1, *(lead + len(spread) for lead, spread in spreads)))
    prize = np.ones(len(gains))
    for lead, spread in spreads:
        at_most = np.concatenate([[0], spread.cumsum()])
        prize *= at_most.take(gains - lead + 1, mode="clip") / at_most[-1]
    return Endgame(rules, position, prize)
