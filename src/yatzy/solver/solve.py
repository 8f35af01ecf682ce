"""Solving a ruleset backwards from the full pad. Importing this loads Numba."""

from collections.abc import Iterator
from itertools import groupby
from time import perf_counter

import numpy as np

from yatzy.engine import Rules
from yatzy.solver.jokers import tabulate_jokers
from yatzy.solver.kernel import new_machine, solve_rows
from yatzy.solver.lanes import LANES
from yatzy.solver.layout import Ints, Layout, layout_of
from yatzy.solver.program import program_for
from yatzy.solver.table import ValueTable
from yatzy.solver.workers import Progress, thread_count, thread_pool

# Short enough tasks to keep progress moving and Ctrl-C quick.
_MAX_ROWS_IN_TASK = 16
_TASKS_PER_THREAD = 4


def solve(rules: Rules, progress: Progress | None = None, threads: int | None = None) -> ValueTable:
    began = perf_counter()
    layout = layout_of(rules)
    jokers, program, blocks = tabulate_jokers(layout), program_for(layout), _blocks(layout)
    values = np.zeros(layout.size, np.float32)

    def fill(rows: Ints) -> int:
        # The first rows have no lower box open, so their first column is a full pad: worth 0.
        unsolved = blocks[1:] if len(rows) and not layout.rows[rows[0]][0] else blocks
        machine = new_machine(values, layout.links, jokers, program)
        solve_rows(rows, unsolved, np.empty((LANES, 2), np.int32), machine)
        return len(rows)

    compiling_began = perf_counter()
    fill(np.empty(0, np.int32))
    compiling = perf_counter() - compiling_began

    threads, done = thread_count(threads), 0
    with thread_pool(threads) as pool:
        for layer in _layers([mask for mask, _ in layout.rows]):
            for rows in pool.map(fill, _tasks(layer, threads)):
                done += rows
                if progress:
                    progress(done / len(layout.rows))
    return ValueTable(layout, values, perf_counter() - began - compiling)


def _layers(masks: list[int]) -> Iterator[range]:
    """The spans of states with equally many open boxes. None leads to another in its span."""
    start = 0
    for _, layer in groupby(masks, int.bit_count):
        stop = start + len(list(layer))
        yield range(start, stop)
        start = stop


def _blocks(layout: Layout) -> Ints:
    """(first column, columns) for each set of columns that is valued side by side."""
    layers = _layers([mask for mask, _ in layout.columns])
    spans = [
        (first, min(LANES, layer.stop - first)) for layer in layers for first in layer[::LANES]
    ]
    return np.array(spans, np.int32)


def _tasks(layer: range, threads: int) -> list[Ints]:
    count = max(threads * _TASKS_PER_THREAD, len(layer) // _MAX_ROWS_IN_TASK)
    return np.array_split(np.array(layer, np.int32), min(count, len(layer)))
