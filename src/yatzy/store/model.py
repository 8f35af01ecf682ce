"""A table as it is stored: who sits at it, and the game that is on."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from yatzy.engine import Game, InvalidInput, Mode, Rules
from yatzy.records.model import GameRecord, Participant

Status = Literal["lobby", "playing", "finished"]
# Round by round, (seat, face) for those still in it.
RollOff = tuple[tuple[tuple[int, int], ...], ...]

HOST = "host"


@dataclass(frozen=True)
class Seat:
    """`holder` is `HOST`, the hash of a device's token, or None while the seat is on offer."""

    who: Participant
    holder: str | None = HOST
    agreed: bool = False

    @property
    def on_a_phone(self) -> bool:
        return self.holder not in (HOST, None)


@dataclass(frozen=True)
class Table:
    """`game` is None in the lobby. A rematch is a new `game_id` at the same table."""

    id: str
    game_id: str
    hosts: tuple[str, ...]
    rules: Rules
    mode: Mode
    seats: tuple[Seat, ...]
    started: datetime
    finished: datetime | None = None
    game: Game | None = None
    roll_off: RollOff = ()
    version: int = 0

    @property
    def status(self) -> Status:
        if self.game is None:
            return "lobby"
        return "finished" if self.game.is_over else "playing"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.who.name for seat in self.seats)

    @property
    def record(self) -> GameRecord | None:
        players = tuple(seat.who for seat in self.seats)
        if self.game is None:
            return None
        return GameRecord(self.game_id, players, self.game, self.started, self.finished)

    def seat(self, number: int) -> Seat:
        if number not in range(len(self.seats)):
            raise InvalidInput("no_such_seat", seat=number)
        return self.seats[number]

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
