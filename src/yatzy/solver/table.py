"""What every position is worth under perfect play."""

from collections.abc import Iterable

import numpy as np

from yatzy.engine import Rules
from yatzy.solver.jokers import BARRED, NO_JOKERS, tabulate_jokers
from yatzy.solver.keeps import Floats
from yatzy.solver.layout import NO_ROW, Layout, Singles
from yatzy.solver.position import Position
from yatzy.solver.turn import TurnValues


class ValueTable:
    """Values are the points still to come, a bonus not yet earned included."""

    def __init__(self, layout: Layout, values: Singles, seconds: float) -> None:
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


class Outlook(TurnValues):
    """A turn whose payoff is the points to come after writing in the best box."""

    def __init__(self, table: ValueTable, position: Position) -> None:
        self._box_ids = table.rules.box_ids
        self._entries = _entry_values(table, *table.layout.locate(position))
        super().__init__(table.rules, self._entries.max(axis=0))

    def box_values(self, dice: Iterable[int]) -> dict[str, float]:
        """The points to come, this entry included, for each box that `dice` may go in."""
        values = self._entries[:, self.keeps.roll_number(dice)].tolist()
        return {box: value for box, value in zip(self._box_ids, values, strict=True) if value >= 0}


def _entry_values(table: ValueTable, row: int, column: int) -> Floats:
    """By box and roll: the points and all that follows them; minus infinity if not allowed."""
    layout, jokers = table.layout, tabulate_jokers(table.layout)
    after = _values_after_moves(table, row, column)
    entries: Floats = layout.points + after.take(layout.move_of)
    if jokers.row_place[row] != NO_JOKERS:
        points = jokers.points[jokers.row_place[row], jokers.column_place[column]]
        earned = np.where(points == BARRED, -np.inf, points + after.take(jokers.moves))
        entries[:, jokers.rolls] = earned.T
    return entries


def _values_after_moves(table: ValueTable, row: int, column: int) -> Floats:
    """By move: the value it leads to and the bonus it earns; minus infinity if not allowed."""
    links, values = table.layout.links, table.values
    after = np.full(len(table.layout.moves), -np.inf)
    upper, lower = after[: links.gain.shape[1]], after[links.gain.shape[1] :]
    upper[:] = values[links.row_start[row] :].take(links.next_column[column])
    upper += links.gain[column]
    if column < links.lower_columns:
        next_rows = links.next_row[row]
        allowed = next_rows != NO_ROW
        lower[allowed] = values[column:].take(links.row_start.take(next_rows[allowed]))
    return after
