"""Rolls that do not simply score what each box says, and what the engine awards for them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import Dice, Rules, awards, distinct_rolls
from yatzy.engine.scoring import is_joker
from yatzy.solver.layout import Ints, Layout

# In place of the points, for a box that the joker may not go in.
BARRED = -1
# In place of a row's or a column's place among the points, where no roll is a joker.
NO_JOKERS = -1


class Jokers(NamedTuple):
    rolls: Ints
    # By row and by column: where to look in `points`.
    row_place: Ints
    column_place: Ints
    # By row's place, column's place, joker and box, with what it earns beside the box.
    points: NDArray[np.int16]
    # By joker and box.
    moves: Ints


@lru_cache(maxsize=64)
def joker_rolls(rules: Rules) -> dict[int, Dice]:
    """The rolls that can ever be jokers, by number."""
    rolls = enumerate(distinct_rolls(rules.dice))
    return {number: roll for number, roll in rolls if is_joker(rules, (), roll)}


@lru_cache(maxsize=16)
def tabulate_jokers(layout: Layout) -> Jokers:
    rules, rolls = layout.rules, joker_rolls(layout.rules)
    rows = [
        row
        for row, (mask, _) in enumerate(layout.rows if rolls else ())
        if any(is_joker(rules, layout.lower.ids(mask), roll) for roll in rolls.values())
    ]
    row_place = np.full(len(layout.rows), NO_JOKERS, np.int32)
    row_place[rows] = np.arange(len(rows))
    upper_masks = np.array([mask for mask, _ in layout.columns], np.int32)
    shape = (len(rows), 1 << len(layout.upper.boxes), len(rolls), len(rules.boxes))
    points = np.full(shape, BARRED, np.int16)
    masks = set(upper_masks[: layout.links.lower_columns].tolist())
    for place, row in enumerate(rows):
        for joker, roll in enumerate(rolls.values()):
            for alike in _alike_to_joker(layout, row, roll, masks):
                points[place, alike, joker] = _earnings(layout, row, alike[0], roll)
    numbers = np.array(list(rolls), np.int32)
    moves = layout.move_of[:, numbers].T.astype(np.int32, order="C")
    return Jokers(numbers, row_place, upper_masks, points, moves)


def _alike_to_joker(layout: Layout, row: int, roll: Dice, masks: set[int]) -> list[list[int]]:
    """Group the sets of open upper boxes, so that the engine is asked once for each group.

    While a lower box is open, a joker has no use for the upper boxes of other faces.
    """
    if not layout.rows[row][0]:
        return [[mask] for mask in masks]
    own = layout.upper.mask([box.id for box in layout.upper.boxes if box.face in roll])
    groups = [mask for mask in masks if mask & own], [mask for mask in masks if not mask & own]
    return [group for group in groups if group]


def _earnings(layout: Layout, row: int, upper_mask: int, roll: Dice) -> list[int]:
    """By box."""
    lower_mask, earns_extra = layout.rows[row]
    open_ids = layout.lower.ids(lower_mask) | layout.upper.ids(upper_mask)
    allowed = awards(layout.rules, open_ids, roll, yatzy_scored=earns_extra)
    earned = {box_id: award.points + award.extra for box_id, award in allowed.items()}
    return [earned.get(box_id, BARRED) for box_id in layout.rules.box_ids]
