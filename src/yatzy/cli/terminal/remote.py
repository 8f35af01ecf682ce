"""A table on the server, as the terminal holds it."""

from typing import Any

from yatzy.cli.link import ServerLink
from yatzy.engine import Game
from yatzy.records.model import new_id
from yatzy.tables.command import game_at
from yatzy.web.table_schemas import HintAnswer, Replay, TableList, TableSummary

_TABLES = "/api/tables"


class RemoteTable:
    """Holds a host's token, so it may move for every human seat. `table` is as last seen."""

    def __init__(self, link: ServerLink, seated: dict[str, Any]) -> None:
        self._link = link
        self._path = f"{_TABLES}/{seated['id']}"
        self._headers = {"Authorization": f"Bearer {seated['token']}"}
        self.table = self._fetch().table()

    @classmethod
    def create(cls, link: ServerLink, **wish: Any) -> "RemoteTable":
        """A table in its lobby. Should the request be sent twice, the spare one is never seen."""
        return cls(link, link.request("POST", _TABLES, json={**wish, "lobby": True}).json())

    @classmethod
    def take_over(cls, link: ServerLink, table_id: str) -> "RemoteTable":
        return cls(link, link.request("POST", f"{_TABLES}/{table_id}/hosts").json())

    @property
    def game(self) -> Game:
        return game_at(self.table)

    def refresh(self) -> bool:
        """Look again, and tell whether anything has changed."""
        replay = self._fetch()
        if replay.version == self.table.version:
            return False
        self.table = replay.table()
        return True

    def send(self, kind: str, **fields: Any) -> None:
        command = {"id": new_id(), "version": self.table.version, "type": kind, **fields}
        self._post("commands", command)
        self.refresh()

    def hint(self, **real_roll: Any) -> HintAnswer:
        return HintAnswer.model_validate(self._post("hint", real_roll))

    def _post(self, route: str, body: dict[str, Any]) -> Any:
        path = f"{self._path}/{route}"
        return self._link.request("POST", path, json=body, headers=self._headers).json()

    def _fetch(self) -> Replay:
        answer = self._link.request("GET", f"{self._path}/replay")
        return Replay.model_validate_json(answer.content)


def unfinished(link: ServerLink) -> list[TableSummary]:
    """The latest games in play, the newest first."""
    tables = TableList.model_validate_json(link.request("GET", _TABLES).content).tables
    return [table for table in tables if table.status == "playing"]
