"""What every position is worth under perfect play."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import Rules
from yatzy.solver.arguments import most_worth_saving
from yatzy.solver.estimating import BonusWorth
from yatzy.solver.layout import NO_ROW, Singles, StateLayout, tabulate_jokers
from yatzy.solver.position import Position
from yatzy.solver.turn import Floats, Indices, TurnValues


class ValueTable:
    """Values are the points still to come, a bonus not yet earned included."""

    def __init__(self, layout: StateLayout, values: Singles, seconds: float) -> None:
        self.layout = layout
        self.values = values
        # How long the solving took, compiling aside.
        self.seconds = seconds
        self.bonus_worth = None if layout.is_exact else BonusWorth(layout, values)

    @property
    def rules(self) -> Rules:
        """The rules that were solved."""
        return self.layout.rules

    @property
    def expected(self) -> float:
        """The mean total of a perfectly played game."""
        return self.value(Position.start(self.rules))

    def value(self, position: Position) -> float:
        """The points to come at the start of a turn; 0 for a full pad."""
        rows, columns = np.array([self.layout.locate(position)]).T
        return float(self.values_at(rows, columns, np.array([position.saved]))[0])

    def values_at(self, rows: Indices, columns: Indices, saved: Indices) -> Singles:
        """The value of each of these positions. The three are broadcast together."""
        layout = self.layout
        layers = layout.layer_of[rows]
        places = layout.row_start[rows] + (layout.column_start[layers, columns] + saved)
        found: Singles = self.values[places]
        if worth := self.bonus_worth:
            found += worth.at(rows, columns, saved) * worth.is_needed[layers, columns]
        return found

    def outlook(self, position: Position) -> "Outlook":
        """What each choice in a turn from `position` is worth, with any number of rolls left."""
        return Outlook(self, position)

    def look_ahead(
        self, rows: Indices, columns: Indices, up_to: int, dtype: type = np.float32
    ) -> NDArray[Any]:
        """By saved rolls `up_to` so many, move and position: the worth of what the move leads to.

        That includes any bonus, and is minus infinity if the move is not allowed. For more rolls
        than a position can have left, it means nothing.
        """
        layout, links = self.layout, self.layout.links
        layers, saved = layout.layer_of[rows], np.arange(up_to + 1)
        next_rows = links.next_row.take(rows, axis=1, mode="clip")
        next_columns = links.next_column.take(columns, axis=1, mode="clip")
        places = np.empty((len(layout.moves), len(rows)), np.intp)
        upper, lower = places[: len(links.gain)], places[len(links.gain) :]
        # A move that is not allowed may point past the end. It is clipped, and barred below.
        layout.column_start.take(
            next_columns + layers * len(layout.columns), out=upper, mode="clip"
        )
        upper += layout.row_start[rows]
        np.add(
            layout.row_start.take(next_rows), layout.column_start[layers - 1, columns], out=lower
        )
        places = places + saved[:, None, None] if up_to else places[None]
        moves: NDArray[Any] = self.values.take(places, mode="clip").astype(dtype, copy=False)
        gains = links.gain.take(columns, axis=1, mode="clip")
        barred = (next_rows == NO_ROW) | (columns >= layout.lower_columns.stop)
        if worth := self.bonus_worth:
            to_rows = np.concatenate([np.broadcast_to(rows, upper.shape), next_rows])
            to_columns = np.concatenate([next_columns, np.broadcast_to(columns, lower.shape)])
            allowed = np.concatenate([gains >= 0, ~barred])
            these = allowed & worth.is_needed[layout.layer_of[to_rows], to_columns]
            moves[:, these] += worth.at(to_rows[these], to_columns[these], saved[:, None])
        moves[:, : len(upper)] += gains
        np.copyto(moves[:, len(upper) :], -np.inf, where=barred)
        if layout.upper_layers.stop < len(layout.layers):
            moves[:, : len(upper), layers >= layout.upper_layers.stop] = -np.inf
        return moves


class Outlook(TurnValues):
    """A turn whose payoff is the points to come after writing in the best box."""

    def __init__(self, solved: ValueTable, position: Position) -> None:
        self._box_ids = solved.rules.box_ids
        self._entries = _entry_values(solved, position)
        super().__init__(solved.rules, *self._entries.max(axis=1))

    def box_values(self, dice: Iterable[int], rolls_left: int) -> dict[str, float]:
        """The points to come, this entry included, for each box that `dice` may go in."""
        values = self._entries[
            self.payoff_index(rolls_left), :, self.keeps.roll_number(dice)
        ].tolist()
        return {box: value for box, value in zip(self._box_ids, values, strict=True) if value >= 0}


def _entry_values(solved: ValueTable, position: Position) -> Floats:
    """By saved rolls, box and roll: the points and all that follows; minus infinity if barred."""
    layout, jokers = solved.layout, tabulate_jokers(solved.layout)
    rows, columns = np.array([layout.locate(position)]).T
    most = most_worth_saving(solved.rules, len(position.open) - 1)
    moves = solved.look_ahead(rows, columns, most, np.float64)[..., 0]
    entries: Floats = layout.points + moves.take(layout.move_of, axis=1)
    if jokers.moves.size:
        by_joker = moves[:, jokers.moves] + jokers.points_at(rows, columns)[..., 0]
        entries[..., jokers.rolls] = by_joker.transpose(0, 2, 1)
    return entries
