"""The JSON that the API takes and gives."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictInt

from yatzy.coach import wording
from yatzy.coach.results import Alternative, Hint
from yatzy.coach.results import Status as CoachStatus
from yatzy.engine import Game, Mode, Pad, Rules, Turn
from yatzy.i18n import Words
from yatzy.model import Seat, Status, Table
from yatzy.records.codec import decode_event, encode_event
from yatzy.records.model import Level, Participant
from yatzy.tables.command import Message, NewPlayer, Numbers, Text
from yatzy.tables.hints import RealRoll
from yatzy.tables.players import is_on_offer


class NewTable(Message):
    """The players, rules and dice of a table to open."""

    players: list[Text | NewPlayer] = Field(max_length=100, examples=[["Ida", "Mormor"]])
    rules: Text = Field("classic", examples=["classic+forced"])
    mode: Mode = "virtual"
    lobby: bool = Field(False, description="Wait for phones and a `start` command.")
    deal: str | None = Field(None, description="Any short text. The same deal gives the same dice.")


class SeatRequest(Message):
    """The seat that a device wants."""

    name: Text = Field(description="A seat on offer, or in the lobby a new name.")


class PlayerState(BaseModel):
    """One seat and its pad."""

    name: str
    boxes: dict[str, int] = Field(description="The points in each filled box.")
    upper: int
    bonus: int
    extra: int = Field(description="What further Yahtzees have earned.")
    total: int
    active: bool = Field(description="False once the player has left.")
    computer: Level | None
    hints: bool
    extra_roll: bool = False
    agreed: bool
    on_offer: bool = Field(description="Whether another device may take this seat.")


class State(BaseModel):
    """Seats and places count from 0."""

    id: str
    game: str = Field(
        description="The game's id; `rematch`, `remove` and `abandon` give a new one."
    )
    version: int
    status: Status
    rules: str
    mode: Mode
    deal: str | None = Field(None, description="The text that decides the dice, if any does.")
    order: list[int]
    current: int | None
    round: int
    dice: list[int]
    held: list[int]
    locked: list[int]
    rolls_left: int
    winners: list[int]
    roll_off: list[list[tuple[int, int]]] = Field(description="Round by round, [seat, face].")
    players: list[PlayerState]


class StateWithToken(State):
    """The state, and a token for the caller."""

    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`.")


class Problem(BaseModel):
    """A stable code, and a message in the caller's language."""

    code: str
    message: str


class Refusal(BaseModel):
    """Why nothing was changed."""

    error: Problem
    state: State | None = Field(None, description="The fresh state, with a 409.")


def state_of(table: Table) -> State:
    """The table as the API shows it."""
    game = table.game
    turn = game.in_turn()[1].turn if game and not game.is_over else Turn(rolls_left=0)
    return State(
        id=table.id,
        game=table.game_id,
        version=table.version,
        status=table.status,
        rules=str(table.rules),
        mode=table.mode,
        deal=table.deal,
        order=list(game.order if game else range(len(table.seats))),
        current=game.current if game else None,
        round=game.round if game else 0,
        dice=list(turn.dice),
        held=list(turn.held),
        locked=list(turn.locked),
        rolls_left=turn.rolls_left,
        winners=list(game.winners if game else ()),
        roll_off=[list(rolls) for rolls in table.roll_off if rolls],
        players=[_player_state(table, number) for number in range(len(table.seats))],
    )


def _player_state(table: Table, number: int) -> PlayerState:
    seat = table.seats[number]
    player = table.game.players[number] if table.game else None
    pad = player.pad if player else Pad(table.rules)
    return PlayerState(
        name=seat.who.name,
        boxes=pad.boxes,
        upper=pad.upper,
        bonus=pad.bonus,
        extra=pad.extra,
        total=pad.total,
        active=player.active if player else True,
        computer=seat.who.computer,
        hints=seat.who.hints_allowed,
        extra_roll=seat.who.extra_roll,
        agreed=seat.agreed or not seat.on_a_phone,
        on_offer=is_on_offer(table, number),
    )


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
            deal=self.deal,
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
            text=wording.option_text(option, hint, words),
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
    def without_coach(cls, status: CoachStatus, words: Words) -> "HintAnswer":
        """The answer while the coach is thinking or absent."""
        message = wording.status_text(status, words)
        return cls(coach=status.state, progress=status.progress, message=message, options=[])
