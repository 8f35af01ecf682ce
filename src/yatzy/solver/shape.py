"""Which values a value table holds. This needs no NumPy, so that it can be asked before a solve.

A row is a state of the lower section and a column a state of the upper. Rows with equally many open
boxes make a *layer*, whose number is that count. For each of its columns a row has a *run*: a value
for every number of rolls that can have been saved, from none and up.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from yatzy.engine import Rules
from yatzy.solver.arguments import most_saved
from yatzy.solver.position import (
    SETTLED,
    Section,
    bonus_needs,
    lower_states,
    lower_waits,
    upper_states,
    upper_waits,
)

# Even in a value table that is not exact, a position with at most this many open boxes is.
EXACT_BOXES = 4
# Elsewhere the bonus's worth is a mix of this many patterns, fitted to this many rows a layer.
PATTERNS = 8
SAMPLES = 24


class TableShape:
    """One that `is_exact` holds every position. Any other leaves some to `estimating.py`."""

    def __init__(self, rules: Rules, *, is_exact: bool) -> None:
        self.rules, self.is_exact = rules, is_exact
        self.upper = Section(rules, rules.upper_boxes)
        self.lower = Section(rules, rules.lower_boxes)
        self.rows = lower_states(self.lower)
        self.columns = upper_states(self.upper)
        self.upper_open = [mask.bit_count() for mask, _ in self.columns]
        self.layers = list(layers_of(mask for mask, _ in self.rows))
        first: dict[tuple[int, int], int] = {}
        needs = enumerate(bonus_needs(self.upper, self.columns))
        # By column: the first that is worth the same. Only that one is solved.
        self.same_as = [first.setdefault(need, column) for column, need in needs]
        self._distinct = list(first.values())
        # The columns that allow lower moves, and the layers that allow upper moves.
        self.lower_columns, self.upper_layers = range(len(self.columns)), range(len(self.layers))
        if lower_waits(rules):
            self.lower_columns, self.upper_layers = self.lower_columns[:1], self.upper_layers[-1:]
        elif upper_waits(rules):
            self.lower_columns, self.upper_layers = self.lower_columns[-1:], self.upper_layers[:1]

    def possible(self, layer: int) -> list[int]:
        """The columns that can occur in a layer, of those that are solved."""
        if layer in self.upper_layers:
            return self._distinct
        return [column for column in self._distinct if column in self.lower_columns]

    def stored(self, layer: int) -> list[int]:
        """The columns that the rows of a layer hold. No move leads from these to any other."""
        if self.is_exact:
            return self.possible(layer)
        return [
            column
            for column in self.possible(layer)
            if self.columns[column][1] == SETTLED or self.open_count(layer, column) <= EXACT_BOXES
        ]

    def open_count(self, layer: int, column: int) -> int:
        """How many boxes are open in both sections."""
        return layer + self.upper_open[column]

    def run_lengths(self, layer: int, columns: Iterable[int]) -> list[int]:
        """How many values each of these columns has in a row."""
        lengths = [most_saved(self.rules, layer + n) + 1 for n in range(len(self.upper.boxes) + 1)]
        return [lengths[self.upper_open[column]] for column in columns]

    def parts(self, layer: int) -> tuple[int, int, int]:
        """How many numbers a layer has: in its rows, in their weights and in its patterns."""
        rows = len(self.layers[layer])
        values = rows * sum(self.run_lengths(layer, self.stored(layer)))
        if self.is_exact:
            return values, 0, 0
        # The gap after the rows lets the whole value table be read `PATTERNS` numbers at a time.
        whole_row = sum(self.run_lengths(layer, self.possible(layer)))
        return values + -values % PATTERNS, rows * PATTERNS, whole_row * PATTERNS


def layers_of(masks: Iterable[int]) -> Iterator[range]:
    """The spans of states with equally many open boxes. None leads to another in its span."""
    start = 0
    for _, layer in groupby(masks, int.bit_count):
        stop = start + len(list(layer))
        yield range(start, stop)
        start = stop
