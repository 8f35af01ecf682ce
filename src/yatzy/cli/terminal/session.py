"""What every typed command works with: a table on the server, and the screen that it is on."""

from dataclasses import dataclass
from typing import Any

from yatzy.cli.link import ServerLink
from yatzy.cli.terminal.screen import Screen
from yatzy.engine import Dice, Game, Player
from yatzy.engine.events import Rolled
from yatzy.i18n import Words
from yatzy.model import Table, game_at
from yatzy.records.model import new_id
from yatzy.web.schemas import HintAnswer, Replay, TableList, TableSummary

_TABLES = "/api/tables"


class RemoteTable:
    """Holds a host's token, so it may move for every human seat. `table` is as last seen."""

    def __init__(self, link: ServerLink, seated: dict[str, Any]) -> None:
        self._link = link
        self._path = f"{_TABLES}/{seated['id']}"
        self._headers = {"Authorization": f"Bearer {seated['token']}"}
        self.table = self._ask("GET", "replay").table()

    @classmethod
    def create(cls, link: ServerLink, **wish: Any) -> "RemoteTable":
        """A new table in its lobby, so that a request that is repeated starts no second game."""
        return cls(link, link.request("POST", _TABLES, json={**wish, "lobby": True}).json())

    @classmethod
    def take_over(cls, link: ServerLink, table_id: str) -> "RemoteTable":
        """Become a host of a table that exists."""
        return cls(link, link.request("POST", f"{_TABLES}/{table_id}/hosts").json())

    def refresh(self) -> bool:
        """Look again, and tell whether anything has changed."""
        seen = self.table.version
        self._catch_up("GET", "replay")
        return self.table.version != seen

    def send(self, kind: str, **fields: Any) -> None:
        """Make a move. The answer brings `table` up to date."""
        command = {"id": new_id(), "version": self.table.version, "type": kind, **fields}
        self._catch_up("POST", "commands", json=command)

    def hint(self, **real_roll: Any) -> HintAnswer:
        """The coach's answer. Real dice need `dice` and `rolls_left`."""
        return HintAnswer.model_validate(self._request("POST", "hint", json=real_roll))

    def _catch_up(self, method: str, route: str, **options: Any) -> None:
        """Ask only for the events that are new to us."""
        known = self.table.game
        since = {"events_from": len(known.events) if known else 0}
        answer = self._ask(method, route, params=since, **options)
        if known and answer.game != self.table.game_id:
            # What we knew was of the game before a rematch.
            known, answer = None, self._ask("GET", "replay")
        self.table = answer.table(known)

    def _ask(self, method: str, route: str, **options: Any) -> Replay:
        return Replay.model_validate(self._request(method, route, **options))

    def _request(self, method: str, route: str, **options: Any) -> Any:
        path = f"{self._path}/{route}"
        return self._link.request(method, path, headers=self._headers, **options).json()


def unfinished(link: ServerLink) -> list[TableSummary]:
    """The latest games in play, the newest first."""
    tables = TableList.model_validate_json(link.request("GET", _TABLES).content).tables
    return [table for table in tables if table.status == "playing"]


@dataclass
class Session:
    """A table and the screen that it is played on.

    `real_dice` are those that the player in turn has typed in. The server is not told of them.
    """

    remote: RemoteTable
    screen: Screen
    real_dice: Dice = ()

    @property
    def words(self) -> Words:
        """The screen's language."""
        return self.screen.words

    @property
    def table(self) -> Table:
        """The table as last seen."""
        return self.remote.table

    @property
    def game(self) -> Game:
        """The game as last seen. Raises `IllegalMove` in the lobby."""
        return game_at(self.table)

    @property
    def preview(self) -> Game:
        """The game with the typed dice lying on the table."""
        game = self.game
        return game.apply(Rolled(game.in_turn()[0], self.real_dice)) if self.real_dice else game

    @property
    def player(self) -> Player:
        """The player in turn. Raises `IllegalMove` once the game is over."""
        return self.game.in_turn()[1]

    @property
    def allowed(self) -> list[str]:
        """The boxes that may be filled now."""
        if self.game.is_over:
            return []
        pad, dice = self.player.pad, self.player.turn.dice or self.real_dice
        return list(pad.awards(dice)) if dice else [box.id for box in pad.rules.in_order(pad.open)]

    @property
    def humans(self) -> list[int]:
        """The seats of the people who have not left."""
        return [seat for seat in self.game.active if not self.table.seats[seat].who.computer]
