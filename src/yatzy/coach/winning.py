"""Playing to win: the best chance of ending level with or above every opponent.

Each opponent is taken to finish their pad for the highest mean, with no eye on anyone else.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from yatzy.coach.endgame import Endgame, InPlay, choice_values
from yatzy.coach.finishes import exact_spread
from yatzy.coach.moves import Choice
from yatzy.coach.results import ENDGAME_BOXES
from yatzy.engine import Pad, Rules
from yatzy.solver import Position, value_table

# Where all moves are this close, the game is won, lost or out of the player's hands.
SAME_CHANCE = 1e-6
# A point is given up only for at least this share of the chance of winning. A leader then keeps
# 30 points unless they buy 0.3%, while someone far behind still plays for their last hope.
POINT_PRICE = 1e-4


def for_winning(pad: Pad, opponents: Sequence[Pad]) -> Endgame | None:
    """The next turn on `pad`, valued as chances of winning. None until the end is near."""
    if not opponents or any(len(each.open) > ENDGAME_BOXES for each in (pad, *opponents)):
        return None
    rivals = tuple(
        (other.total - pad.total, other.rules, Position.of(other)) for other in opponents
    )
    return _against(pad.rules, Position.of(pad), rivals)


def winning_chances(endgame: Endgame | None, in_play: InPlay) -> dict[Choice, float]:
    """Each move's chance of winning. Empty where only points are left to play for."""
    chances = choice_values(endgame, *in_play) if endgame else {}
    matters = chances and max(chances.values()) - min(chances.values()) >= SAME_CHANCE
    return chances if matters else {}


def merits(values: Mapping[Choice, float], chances: Mapping[Choice, float]) -> dict[Choice, float]:
    """What moves are ranked by when playing to win: the chance, and a little for the points."""
    price = POINT_PRICE * max(chances.values(), default=0)
    return {choice: chance + price * values[choice] for choice, chance in chances.items()}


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
