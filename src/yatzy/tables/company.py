"""The commands that change who plays, and on which device."""

from dataclasses import replace
from typing import Literal

from pydantic import Field, StrictInt

from yatzy.engine import IllegalMove, InvalidInput, Roller
from yatzy.store.model import HOST, Table
from yatzy.tables.access import require_host, require_seat
from yatzy.tables.command import Command, NewPlayer, game_at, require_lobby
from yatzy.tables.seating import add_seat, holder_for, seat_named, unagreed


class Join(Command, NewPlayer):
    """Add a player on the caller's device. A leaver's name brings that player back."""

    type: Literal["join"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        known = seat_named(table, self.name)
        if known is not None and table.game and not table.game.players[known].active:
            return _come_back(table, device, known)
        if self.computer or self.hints:
            require_host(table, device)
        if self.hints:
            require_lobby(table)
        who = self.participant()
        table = add_seat(table, who, holder_for(table, device))
        return unagreed(table) if who.hints_allowed else table


class Leave(Command):
    """Leave the game, keeping the pad; in the lobby, give up the seat."""

    type: Literal["leave"]
    seat: StrictInt

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_seat(table, device, self.seat)
        if table.game:
            return replace(table, game=table.game.leave(self.seat))
        if len(table.seats) == 1:
            raise InvalidInput("no_players")
        return replace(table, seats=table.seats[: self.seat] + table.seats[self.seat + 1 :])


class Return(Command):
    """Come back after leaving."""

    type: Literal["return"]
    seat: StrictInt

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        return _come_back(table, device, self.seat)


def _come_back(table: Table, device: str, seat: int) -> Table:
    require_seat(table, device, seat)
    return replace(table, game=game_at(table).come_back(seat))


class MoveSeat(Command):
    """Move a seat in the lobby, so that the order matches the real table."""

    type: Literal["move_seat"]
    seat: StrictInt
    to: StrictInt

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_host(table, device)
        require_lobby(table)
        moved, _ = table.seat(self.seat), table.seat(self.to)
        others = table.seats[: self.seat] + table.seats[self.seat + 1 :]
        return replace(table, seats=(*others[: self.to], moved, *others[self.to :]))


class Hand(Command):
    """The host hands a seat to another device, or its holder hands it back to the host."""

    type: Literal["hand"]
    seat: StrictInt
    to: StrictInt | Literal["host", "anyone"] = Field(
        description="The host, whoever takes it next, or the device that holds another seat."
    )

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        seat = table.seat(self.seat)
        if (self.to, seat.holder) != ("host", device):
            require_host(table, device)
        if seat.who.computer:
            raise IllegalMove("computer_seat", name=seat.who.name)
        if isinstance(self.to, int):
            other = table.seat(self.to)
            return table.with_seat(self.seat, replace(other, who=seat.who))
        holder = HOST if self.to == "host" else None
        return table.with_seat(self.seat, replace(seat, holder=holder))
