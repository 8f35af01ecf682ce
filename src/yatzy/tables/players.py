"""Who plays, in which seat and on which device, and the commands that change that."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from typing import Literal

from pydantic import Field, StrictInt

from yatzy.engine import Game, IllegalMove, InvalidInput, Roller, YatzyError
from yatzy.engine.checking import CheckedCourse
from yatzy.engine.events import Joined
from yatzy.engine.game import check_table
from yatzy.i18n import Words
from yatzy.model import ANIMALS, COLOURS, HOST, Look, Notice, PastGame, Result, Seat, Table, game_at
from yatzy.records.model import Level, Participant, new_id
from yatzy.records.names import clean_name, clean_names, name_key
from yatzy.tables.access import (
    Forbidden,
    Sender,
    require_at_table,
    require_host,
    require_mover,
    require_open,
    require_seat,
)
from yatzy.tables.command import Askable, Command, NewPlayer, SeatCommand, Text, require_lobby
from yatzy.tables.lobby import unagreed

_NOTICES_KEPT = 12
_HOSTS_KEPT = 20


def holder_for(table: Table, device: str) -> str:
    """What a seat stores when this device holds it."""
    return HOST if device in table.hosts else device


def add_seat(table: Table, who: Participant, holder: str | None) -> Table:
    """Seat one more player. Raises `InvalidInput` for a bad name or a full table."""
    if table.game is None:
        require_lobby(table)
        check_table(table.rules, len(table.seats) + 1, table.mode)
    game = table.game and table.game.join(virtual=bool(who.computer))
    name = clean_names([*table.names, who.name])[-1]
    seat = Seat(replace(who, name=name), holder, added_by_guest=holder != HOST)
    return replace(table, seats=(*table.seats, seat), game=game)


def without_seat(table: Table, number: int) -> Table:
    """The table as if that player had never sat down. Later seats move up by one.

    A game in play gets a new id, since its events change. Raises `IllegalMove` if the player has
    entries or the game is over, and `InvalidInput` for the only seat.
    """
    seats = table.seats[:number] + table.seats[number + 1 :]
    if not seats:
        raise InvalidInput("no_players")
    if table.game is None:
        return replace(table, seats=seats)
    table.game.in_turn()
    name = table.names[number]
    if table.game.players[number].pad.entries:
        raise IllegalMove("has_entries", name=name)
    try:
        game = _replayed_without(table.game, number)
    except YatzyError:
        raise IllegalMove("cannot_remove", name=name) from None
    return replace(table, game_id=new_id(), seats=seats, game=game, roll_off=())


def _replayed_without(game: Game, gone: int) -> Game:
    """The game without one seat. Each move is checked again, as an import would check it."""
    renumbered = {seat: seat - (seat > gone) for seat in game.order if seat != gone}
    events = [
        replace(event, seat=renumbered[event.seat]) for event in game.events if event.seat != gone
    ]
    # If only latecomers remain, the first of them has been there from the start.
    events = [event for event in events if not (isinstance(event, Joined) and event.seat == 0)]
    virtual = [player.virtual for seat, player in enumerate(game.players) if seat != gone]
    first = next(iter(renumbered.values()))
    favoured = [renumbered[seat] for seat in game.extra_rolls if seat != gone]
    opening = Game.before(events, game.rules, game.mode, first, virtual, favoured)
    course = CheckedCourse(opening)
    for event in events:
        course.add(event)
    return course.game()


def seat_named(table: Table, name: str) -> int | None:
    """The seat with this name, in any letter case. Raises `InvalidInput` for a bad name."""
    keys = [name_key(seated) for seated in table.names]
    key = name_key(clean_name(name))
    return keys.index(key) if key in keys else None


def is_on_offer(table: Table, number: int) -> bool:
    """In the lobby a guest may take any of the host's seats; later only those set free."""
    seat = table.seats[number]
    offered = seat.holder is None or (seat.holder == HOST and table.status == "lobby")
    return offered and not seat.who.computer


def with_holder(table: Table, number: int, device: str) -> Table:
    """Give a seat to the device that wants it, which in the lobby has yet to agree to the rules."""
    old = table.seats[number]
    seat = replace(old, holder=holder_for(table, device), agreed=table.game is not None)
    return told(table.with_seat(number, replace(seat, added_by_guest=False)), device, old, seat)


def told(table: Table, device: str, old: Seat, new: Seat | None = None) -> Table:
    """The table with a notice for each other phone that a device's change to a seat concerns."""
    if new and new.holder == old.holder:
        return table
    name = old.who.name
    news = [Notice(old.holder or HOST, "moved_away" if new else "removed", name)]
    news += [Notice(new.holder or HOST, "moved_here", name)] if new else []
    outdated = {(notice.device, name) for notice in news}
    notices = [each for each in table.notices if (each.device, each.name) not in outdated]
    notices += (notice for notice in news if notice.device not in (HOST, device))
    return replace(table, notices=tuple(notices[-_NOTICES_KEPT:]))


