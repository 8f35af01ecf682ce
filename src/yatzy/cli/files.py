"""Files that the user names: read within a limit, and written whole or not at all."""

import io
import os
import shutil
import sys
from collections.abc import Iterable
from datetime import datetime
from itertools import count
from json import detect_encoding
from pathlib import Path
from typing import BinaryIO

from yatzy.engine import InvalidInput
from yatzy.home import data_home
from yatzy.records.json_record import FORMAT, event_counts
from yatzy.records.limits import MEGABYTE
from yatzy.records.model import new_id

STANDARD_STREAM = Path("-")


def read_file(path: Path, limit: int) -> bytes:
    """The bytes of a file or of standard input. Raises `InvalidInput` past `limit`."""
    try:
        if path == STANDARD_STREAM:
            data = _read(sys.stdin.buffer, limit)
        elif path.is_dir():
            raise InvalidInput("file_is_folder", path=path)
        elif path.stat().st_size > limit:
            raise InvalidInput("file_too_big", limit=limit // MEGABYTE)
        else:
            with path.open("rb") as file:
                data = _read(file, limit)
    except FileNotFoundError:
        raise InvalidInput("file_missing", path=path) from None
    except OSError as error:
        raise InvalidInput("file_unreadable", path=path, reason=error.strerror) from None
    return data


def _read(file: BinaryIO, limit: int) -> bytes:
    """In pieces, since asking for `limit` bytes at once reserves that much memory."""
    data = io.BytesIO()
    while piece := file.read(MEGABYTE):
        data.write(piece)
        if data.tell() > limit:
            raise InvalidInput("file_too_big", limit=limit // MEGABYTE)
    return data.getvalue()


def write_file(path: Path, pieces: Iterable[bytes]) -> Path | None:
    """Write the file whole, and say where an earlier one was kept if it had games that this lacks.

    Raises `InvalidInput`, also if a record without games would replace one that has some.
    """
    try:
        if path == STANDARD_STREAM:
            sys.stdout.buffer.writelines(pieces)
            sys.stdout.buffer.flush()
        elif path.is_dir():
            raise InvalidInput("file_is_folder", path=path)
        elif path.exists() and not path.is_file():
            # A pipe or a device must not be replaced.
            _write(path, pieces)
        else:
            return _replace(path.resolve(), pieces)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput("file_unwritable", path=path, reason=error.strerror) from None
    return None


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _replace(path: Path, pieces: Iterable[bytes]) -> Path | None:
    draft = path.with_name(f".{new_id()}.part")
    try:
        _write(draft, pieces)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        kept = _keep_beside(path) if _would_lose_games(path, draft) else None
        draft.replace(path)
        return kept
    finally:
        draft.unlink(missing_ok=True)


def _would_lose_games(old: Path, new: Path) -> bool:
    before = _games_in(old) if old.exists() else None
    if not before:
        return False
    after = _games_in(new)
    if after == {}:
        raise InvalidInput("export_empty", path=old, home=data_home())
    return any((after or {}).get(game_id, -1) < events for game_id, events in before.items())


def _games_in(path: Path) -> dict[str, int] | None:
    """The number of events by game, or None if the file is no game record."""
    data = path.read_bytes()
    try:
        return event_counts(data)
    except InvalidInput:
        # A record that is cut short or too new has games, although they cannot be listed.
        has_games = FORMAT in data.decode(detect_encoding(data), errors="ignore")
        return {"": 0} if has_games or data.startswith(b"SQLite format") else None


def _keep_beside(path: Path) -> Path:
    day = datetime.fromtimestamp(path.stat().st_mtime).astimezone().date()
    labels = (f"{day}-{number}" if number > 1 else day for number in count(1))
    names = (path.with_name(f"{path.stem}.{label}{path.suffix}") for label in labels)
    return Path(shutil.copy2(path, next(name for name in names if not name.exists())))
