"""Only one process writes to a data folder. It leaves its address for the others."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from yatzy.store.errors import StorageError, storage_errors

_ADDRESS_FILE = "address"
_COMMAND_FILE = "command"


@contextmanager
def sole_writer(home: Path) -> Iterator[None]:
    """Hold the folder's lock. The system frees it if the process is killed."""
    lock = FileLock(home / "yatzy.lock", blocking=False, thread_local=False)
    with storage_errors(home):
        home.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise _taken(home) from None
    try:
        with storage_errors(home):
            (home / _ADDRESS_FILE).unlink(missing_ok=True)
            (home / _COMMAND_FILE).unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def announce_address(home: Path, address: str, command: str) -> None:
    """Tell other processes where the writer answers, and which command it runs inside."""
    with storage_errors(home):
        (home / _COMMAND_FILE).write_text(command, encoding="utf-8")
        (home / _ADDRESS_FILE).write_text(address, encoding="utf-8")


def writer_address(home: Path) -> str | None:
    """Where the process that holds the lock answers, once it has said so."""
    return _read(home / _ADDRESS_FILE)


def _taken(home: Path) -> StorageError:
    address, command = writer_address(home) or "…", _read(home / _COMMAND_FILE)
    if command in (None, "serve"):
        return StorageError("already_running", address=address)
    return StorageError("taken_by_command", command=command)


def _read(path: Path) -> str | None:
    try:
        return path.read_text(encoding="utf-8") or None
    except FileNotFoundError:
        return None


def household_key(home: Path) -> str:
    """The key in the household's link. It outlives restarts, so phones stay let in."""
    path = home / "key"
    with storage_errors(home):
        path.touch(mode=0o600)
        key = path.read_text(encoding="ascii", errors="ignore").strip()
        if not key:
            key = secrets.token_urlsafe(16)
            path.write_text(key, encoding="ascii")
    return key
