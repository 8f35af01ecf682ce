"""The game record: one game or a whole history as JSON. docs/formats.md describes it."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, create_model

from yatzy.engine import HOUSE_RULES, MAX_SEATS, Game, HouseRule, InvalidInput, Mode, YatzyError
from yatzy.engine.game import after_checked
from yatzy.i18n import Note
from yatzy.records.codec import NeedsNewer, check_known, decode_event, decode_rules
from yatzy.records.limits import MAX_RECORD_BYTES, check_size
from yatzy.records.model import MAX_EVENTS_IN_A_GAME, GameRecord, Level, Participant, extra_rolls
from yatzy.records.names import clean_names, clean_occasion, stored_name
from yatzy.records.packed import PackedGame, pack

FORMAT = "yatzy-record"
VERSION = 1
_GAMES_BETWEEN_REPORTS = 50

_SHAPE_FAULTS = {
    "missing": "record_field_missing",
    "extra_forbidden": "record_field_unknown",
    "too_long": "record_field_too_long",
}

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]
Word = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Counts = Annotated[tuple[Count, ...], Field(max_length=20)]
Time = Annotated[
    AwareDatetime, Field(ge=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]


class Shape(BaseModel):
    """A JSON object with exact types and no other fields. The engine judges what it says."""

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


@dataclass(frozen=True)
class _UnreadGame:
    """A game kept as text until its turn. As objects, a record takes seven times its size."""

    id: object
    event_count: int
    text: str


def write_record(records: Iterable[GameRecord]) -> bytes:
    """UTF-8, with one game on each line."""
    return b"".join(record_pieces(map(pack, records)))


def record_pieces(
    games: Iterable[PackedGame], left_out: Sequence[dict[str, object]] = ()
) -> Iterator[bytes]:
    """A record a game at a time, so that a whole history need not be in memory.

    `left_out` tells of damaged games. It is read last, so `games` may add to it on the way.
    """
    yield b'{"format":"%b","version":%d,"games":[\n' % (FORMAT.encode(), VERSION)
    for number, game in enumerate(games):
        yield (b",\n" if number else b"") + _encode_game(game).encode()
    missing = f',"left_out":{json.dumps(left_out, ensure_ascii=False)}' if left_out else ""
    yield f"\n]{missing}}}\n".encode()


def _encode_game(game: PackedGame) -> str:
    """The game as JSON on one line."""
    fields = {
        "id": game.id,
        "started": _encode_time(game.started),
        # A clock that was set back in mid-game must not make the history unreadable.
        "finished": game.finished and _encode_time(max(game.finished, game.started)),
        "mode": game.mode,
        "rules": game.settings,
        "players": list(map(_encode_player, game.players, game.virtual)),
        "first": game.first,
        # Only where there is one, since earlier releases refuse a field that they do not know.
        **({"occasion": game.occasion} if game.occasion else {}),
        "events": json.loads(game.events),
    }
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def _encode_player(player: Participant, virtual: bool) -> dict[str, object]:
    fields = {**vars(player), "virtual": virtual}
    if not player.extra_roll:
        del fields["extra_roll"]
    return fields


def _encode_time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def is_importable(game: PackedGame) -> bool:
    """Whether import would accept the game once it is exported, if need be in a newer release."""
    try:
        _decode_game(_encode_game(game))
    except NeedsNewer as newer:
        # No release names anything with other characters, so those are garbling.
        return re.fullmatch(r"[a-z0-9_.=-]+", str(newer.details["name"])) is not None
    except (YatzyError, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return False
    return True


def event_counts(data: bytes) -> dict[str, int]:
    """How many events each game has, by its id and unchecked. Raises `InvalidInput`."""
    games, _ = _parse(data)
    return {str(game.id): game.event_count for game in games if isinstance(game, _UnreadGame)}


def records_in(
    data: bytes, notes: list[Note], progress: Callable[[float], None] | None = None
) -> Iterator[GameRecord]:
    """The games one at a time, each played through. A later one may still raise `InvalidInput`.

    Games that need a newer release are left out, or raise `NeedsNewer` if there are no others.
    `notes` gets a note on them, and on any that the file says it lacks. `progress` is told the
    share that has been read.
    """
    check_size(data, MAX_RECORD_BYTES)
    games, left_out = _parse(data)
    if left_out:
        notes.append(Note("record_lacks", count=left_out))
    ids: set[str] = set()
    newer = []
    for number, game in enumerate(games, start=1):
        # The caller's copy of the game takes the place of ours in memory.
        games[number - 1] = None
        if progress and number % _GAMES_BETWEEN_REPORTS == 0:
            progress(number / len(games))
        try:
            if not isinstance(game, _UnreadGame):
                raise InvalidInput("record_field_missing", field="events")
            record = _decode_game(game.text)
            if record.id in ids:
                raise InvalidInput("record_id_repeated", id=record.id)
        except NeedsNewer as error:
            # The error itself would keep the whole game in memory, through its traceback.
            newer.append(NeedsNewer(error.code, **error.details))
        except YatzyError as cause:
            raise InvalidInput("record_game", number=number, cause=cause) from cause
        else:
            ids.add(record.id)
            yield record
    if newer and not ids:
        raise newer[0]
    if newer:
        notes.append(Note("newer_skipped", count=len(newer)))


def _parse(data: bytes) -> tuple[list[object], int]:
    """The record's games, unchecked, and how many it says were left out."""
    try:
        document = json.loads(data, object_pairs_hook=_object)
    except InvalidInput:
        raise
    except UnicodeDecodeError:
        raise InvalidInput("file_encoding") from None
    except json.JSONDecodeError as error:
        raise InvalidInput("record_not_json", line=error.lineno, column=error.colno) from None
    except (ValueError, TypeError, RecursionError):
        # An endless number, a game inside a game, or nesting without end.
        raise InvalidInput("record_not_ours") from None
    _check_heading(document)
    return document["games"], len(document.get("left_out", []))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _UnreadGame:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidInput("record_field_repeated", field=name)
    if "events" not in fields or "format" in fields:
        return fields
    count = len(fields["events"]) if isinstance(fields["events"], list) else 0
    return _UnreadGame(fields.get("id"), count, json.dumps(fields, separators=(",", ":")))


