"""The JSON that the API takes and gives."""

from pydantic import BaseModel, Field

from yatzy.engine import Mode, Pad, Turn
from yatzy.model import Status, Table
from yatzy.records.model import Level
from yatzy.tables.command import Message, NewPlayer, Text
from yatzy.tables.seating import is_on_offer


class NewTable(Message):
    """The players, rules and dice of a table to open."""

    players: list[Text | NewPlayer] = Field(max_length=100, examples=[["Ida", "Mormor"]])
    rules: Text = Field("classic", examples=["classic+forced"])
    mode: Mode = "virtual"
    lobby: bool = Field(False, description="Wait for phones and a `start` command.")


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
