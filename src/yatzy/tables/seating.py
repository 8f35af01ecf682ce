"""Seats: adding and removing one, and which device holds it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import chain, count

from yatzy.engine import Game, IllegalMove, InvalidInput, YatzyError
from yatzy.engine.events import Joined
from yatzy.engine.game import after_checked, check_table
from yatzy.i18n import Words
from yatzy.model import HOST, Notice, Seat, Table
from yatzy.records.model import Level, Participant, new_id
from yatzy.records.names import clean_name, clean_names, name_key
from yatzy.tables.command import require_lobby

_NOTICES_KEPT = 12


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
    return reduce(after_checked, events, opening)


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
