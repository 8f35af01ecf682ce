"""Asking the host: a command waits at the table until the host grants or refuses it."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from yatzy.engine import IllegalMove, Roller, YatzyError, fair_roll
from yatzy.model import Request, Table
from yatzy.records.model import new_id
from yatzy.tables.access import Sender, require_host
from yatzy.tables.amending import Correct, Swap, Undo, UndoLast
from yatzy.tables.command import Askable, Command, Text
from yatzy.tables.players import Join, Return, TakeSeat

MAX_REQUESTS = 12


Asked = Undo | UndoLast | Correct | Swap | Return | Join | TakeSeat
_ASKED: TypeAdapter[Asked] = TypeAdapter(
    Annotated[Asked, Field(discriminator="type")], config=ConfigDict(defer_build=True)
)


def apply_or_ask(table: Table, device: str, command: Command, roller: Roller) -> Table:
    """The table after a tap: with the command applied, or waiting for the host.

    A new request takes the place of the device's earlier one. Raises whatever the command does.
    """
    after = command.apply(table, device, roller)
    if after is table or not isinstance(command, Askable):
        return after
    earlier = next((each for each in table.requests if each.device == device), None)
    if not command.needs_permission(table, device):
        # Who takes one seat no longer asks for another.
        stands = earlier and not isinstance(command, TakeSeat) and if_granted(after, earlier)
        return after if stands else _withdraw(after, device)
    # Without the tap's own id and version, so that the same wish is the same text.
    wish = command.model_copy(update={"id": "request", "version": 0}).model_dump_json()
    request = Request(new_id(), device, wish, _basis(command, table, device))
    if earlier == replace(request, id=earlier.id if earlier else ""):
        # They have asked twice, and the host may be answering the first time.
        return table
    table = _withdraw(_dismiss(table, device), device)
    return replace(table, requests=(*table.requests, request)[-MAX_REQUESTS:])


def command_of(request: Request) -> Asked:
    """What was asked for."""
    return _ASKED.validate_json(request.command)


def if_granted(table: Table, request: Request) -> Table | None:
    """The table as a yes would leave it. None if the request is refused or out of date."""
    command = command_of(request)
    try:
        if request.refused or _basis(command, table, request.device) != request.basis:
            return None
        return command.apply(table, request.device, fair_roll)
    except YatzyError:
        return None


class Answer(Command):
    """The host's yes or no to a request. A second answer changes nothing more."""

    type: Literal["answer"]
    request: Text
    grant: bool
    suits_any_version = True

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises as `require_host`, and `IllegalMove` if it can no longer be granted."""
        require_host(table, device)
        request = next((each for each in table.requests if each.id == self.request), None)
        if request is None or (request.refused and not self.grant):
            return table
        if not (granted := if_granted(table, request)):
            raise IllegalMove("request_gone")
        if self.grant or request.device == device:
            return _withdraw(granted if self.grant else table, request.device)
        # A refusal stays until the one who asked has seen it.
        refused = replace(request, refused=True)
        requests = (refused if each is request else each for each in table.requests)
        return replace(table, requests=tuple(requests))


class Dismiss(Command):
    """Take back this device's request, or put away what it has been told."""

    type: Literal["dismiss"]
    suits_any_version = True

    def admit(self, table: Table, sender: Sender) -> None:
        """A device that waits for a seat, or has lost one, is not at the table."""

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """It touches nothing but the device's own."""
        return _dismiss(table, device)


def _withdraw(table: Table, device: str) -> Table:
    """The table without this device's request, answered or not."""
    others = tuple(request for request in table.requests if request.device != device)
    return table if others == table.requests else replace(table, requests=others)


def _dismiss(table: Table, device: str) -> Table:
    """The table without what this device is shown first: its notices, or else its request."""
    others = tuple(notice for notice in table.notices if notice.device != device)
    return _withdraw(table, device) if others == table.notices else replace(table, notices=others)


def _basis(command: Command, table: Table, device: str) -> str:
    # A seat is still wanted in the next game. Anything else is about this one.
    game_id = "" if isinstance(command, TakeSeat) else table.game_id
    return f"{game_id} {command.basis(table, device)!r}"
