"""The game record: one game or a whole history as JSON. docs/formats.md describes it."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar, cast

from yatzy.engine import Game, InvalidInput, YatzyError
from yatzy.i18n import Note
from yatzy.records.codec import NeedsNewer
from yatzy.records.json_game import UnreadGame, decode_ending, decode_game, encode_game
from yatzy.records.model import GameRecord
from yatzy.records.packed import PackedGame, pack
from yatzy.records.text import MEGABYTE, check_size, decode

FORMAT = "yatzy-record"
VERSION = 1
MAX_RECORD_BYTES = 500 * MEGABYTE
_GAMES_BETWEEN_REPORTS = 50

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

Read = TypeVar("Read")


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
        yield (b",\n" if number else b"") + encode_game(game).encode()
    missing = f',"left_out":{json.dumps(left_out, ensure_ascii=False)}' if left_out else ""
    yield f"\n]{missing}}}\n".encode()


def is_importable(game: PackedGame) -> bool:
    """Whether import would accept the game once it is exported, if need be in a newer release."""
    try:
        decode_ending(_parse(encode_game(game)))
    except NeedsNewer as newer:
        # No release names anything with other characters, so those are garbling.
        return re.fullmatch(r"[a-z0-9_.=-]+", str(newer.details["name"])) is not None
    except (YatzyError, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return False
    return True


def event_counts(data: bytes) -> dict[str, int]:
    """How many events each game has, by its id and unchecked. Raises `InvalidInput`."""
    games = (game for game in _games(_parse(decode(data))) if isinstance(game, UnreadGame))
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
    return _each_game(data, decode_game, None, notes)


def endings_in(
    data: bytes, progress: Callable[[float], None] | None = None, notes: list[Note] | None = None
) -> Iterator[tuple[PackedGame, Game] | NeedsNewer]:
    """Like `records_in`, but quicker: each game packed, and with its pads as they stand at the end.

    `progress` is told the share that has been read.
    """
    return _each_game(data, decode_ending, progress, notes)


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
            if (game_id := cast(UnreadGame, game).id) in ids:
                raise InvalidInput("record_id_repeated", id=game_id)
        except NeedsNewer as newer:
            yield NeedsNewer(newer.code, **newer.details)
        except YatzyError as cause:
            raise InvalidInput("record_game", number=number, cause=cause) from cause
        else:
            ids.add(game_id)
            yield found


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


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | UnreadGame:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidInput("record_field_repeated", field=name)
    if "events" not in fields or "format" in fields:
        return fields
    events = _compact(fields.pop("events"))
    return UnreadGame(fields.get("id"), f",{_compact(fields)[1:]}" if fields else "}", events)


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
