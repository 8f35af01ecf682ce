"""Rolls that do not simply score what each box says, and what the engine awards for them."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import Dice, Rules, awards, distinct_rolls
from yatzy.engine.scoring import is_joker
from yatzy.solver.keeps import Indices
from yatzy.solver.layout import Layout, Singles


class Jokers(NamedTuple):
    """The rolls that can be jokers, and what they earn in every position."""

    rolls: Indices
    # By joker and box.
    moves: Indices
    # By joker, box and place: the points and any extra; minus infinity if it may not go there.
    points: Singles
    # A position's place is the sum of its row's and its column's.
    row_place: Indices
    column_place: Indices

    def points_at(self, rows: Indices, columns: Indices) -> Singles:
        """By joker, box and position."""
        return self.points.take(self.row_place[rows] + self.column_place[columns], axis=2)

    def added_to(self, moves: NDArray[Any], rows: Indices, columns: Indices) -> NDArray[Any]:
        """The inputs to a turn's program: the moves' values, then each joker's in each box."""
        if not self.moves.size:
            return moves
        earned = moves[self.moves]
        earned += self.points_at(rows, columns)
        return np.concatenate([moves, earned.reshape(-1, *moves.shape[1:])])


@lru_cache(maxsize=64)
def joker_rolls(rules: Rules) -> dict[int, Dice]:
    """The rolls that can ever be jokers, by number."""
    rolls = enumerate(distinct_rolls(rules.dice))
    return {number: roll for number, roll in rolls if is_joker(rules, (), roll)}


@lru_cache(maxsize=16)
def tabulate_jokers(layout: Layout) -> Jokers:
    """Ask the engine what each joker earns wherever it may come up."""
    rules, rolls = layout.rules, joker_rolls(layout.rules)
    rows = [
        row
        for row, (mask, _) in enumerate(layout.rows if rolls else ())
        if any(is_joker(rules, layout.lower.ids(mask), roll) for roll in rolls.values())
    ]
    numbers, upper_sets = np.array(list(rolls), np.intp), 1 << len(layout.upper.boxes)
    # The first place is for the rows where these rolls score as any other.
    row_place = np.zeros(len(layout.rows), np.intp)
    row_place[rows] = np.arange(1, len(rows) + 1)
    points = np.empty((len(rows) + 1, upper_sets, len(rolls), len(rules.boxes)), np.float32)
    points[:] = layout.points[:, numbers].T
    upper_masks = np.array([mask for mask, _ in layout.columns], np.intp)
    spans = {layout.columns_of(row) for row in rows}
    masks_in = {span: set(upper_masks[span].tolist()) for span in spans}
    for row in rows:
        masks = masks_in[layout.columns_of(row)]
        for joker, roll in enumerate(rolls.values()):
            for alike in _alike_to_joker(layout, row, roll, masks):
                points[row_place[row], alike, joker] = _earnings(layout, row, max(alike), roll)
    by_place = np.concatenate(points).transpose(1, 2, 0).copy()
    moves = layout.move_of[:, numbers].T
    return Jokers(numbers, moves, by_place, row_place * upper_sets, upper_masks)


def _alike_to_joker(layout: Layout, row: int, roll: Dice, masks: set[int]) -> list[list[int]]:
    """Group the sets of open upper boxes, so that the engine is asked once for each group.

    While a lower box is open, only the upper box of its own face bears on what a joker earns.
    The fullest set stands for its group, since a filled box is barred in any case.
    """
    if not layout.rows[row][0]:
        return [[mask] for mask in masks]
    own = layout.upper.mask([box.id for box in layout.upper.boxes if box.face in roll])
    groups = [mask for mask in masks if mask & own], [mask for mask in masks if not mask & own]
    return [group for group in groups if group]


def _earnings(layout: Layout, row: int, upper_mask: int, roll: Dice) -> list[float]:
    """By box."""
    lower_mask, earns_extra = layout.rows[row]
    open_ids = layout.lower.ids(lower_mask) | layout.upper.ids(upper_mask)
    allowed = awards(layout.rules, open_ids, roll, yatzy_scored=earns_extra)
    earned = {box_id: award.points + award.extra for box_id, award in allowed.items()}
    return [earned.get(box_id, -np.inf) for box_id in layout.rules.box_ids]
