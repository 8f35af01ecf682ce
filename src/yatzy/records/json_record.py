"""The game record: one game or a whole history as JSON. docs/formats.md describes it."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from yatzy.engine import Game, InvalidInput, YatzyError
from yatzy.engine.events import Event
from yatzy.i18n import Note
from yatzy.records.codec import NeedsNewer, check_known, decode_event, decode_rules
from yatzy.records.json_shapes import GameShape, PlayerShape
from yatzy.records.model import MAX_EVENTS_IN_A_GAME, GameRecord, Participant
from yatzy.records.names import clean_names, clean_occasion, stored_name
from yatzy.records.packed import PackedGame, pack
from yatzy.records.quick_check import quick_ending
from yatzy.records.replay import after_checked
from yatzy.records.text import MEGABYTE, check_size, decode

FORMAT = "yatzy-record"
VERSION = 1
MAX_RECORD_BYTES = 500 * MEGABYTE
_GAMES_BETWEEN_REPORTS = 50

_SHAPE_FAULTS = {
    "missing": "record_field_missing",
    "extra_forbidden": "record_field_unknown",
    "too_long": "record_field_too_long",
}
_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

Read = TypeVar("Read")


@dataclass(frozen=True)
class _Unread:
    """A game kept as text until its turn, for a whole history as objects would fill the memory."""

    id: object
    # The other fields, and the closing brace.
    heading: str
    events: str

    def text(self, events: str | None = None) -> str:
        return f'{{"events":{events or self.events}{self.heading}'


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
        yield (b",\n" if number else b"") + _encode(game).encode()
    missing = f',"left_out":{json.dumps(left_out, ensure_ascii=False)}' if left_out else ""
    yield f"\n]{missing}}}\n".encode()


def is_importable(game: PackedGame) -> bool:
    """Whether import would accept the game once it is exported, if need be in a newer release."""
    try:
        _ending(_parse(_encode(game)))
    except NeedsNewer as newer:
        # No release names anything with other characters, so those are garbling.
        return re.fullmatch(r"[a-z0-9_.=-]+", str(newer.details["name"])) is not None
    except (YatzyError, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return False
    return True


def event_counts(data: bytes) -> dict[str, int]:
    """How many events each game has, by its id and unchecked. Raises `InvalidInput`."""
    games = (game for game in _games(_parse(decode(data))) if isinstance(game, _Unread))
    return {str(game.id): game.events.count("{") for game in games}


def read_record(data: bytes) -> list[GameRecord]:
    """Every game in the record, each one played through again, or an error and none of them."""
    records = []
    for found in records_in(data):
        if isinstance(found, NeedsNewer):
            raise found
        records.append(found)
    return records


def records_in(data: bytes, notes: list[Note] | None = None) -> Iterator[GameRecord | NeedsNewer]:
    """The games one at a time, for a caller that keeps less. A later one may still be refused.

    In the place of a game that needs a newer release comes the error that says so. If the file
    says that it lacks games, a note on that joins `notes`.
    """
    return _each_game(data, lambda game: _decode(_shape(game)), None, notes)


def endings_in(
    data: bytes, progress: Callable[[float], None] | None = None, notes: list[Note] | None = None
) -> Iterator[tuple[PackedGame, Game] | NeedsNewer]:
    """Like `records_in`, but quicker: each game packed, and with its pads as they stand at the end.

    `progress` is told the share that has been read.
    """
    return _each_game(data, _ending, progress, notes)


def _each_game(
    data: bytes,
    read: Callable[[object], Read],
    progress: Callable[[float], None] | None,
    notes: list[Note] | None,
) -> Iterator[Read | NeedsNewer]:
    check_size(data, MAX_RECORD_BYTES)
    games, ids = _games(_parse(decode(data)), notes), set()
    for number, game in enumerate(games, start=1):
        games[number - 1] = None
        if progress and number % _GAMES_BETWEEN_REPORTS == 0:
            progress(number / len(games))
        try:
            found = read(game)
            if (game_id := cast(_Unread, game).id) in ids:
                raise InvalidInput("record_id_repeated", id=game_id)
        except NeedsNewer as newer:
            yield NeedsNewer(newer.code, **newer.details)
        except YatzyError as cause:
            raise InvalidInput("record_game", number=number, cause=cause) from cause
        else:
            ids.add(game_id)
            yield found


def _encode(game: PackedGame) -> str:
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
    }
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    return f'{text.removesuffix("}")},"events":{game.events}}}'


def _encode_player(player: Participant, virtual: bool) -> dict[str, object]:
    fields = {**vars(player), "virtual": virtual}
    if not player.extra_roll:
        del fields["extra_roll"]
    return fields


def _encode_time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except InvalidInput:
        raise
    except json.JSONDecodeError as error:
        raise InvalidInput("record_not_json", line=error.lineno, column=error.colno) from None
    except (ValueError, TypeError, RecursionError):
        # An endless number, a game inside a game, or nesting without end.
        raise InvalidInput("record_not_ours") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _Unread:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidInput("record_field_repeated", field=name)
    if "events" not in fields or "format" in fields:
        return fields
    events = _compact(fields.pop("events"))
    return _Unread(fields.get("id"), f",{_compact(fields)[1:]}" if fields else "}", events)


def _games(document: object, notes: list[Note] | None = None) -> list[object]:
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
    if type(left_out := document.get("left_out", [])) is not list:
        raise InvalidInput("record_field_wrong", field="left_out")
    if left_out and notes is not None:
        notes.append(Note("record_lacks", count=len(left_out)))
    return list(document["games"])


def _shape(game: object) -> GameShape:
    if not isinstance(game, _Unread):
        raise InvalidInput("record_field_missing", field="events")
    try:
        return GameShape.model_validate_json(game.text())
    except ValidationError as error:
        _check_known(json.loads(game.text()), error)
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


def _ending(game: object) -> tuple[PackedGame, Game]:
    if isinstance(game, _Unread) and game.events.count("{") <= MAX_EVENTS_IN_A_GAME:
        with suppress(ValidationError, YatzyError):
            shape = GameShape.model_validate_json(game.text(events="[]"))
            players, opening = _participants(shape.players), _opening(shape, [])
            virtual = [player.virtual for player in shape.players]
            agrees = virtual == [player.virtual for player in opening.players]
            if agrees and (ending := quick_ending(opening, game.events)):
                return replace(pack(_record(shape, players, ending)), events=game.events), ending
    record = _decode(_shape(game))
    return pack(record), record.game


def _decode(shape: GameShape) -> GameRecord:
    players = _participants(shape.players)
    return _record(shape, players, _replay(shape, players))


def _record(shape: GameShape, players: tuple[Participant, ...], game: Game) -> GameRecord:
    if game.is_over != (shape.finished is not None):
        raise InvalidInput("record_over" if game.is_over else "record_not_over")
    if shape.finished and shape.finished < shape.started:
        raise InvalidInput("record_time_order")
    finished = shape.finished and shape.finished.astimezone(UTC)
    occasion = None if shape.occasion is None else clean_occasion(shape.occasion)
    return GameRecord(shape.id, players, game, shape.started.astimezone(UTC), finished, occasion)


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


def _opening(shape: GameShape, events: list[Event]) -> Game:
    virtual = [player.virtual for player in shape.players]
    favoured = [seat for seat, player in enumerate(shape.players) if player.extra_roll]
    rules = decode_rules(dict(shape.rules))
    return Game.before(events, rules, shape.mode, shape.first, virtual, favoured)


def _replay(shape: GameShape, players: tuple[Participant, ...]) -> Game:
    events = [decode_event(vars(event)) for event in shape.events]
    virtual = [player.virtual for player in shape.players]
    game = _opening(shape, events)
    for number, event in enumerate(events, start=1):
        if event.seat >= len(players):
            raise InvalidInput("no_such_seat", seat=event.seat)
        try:
            game = after_checked(game, event)
        except YatzyError as cause:
            name = players[event.seat].name
            raise InvalidInput("record_event", number=number, name=name, cause=cause) from cause
    for seat, player in enumerate(game.players):
        # An old pad has no dice for its computer, but one that plays on must be able to roll.
        cannot_roll = players[seat].computer and not player.virtual and not game.is_over
        if cannot_roll or player.virtual != virtual[seat]:
            raise InvalidInput("record_field_wrong", field=f"players.{seat}.virtual")
    return game
