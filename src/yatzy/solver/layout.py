"""Where each position stands in a value table, and where each entry on the pad leads.

A row is a state of the lower section and a column a state of the upper. An entry changes only
one of the two. Entries that lead to the same state make one *move*.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import YATZY, Box, Rules, distinct_rolls
from yatzy.solver.arguments import check_type
from yatzy.solver.keeps import Indices
from yatzy.solver.position import Position
from yatzy.solver.sections import (
    SETTLED,
    Section,
    lower_states,
    lower_waits,
    upper_states,
    upper_waits,
)

Ints = NDArray[np.int32]
Singles = NDArray[np.float32]

# In place of the row that a move would lead to, if it were allowed.
NO_ROW = -1


class Links(NamedTuple):
    """The moves of the upper section are numbered before those of the lower."""

    # A position's place among the values is its row's start plus its column.
    row_start: Indices
    # By lower move and row.
    next_row: Indices
    # By upper move and column.
    next_column: Indices
    # By upper move and column: the bonus if it is earned, and minus infinity if not allowed.
    gain: Singles
    # The columns that allow lower moves.
    lower_columns: range
    # The rows that allow upper moves. Only they have every column; the rest have `lower_columns`.
    upper_rows: range


class Layout:
    """The rows, columns and moves of one ruleset's value table."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.upper = Section(rules, rules.upper_boxes)
        self.lower = Section(rules, rules.lower_boxes)
        self.rows = lower_states(self.lower)
        self.columns = upper_states(self.upper)
        self._row_of = self._number_rows()
        self._column_of = self._number_columns()

        scores = [[box.score(roll) for roll in distinct_rolls(rules.dice)] for box in rules.boxes]
        upper_moves, lower_moves = self._moves_in(self.upper), self._moves_in(self.lower)
        self.moves = {move: number for number, move in enumerate(upper_moves + lower_moves)}
        # By box and roll, jokers aside. In the types that NumPy adds and looks up quickest.
        self.points = np.array(scores, np.float64)
        self.move_of = np.array(
            [self._moves_for(box, points) for box, points in zip(rules.boxes, scores, strict=True)],
            np.intp,
        )
        lower_columns, upper_rows = range(len(self.columns)), range(len(self.rows))
        if lower_waits(rules):
            lower_columns, upper_rows = lower_columns[:1], upper_rows[-1:]
        elif upper_waits(rules):
            lower_columns = lower_columns[-1:]
            upper_rows = range(sum(not mask for mask, _ in self.rows))
        is_whole = np.isin(range(len(self.rows)), upper_rows)
        ends = np.where(is_whole, len(self.columns), len(lower_columns)).cumsum(dtype=np.intp)
        self.links = Links(
            ends - np.where(is_whole, len(self.columns), lower_columns.stop),
            self._link_rows(lower_moves),
            *self._link_columns(upper_moves),
            lower_columns,
            upper_rows,
        )
        self.size = int(ends[-1])

    def columns_of(self, row: int) -> range:
        """The columns that a row has values for."""
        links = self.links
        return range(len(self.columns)) if row in links.upper_rows else links.lower_columns

    def locate(self, position: Position) -> tuple[int, int]:
        """The row and column of a position, or an error if it cannot occur."""
        check_type(position, Position, "position")
        position.check(self.rules)
        earns_extra = int(position.yatzy_scored and self.rules.extra_yatzy > 0)
        return (
            self._row_of.item(self.lower.mask(position.open), earns_extra),
            self._column_of.item(self.upper.mask(position.open), int(position.upper)),
        )

    def _points_matter(self, box: Box) -> bool:
        """Whether what is written in a box has any bearing on the rest of the game."""
        return box.is_upper or (box.id == YATZY and self.rules.extra_yatzy > 0)

    def _moves_in(self, section: Section) -> list[tuple[str, int]]:
        return [
            (box.id, points)
            for box in section.boxes
            for points in (0, *self.rules.possible_points(box.id) * self._points_matter(box))
        ]

    def _moves_for(self, box: Box, scores: list[int]) -> list[int]:
        matter = self._points_matter(box)
        return [self.moves[box.id, points if matter else 0] for points in scores]

    def _number_rows(self) -> Ints:
        """By open lower boxes, and whether a further Yatzy earns extra."""
        row_of = np.full((1 << len(self.lower.boxes), 2), NO_ROW, np.int32)
        masks, earns_extra = np.array(self.rows).T
        row_of[masks, earns_extra] = np.arange(len(self.rows))
        return row_of

    def _number_columns(self) -> Ints:
        """By open upper boxes and upper sum."""
        highest = self.rules.upper_reach(self.rules.box_ids)
        column_of = np.zeros((1 << len(self.upper.boxes), highest + 1), np.int32)
        for column, (mask, total) in enumerate(self.columns):
            column_of[mask, slice(None) if total == SETTLED else total] = column
        return column_of

    def _link_rows(self, moves: list[tuple[str, int]]) -> Indices:
        masks, earns_extra = np.array(self.rows).T[:, :, None]
        pairs = [(self.lower.bits[box], points) for box, points in moves]
        bits, points = np.array(pairs, np.intp).reshape(-1, 2).T
        allowed = np.array([self.lower.choices[mask] for mask, _ in self.rows])[:, None] & bits
        next_row = self._row_of[masks & ~bits, earns_extra | (points > 0)]
        return np.where(allowed, next_row, NO_ROW).T.astype(np.intp, order="C")

    def _link_columns(self, moves: list[tuple[str, int]]) -> tuple[Indices, Singles]:
        masks, totals = np.array(self.columns).T[:, :, None]
        bits, points = np.array([(self.upper.bits[box], points) for box, points in moves]).T
        allowed = np.array([self.upper.choices[mask] for mask, _ in self.columns])[:, None] & bits
        live = (totals != SETTLED) & (allowed > 0)
        # The highest sum is always a settled one.
        next_column = self._column_of[masks & ~bits, np.where(live, totals + points, -1)]
        bonus = self.rules.bonus * (live & (totals + points >= self.rules.bonus_at))
        gain = np.where(allowed, bonus, -np.inf)
        return next_column.T.astype(np.intp, order="C"), gain.T.astype(np.float32, order="C")


@lru_cache(maxsize=16)
def layout_of(rules: Rules) -> Layout:
    """The layout for `rules`, shared by all who ask."""
    return Layout(rules)
