"""Who sits where, what a device may do with each seat, and the ways to get one."""

from collections.abc import Iterator
from typing import Literal

from yatzy.engine import MAX_PLAYERS
from yatzy.model import Table, game_at
from yatzy.records.model import LEVELS, Participant
from yatzy.tables.access import is_closed_to
from yatzy.tables.players import computer_for, must_ask_for
from yatzy.web.views.table import TableView, UndoOffer

_FEW_SEATS = 3
# In letters, for a row of buttons across a phone.
_ROOM_FOR_NAMES = 38


def has_room(table: Table) -> bool:
    """Whether another player can join."""
    return len(table.game.active if table.game else table.seats) < MAX_PLAYERS


class SeatsView:
    """The seats of a table, as a whole."""

    def __init__(self, view: TableView) -> None:
        self._view, self._table = view, view.table
        self.has_room = has_room(view.table)
        self.takes_newcomers = view.table.status in ("lobby", "playing")

    @property
    def rows(self) -> list["SeatView"]:
        """In the order of play."""
        game = self._table.game
        return [
            SeatView(self._view, n) for n in (game.order if game else range(len(self._table.seats)))
        ]

    @property
    def on_offer(self) -> list[str]:
        """The names whose seats this device gets without asking."""
        return [self._table.names[n] for n in self._others() if not must_ask_for(self._table, n)]

    @property
    def to_ask_for(self) -> list[str]:
        """The names whose seats the host must grant."""
        return [self._table.names[n] for n in self._others() if must_ask_for(self._table, n)]

    @property
    def in_little_space(self) -> tuple[list[str], str]:
        """For a device without a seat: the names to offer, and the text of a link to the rest."""
        if self._view.viewer.is_household:
            return self.on_offer, ""
        if len(self._table.seats) > _FEW_SEATS:
            return self.on_offer, self._view.words("lobby.sit")
        link = self._view.words("lobby.i_am_new") if self._table.status == "playing" else ""
        return self.on_offer + self.to_ask_for, link

    @property
    def names_fit(self) -> bool:
        """Whether the buttons for who begins have room for the names."""
        return sum(len(name) + 2 for name in self._table.names) <= _ROOM_FOR_NAMES

    @property
    def computers(self) -> list[Participant]:
        """One of each level, ready to join."""
        return [computer_for(level, self._table.names, self._view.words) for level in LEVELS]

    def _others(self) -> Iterator[int]:
        seats = enumerate(self._table.seats)
        return (n for n, seat in seats if not (seat.who.computer or n in self._view.mine))


class SeatView:
    """One seat, in a list or in its own panel."""

    def __init__(self, view: TableView, number: int) -> None:
        table, viewer, seat = view.table, view.viewer, view.table.seats[number]
        self._view, self._table, self._seat = view, table, seat
        self.number, self.who, self.look = number, seat.who, seat.look
        self.is_mine = number in view.mine
        self.may_choose_look = view.may_change(number) and not seat.who.computer
        self._is_set_by_host = view.is_host and not seat.who.computer
        self._is_in_lobby = table.status == "lobby"
        # This device decides its hints and its extra roll.
        self.may_be_helped = self._is_set_by_host and self._is_in_lobby
        # Nobody is asked about a new name or a removal, so a guest cannot once the game is over.
        is_closed = is_closed_to(table, viewer.device) and not viewer.is_household
        self.may_edit = view.may_change(number) and not is_closed

    @property
    def remarks(self) -> str:
        """Where the player is or, for a phone in the lobby, how it stands with the rules."""
        view, words, game = self._view, self._view.words, self._table.game
        if game and not game.players[self.number].active:
            return words("seat.left")
        if view.is_away(self.number):
            return words("seat.away")
        if not game and self._seat.on_a_phone:
            return words("seat.agreed" if self._seat.agreed else "seat.not_agreed")
        return self._whereabouts() if view.viewer.link else ""

    def _whereabouts(self) -> str:
        if self.who.computer:
            place = "computer"
        elif self.is_mine:
            place = "here"
        elif self._seat.on_a_phone:
            place = "phone"
        else:
            place = "host" if self._seat.holder else "free"
        return self._view.words(f"seat.{place}")

    @property
    def places(self) -> range:
        """Where the host can move the seat to, once there are enough for the order to matter."""
        count = len(self._table.seats)
        return range(count if self._view.is_host and self._is_in_lobby and count > 2 else 0)

    @property
    def may_hand_back(self) -> bool:
        """Whether a guest can say that the seat is not theirs. One that they added is removed."""
        is_theirs = self._is_in_lobby and self._seat.on_a_phone and self.is_mine
        return is_theirs and not (self._seat.added_by_guest and self.may_remove)

    @property
    def way_out(self) -> Literal["leave", "return"] | None:
        """Whether this device can have the player leave the game, or come back to it."""
        game = game_at(self._table)
        if not self._view.may_change(self.number):
            return None
        if not game.players[self.number].active:
            return "return"
        return "leave" if not game.is_over and len(game.active) > 1 else None

    @property
    def undo(self) -> UndoOffer | None:
        """A change on a guest's phone, which the host's own undo button passes over."""
        return self._view.undo_for(self.number) if self._seat.on_a_phone else None

    @property
    def may_remove(self) -> bool:
        """Whether the seat can go as if it had never been."""
        game = self._table.game
        has_entries = game and game.players[self.number].pad.entries
        return len(self._table.seats) > 1 and not (self._table.finished or has_entries)

    @property
    def may_hand_over(self) -> bool:
        """Whether there is, or can be, another device to play this seat on."""
        return self._is_set_by_host and (self._view.viewer.can_invite or not self.is_mine)

    @property
    def is_likely_to_move(self) -> bool:
        """In the lobby, a seat on the host's own device is mostly opened for something else."""
        return not (self._is_in_lobby and self.is_mine)

    @property
    def other_devices(self) -> dict[int | str, str]:
        """Each `to` that the seat can be handed to, with the text of its button."""
        words = self._view.words
        found: dict[int | str, str] = {} if self.is_mine else {"host": words("players.to_me")}
        phones = {self._seat.holder}
        for number, seat in enumerate(self._table.seats):
            if seat.on_a_phone and seat.holder not in phones:
                phones.add(seat.holder)
                found[number] = words("players.to_phone", name=seat.who.name)
        if self._seat.holder and self._view.viewer.link:
            found["anyone"] = words("players.to_anyone")
        return found
