"""What a keep is hoping for, found from how the turn goes on when it is played best."""

from collections import defaultdict

import numpy as np

from yatzy.coach.endgame import Endgame
from yatzy.coach.endings import endings_of, final_rolls
from yatzy.coach.results import Aim
from yatzy.engine import Dice, Rules
from yatzy.solver import Position
from yatzy.solver.keeps import Floats, Indices
from yatzy.solver.table import Outlook
from yatzy.solver.turn import TurnValues

_ROUNDING = 1e-9


def aim_of(
    rules: Rules, position: Position, turn: Outlook | Endgame, keep: Dice, rolls_left: int
) -> Aim | None:
    """The box that adds most to the keep's worth when the dice fall better than usual."""
    hopes = _hopes(rules, position, turn, keep, rolls_left)
    if not hopes:
        return None
    box = rules.box(max(hopes, key=lambda box_id: sum(hopes[box_id].values())))
    points = _points_by_roll(rules, position, box.id)
    certain = points[turn.keeps.chances[turn.keeps.number[keep]] > 0].min()
    # The smallest score that is worth hoping for, unless merely fitting the box is the feat.
    wanted = min(hopes[box.id]) if box.is_upper or certain > 0 else None
    if box.face and wanted:
        # Nobody hopes for four of a face before they have the three that the bonus asks for.
        enough = max(keep.count(box.face) + 1, rules.par or rules.dice)
        wanted = min(wanted, enough * box.face)
    going_for_it = TurnValues(rules, (points >= (wanted or 1)).astype(np.float64))
    chance = going_for_it.keep_values(rolls_left)[turn.keeps.number[keep]]
    return Aim(box.id, min(float(chance), 1.0), wanted)


def _hopes(
    rules: Rules, position: Position, turn: Outlook | Endgame, keep: Dice, rolls_left: int
) -> dict[str, dict[int, float]]:
    """By box and points: how much such an ending lifts the turn above its usual result."""
    chances = final_rolls(rules, turn, keep, rolls_left)
    # The root lets a likely, fair result outweigh a jackpot that nobody would count on.
    lifts = chances * np.sqrt(
        np.maximum(turn.payoff - _median(turn.payoff, chances) - _ROUNDING, 0)
    )
    points = {
        box.id: _points_by_roll(rules, position, box.id) for box in rules.in_order(position.open)
    }
    hopes: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for roll in np.flatnonzero(lifts > 0).tolist():
        values = turn.box_values(turn.keeps.rolls[roll])
        box_id = max(values, key=values.__getitem__)
        if written := int(points[box_id][roll]):
            hopes[box_id][written] += lifts[roll]
    return hopes


def _median(values: Floats, chances: Floats) -> float:
    """The middle value, or the one below it when the middle is as good as it gets."""
    possible = values[chances > 0]
    order = np.argsort(possible)
    middle = possible[order[np.searchsorted(chances[chances > 0][order].cumsum(), 0.5)]]
    below_best = possible[possible < possible.max() - _ROUNDING]
    return float(min(middle, below_best.max()) if len(below_best) else middle)


def _points_by_roll(rules: Rules, position: Position, box_id: str) -> Indices:
    """What each roll would write in a box, jokers included."""
    endings = endings_of(rules, position.open, position.yatzy_scored)
    row = rules.in_order(position.open).index(rules.box(box_id))
    # The last of these stands for a box that a joker may not go in.
    points = np.array([*(ending.points for ending in endings.all), 0])
    return np.asarray(points[endings.numbers[row]])
