"""The commands that change what is already written: undo, correction and swap."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pydantic import Field, StrictInt

from yatzy.engine import Change, Game, IllegalMove, Roller
from yatzy.engine.events import Rolled, Scored
from yatzy.model import Table, game_at
from yatzy.tables.access import is_closed_to, require_mover, seats_of
from yatzy.tables.command import Askable, Numbers, SeatCommand, Text
from yatzy.tables.evening import is_history
from yatzy.tables.swapping import Place, last_swap, swapped


def others_played_since(table: Table, seat: int, at: int) -> bool:
    """Whether another person has rolled or entered since the event numbered `at`."""
    return any(
        isinstance(event, Rolled | Scored)
        and event.seat != seat
        and not table.seats[event.seat].who.computer
        for event in game_at(table).events[at:]
    )


def last_to_change(table: Table, device: str) -> int | None:
    """The seat with the latest change that this device can have made.

    That is an entry in one of its own seats, or a correction, which a host can make to any seat.
    """
    players, own = game_at(table).players, seats_of(table, device)
    seats: Iterable[int] = range(len(players)) if device in table.hosts else own
    changes = [
        (change.at, seat)
        for seat in seats
        if (change := players[seat].last_change)
        and (change.replaced or (seat in own and players[seat].active))
    ]
    return max(changes)[1] if changes else None


def taken_back(table: Table, device: str, seat: int, change: Change) -> Game:
    """The game without a seat's change. A swap goes whole or not at all.

    Raises as `require_mover` and `Game.undo`, and `IllegalMove` if half a swap is built on.
    """
    game = game_at(table)
    for number, half in reversed(_halves(game, seat, change)):
        require_mover(table, device, number)
        if not half.replaced:
            game = game.undo(number)
        elif game.players[number].last_change == half:
            game = game.undo_correction(number)
        else:
            raise IllegalMove("swap_stands", name=table.names[number])
    return game


def _halves(game: Game, seat: int, change: Change) -> list[tuple[int, Change]]:
    return (last_swap(game, seat) if change.replaced else []) or [(seat, change)]


class _Undoing(Askable):
    seat: StrictInt | None = None

    @abstractmethod
    def target(self, table: Table, device: str) -> tuple[int, Change]:
        """The seat, and what would be taken back. Raises `IllegalMove` if there is nothing."""

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_mover`, `target` and `taken_back`."""
        if self.seat is not None:
            game_at(table)
            require_mover(table, device, self.seat)
        return replace(table, game=taken_back(table, device, *self.target(table, device)))

    def basis(self, table: Table, device: str) -> object:
        """What would be taken back."""
        return self.target(table, device)

    def needs_permission(self, table: Table, device: str) -> bool:
        """Whether another person has played since, or the game is over.

        A host may reopen tonight's game at once, and is asked about an older one.
        """
        if is_closed_to(table, device) or is_history(table):
            return True
        seat, change = self.target(table, device)
        if device in table.hosts:
            return others_played_since(table, seat, change.at)
        # The correction may be the host's, so a guest is judged by when the entries were made.
        game = game_at(table)
        return any(
            others_played_since(table, number, game.players[number].entered_at[half.index])
            for number, half in _halves(game, seat, change)
        )


class Undo(_Undoing):
    """Reopen a seat's last entry; by default the latest among the caller's seats."""

    type: Literal["undo"]

    def target(self, table: Table, device: str) -> tuple[int, Change]:
        """The last entry, whatever has been corrected since."""
        game = game_at(table)
        seat = game.last_to_enter(seats_of(table, device)) if self.seat is None else self.seat
        if seat is None or not (change := game.player(seat).last_entry):
            raise IllegalMove("nothing_to_undo")
        return seat, change


class UndoLast(_Undoing):
    """Take back a seat's last entry or correction; by default the caller's latest."""

    type: Literal["undo_last"]

    def target(self, table: Table, device: str) -> tuple[int, Change]:
        """The last entry or correction."""
        seat = last_to_change(table, device) if self.seat is None else self.seat
        if seat is None or not (change := game_at(table).player(seat).last_change):
            raise IllegalMove("nothing_to_undo")
        return seat, change


class Correct(SeatCommand, Askable):
    """Replace an earlier entry made with real dice."""

    type: Literal["correct"]
    box: Text = Field(description="The box that holds the wrong entry.")
    to: Text | None = Field(None, description="The box it should have gone in, if another.")
    points: StrictInt | None = None
    dice: Numbers | None = None

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_mover` and `Game.correct`."""
        require_mover(table, device, self.seat)
        game = game_at(table).correct(
            self.seat, self.box, box=self.to, points=self.points, dice=self.dice
        )
        return replace(table, game=game)

    def basis(self, table: Table, device: str) -> object:
        """The points that are to be replaced."""
        return self.seat, game_at(table).player(self.seat).pad.boxes.get(self.box)

    def needs_permission(self, table: Table, device: str) -> bool:
        """Whether the entry is settled."""
        return _is_settled(table, device, Place(self.seat, self.box))


class Swap(SeatCommand, Askable):
    """Exchange two entries, made with real dice, that were written in each other's place."""

    type: Literal["swap"]
    box: Text
    other_box: Text
    other_seat: StrictInt | None = Field(None, description="Whose `other_box` is, if another's.")

    @property
    def places(self) -> tuple[Place, Place]:
        """The two entries."""
        other = self.seat if self.other_seat is None else self.other_seat
        return Place(self.seat, self.box), Place(other, self.other_box)

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_mover` for both seats, and as `swapped`."""
        for place in self.places:
            require_mover(table, device, place.seat)
        return replace(table, game=swapped(game_at(table), *self.places))

    def basis(self, table: Table, device: str) -> object:
        """The points that are to be exchanged."""
        return [game_at(table).player(seat).pad.boxes.get(box) for seat, box in self.places]

    def needs_permission(self, table: Table, device: str) -> bool:
        """Whether either entry is settled."""
        return any(_is_settled(table, device, place) for place in self.places)


def _is_settled(table: Table, device: str, place: Place) -> bool:
    """Whether another person has played since the entry, or the game is closed to this device."""
    player = game_at(table).players[place.seat]
    entered_at = player.entered_at[list(player.pad.boxes).index(place.box)]
    return is_closed_to(table, device) or others_played_since(table, place.seat, entered_at)
