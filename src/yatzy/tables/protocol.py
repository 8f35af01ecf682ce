"""The commands that can be sent to a table, by who may send them. Each is known by its `type`."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

from yatzy.tables import amending, evening, lobby, moves, players, requests
from yatzy.tables.command import Command

# Programs rely on these, so each has its row in docs/api.md.
_FOR_ALL = (
    moves.Hold
    | moves.RollDice
    | moves.Score
    | moves.Strike
    | amending.Undo
    | amending.UndoLast
    | amending.Correct
    | amending.Swap
    | players.Join
    | players.Leave
    | players.Return
    | players.Remove
    | players.Rename
    | players.MoveSeat
    | players.Hand
    | lobby.SetRules
    | lobby.SetHints
    | lobby.SetExtraRoll
    | lobby.Agree
    | lobby.Start
    | lobby.Rematch
    | lobby.Abandon
)
_FOR_PAGES_ONLY = (
    players.TakeSeat
    | players.BecomeHost
    | players.ChooseLook
    | requests.Answer
    | requests.Dismiss
    | lobby.HideTotals
    | evening.PlayAgain
    | evening.BackToLobby
    | evening.ChooseFirst
)

ApiCommand = Annotated[_FOR_ALL, Field(discriminator="type")]
PAGE_COMMANDS: dict[str, type[Command]] = {
    command.kind(): command for command in get_args(_FOR_ALL | _FOR_PAGES_ONLY)
}


class _Typed(BaseModel):
    type: Literal[*PAGE_COMMANDS]  # type: ignore[valid-type]


def read_page_command(json: bytes) -> Command:
    """Raises `ValidationError`. Unlike a union of them all, it builds only the model it needs."""
    return PAGE_COMMANDS[_Typed.model_validate_json(json).type].model_validate_json(json)
