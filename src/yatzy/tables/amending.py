"""The commands that change what is already written: undo, correction and swap."""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import Field, StrictInt

from yatzy.engine import Change, Game, IllegalMove, Pad, Roller
from yatzy.engine.events import Rolled, Scored
from yatzy.engine.pad import Entry
from yatzy.model import Table, game_at
from yatzy.tables.access import is_closed_to, require_mover, seats_of
from yatzy.tables.command import Askable, Numbers, SeatCommand, Text
from yatzy.tables.evening import is_history


class Place(NamedTuple):
    """A filled box on someone's pad."""

    seat: int
    box: str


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


def swapped(game: Game, one: Place, other: Place) -> Game:
    """The game with two entries exchanged. Raises `IllegalMove`, and as `Game.correct`.

    That is two corrections. On one pad the points change boxes. Between two pads, each takes its
    box along.
    """
    first, second = _entry_at(game, one), _entry_at(game, other)
    is_one_pad = one.seat == other.seat
    if _rolled(first) == _rolled(second) and (is_one_pad or one.box == other.box):
        raise IllegalMove("nothing_to_swap")
    moves = [
        (one, second, _points_to_move(game.players[other.seat].pad, second)),
        (other, first, _points_to_move(game.players[one.seat].pad, first)),
    ]
    for place, entry, points in moves:
        box = place.box if is_one_pad else entry.box
        game = game.correct(place.seat, place.box, box=box, points=points, dice=entry.dice)
    return game


def _points_to_move(pad: Pad, entry: Entry) -> int | None:
    """None lets known dice earn what their new box gives, unless they were struck on purpose."""
    if entry.dice is None:
        return entry.points
    earned = pad.before(entry.box).awards(entry.dice).get(entry.box)
    return 0 if earned and earned.points and not entry.points else None


def likely_swaps(game: Game, one: Place, seats: list[int]) -> dict[Place, Game]:
    """What an entry can be exchanged with, and the game that each choice would give.

    That is the same player's other boxes, and the same box or round of the others in `seats`.
    """
    _entry_at(game, one)
    turn = list(game.players[one.seat].pad.boxes).index(one.box)
    found = {}
    for seat in sorted(seats, key=lambda seat: seat != one.seat):
        for index, box in enumerate(game.players[seat].pad.boxes):
            if seat == one.seat or index == turn or box == one.box:
                with suppress(IllegalMove):
                    found[Place(seat, box)] = swapped(game, one, Place(seat, box))
    return found


def last_swap(game: Game, seat: int) -> list[tuple[int, Change]]:
    """The seats and corrections of a swap, in order, if it was this seat's last change."""
    last = game.players[seat].last_change
    if last is None or last.replaced is None:
        return []
    for other, player in enumerate(game.players):
        for change in player.corrections:
            is_next = abs(change.at - last.at) == 1 and (other, change.index) != (seat, last.index)
            pairs = ((last, change), (change, last))
            if is_next and all(_took_from(*pair, on_one_pad=other == seat) for pair in pairs):
                return sorted([(seat, last), (other, change)], key=lambda half: half[1].at)
    return []


def _took_from(change: Change, other: Change, *, on_one_pad: bool) -> bool:
    if change.replaced is None or other.replaced is None:
        return False
    box = change.replaced.box if on_one_pad else other.replaced.box
    return (change.entry.box, _rolled(change.entry)) == (box, _rolled(other.replaced))


def _rolled(entry: Entry) -> object:
    return entry.dice or entry.points


def _entry_at(game: Game, place: Place) -> Entry:
    pad, box = game.player(place.seat).pad, game.rules.box(place.box)
    if box.id not in pad.boxes:
        raise IllegalMove("box_empty", box=box)
    return pad.entries[list(pad.boxes).index(box.id)]
