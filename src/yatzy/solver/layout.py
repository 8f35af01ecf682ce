"""Where each position stands in a value table, and what each entry on the pad earns and leads to.

An entry changes only the row or only the column. Entries that lead to the same state make one
*move*. A joker does not simply score what its box says, so the engine is asked about those rolls.
"""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import YATZY, Box, Dice, Rules, awards, distinct_rolls
from yatzy.engine.pad import is_joker
from yatzy.solver.arguments import check_type
from yatzy.solver.limits import is_exact
from yatzy.solver.position import SETTLED, Position, Section
from yatzy.solver.shape import TableShape
from yatzy.solver.turn import Indices

Ints = NDArray[np.int32]
Singles = NDArray[np.float32]

# In place of the row that a move would lead to, if it were allowed.
NO_ROW = -1


class Links(NamedTuple):
    """The moves of the upper section are numbered before those of the lower."""

    # By lower move and row.
    next_row: Indices
    # By upper move and column.
    next_column: Indices
    # By upper move and column: the bonus if it is earned, and minus infinity if not allowed.
    gain: Singles


class Runs(NamedTuple):
    """How the runs of some columns lie in a row."""

    columns: Indices
    lengths: Indices
    # By any column: where its run begins, or that of the column that stands in for it.
    start: Indices
    size: int


class StateLayout(TableShape):
    """The places and moves of one ruleset's value table.

    The layers follow each other, so a solve fills the values from first to last.
    """

    def __init__(self, rules: Rules, *, is_exact: bool) -> None:
        super().__init__(rules, is_exact=is_exact)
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
        self.links = Links(self._link_rows(lower_moves), *self._link_columns(upper_moves))

        layers = range(len(self.layers))
        self.layer_of = np.repeat(layers, [len(rows) for rows in self.layers])
        # By column: the one with the same open boxes, where the bonus is won or out of reach.
        self.settled = self._column_of[[mask for mask, _ in self.columns], -1].astype(np.intp)
        self.runs = [self._runs(layer, self.stored(layer)) for layer in layers]
        self.whole_runs = self.runs
        if not is_exact:
            self.whole_runs = [self._runs(layer, self.possible(layer)) for layer in layers]
        *starts, self.size = accumulate((n for at in layers for n in self.parts(at)), initial=0)
        # By layer: where each of its parts begins.
        self.rows_start, self.weights_start, self.patterns_start = np.reshape(starts, (-1, 3)).T
        # A run begins at the sum of its row's start and, by layer, its column's.
        self.row_start = np.concatenate(
            [
                start + runs.size * np.arange(len(rows))
                for start, runs, rows in zip(self.rows_start, self.runs, self.layers, strict=True)
            ]
        )
        self.column_start = np.array([runs.start for runs in self.runs])

    def locate(self, position: Position) -> tuple[int, int]:
        """The row and column of a position, or an error if it cannot occur."""
        check_type(position, Position, "position")
        position.check(self.rules)
        earns_extra = int(position.yatzy_scored and self.rules.extra_yatzy > 0)
        return (
            self._row_of.item(self.lower.mask(position.open), earns_extra),
            self._column_of.item(self.upper.mask(position.open), int(position.upper)),
        )

    def _runs(self, layer: int, columns: list[int]) -> Runs:
        lengths = np.array(self.run_lengths(layer, columns))
        own = np.full(len(self.columns), -1)
        own[columns] = lengths.cumsum() - lengths
        own = own[self.same_as]
        start = np.where(own < 0, own[self.settled].clip(0), own)
        return Runs(np.array(columns), lengths, start, int(lengths.sum()))

    def _points_matter(self, box: Box) -> bool:
        """Whether what is written in a box has any bearing on the rest of the game."""
        return box.is_upper or (box.id == YATZY and self.rules.extra_yatzy > 0)

    def _moves_in(self, section: Section) -> list[tuple[str, int]]:
        return [
            (box.id, points)
            for box in section.boxes
            for points in (
                0,
                *(self.rules.possible_points(box.id) if self._points_matter(box) else ()),
            )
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
def layout_of(rules: Rules) -> StateLayout:
    """The layout for `rules`, shared by all who ask."""
    return StateLayout(rules, is_exact=is_exact(rules))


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

    def points_in(self, rows: Indices) -> Singles:
        """By row, joker, box and column's place."""
        places = self.row_place[rows, None] + np.arange(self.column_place.max() + 1)
        return self.points.take(places, axis=2).transpose(2, 0, 1, 3)


@lru_cache(maxsize=64)
def joker_rolls(rules: Rules) -> dict[int, Dice]:
    """The rolls that can ever be jokers, by number."""
    rolls = enumerate(distinct_rolls(rules.dice))
    return {number: roll for number, roll in rolls if is_joker(rules, (), roll)}


@lru_cache(maxsize=16)
def tabulate_jokers(layout: StateLayout) -> Jokers:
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
    masks_in = [set(upper_masks[runs.columns].tolist()) for runs in layout.whole_runs]
    for row in rows:
        masks = masks_in[layout.layer_of[row]]
        for joker, roll in enumerate(rolls.values()):
            for alike in _alike_to_joker(layout, row, roll, masks):
                points[row_place[row], alike, joker] = _earnings(layout, row, max(alike), roll)
    by_place = np.concatenate(points).transpose(1, 2, 0).copy()
    moves = layout.move_of[:, numbers].T
    return Jokers(numbers, moves, by_place, row_place * upper_sets, upper_masks)


def _alike_to_joker(layout: StateLayout, row: int, roll: Dice, masks: set[int]) -> list[list[int]]:
    """Group the sets of open upper boxes, so that the engine is asked once for each group.

    While a lower box is open, only the upper box of its own face bears on what a joker earns.
    The fullest set stands for its group, since a filled box is barred in any case.
    """
    if not layout.rows[row][0]:
        return [[mask] for mask in masks]
    own = layout.upper.mask([box.id for box in layout.upper.boxes if box.face in roll])
    groups = [mask for mask in masks if mask & own], [mask for mask in masks if not mask & own]
    return [group for group in groups if group]


def _earnings(layout: StateLayout, row: int, upper_mask: int, roll: Dice) -> list[float]:
    """By box."""
    lower_mask, earns_extra = layout.rows[row]
    open_ids = layout.lower.ids(lower_mask) | layout.upper.ids(upper_mask)
    allowed = awards(layout.rules, open_ids, roll, yatzy_scored=earns_extra)
    earned = {box_id: award.points + award.extra for box_id, award in allowed.items()}
    return [earned.get(box_id, -np.inf) for box_id in layout.rules.box_ids]
