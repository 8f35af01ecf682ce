"""What every position is worth under perfect play."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import Rules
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

    @property
    def rules(self) -> Rules:
        """The rules that were solved. They never save rolls."""
        return self.layout.rules

    @property
    def expected(self) -> float:
        """The mean total of a perfectly played game."""
        return self.value(Position.start(self.rules))

    def value(self, position: Position) -> float:
        """The points to come at the start of a turn; 0 for a full pad."""
        row, column = self.layout.locate(position)
        return float(self.values[self.layout.links.row_start[row] + column])

    def outlook(self, position: Position) -> "Outlook":
        """What each choice in a turn from `position` is worth."""
        return Outlook(self, position)

    def look_ahead(self, rows: Indices, columns: Indices, dtype: type = np.float32) -> NDArray[Any]:
        """By move and position: the worth of what it leads to.

        That includes any bonus, and is minus infinity if the move is not allowed.
        """
        links = self.layout.links
        next_rows = links.next_row.take(rows, axis=1, mode="clip")
        places = np.empty((len(self.layout.moves), len(rows)), np.intp)
        upper, lower = places[: len(links.gain)], places[len(links.gain) :]
        # A move that is not allowed may point past the end. It is clipped, and barred below.
        links.next_column.take(columns, axis=1, out=upper, mode="clip")
        upper += links.row_start[rows]
        np.add(links.row_start.take(next_rows), columns, out=lower)
        moves: NDArray[Any] = self.values.take(places, mode="clip").astype(dtype, copy=False)
        moves[: len(upper)] += links.gain.take(columns, axis=1, mode="clip")
        barred = (next_rows == NO_ROW) | (columns >= links.lower_columns.stop)
        np.putmask(moves[len(upper) :], barred, -np.inf)
        if links.upper_rows.stop < len(self.layout.rows):
            moves[: len(upper), rows >= links.upper_rows.stop] = -np.inf
        return moves


class Outlook(TurnValues):
    """A turn whose payoff is the points to come after writing in the best box."""

    def __init__(self, solved: ValueTable, position: Position) -> None:
        self._box_ids = solved.rules.box_ids
        self._entries = _entry_values(solved, *solved.layout.locate(position))
        super().__init__(solved.rules, self._entries.max(axis=0))

    def box_values(self, dice: Iterable[int]) -> dict[str, float]:
        """The points to come, this entry included, for each box that `dice` may go in."""
        values = self._entries[:, self.keeps.roll_number(dice)].tolist()
        return {box: value for box, value in zip(self._box_ids, values, strict=True) if value >= 0}


def _entry_values(solved: ValueTable, row: int, column: int) -> Floats:
    """By box and roll: the points and all that follows them; minus infinity if not allowed."""
    layout, jokers = solved.layout, tabulate_jokers(solved.layout)
    rows, columns = np.array([row]), np.array([column])
    moves = solved.look_ahead(rows, columns, np.float64)[:, 0]
    entries: Floats = layout.points + moves.take(layout.move_of)
    if jokers.moves.size:
        entries[:, jokers.rolls] = (moves[jokers.moves] + jokers.points_at(rows, columns)[..., 0]).T
    return entries
