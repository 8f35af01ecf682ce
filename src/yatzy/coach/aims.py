"""What a keep is hoping for, found from how the turn goes on when it is played best."""

from collections import defaultdict
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy.coach.endgame import Endgame
from yatzy.coach.endings import endings_of, final_rolls
from yatzy.coach.results import LONG_SHOT, Aim, Usual
from yatzy.engine import Box, Dice, Rules
from yatzy.engine.patterns import Run
from yatzy.solver import Position
from yatzy.solver.turn import Floats, Indices, TurnValues
from yatzy.solver.values import Outlook

_ROUNDING = 1e-9


def prospects(
    rules: Rules, position: Position, turn: Outlook | Endgame, keep: Dice, rolls_left: int
) -> tuple[Aim, Usual] | None:
    """What a keep is for, and how the turn most often ends. None if there is nothing to gain.

    The aim is the box that adds most when the dice fall better than usual. One that the keep
    does nothing for, or that the turn seldom ends in, is the aim only for want of another.
    """
    chances = final_rolls(rules, turn, keep, rolls_left)
    above = turn.payoff - _median(turn.payoff, chances)
    # The square root lets a likely, fair result outweigh a jackpot that nobody would count on.
    lifts = chances * np.sqrt(np.maximum(above - _ROUNDING, 0))
    number = turn.keeps.number[keep]
    landings = turn.keeps.chances[number] > 0
    points = {
        box.id: _points_by_roll(rules, position, box.id) for box in rules.in_order(position.open)
    }
    certain = {box_id: by_roll[landings].min() for box_id, by_roll in points.items()}
    middling: dict[str, dict[int, float]] = {}
    hopes: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    endings: dict[tuple[str, bool], float] = defaultdict(float)
    for roll in np.flatnonzero(chances).tolist():
        values = turn.box_values(turn.keeps.rolls[roll])
        box_id = max(values, key=values.__getitem__)
        written = int(points[box_id][roll])
        endings[box_id, not written] += float(chances[roll])
        if written and lifts[roll]:
            hopes[box_id][written] += lifts[roll]
        elif above[roll] > -_ROUNDING and written > certain[box_id]:
            middling[box_id] = {written: 0.0}
    if not hopes:
        return None
    # A box that only gives the usual result has no weight, but is still named before a long shot.
    hopes = middling | hopes

    def weighed(box_id: str) -> tuple[tuple[bool, bool, float], Aim]:
        box = rules.box(box_id)

        def by_keep(payoff: NDArray[Any]) -> Floats:
            return TurnValues(rules, payoff.astype(np.float64)).keep_values(rolls_left)

        def keep_helps(values: Floats) -> bool:
            return bool(values[number] > values[0] + _ROUNDING)

        # Where the hard part is to fit the box at all, any score will do. Otherwise the aim is the
        # smallest score that beats the usual result.
        any_will_do = not (box.is_upper or certain[box_id]) and (
            not keep or box.counts == "none" or keep_helps(by_keep(points[box_id] > 0))
        )
        wanted = None if any_will_do else min(hopes[box_id])
        if box.face and wanted:
            wanted = min(wanted, _enough(rules, position, box, keep.count(box.face)) * box.face)
        reached, ends_there = points[box_id] >= (wanted or 1), endings.get((box_id, False), 0)
        if twin := next((other for other in hopes if _either_does(rules, box, other, keep)), None):
            reached, ends_there = reached | (points[twin] > 0), ends_there + endings[twin, False]
        reaching = by_keep(reached)
        aim = Aim(box_id, min(float(reaching[number]), 1.0), wanted, twin)
        is_likely = min(aim.chance, ends_there) >= LONG_SHOT
        return (keep_helps(reaching), is_likely, sum(hopes[box_id].values())), aim

    _, aim = max(map(weighed, hopes), key=lambda pair: pair[0])
    (usual, is_strike), chance = max(endings.items(), key=lambda pair: pair[1])
    return aim, Usual(usual, min(chance, 1.0), is_strike)


def _either_does(rules: Rules, box: Box, other_id: str, keep: Dice) -> bool:
    """Whether these are the two straights, and the kept dice are on the way to both."""
    match box.pattern, rules.box(other_id).pattern:
        case Run(length, int(start)), Run(other_length, int(other_start)) if start != other_start:
            shared = range(max(start, other_start), min(start, other_start) + length)
            return length == other_length and set(keep) <= set(shared)
    return False


def _enough(rules: Rules, position: Position, box: Box, kept: int) -> int:
    """How many of a face to hope for first: no more than the bonus asks, and no fewer."""
    face, missing = box.face or 1, rules.bonus_at - position.upper
    count = max(kept + 1, rules.par or rules.dice)
    to_win = ceil(missing / face)
    to_stay_in_reach = ceil((missing - rules.upper_reach(position.open - {box.id})) / face)
    if not rules.bonus or to_win <= kept or to_stay_in_reach > rules.dice:
        return count
    return min(max(count, to_stay_in_reach), to_win)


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
