"""What the bonus is worth in the positions that a value table has no room for.

Such a position is worth what it would be with the bonus settled, which is known exactly, and then
something for the bonus. That depends on the open lower boxes too, since they compete for the same
rolls. Rows that are alike where the bonus is settled turn out to be alike where it is not. So each
row is described by a few weights, a sample of the rows is solved in every column, and patterns
are fitted that turn a row's weights into the bonus's worth.
"""

from collections.abc import Iterable

import numpy as np

from yatzy.solver.layout import Singles, StateLayout
from yatzy.solver.shape import PATTERNS, SAMPLES
from yatzy.solver.turn import Floats, Indices

# Rows are compared in this many of their values, and this many rows show the ways that they differ.
_COMPARED = 120
_ROUNDING = 1e-3


class BonusWorth:
    """Reads and writes the weights and patterns in a value table that is not exact."""

    def __init__(self, layout: StateLayout, values: Singles) -> None:
        self._layout = layout
        self._mixes = values.reshape(-1, PATTERNS)
        first_rows = np.array([rows.start for rows in layout.layers])
        by_layer = layout.weights_start // PATTERNS - first_rows
        # Places in `_mixes`: by row, and by layer and column.
        self._weights = by_layer[layout.layer_of] + np.arange(len(layout.rows))
        starts = np.array([runs.start for runs in layout.whole_runs])
        self._patterns = layout.patterns_start[:, None] // PATTERNS + starts
        # By layer and column: whether the value table leaves the bonus out.
        self.is_needed = ~np.array([np.isin(layout.same_as, runs.columns) for runs in layout.runs])

    def at(self, rows: Indices, columns: Indices, saved: Indices) -> Singles:
        """The worth in each of these positions. The three are broadcast together."""
        places = self._patterns[self._layout.layer_of[rows], columns] + saved
        patterns = self._mixes.take(places, axis=0, mode="clip")
        worth: Singles = np.einsum("...k,...k->...", self._mixes[self._weights[rows]], patterns)
        return worth.clip(0, self._layout.rules.bonus, out=worth)

    def weigh(self, layer: int, rows: Singles) -> Indices:
        """Give the solved `rows` of a layer their weights, and choose the rows to sample."""
        weights = _weights(_traits(self._layout, layer, rows))
        first = self._layout.layers[layer].start
        self._mixes[self._weights[first] :][: len(rows)] = weights
        return first + _far_apart(weights)

    def fit(self, layer: int, samples: Indices, whole_rows: Iterable[Singles]) -> None:
        """Make a layer's patterns by least squares from its sample, solved in every column."""
        layout, runs = self._layout, self._layout.whole_runs[layer]
        columns, saved = spelled_out(runs.columns, runs.lengths)
        settled = runs.start[layout.settled[columns]] + saved
        shares = np.linalg.pinv(self._mixes[self._weights[samples]].astype(np.float64))
        patterns = self._mixes[layout.patterns_start[layer] // PATTERNS :][: runs.size]
        patterns[:] = 0
        # A row at a time, since all of them together would raise the peak of memory.
        for share, row in zip(shares.T.astype(np.float32), whole_rows, strict=True):
            patterns += np.outer(row - row[settled], share)


def spelled_out(columns: Indices, lengths: Indices) -> tuple[Indices, Indices]:
    """For each value in these columns' runs: its column, and its number of saved rolls."""
    starts = lengths.cumsum() - lengths
    return columns.repeat(lengths), np.arange(lengths.sum()) - starts.repeat(lengths)


def _traits(layout: StateLayout, layer: int, rows: Singles) -> Singles:
    """By row: what various open upper boxes add to it, with various numbers of saved rolls."""
    runs = layout.runs[layer]
    columns, saved = spelled_out(runs.columns, runs.lengths)
    places = np.flatnonzero((layout.settled[columns] == columns) & (columns > 0))
    places = places[np.linspace(0, len(places) - 1, _COMPARED).astype(np.intp)]
    # The first run is for a full upper section.
    traits: Singles = rows[:, places] - rows[:, saved[places]]
    return traits


def _weights(traits: Singles) -> Floats:
    """By row: 1, and then its principal components, each scaled to vary equally much."""
    some = traits[np.linspace(0, len(traits) - 1, _COMPARED).astype(np.intp)].astype(np.float64)
    axes = np.linalg.svd(some - some.mean(axis=0))[2][: PATTERNS - 1]
    components = np.einsum("rt,at->ra", traits, axes)
    components -= components.mean(axis=0)
    # A layer with few rows has fewer components, and the rest are only rounding.
    spread = components.std(axis=0)
    components /= np.where(spread > _ROUNDING, spread, np.inf)
    return np.column_stack([np.ones(len(traits)), components])


def _far_apart(points: Floats) -> Indices:
    """Each pick is the point farthest from those before, so that no kind of row is left out."""
    picks, distances = [0], np.full(len(points), np.inf)
    while len(picks) < min(SAMPLES, len(points)):
        distances = np.minimum(distances, ((points - points[picks[-1]]) ** 2).sum(axis=1))
        picks.append(int(distances.argmax()))
    return np.array(picks)
