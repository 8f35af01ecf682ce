"""Solving a ruleset backwards from the full pad."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from time import perf_counter

import numpy as np

from yatzy.engine import Rules
from yatzy.runner import Progress
from yatzy.solver import host
from yatzy.solver.kernel import Kernel
from yatzy.solver.layout import NO_ROW, Singles, StateLayout, layout_of, tabulate_jokers
from yatzy.solver.turn import Indices
from yatzy.solver.values import ValueTable

# Enough for NumPy's calls to cost little, and few enough to stay in the processor's cache.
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
    """Fills in a few rows at a time, side by side, so that one look-up serves them all.

    All that those rows can lead to is laid out in lines with a number for each row. There is a
    line for each column, the same again with the bonus, one for each lower move and column, and
    last a line of minus infinity for the moves that are not allowed.
    """

    def __init__(self, layout: StateLayout, kernel: Kernel) -> None:
        self.values = np.zeros(layout.size, np.float32)
        self._layout, self._kernel, self._jokers = layout, kernel, tabulate_jokers(layout)
        self._layers = list(_layers([mask for mask, _ in layout.columns]))
        links, columns = layout.links, np.arange(len(layout.columns))
        upper = np.where(links.gain < 0, -1, links.next_column + len(columns) * (links.gain > 0))
        allowed = links.lower_columns
        starts = 2 * len(columns) + len(allowed) * np.arange(len(links.next_row)) - allowed.start
        lower = np.where(np.isin(columns, allowed), starts[:, None] + columns, -1)
        # By move and column.
        self._line_of = np.concatenate([upper, lower])

    def fill(self, rows: Indices) -> int:
        """Solve neighbouring rows that have equally many boxes open, and give their number."""
        layout, lines = self._layout, self._lines(rows)
        span, with_bonus = layout.columns_of(rows.item(0)), lines[len(layout.columns) :]
        for layer in self._layers:
            columns = slice(max(layer.start, span.start), min(layer.stop, span.stop))
            if columns.start < columns.stop:
                # With no box open in either section, the pad is full and worth nothing more.
                is_full = not layer.start and not layout.rows[rows[0]][0]
                lines[columns] = 0 if is_full else self._turns(lines, rows, columns)
                with_bonus[columns] = lines[columns] + layout.rules.bonus
        own = self.values[layout.links.row_start[rows[0]] + span.start :][: len(rows) * len(span)]
        own.reshape(len(rows), len(span))[:] = lines[span.start : span.stop].T
        return len(rows)

    def _lines(self, rows: Indices) -> Singles:
        """The lines, with those of the rows' own columns still to be filled in."""
        links, own = self._layout.links, 2 * len(self._layout.columns)
        width, next_rows = len(links.lower_columns), links.next_row[:, rows]
        starts = links.row_start[next_rows] + links.lower_columns.start
        later = self.values.reshape(-1, width)[starts // width]
        later[next_rows == NO_ROW] = -np.inf
        lines = np.empty((own + len(later) * width + 1, len(rows)), np.float32)
        lines[own:-1].reshape(len(later), width, len(rows))[:] = later.transpose(0, 2, 1)
        lines[-1] = -np.inf
        if rows.item(0) not in links.upper_rows:
            lines[:own] = -np.inf
        return lines

    def _turns(self, lines: Singles, rows: Indices, columns: slice) -> Singles:
        """By column and row: the worth of a turn."""
        moves = lines.take(self._line_of[:, columns], axis=0)
        inputs = self._jokers.added_to(moves, rows[None], np.r_[columns][:, None])
        return self._kernel.values(inputs).reshape(-1, len(rows))


def _layers(masks: list[int]) -> Iterator[range]:
    """The spans of states with equally many open boxes. None leads to another in its span."""
    start = 0
    for _, layer in groupby(masks, int.bit_count):
        stop = start + len(list(layer))
        yield range(start, stop)
        start = stop
