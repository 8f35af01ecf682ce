"""The game record: one game or a whole history as JSON. docs/formats.md describes it."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from yatzy.engine import InvalidInput, YatzyError
from yatzy.i18n import Note
from yatzy.records.codec import NeedsNewer
from yatzy.records.json_game import decode_game, encode_game
from yatzy.records.model import GameRecord
from yatzy.records.packed import PackedGame, pack
from yatzy.records.text import MEGABYTE, check_size

FORMAT = "yatzy-record"
VERSION = 1
MAX_RECORD_BYTES = 500 * MEGABYTE
_GAMES_BETWEEN_REPORTS = 50


@dataclass(frozen=True)
class _UnreadGame:
    """A game kept as text until its turn, for as objects a history takes ten times the memory."""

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
        yield (b",\n" if number else b"") + encode_game(game).encode()
    missing = f',"left_out":{json.dumps(left_out, ensure_ascii=False)}' if left_out else ""
    yield f"\n]{missing}}}\n".encode()


def is_importable(game: PackedGame) -> bool:
    """Whether import would accept the game once it is exported, if need be in a newer release."""
    try:
        decode_game(encode_game(game))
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
            record = decode_game(game.text)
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
