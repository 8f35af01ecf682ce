"""Files that the user names: read within a limit, and written whole or not at all."""

import sys
from collections.abc import Iterable
from pathlib import Path

from yatzy.engine import InvalidInput
from yatzy.records.model import new_id
from yatzy.records.text import MEGABYTE, check_size

STANDARD_STREAM = Path("-")


def read_file(path: Path, limit: int) -> bytes:
    try:
        if path == STANDARD_STREAM:
            data = sys.stdin.buffer.read(limit + 1)
        elif path.is_dir():
            raise InvalidInput("file_is_folder", path=path)
        elif path.stat().st_size > limit:
            raise InvalidInput("file_too_big", limit=limit // MEGABYTE)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise InvalidInput("file_missing", path=path) from None
    except OSError as error:
        raise InvalidInput("file_unreadable", path=path, reason=error.strerror) from None
    check_size(data, limit)
    return data


def write_file(path: Path, pieces: Iterable[bytes]) -> None:
    """An earlier backup under that name stays until the new one is complete."""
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
            _replace(path.resolve(), pieces)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput("file_unwritable", path=path, reason=error.strerror) from None


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    draft = path.with_name(f".{new_id()}.part")
    try:
        _write(draft, pieces)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
