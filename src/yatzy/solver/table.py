"""What every position is worth under perfect play."""

from collections.abc import Iterable

import numpy as np

from yatzy.engine import Dice, Rules, awards
from yatzy.engine.scoring import is_joker
from yatzy.solver.jokers import joker_rolls
from yatzy.solver.keeps import Floats, keeps_of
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
        self._layout = layout = table.layout
        self._position = position
        self._after_move = after_move = _values_after_moves(table, *layout.locate(position))
        payoff = (layout.points + after_move.take(layout.move_of)).max(axis=0)
        for number, roll in joker_rolls(layout.rules).items():
            if position.open and is_joker(layout.rules, position.open, roll):
                payoff[number] = max(self.box_values(roll).values())
        super().__init__(layout.rules, payoff)

    def box_values(self, dice: Iterable[int]) -> dict[str, float]:
        """The points to come, this entry included, for each box that `dice` may go in."""
        layout, position, roll = self._layout, self._position, tuple(dice)
        number = keeps_of(layout.rules.dice).roll_number(roll)
        later = self._after_move.take(layout.move_of[:, number])
        if is_joker(layout.rules, position.open, roll):
            return self._joker_values(roll, later.tolist())
        values = (later + layout.points[:, number]).tolist()
        boxes = zip(layout.rules.box_ids, values, strict=True)
        return {box_id: value for box_id, value in boxes if value > -np.inf}

    def _joker_values(self, roll: Dice, later: list[float]) -> dict[str, float]:
        rules, position = self._layout.rules, self._position
        allowed = awards(rules, position.open, roll, yatzy_scored=position.yatzy_scored)
        return {
            box_id: award.points + award.extra + later[rules.box_ids.index(box_id)]
            for box_id, award in allowed.items()
        }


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