def must_ask_for(table: Table, number: int) -> bool:
    """Whether a guest who taps for this seat needs the host's yes: all but those on offer do.

    So does the first person on the host's device, who is taken to be the host.
    """
    hosts = (
        n for n, seat in enumerate(table.seats) if seat.holder == HOST and not seat.who.computer
    )
    return not is_on_offer(table, number) or number == next(hosts, None)


def computer_for(level: Level, names: Iterable[str], words: Words) -> Participant:
    """A computer player, with a name that nobody at the table has."""
    taken = set(map(name_key, names))
    name = words(f"computer.name.{level}")
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    return Participant(next(n for n in numbered if name_key(n) not in taken), computer=level)


class Join(Askable, NewPlayer):
    """Add a player on the caller's device. A leaver's name brings that player back."""

    type: Literal["join"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises `Forbidden` if a guest adds a computer or any help, and as `add_seat`."""
        known = seat_named(table, self.name)
        if known is not None and table.game and not table.game.players[known].active:
            return _come_back(table, device, known)
        if self.computer or self.hints or self.extra_roll:
            require_host(table, device)
        if self.hints or self.extra_roll:
            require_lobby(table)
        who = self.participant()
        after = add_seat(table, who, holder_for(table, device))
        return unagreed(table, after) if who.hints_allowed or who.extra_roll else after

    def needs_permission(self, table: Table, device: str) -> bool:
        """Whether it would reopen a finished game."""
        return table.status == "finished"


class Leave(SeatCommand):
    """Leave the game, keeping the pad; in the lobby, give up the seat."""

    type: Literal["leave"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_seat`, and as `Game.leave` or `without_seat`."""
        require_seat(table, device, self.seat)
        if table.game:
            return replace(table, game=table.game.leave(self.seat))
        return told(without_seat(table, self.seat), device, table.seats[self.seat])


class Remove(SeatCommand):
    """Take out a player who has no entries, as if they had never sat down."""

    type: Literal["remove"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_seat` and `without_seat`."""
        require_seat(table, device, self.seat)
        return told(without_seat(table, self.seat), device, table.seats[self.seat])


class Rename(SeatCommand):
    """Put a mistyped name right. In the history, this game goes to whoever has the new name."""

    type: Literal["rename"]
    name: Text

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_seat`, and `InvalidInput` for a bad or taken name."""
        require_seat(table, device, self.seat)
        seat = table.seats[self.seat]
        others = table.names[: self.seat] + table.names[self.seat + 1 :]
        name = clean_names([*others, self.name])[-1]
        who = seat.who if name == seat.who.name else replace(seat.who, name=name, person=None)
        renamed = table.with_seat(self.seat, replace(seat, who=who))
        return replace(renamed, latest_games=_renamed_in(table.latest_games, seat.who.name, name))


def _renamed_in(games: tuple[PastGame, ...], old: str, new: str) -> tuple[PastGame, ...]:
    """The evening's earlier games, with a player's results following their new name."""
    keys = [{name_key(result.who.name) for result in game.results} for game in games]
    # Two who have played against each other are not one person: the seat has changed hands.
    if any({name_key(old), name_key(new)} <= players for players in keys):
        return games

    def renamed(result: Result) -> Result:
        is_theirs = name_key(result.who.name) == name_key(old)
        return result._replace(who=replace(result.who, name=new)) if is_theirs else result

    return tuple(replace(game, results=tuple(map(renamed, game.results))) for game in games)


class ChooseLook(SeatCommand):
    """Give a seat an animal and a colour, unless another seat has either."""

    type: Literal["choose_look"]
    animal: Text
    colour: Text

    def admit(self, table: Table, sender: Sender) -> None:
        """A look is no part of the game, so it can be changed after the end too."""
        require_at_table(table, sender.device)

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_mover`, `InvalidInput` for an unknown look, or `IllegalMove`."""
        require_mover(table, device, self.seat)
        if self.animal not in ANIMALS or self.colour not in COLOURS:
            raise InvalidInput("unreadable_request")
        if looks_taken(table, self.seat) & {self.animal, self.colour}:
            raise IllegalMove("look_taken")
        seat = replace(table.seats[self.seat], look=Look(self.animal, self.colour))
        return table.with_seat(self.seat, seat)

    def basis(self, table: Table, device: str) -> object:
        """Who sits there. It makes no difference if the game has begun meanwhile."""
        return table.seat(self.seat).who.name


def looks_taken(table: Table, number: int) -> set[str]:
    """The animals and colours that this seat cannot have."""
    others = (seat.look or () for n, seat in enumerate(table.seats) if n != number)
    taken = {part for look in others for part in look}
    # There are more seats than colours, so a seat's own may be shared.
    return taken - set(table.seats[number].look or ())


class Return(SeatCommand, Askable):
    """Come back after leaving."""

    type: Literal["return"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_seat` and `Game.come_back`."""
        return _come_back(table, device, self.seat)

    def needs_permission(self, table: Table, device: str) -> bool:
        """Whether it would reopen a finished game."""
        return table.status == "finished"


def _come_back(table: Table, device: str, seat: int) -> Table:
    require_seat(table, device, seat)
    return replace(table, game=game_at(table).come_back(seat))


class MoveSeat(SeatCommand):
    """Move a seat in the lobby, so that the order matches the real table."""

    type: Literal["move_seat"]
    to: StrictInt

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_host` and `require_lobby`."""
        require_host(table, device)
        require_lobby(table)
        moved, _ = table.seat(self.seat), table.seat(self.to)
        others = table.seats[: self.seat] + table.seats[self.seat + 1 :]
        return replace(table, seats=(*others[: self.to], moved, *others[self.to :]))

    def basis(self, table: Table, device: str) -> object:
        """Who is moved, and to whose place."""
        return table.seat(self.seat).who.name, table.seat(self.to).who.name


class Hand(SeatCommand):
    """The host hands a seat to another device, or its holder hands it back to the host."""

    type: Literal["hand"]
    to: StrictInt | Literal["host", "anyone"] = Field(
        description="The host, whoever takes it next, or the device that holds another seat."
    )

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_host`, and `IllegalMove` for a computer's seat."""
        seat = table.seat(self.seat)
        if (self.to, seat.holder) != ("host", device):
            require_host(table, device)
        if seat.who.computer:
            raise IllegalMove("computer_seat", name=seat.who.name)
        if isinstance(self.to, int):
            other = table.seat(self.to)
            moved = replace(seat, holder=other.holder, agreed=other.agreed)
        else:
            moved = replace(seat, holder=HOST if self.to == "host" else None, added_by_guest=False)
        return told(table.with_seat(self.seat, moved), device, seat, moved)

    def basis(self, table: Table, device: str) -> object:
        """Whose seat it is, and the device that gets it."""
        to = table.seat(self.to).holder if isinstance(self.to, int) else None
        return table.seat(self.seat).who.name, to


class TakeSeat(Askable):
    """Play as `name` on this device: in that player's seat, or in a new one."""

    type: Literal["take_seat"]
    name: Text
    suits_any_version = True

    def admit(self, table: Table, sender: Sender) -> None:
        """Anyone who has the table's link may ask."""

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises `IllegalMove` for a computer's name, and as `add_seat`."""
        number, holder = seat_named(table, self.name), holder_for(table, device)
        if number is None:
            return add_seat(table, Participant(self.name), holder)
        seat = table.seats[number]
        if seat.who.computer:
            raise IllegalMove("computer_seat", name=seat.who.name)
        return table if seat.holder == holder else with_holder(table, number, device)

    def basis(self, table: Table, device: str) -> object:
        """Whether the name is someone's already."""
        return seat_named(table, self.name) is None

    def needs_permission(self, table: Table, device: str) -> bool:
        """A new seat needs it once the game has begun."""
        number = seat_named(table, self.name)
        return table.game is not None if number is None else must_ask_for(table, number)


class SitDown(TakeSeat):
    """As `TakeSeat`, for a program, which is refused where a tap would ask the host."""

    def admit(self, table: Table, sender: Sender) -> None:
        """Raises as `require_open`."""
        require_open(table, sender)

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises `IllegalMove` unless the seat is on offer, or is a new one in the lobby."""
        number = seat_named(table, self.name)
        if number is None and table.game:
            raise IllegalMove("ask_the_host")
        if number is not None and not is_on_offer(table, number):
            raise IllegalMove("seat_taken", name=table.names[number])
        return super().apply(table, device, roller)


class BecomeHost(Command):
    """Let one more device host the table. The earlier ones stay, up to a handful."""

    type: Literal["become_host"]
    suits_any_version = True

    def admit(self, table: Table, sender: Sender) -> None:
        """Raises `Forbidden` to all but the household."""
        if not sender.is_household:
            raise Forbidden("key_needed")

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """The device's own seats become the host's."""
        if device in table.hosts:
            return table
        seats = (replace(s, holder=HOST) if s.holder == device else s for s in table.seats)
        return replace(table, hosts=(*table.hosts, device)[-_HOSTS_KEPT:], seats=tuple(seats))