def _check_heading(document: object) -> None:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InvalidInput("record_not_ours")
    for field, kind in (("version", int), ("games", list)):
        if field not in document:
            raise InvalidInput("record_field_missing", field=field)
        if type(document[field]) is not kind or document["version"] < 1:
            raise InvalidInput("record_field_wrong", field=field)
        if document["version"] > VERSION:
            raise InvalidInput("record_newer", version=document["version"], known=VERSION)
    if unknown := document.keys() - {"format", "version", "games", "left_out"}:
        raise InvalidInput("record_field_unknown", field=min(unknown))
    if type(document.get("left_out", [])) is not list:
        raise InvalidInput("record_field_wrong", field="left_out")


def _decode_game(text: str) -> GameRecord:
    """The game, played through by the engine. Raises `YatzyError` if it is not a possible one."""
    shape = _shape(text)
    players = _participants(shape.players)
    game = _replay(shape, players)
    if game.is_over != (shape.finished is not None):
        raise InvalidInput("record_over" if game.is_over else "record_not_over")
    if shape.finished and shape.finished < shape.started:
        raise InvalidInput("record_time_order")
    finished = shape.finished and shape.finished.astimezone(UTC)
    occasion = None if shape.occasion is None else clean_occasion(shape.occasion)
    return GameRecord(shape.id, players, game, shape.started.astimezone(UTC), finished, occasion)


def _shape(text: str) -> GameShape:
    try:
        return GameShape.model_validate_json(text)
    except ValidationError as error:
        _check_known(json.loads(text), error)
        fault = error.errors()[0]
        code = _SHAPE_FAULTS.get(fault["type"], "record_field_wrong")
        raise InvalidInput(code, field=".".join(map(str, fault["loc"])) or "games") from None


def _check_known(game: dict[str, Any], error: ValidationError) -> None:
    """Raise `NeedsNewer` if the game has the wrong shape because a newer release wrote it."""
    for fault in error.errors():
        if fault["type"] == "extra_forbidden" and fault["loc"][0] == "rules":
            decode_rules(game["rules"])
    for event in game["events"] if isinstance(game["events"], list) else ():
        if isinstance(event, dict):
            check_known(event)


def _participants(shapes: list[PlayerShape]) -> tuple[Participant, ...]:
    # A person may since have been renamed to what a computer at the table was called.
    clean_names((shape.name for shape in shapes if not shape.computer), stored_name)
    players = tuple(
        Participant(**{**shape.model_dump(exclude={"virtual"}), "name": stored_name(shape.name)})
        for shape in shapes
    )
    people = [player.person for player in players]
    for player in players:
        if player.person and (player.computer or people.count(player.person) > 1):
            raise InvalidInput("record_person", name=player.name)
    return players


def _replay(shape: GameShape, players: tuple[Participant, ...]) -> Game:
    events = [decode_event(vars(event)) for event in shape.events]
    virtual = [player.virtual for player in shape.players]
    rules = decode_rules(dict(shape.rules))
    game = Game.before(events, rules, shape.mode, shape.first, virtual, extra_rolls(players))
    for number, event in enumerate(events, start=1):
        if event.seat >= len(players):
            raise InvalidInput("no_such_seat", seat=event.seat)
        try:
            game = after_checked(game, event)
        except YatzyError as cause:
            name = players[event.seat].name
            raise InvalidInput("record_event", number=number, name=name, cause=cause) from cause
    for seat, player in enumerate(game.players):
        # An old scorecard has no dice for its computer, but one that plays on must be able to roll.
        cannot_roll = players[seat].computer and not player.virtual and not game.is_over
        if cannot_roll or player.virtual != virtual[seat]:
            raise InvalidInput("record_field_wrong", field=f"players.{seat}.virtual")
    return game
