"""Who may do what at a table. A device is known only by the hash of its token."""

import hashlib
import secrets

from yatzy.engine import IllegalMove, YatzyError
from yatzy.store.model import HOST, Table


class Forbidden(YatzyError):
    """This device may not do that."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def device_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seats_of(table: Table, device: str) -> tuple[int, ...]:
    """The human seats that a device holds."""
    holders = (device, HOST) if device in table.hosts else (device,)
    return tuple(
        number
        for number, seat in enumerate(table.seats)
        if seat.holder in holders and not seat.who.computer
    )


def is_at_table(table: Table, device: str) -> bool:
    return device in table.hosts or bool(seats_of(table, device))


def require_host(table: Table, device: str) -> None:
    if device not in table.hosts:
        raise Forbidden("host_only")


def require_seat(table: Table, device: str, number: int) -> None:
    seat = table.seat(number)
    if device not in (*table.hosts, seat.holder):
        raise Forbidden("not_your_seat", name=seat.who.name)


def require_mover(table: Table, device: str, number: int) -> None:
    """Nobody, not even the host, moves for a computer or takes its moves back."""
    require_seat(table, device, number)
    if table.seats[number].who.computer:
        raise IllegalMove("computer_seat", name=table.seats[number].who.name)
