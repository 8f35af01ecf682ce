"""The JSON for picking a game up elsewhere: the unfinished tables, and a game's events."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from yatzy.engine import Game, Rules
from yatzy.model import Seat, Table
from yatzy.records.codec import decode_event, encode_event
from yatzy.records.model import Participant
from yatzy.web.schemas import State, state_of


class TableSummary(State):
    """The state, and when the game began."""

    started: datetime

    @classmethod
    def of(cls, table: Table) -> "TableSummary":
        """The summary of a table."""
        return cls(**dict(state_of(table)), started=table.started)


class TableList(BaseModel):
    """Unfinished tables, the newest first."""

    tables: list[TableSummary]


class Replay(TableSummary):
    """The state, and the game's events."""

    events: list[dict[str, Any]] = Field(description="What has happened, as in a game record.")
    hides_totals: bool = Field(False, description="Show no totals until the game is over.")

    @classmethod
    def of(cls, table: Table, events_from: int = 0) -> "Replay":
        """The replay of a table, less its first `events_from` events."""
        events = list(map(encode_event, table.game.events[events_from:])) if table.game else []
        return cls(**dict(TableSummary.of(table)), events=events, hides_totals=table.hides_totals)

    def table(self, earlier: Game | None = None) -> Table:
        """The table again, less its devices. `earlier` is the game before these events."""
        rules = Rules.parse(self.rules)
        seats = tuple(
            Seat(Participant(who.name, None, who.computer, who.hints, extra_roll=who.extra_roll))
            for who in self.players
        )
        return Table(
            self.id,
            self.game,
            hosts=(),
            rules=rules,
            mode=self.mode,
            seats=seats,
            started=self.started,
            game=self._game(rules, earlier) if self.status in ("playing", "finished") else None,
            roll_off=tuple(map(tuple, self.roll_off)),
            version=self.version,
            abandoned=self.status == "abandoned",
            hides_totals=self.hides_totals,
        )

    def _game(self, rules: Rules, earlier: Game | None) -> Game:
        events = [decode_event(event) for event in self.events]
        virtual = [bool(player.computer) for player in self.players]
        favoured = [seat for seat, player in enumerate(self.players) if player.extra_roll]
        start = earlier or Game.before(events, rules, self.mode, self.order[0], virtual, favoured)
        return start.replay(events)
