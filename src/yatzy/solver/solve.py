"""Solving a ruleset backwards from the full pad."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from operator import ne
from time import perf_counter
from typing import NamedTuple

import numpy as np

from yatzy.engine import Rules
from yatzy.runner import Progress
from yatzy.solver import host
from yatzy.solver.kernel import Kernel
from yatzy.solver.layout import NO_ROW, Ints, Singles, StateLayout, layout_of, tabulate_jokers
from yatzy.solver.position import bonus_needs
from yatzy.solver.turn import Indices
from yatzy.solver.values import ValueTable

# Enough for Python's calls to cost little, and few enough to stay in the processor's cache.
_STATES_IN_TASK = 24_000


def solve(rules: Rules, progress: Progress | None, threads: int | None) -> ValueTable:
    """Work out the value table of `rules`, which must save no rolls. Nothing is cached."""
    began = perf_counter()
    layout = layout_of(rules)
    compiling_began = perf_counter()
    kernel = Kernel(layout, plays=False)
    compiling = perf_counter() - compiling_began
    solver = _Solver(layout, kernel)
    threads, done = threads or host.cores(), 0
    with host.parallel_map(threads) as map_:
        for layer in _layers([mask for mask, _ in layout.rows]):
            states = len(layer) * len(layout.columns_of(layer.start))
            tasks = min(threads * ceil(states / (threads * _STATES_IN_TASK)), len(layer))
            for rows in map_(solver.fill, np.array_split(np.array(layer), tasks)):
                done += rows
                if progress:
                    progress(done / len(layout.rows))
    return ValueTable(layout, solver.values, perf_counter() - began - compiling)


class _Solver:
    """Fills in a few rows at a time. The kernel gets each as a list of all that it can lead to.

    That list has the row's own columns, the same again with the bonus, minus infinity for the
    moves that are not allowed, the row that each lower move leads to, and the jokers' points.
    """

    def __init__(self, layout: StateLayout, kernel: Kernel) -> None:
        self.values = np.zeros(layout.size, np.float32)
        self._layout, self._kernel, self._jokers = layout, kernel, tabulate_jokers(layout)
        kinds = {row in layout.links.upper_rows: row for row in (0, len(layout.rows) - 1)}
        self._plans = {is_whole: _plan(layout, row) for is_whole, row in kinds.items()}

    def fill(self, rows: Indices) -> int:
        """Solve neighbouring rows that have equally many boxes open, and give their number."""
        layout, first = self._layout, rows.item(0)
        plan = self._plans[first in layout.links.upper_rows]
        # With no box open in either section, the pad is full and worth nothing more.
        is_full = not layout.rows[first][0] and not layout.columns_of(first).start
        lists = self._lists(rows, plan)
        solved = self._kernel.solve(lists, plan.look_ups, plan.layers[int(is_full) :])
        values = solved.T.take(plan.solved_as, axis=1)
        start = layout.links.row_start[first] + layout.columns_of(first).start
        self.values[start : start + values.size] = values.ravel()
        return len(rows)

    def _lists(self, rows: Indices, plan: "_Plan") -> Singles:
        """By row: its list. Of its own columns only the first is filled in, as the full pad."""
        links, columns = self._layout.links, len(plan.look_ups)
        lists = np.empty((len(rows), plan.length), np.float32)
        lists[:, [0, columns, 2 * columns]] = 0, self._layout.rules.bonus, -np.inf
        width, next_rows = len(links.lower_columns), links.next_row[:, rows].T
        later = lists[:, 2 * columns + 1 : plan.jokers].reshape(*next_rows.shape, width)
        allowed = next_rows != NO_ROW
        starts = links.row_start[next_rows[allowed]] + links.lower_columns.start
        later[allowed] = self.values.reshape(-1, width)[starts // width]
        later[~allowed] = -np.inf
        if plan.jokers < plan.length:
            lists[:, plan.jokers :] = self._jokers.points_in(rows).reshape(len(rows), -1)
        return lists


class _Plan(NamedTuple):
    """How the kernel goes through a row. Of columns that are worth the same, it solves one."""

    # By solved column and input: where that input stands in the row's list.
    look_ups: Ints
    # The solved columns at which the layers begin, and last their end.
    layers: Ints
    # By column of the row: the solved column that has its value.
    solved_as: Indices
    # Where in a row's list the jokers' points begin, and where it ends.
    jokers: int
    length: int


def _plan(layout: StateLayout, row: int) -> _Plan:
    """It serves every row that, like `row`, does or does not allow upper moves."""
    links, jokers, span = layout.links, tabulate_jokers(layout), layout.columns_of(row)
    needs = list(bonus_needs(layout.upper, layout.columns[span.start : span.stop]))
    is_new = np.array([True, *map(ne, needs[1:], needs)])
    solved_as, columns = is_new.cumsum() - 1, np.flatnonzero(is_new) + span.start
    barred = 2 * len(columns)

    gain = links.gain[:, columns]
    upper = np.full(gain.shape, barred)
    if row in links.upper_rows:
        own = solved_as[links.next_column[:, columns]] + len(columns) * (gain > 0)
        upper = np.where(gain < 0, barred, own)

    width, place = len(links.lower_columns), columns - links.lower_columns.start
    starts = barred + 1 + width * np.arange(len(links.next_row))
    lower = np.where((place >= 0) & (place < width), starts[:, None] + place, barred)

    first_joker, places = barred + 1 + width * len(lower), int(jokers.column_place.max()) + 1
    starts = first_joker + places * np.arange(jokers.moves.size)
    joker = starts[:, None] + jokers.column_place[columns]

    layers = _layers([layout.columns[column][0] for column in columns.tolist()])
    return _Plan(
        np.concatenate([upper, lower, joker]).T.astype(np.int32, order="C"),
        np.array([0, *[layer.stop for layer in layers]], np.int32),
        solved_as,
        first_joker,
        first_joker + places * len(joker),
    )


def _layers(masks: list[int]) -> Iterator[range]:
    """The spans of states with equally many open boxes. None leads to another in its span."""
    start = 0
    for _, layer in groupby(masks, int.bit_count):
        stop = start + len(list(layer))
        yield range(start, stop)
        start = stop
