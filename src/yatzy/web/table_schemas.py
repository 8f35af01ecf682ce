"""The JSON for picking a game up elsewhere: unfinished tables, a game's events, and hints."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictInt

from yatzy.coach import wording
from yatzy.coach.results import Alternative, Hint, Status
from yatzy.engine import Game, Rules
from yatzy.i18n import Words
from yatzy.records.codec import decode_event, encode_event
from yatzy.records.model import Participant
from yatzy.store.model import Seat, Table
from yatzy.tables.command import Message, Numbers
from yatzy.tables.hints import RealRoll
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


class HintRequest(Message):
    """Only real dice need any of this."""

    dice: Numbers | None = None
    rolls_left: StrictInt | None = Field(None, ge=0, le=99)
    locked: Numbers = Field([], description="The faces that are locked.")

    def roll(self) -> RealRoll | None:
        """The real dice, if both they and the rolls left were given."""
        if self.dice is None or self.rolls_left is None:
            return None
        return RealRoll(tuple(self.dice), self.rolls_left, tuple(self.locked))


class HintOption(BaseModel):
    """One move, and what it costs."""

    keep: list[int] | None = Field(description="The faces to keep, unless the move is a box.")
    box: str | None
    points: int | None = Field(description="What the box would get.")
    cost: float = Field(description="Points lost on average, against the highest mean.")
    chance: float | None = Field(description="Of winning, when the options are ranked by it.")
    text: str
    cost_text: str

    @classmethod
    def of(cls, option: Alternative, hint: Hint, words: Words) -> "HintOption":
        """One of a hint's moves, in words."""
        move = option.move
        return cls(
            keep=None if move.box else list(move.keep),
            box=move.box,
            points=option.points,
            cost=option.cost,
            chance=option.chance,
            text=wording.move_text(move, hint.rules, words, option.points, hint.dice),
            cost_text=wording.cost_text(option, hint, words),
        )


class HintAnswer(BaseModel):
    """The coach's advice, or why there is none."""

    coach: Literal["ready", "thinking", "absent"]
    progress: float = Field(description="From 0 to 1, while the coach is thinking.")
    message: str = Field(description="Why the best move is best, or why there is no hint.")
    options: list[HintOption] = Field(description="Best first; empty unless the coach is ready.")

    @classmethod
    def of(cls, hint: Hint, words: Words) -> "HintAnswer":
        """A hint, in words."""
        options = [HintOption.of(option, hint, words) for option in (hint.best, *hint.alternatives)]
        return cls(coach="ready", progress=1, message=wording.reason(hint, words), options=options)

    @classmethod
    def without_coach(cls, status: Status, words: Words) -> "HintAnswer":
        """The answer while the coach is thinking or absent."""
        message = wording.status_text(status, words)
        return cls(coach=status.state, progress=status.progress, message=message, options=[])
