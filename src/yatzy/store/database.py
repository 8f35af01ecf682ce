"""Opening, checking and migrating the database, and transactions on it."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import datetime
from functools import lru_cache, wraps
from importlib.resources import files
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from yatzy.store.backup_files import all_backups
from yatzy.store.errors import GarbledValue, StorageError, storage_errors

FILE_NAME = "yatzy.db"
# With the rollback journal, only EXTRA also syncs the folder on commit.
SYNCHRONOUS = "EXTRA"
_HEADER_BYTES = 100
_RESCUED = ".rescued"
_ANSWERS_REMEMBERED = 8

Given = ParamSpec("Given")
Found = TypeVar("Found")
# Any function in this package that takes the connection first.
Query = Callable[Concatenate[sqlite3.Connection, Given], Found]


def migrations() -> list[str]:
    """The scripts in order; a database's `user_version` counts those it has had."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


class Database:
    """One connection, lent to whoever holds `lock`. A host with threads hands in a reentrant one.

    Opening it migrates the file, so only the folder's one writer may do that. With `read_only`,
    a missing or older file is left as it is, and a copy in memory is read instead. With
    `allow_damage`, a damaged file gives a database that `is_damaged`, rather than an error.
    """

    def __init__(
        self,
        home: Path,
        scripts: Sequence[str] | None = None,
        *,
        lock: AbstractContextManager[object] | None = None,
        read_only: bool = False,
        allow_damage: bool = False,
        name: str = FILE_NAME,
    ) -> None:
        self.path = home / name
        self.lock = lock or nullcontext()
        self.has_threads = lock is not None
        # Called after each commit.
        self.on_commit: list[Callable[[], None]] = []
        # Called after each `rewrite`, and when the file is given up or replaced.
        self.on_rewrite: list[Callable[[], None]] = []
        # While it is, every use raises `data_damaged`.
        self.is_damaged = False
        self._read_only = read_only
        self._scripts = migrations() if scripts is None else scripts
        try:
            self._open()
        except StorageError as error:
            if not (allow_damage and error.code == "data_damaged"):
                raise
            self.is_damaged = True

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The connection. A fault of the disk is raised as `StorageError`."""
        with self.lock, storage_errors(self.path):
            if self.is_damaged:
                raise StorageError("data_damaged", path=str(self.path))
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are on disk when it ends, or none of them."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
        for listener in self.on_commit:
            listener()

    def read(self, query: Query[Given, Found], *args: Given.args, **kwargs: Given.kwargs) -> Found:
        """Run a query on one moment's data, even while a server in another process writes."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN")
            return query(connection, *args, **kwargs)

    def rewrite(
        self, change: Query[Given, Found], *args: Given.args, **kwargs: Given.kwargs
    ) -> Found:
        """Commit a change to the history, after which the tables in memory are read again."""
        with self.lock:
            with self.writing() as connection:
                found = change(connection, *args, **kwargs)
            self._tell_rewritten()
            return found

    def read_bytes(self, start: int, size: int) -> tuple[bytes, bytes]:
        """The file's header, which changes with every commit, and a piece of the file."""
        with self.reading() as connection:
            # This makes SQLite take back what is left of a commit that failed.
            _version(connection)
            with self.path.open("rb") as file:
                header = file.read(_HEADER_BYTES)
                file.seek(start)
                return header, file.read(size)

    def check(self) -> None:
        """Refuse a damaged or read-only file now, rather than at the first move."""
        if not os.access(self.path, os.W_OK):
            raise StorageError("data_read_only", path=str(self.path))
        with self.reading() as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise StorageError("data_damaged", path=str(self.path))

    def close(self) -> None:
        """Close the connection, once nobody holds the lock."""
        with self.lock:
            self._connection.close()

    def suspend(self) -> None:
        """Close the file, and refuse all use until `resume` or `replace_file`."""
        with self.lock:
            self.is_damaged = True
            self._connection.close()
            self._tell_rewritten()

    def resume(self) -> None:
        """Open the file again. Raises `StorageError`, and then stays suspended."""
        with self.lock:
            self.is_damaged = False
            try:
                self._open()
            except BaseException:
                self.is_damaged = True
                raise
            self._tell_rewritten()

    def replace_file(self, new: Path, old: Path) -> None:
        """While suspended: move the file to `old`, and resume with `new` in its place."""
        with self.lock, storage_errors(self.path):
            # If we are killed between the moves, the next start makes the last one.
            new.replace(self.path.with_suffix(_RESCUED))
            for source, target in ((self.path, old), (_journal(self.path), _journal(old))):
                if source.exists():
                    source.replace(target)
            self.resume()

    def _tell_rewritten(self) -> None:
        for listener in self.on_rewrite:
            listener()

    def _open(self) -> None:
        with storage_errors(self.path.parent):
            if self._read_only:
                self._connection = _open_to_read(self.path, self._scripts)
            else:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not self.path.exists():
                    self._create()
                self._connection = connect(self.path)
        try:
            with self.reading() as connection:
                connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
                # Without this, macOS leaves a commit in the drive's cache.
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute("PRAGMA foreign_keys = ON")
                self._migrate(self._scripts)
        except BaseException:
            self.close()
            raise

    def _create(self) -> None:
        """The file appears whole or not at all, so an empty one is never a new one."""
        # SQLite would play an earlier file's journal back into this one.
        _journal(self.path).unlink(missing_ok=True)
        if (rescued := self.path.with_suffix(_RESCUED)).exists():
            rescued.replace(self.path)
        else:
            with closing(_new(self.path, self._scripts)) as empty:
                _save_as(empty, self.path)

    def _migrate(self, scripts: Sequence[str]) -> None:
        version = _version(self._connection)
        if version > len(scripts):
            raise StorageError("data_too_new", path=str(self.path))
        if version <= 0:
            raise StorageError("data_damaged", path=str(self.path))
        if version < len(scripts) and not self._read_only:
            self.check()
            _save_as(self._connection, self.path.with_suffix(f".v{version}.backup.db"))
        for done, script in enumerate(scripts[version:], start=version):
            with self._connection:
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {script}\n; PRAGMA user_version = {done + 1};"
                )


