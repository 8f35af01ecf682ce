"""What version 1 of the game record may hold. Whether the game is possible is the engine's call."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, create_model

from yatzy.engine import HOUSE_RULES, MAX_SEATS, HouseRule, Mode
from yatzy.records.model import MAX_EVENTS_IN_A_GAME, Level

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]
Word = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Counts = Annotated[tuple[Count, ...], Field(max_length=20)]
Time = Annotated[
    AwareDatetime, Field(ge=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]


class Shape(BaseModel):
    """A JSON object with exact types and no other fields."""

    model_config = ConfigDict(strict=True, extra="forbid")


class RolledShape(Shape):
    """The event `Rolled`."""

    type: Literal["rolled"]
    seat: Count
    dice: Counts
    kept: Counts = ()


class HeldShape(Shape):
    """The event `Held`."""

    type: Literal["held"]
    seat: Count
    places: Counts


class EntryShape(Shape):
    """The fields of an entry in a box."""

    seat: Count
    box: Word
    points: Count
    extra: Count = 0
    dice: Counts | None = None


class ScoredShape(EntryShape):
    """The event `Scored`."""

    type: Literal["scored"]


class CorrectedShape(EntryShape):
    """The event `Corrected`."""

    type: Literal["corrected"]
    wrong: Word


class JoinedShape(Shape):
    """The event `Joined`."""

    type: Literal["joined"]
    seat: Count
    virtual: bool


class SeatShape(Shape):
    """The events that have only a seat."""

    type: Literal["undone", "uncorrected", "left", "returned"]
    seat: Count


EventShape = Annotated[
    RolledShape | HeldShape | ScoredShape | CorrectedShape | JoinedShape | SeatShape,
    Field(discriminator="type"),
]


def _setting_shape(rule: HouseRule) -> Any:
    if rule.values is None:
        return bool, False
    return (int, None) if isinstance(rule.values, range) else (Word | None, None)


# A setting that is left out is official, so records from before a house rule existed still open.
RulesShape = create_model(
    "RulesShape",
    __base__=Shape,
    base=(Word, ...),
    **{rule.field_name: _setting_shape(rule) for rule in HOUSE_RULES.values()},
)


class PlayerShape(Shape):
    """A seat, and whoever had it."""

    name: Annotated[str, Field(max_length=200)]
    person: Id | None = None
    computer: Level | None = None
    hints_allowed: bool
    hints_used: Count
    extra_roll: bool = False
    virtual: bool


class GameShape(Shape):
    """One game in a record."""

    id: Id
    started: Time
    finished: Time | None = None
    mode: Mode
    rules: RulesShape  # type: ignore[valid-type]
    players: Annotated[list[PlayerShape], Field(min_length=1, max_length=MAX_SEATS)]
    first: Count
    occasion: Annotated[str, Field(max_length=200)] | None = None
    events: Annotated[list[EventShape], Field(max_length=MAX_EVENTS_IN_A_GAME, fail_fast=True)]
