"""What all commands have in common."""

from abc import abstractmethod
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from yatzy.engine import Game, IllegalMove, Roller
from yatzy.records.model import Level, Participant
from yatzy.store.model import Table

# Generous bounds: the engine gives the precise refusals.
Text = Annotated[str, Field(max_length=1000)]
Numbers = Annotated[list[StrictInt], Field(max_length=20)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class NewPlayer(Message):
    name: Text
    computer: Level | None = None
    hints: bool = False

    def participant(self) -> Participant:
        hints = self.hints and not self.computer
        return Participant(self.name, computer=self.computer, hints_allowed=hints)


class Command(Message):
    id: str = Field(
        min_length=1, max_length=200, description="Unique at this table: a repeat changes nothing."
    )
    version: StrictInt = Field(description="The version of the state that the sender saw.")

    @abstractmethod
    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """The table after this command from that device, or an error."""


def game_at(table: Table) -> Game:
    if table.game is None:
        raise IllegalMove("not_started")
    return table.game


def require_lobby(table: Table) -> None:
    if table.game is not None:
        raise IllegalMove("already_started")
