"""The commands that can be sent to a table, by who may send them. Each is known by its `type`."""

from typing import Annotated

from pydantic import Field

from yatzy.tables import amending, evening, lobby, moves, players, requests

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
PageCommand = Annotated[_FOR_ALL | _FOR_PAGES_ONLY, Field(discriminator="type")]
