"""What all commands have in common."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from yatzy.engine import IllegalMove, Roller
from yatzy.model import Table
from yatzy.records.model import Level, Participant, new_id
from yatzy.tables.access import Sender, require_at_table, require_open

# Generous bounds: the engine gives the precise refusals.
Text = Annotated[str, Field(max_length=1000)]
Numbers = Annotated[list[StrictInt], Field(max_length=20)]


class Message(BaseModel):
    """JSON from a device. Unknown fields are refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class NewPlayer(Message):
    """A person, or a computer of some level."""

    name: Text
    computer: Level | None = None
    hints: bool = False
    extra_roll: bool = False

    def participant(self) -> Participant:
        """The player as a seat holds them. A computer takes no hints."""
        hints = self.hints and not self.computer
        return Participant(
            self.name, computer=self.computer, hints_allowed=hints, extra_roll=self.extra_roll
        )


class Command(Message):
    """A request to change a table, applied once. Nothing else changes one."""

    # A game sends only a few of the commands, and building them all would hold up a phone's start.
    model_config = ConfigDict(defer_build=True)

    id: str = Field(
        min_length=1, max_length=200, description="Unique at this table: a repeat changes nothing."
    )
    version: StrictInt = Field(description="The version of the state that the sender saw.")

    # It means the same whatever has happened since its sender looked, so it is never stale.
    suits_any_version: ClassVar[bool] = False
    # It changes what devices see, so that what they saw before is stale.
    makes_new_version: ClassVar[bool] = True

    @classmethod
    def kind(cls) -> str:
        """Its `type`."""
        (kind,) = get_args(cls.model_fields["type"].annotation)
        return str(kind)

    @classmethod
    def at(cls, table: Table, **fields: object) -> Self:
        """The command with a new id, for a sender who sees `table` and has no script to make it."""
        envelope = {"type": cls.kind(), "id": new_id(), "version": table.version}
        return cls.model_validate(envelope | fields)

    def admit(self, table: Table, sender: Sender) -> None:
        """Raises `Forbidden` to a stranger, and to a guest once the game is over."""
        require_at_table(table, sender.device)
        require_open(table, sender)

    @abstractmethod
    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """The table after this command from that device, or an error."""

    def basis(self, table: Table, device: str) -> object:
        """What the command is about. A late tap is let through if this is as its sender saw it."""
        return None


class Askable(Command):
    """A command that, as a tap, may have to wait for the host's yes."""

    def admit(self, table: Table, sender: Sender) -> None:
        """A guest may still ask once the game is over."""
        require_at_table(table, sender.device)
        if not sender.is_tap:
            require_open(table, sender)

    @abstractmethod
    def needs_permission(self, table: Table, device: str) -> bool:
        """Whether a tap must wait just now."""


class SeatCommand(Command):
    """A command about one seat."""

    seat: StrictInt

    def basis(self, table: Table, device: str) -> object:
        """Who sits there, since seats move and go in the lobby."""
        return table.seat(self.seat).who.name, table.game is None


def require_lobby(table: Table) -> None:
    """Raises `IllegalMove` unless the table is waiting to start."""
    if table.status != "lobby":
        raise IllegalMove("abandoned" if table.abandoned else "already_started")
