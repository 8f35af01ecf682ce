"""The best chance of reaching a score."""

from collections.abc import Iterable

import numpy as np

from yatzy.coach.endgame import Endgame, choice_values
from yatzy.coach.endings import most_to_come
from yatzy.coach.moves import Choice
from yatzy.engine import InvalidInput, Rules
from yatzy.solver import Position

MAX_TARGET_BOXES = 6


def target_chances(
    rules: Rules,
    position: Position,
    dice: Iterable[int],
    rolls_left: int,
    locked: Iterable[int],
    target: int,
) -> dict[Choice, float]:
    """For each legal move, the exact best chance of at least `target` more points.

    Where the rules save rolls, later turns are taken to have none saved.
    """
    endgame = for_target(rules, position, target)
    chances = choice_values(endgame, tuple(dice), rolls_left, tuple(locked))
    return {choice: min(chance, 1.0) for choice, chance in chances.items()}


def for_target(rules: Rules, position: Position, target: int) -> Endgame:
    """The next turn, valued as chances of `target` more points.

    Raises `InvalidInput` unless `target` is a whole number and few enough boxes are open.
    """
    if isinstance(target, bool) or not isinstance(target, int | np.integer):
        raise InvalidInput("bad_target")
    if (count := len(position.open)) > MAX_TARGET_BOXES:
        raise InvalidInput("target_too_many_boxes", limit=MAX_TARGET_BOXES, count=count)
    out_of_reach = most_to_come(rules, position.open) + rules.bonus + 1
    prize = np.zeros(min(max(target, 0), out_of_reach) + 1)
    prize[-1] = 1
    return Endgame(rules, position, prize)
