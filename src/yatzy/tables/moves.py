"""The commands of play."""

from abc import abstractmethod
from dataclasses import replace
from typing import Literal

from pydantic import Field, StrictInt

from yatzy.engine import Game, IllegalMove, Roller
from yatzy.store.model import Table
from yatzy.tables.access import require_mover, seats_of
from yatzy.tables.command import Command, Numbers, Text, game_at


class _TurnCommand(Command):
    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        game = game_at(table)
        require_mover(table, device, game.in_turn()[0])
        return replace(table, game=self.move(game, roller))

    @abstractmethod
    def move(self, game: Game, roller: Roller) -> Game: ...


class Hold(_TurnCommand):
    """Mark the dice in these places, and no others, as kept."""

    type: Literal["hold"]
    places: Numbers

    def move(self, game: Game, roller: Roller) -> Game:
        return game.hold(self.places)


class Roll(_TurnCommand):
    """Roll all but the held dice, or all but the faces in `keep`."""

    type: Literal["roll"]
    keep: Numbers | None = None

    def move(self, game: Game, roller: Roller) -> Game:
        return game.roll(roller, self.keep)


class Score(_TurnCommand):
    """End the turn in a box. With real dice, give `points` or `dice`."""

    type: Literal["score"]
    box: Text
    points: StrictInt | None = None
    dice: Numbers | None = None

    def move(self, game: Game, roller: Roller) -> Game:
        return game.score(self.box, points=self.points, dice=self.dice)


class Strike(_TurnCommand):
    """End the turn with 0 in a box."""

    type: Literal["strike"]
    box: Text

    def move(self, game: Game, roller: Roller) -> Game:
        return game.strike(self.box)


class Undo(Command):
    """Reopen a seat's last entry; by default the latest among the caller's seats."""

    type: Literal["undo"]
    seat: StrictInt | None = None

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        game = game_at(table)
        seat = game.last_to_enter(seats_of(table, device)) if self.seat is None else self.seat
        if seat is None:
            raise IllegalMove("nothing_to_undo")
        require_mover(table, device, seat)
        return replace(table, game=game.undo(seat))


class Correct(Command):
    """Replace an earlier entry made with real dice."""

    type: Literal["correct"]
    seat: StrictInt
    box: Text = Field(description="The box that holds the wrong entry.")
    to: Text | None = Field(None, description="The box it should have gone in, if another.")
    points: StrictInt | None = None
    dice: Numbers | None = None

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_mover(table, device, self.seat)
        game = game_at(table).correct(
            self.seat, self.box, box=self.to, points=self.points, dice=self.dice
        )
        return replace(table, game=game)