def remembered(query: Query[Given, Found]) -> Query[Given, Found]:
    """Decorates a query over all results, which then runs again only when one has changed."""

    @lru_cache(maxsize=_ANSWERS_REMEMBERED)
    def answer(_stamp: int, db: sqlite3.Connection, *args: Any, **kwargs: Any) -> Found:
        return query(db, *args, **kwargs)

    @wraps(query)
    def ask(db: sqlite3.Connection, /, *args: Any, **kwargs: Any) -> Found:
        (stamp,) = db.execute("SELECT stamp FROM results_stamp").fetchone()
        return answer(stamp, db, *args, **kwargs)

    return ask


def stored_time(time: datetime | None) -> str | None:
    """A time as text that sorts in order."""
    return time.isoformat(timespec="microseconds") if time else None


def known_time(stored: str | None) -> datetime | None:
    """The time that was stored, or None if there is none or it is garbled."""
    try:
        return datetime.fromisoformat(stored or "")
    except ValueError:
        return None


def read_time(stored: str) -> datetime:
    """As `known_time`, where the time cannot be done without. Raises `GarbledValue`."""
    if time := known_time(stored):
        return time
    raise GarbledValue(stored)


def connect(path: Path | str) -> sqlite3.Connection:
    """A connection that gives rows by name, and begins no transaction by itself."""
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def new_in_memory(scripts: Sequence[str]) -> sqlite3.Connection:
    """An empty database that has had these migrations."""
    connection = connect(":memory:")
    connection.executescript("\n;".join([*scripts, f"PRAGMA user_version = {len(scripts)}"]))
    return connection


def _new(path: Path, scripts: Sequence[str]) -> sqlite3.Connection:
    """What stands in for a missing file. Any backups beside it have games that it lacks."""
    connection = new_in_memory(scripts)
    for backup in all_backups(path.parent) if path.name == FILE_NAME else ():
        connection.execute("INSERT INTO inherited_backups (name) VALUES (?)", [backup.path.name])
    return connection


def header_of(path: Path) -> bytes:
    """The same for two files only if one is a copy of the other, with no commit since."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(_HEADER_BYTES)
    return b""


def remove_database(path: Path) -> None:
    """Delete a database's file and its journal, if they are there."""
    path.unlink(missing_ok=True)
    _journal(path).unlink(missing_ok=True)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _save_as(connection: sqlite3.Connection, path: Path) -> None:
    """The copy gets its name only once it is whole."""
    partial = path.with_name("yatzy.partial")
    remove_database(partial)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            connection.backup(copy)
        partial.replace(path)
    finally:
        remove_database(partial)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _open_to_read(path: Path, scripts: Sequence[str]) -> sqlite3.Connection:
    if not path.exists():
        return _new(path, scripts)
    with storage_errors(path), closing(connect(path)) as stored:
        if _version(stored) >= len(scripts):
            return connect(path)
        copy = connect(":memory:")
        stored.backup(copy)
        return copy
