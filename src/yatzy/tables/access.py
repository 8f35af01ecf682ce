"""Who may do what at a table. A device is known only by the hash of its token."""

import hashlib
import secrets
from typing import NamedTuple

from yatzy.engine import IllegalMove, YatzyError
from yatzy.model import HOST, Table

# The app's own device, which hosts every table. It moves for the computer players, and for a
# household that changes a game from the start page or the history. No token hashes to it.
APP = "app"


class Sender(NamedTuple):
    """Who sends a command. A tap on a page may be late, and may ask for the host's yes."""

    device: str
    is_household: bool = False
    is_tap: bool = False


class Forbidden(YatzyError):
    """This device may not do that."""


def new_token() -> str:
    """A secret that a device proves itself with."""
    return secrets.token_urlsafe(24)


def device_of(token: str) -> str:
    """The hash that the holder of a token is known by."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def is_host(table: Table, device: str) -> bool:
    """Whether a device runs the table."""
    return device == APP or device in table.hosts


def seats_of(table: Table, device: str) -> tuple[int, ...]:
    """The human seats that a device holds."""
    holders = (device, HOST) if device in table.hosts else (device,)
    return tuple(
        number
        for number, seat in enumerate(table.seats)
        if seat.holder in holders and not seat.who.computer
    )


def is_at_table(table: Table, device: str) -> bool:
    """Whether a device hosts the table or holds a seat at it."""
    return is_host(table, device) or bool(seats_of(table, device))


def is_closed_to(table: Table, device: str) -> bool:
    """Whether the game is over and the device is not a host's, so that it needs the host's yes."""
    return table.status == "finished" and not is_host(table, device)


def require_at_table(table: Table, device: str) -> None:
    """Raises `Forbidden` unless the device hosts the table or holds a seat."""
    if not is_at_table(table, device):
        raise Forbidden("not_at_table")


def require_open(table: Table, sender: Sender) -> None:
    """Raises `Forbidden` to a guest once the game is over."""
    if is_closed_to(table, sender.device) and not sender.is_household:
        raise Forbidden("game_closed")


def require_host(table: Table, device: str) -> None:
    """Raises `Forbidden` unless the device hosts the table."""
    if not is_host(table, device):
        raise Forbidden("host_only")


def require_seat(table: Table, device: str, number: int) -> None:
    """Raises `Forbidden` unless the device holds that seat or hosts the table."""
    seat = table.seat(number)
    if device != seat.holder and not is_host(table, device):
        raise Forbidden("not_your_seat", name=seat.who.name)


def require_mover(table: Table, device: str, number: int) -> None:
    """As `require_seat`, and raises `IllegalMove` for a computer, which only the app moves for."""
    require_seat(table, device, number)
    if table.seats[number].who.computer and device != APP:
        raise IllegalMove("computer_seat", name=table.seats[number].who.name)
