"""Solving a ruleset backwards from the full pad."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from math import ceil
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from yatzy.solver import host
from yatzy.solver.arguments import most_rolls_left
from yatzy.solver.estimating import BonusWorth, spelled_out
from yatzy.solver.kernel import Kernel
from yatzy.solver.layout import NO_ROW, Ints, Runs, Singles, tabulate_jokers
from yatzy.solver.shape import layers_of
from yatzy.solver.turn import Indices
from yatzy.solver.values import ValueTable

# Enough for Python's calls to cost little, and few enough to stay in the processor's cache.
_POSITIONS_IN_TASK = 24_000
_NUMBERS_IN_TASK = 700_000


def solve(
    table: ValueTable, known: int = 0, threads: int | None = None
) -> Generator[int, None, None]:
    """Fill in the values after the first `known`, and say now and then how many are known.

    `known` is 0 or a number that an earlier solve gave. The time is added to the table's.
    """
    solver, threads = _Solver(table), threads or host.cores()
    began = perf_counter() - table.seconds
    with host.parallel_map(threads) as map_:
        for layer in range(len(table.layout.layers)):
            for now_known in solver.fill_layer(layer, known, map_, threads):
                table.seconds = perf_counter() - began
                yield now_known


class _Plan(NamedTuple):
    """How the kernel goes through a row. It gets the row as a list of all that it can lead to.

    That list has the row's own runs, the same again with the bonus, minus infinity for the moves
    that are not allowed, the row that each lower move leads to, and the jokers' points.
    """

    # As for `Kernel.solve`.
    look_ups: Ints
    layers: Ints
    own_size: int
    # Where in the list the rows that follow begin, where the jokers' points do, and where it ends.
    later: int
    jokers: int
    length: int


class _Solver:
    """Fills in a few rows at a time."""

    def __init__(self, table: ValueTable) -> None:
        self._table, self._layout = table, table.layout
        self._kernel = Kernel(table.layout, plays=False)
        self._jokers = tabulate_jokers(table.layout)

    def fill_layer(
        self, layer: int, known: int, map_: Callable[..., Iterator[Any]], threads: int
    ) -> Iterator[int]:
        """As `solve`, for one layer."""
        layout = self._layout
        rows = np.array(layout.layers[layer])
        if len(rows := rows[layout.row_start[rows] >= known]):
            plan = self._plan(layer, layout.runs)
            work = max(len(plan.look_ups) / _POSITIONS_IN_TASK, plan.length / _NUMBERS_IN_TASK)
            tasks = min(threads * ceil(len(rows) * work / threads), len(rows))
            yield from map_(partial(self._fill, layer, plan), np.array_split(rows, tasks))
        if not (worth := self._table.bonus_worth):
            return
        if known < (end := layout.rows_start.item(layer) + sum(layout.parts(layer))):
            self._estimate(layer, worth, map_)
            self._kernel.free_memory()
            yield end

    def _fill(self, layer: int, plan: _Plan, rows: Indices) -> int:
        def stored(next_rows: Indices) -> Singles:
            return self._rows_of(layer - 1)[next_rows - self._layout.layers[layer - 1].start]

        values = self._solved(rows, plan, stored).ravel()
        start = int(self._layout.row_start[rows[0]])
        self._table.values[start : start + len(values)] = values
        return start + len(values)

    def _estimate(self, layer: int, worth: BonusWorth, map_: Callable[..., Iterator[Any]]) -> None:
        """Solve a sample of the layer's rows in every column, and fit the bonus's worth to them."""
        runs = self._layout.whole_runs
        plan, places = self._plan(layer, runs), spelled_out(*runs[layer - 1][:2])

        def estimated(next_rows: Indices) -> Singles:
            return np.array([self._table.values_at(row, *places) for row in next_rows[:, None]])

        samples = worth.weigh(layer, self._rows_of(layer))
        solved = map_(lambda row: self._solved(row, plan, estimated)[0], samples[:, None])
        worth.fit(layer, samples, solved)

    def _rows_of(self, layer: int) -> Singles:
        shape = len(self._layout.layers[layer]), self._layout.runs[layer].size
        start = self._layout.rows_start[layer]
        return self._table.values[start : start + shape[0] * shape[1]].reshape(shape)

    def _solved(self, rows: Indices, plan: _Plan, read: Callable[[Indices], Singles]) -> Singles:
        """By row: its values. `read` gives the rows that they lead to."""
        lists = np.empty((len(rows), plan.length), np.float32)
        # Until it is solved, a run is worth what the full pad is.
        lists[:, : plan.own_size] = 0
        lists[:, plan.own_size : 2 * plan.own_size] = self._layout.rules.bonus
        lists[:, 2 * plan.own_size : plan.later] = -np.inf
        if plan.later < plan.jokers:
            next_rows = self._layout.links.next_row[:, rows].T
            later = lists[:, plan.later : plan.jokers].reshape(*next_rows.shape, -1)
            allowed = next_rows != NO_ROW
            later[allowed], later[~allowed] = read(next_rows[allowed]), -np.inf
        if plan.jokers < plan.length:
            lists[:, plan.jokers :] = self._jokers.points_in(rows).reshape(len(rows), -1)
        return self._kernel.solve(lists, plan.look_ups, plan.layers, plan.own_size)

    def _plan(self, layer: int, by_layer: list[Runs]) -> _Plan:
        layout, links, jokers = self._layout, self._layout.links, self._jokers
        runs, columns, rules = by_layer[layer], by_layer[layer].columns, layout.rules
        barred = 2 * runs.size

        gain = links.gain[:, columns]
        own = runs.start[links.next_column[:, columns]] + runs.size * (gain > 0)
        upper = np.where((gain >= 0) & (layer in layout.upper_layers), own, barred)

        first_later = barred + most_rolls_left(rules) + 1
        width = by_layer[layer - 1].size if layer else 0
        starts = first_later + width * np.arange(len(links.next_row))
        allowed = np.isin(columns, layout.lower_columns) & (layer > 0)
        lower = np.where(allowed, starts[:, None] + by_layer[layer - 1].start[columns], barred)

        first_joker, places = first_later + width * len(lower), int(jokers.column_place.max()) + 1
        starts = first_joker + places * np.arange(jokers.moves.size)
        joker = starts[:, None] + jokers.column_place[columns]

        spans = layers_of(layout.columns[column][0] for column in columns.tolist())
        counts = {span: layout.open_count(layer, columns.item(span.start)) for span in spans}
        # With no box open in either section, the pad is full and worth nothing more.
        layers = [(at.start, at.stop, most_rolls_left(rules, n)) for at, n in counts.items() if n]
        look_ups = np.concatenate([upper, lower, joker, [runs.start[columns]]])
        return _Plan(
            look_ups.T.astype(np.int32, order="C"),
            np.array(layers, np.int32),
            runs.size,
            first_later,
            first_joker,
            first_joker + places * len(joker),
        )
