"""Opening, checking and migrating the database, and transactions on it."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from yatzy.store.errors import StorageError, storage_errors

FILE_NAME = "yatzy.db"


def migrations() -> list[str]:
    """The scripts in order; a database's `user_version` counts those it has had."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


class Database:
    """One connection, lent to one thread at a time."""

    def __init__(self, home: Path, scripts: Sequence[str] | None = None) -> None:
        self.path = home / FILE_NAME
        self._lock = threading.RLock()
        with storage_errors(home):
            home.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
        try:
            with self.reading() as connection:
                connection.row_factory = sqlite3.Row
                # With the rollback journal, only EXTRA also syncs the folder on commit.
                connection.execute("PRAGMA synchronous = EXTRA")
                # Without this, macOS leaves a commit in the drive's cache.
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute("PRAGMA foreign_keys = ON")
                self._migrate(migrations() if scripts is None else scripts)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, storage_errors(self.path):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are on disk when it ends, or none of them."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def check(self) -> None:
        """Refuse a damaged or read-only file now, rather than at the first move."""
        if not os.access(self.path, os.W_OK):
            raise StorageError("data_read_only", path=str(self.path))
        with self.reading() as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise StorageError("data_damaged", path=str(self.path))

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _migrate(self, scripts: Sequence[str]) -> None:
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(scripts):
            raise StorageError("data_too_new", path=str(self.path))
        if version <= 0 and self._connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError("data_damaged", path=str(self.path))
        for done, script in enumerate(scripts[version:], start=version):
            if done:
                self.check()
                self._back_up(done)
            with self._connection:
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {script}\n; PRAGMA user_version = {done + 1};"
                )

    def _back_up(self, version: int) -> None:
        """A backup that exists is whole: it gets its name only once it is."""
        partial = self.path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as backup:
                self._connection.backup(backup)
            partial.replace(self.path.with_suffix(f".v{version}.backup.db"))
        finally:
            partial.unlink(missing_ok=True)
