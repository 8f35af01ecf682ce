"""The tables of one data folder: check, commit, and only then tell anyone."""

import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from yatzy.engine import FACES, Roller, YatzyError
from yatzy.records.model import MAX_EVENTS_IN_A_GAME
from yatzy.store import games
from yatzy.store.database import Database
from yatzy.store.errors import StorageError, decoding
from yatzy.store.model import Table
from yatzy.tables.access import Forbidden, is_at_table
from yatzy.tables.command import Command
from yatzy.tables.commits import Change, Commits

MAX_NEW_TABLES_A_DAY = 5000
_TABLES_IN_MEMORY = 500

# Told a table's id and its new state, or None when it must be read again.
Listener = Callable[[str, Table | None], None]


class StaleVersion(YatzyError):
    """The table has moved on since the sender looked."""


class LimitReached(YatzyError):
    """More was asked of the server than it states that it will do."""


def fair_roll(count: int) -> Sequence[int]:
    return [secrets.choice(FACES) for _ in range(count)]


class Tables:
    """Safe to call from any thread. Every method but `peek` and `execute` may wait for the disk."""

    def __init__(
        self,
        database: Database,
        roller: Roller = fair_roll,
        new_tables_a_day: int = MAX_NEW_TABLES_A_DAY,
    ) -> None:
        self.database = database
        self.roller = roller
        self.listeners: list[Listener] = []
        self._new_tables_a_day = new_tables_a_day
        self._recent: dict[str, Table] = {}
        self._lock = threading.RLock()
        self._commits = Commits(self._lock, self._store)

    def peek(self, table_id: str) -> Table | None:
        """The table, if it is in memory."""
        return self._recent.get(table_id)

    def get(self, table_id: str) -> Table:
        return self.peek(table_id) or self._load(table_id)

    def add(self, table: Table) -> Table:
        with self._lock:
            with self.database.writing() as db:
                yesterday = datetime.now(UTC) - timedelta(days=1)
                if games.tables_opened_since(db, yesterday) >= self._new_tables_a_day:
                    raise LimitReached("too_many_tables", limit=self._new_tables_a_day)
                games.save_table(db, None, table)
            return self._publish(table)

    def execute(self, table_id: str, device: str, command: Command) -> Future[Table]:
        """Apply a command once, however often it is sent. Moves tie up no thread as they wait."""
        return self._commits.make(table_id, lambda: self._obey(self.get(table_id), device, command))

    def change(self, table_id: str, step: Callable[[Table], Table]) -> Table:
        """Apply a step to the table as it stands; returning it unchanged stores nothing."""

        def decide() -> Change:
            table = self.get(table_id)
            changed = step(table)
            return Change(table, table if changed is table else _next_version(changed))

        return self._commits.make(table_id, decide).result()

    def count_hint(self, table_id: str, number: int) -> None:
        """Note a hint without a new version, since it makes nobody's view stale."""

        def decide() -> Change:
            table = self.get(table_id)
            seat = table.seat(number)
            who = replace(seat.who, hints_used=seat.who.hints_used + 1)
            return Change(table, table.with_seat(number, replace(seat, who=who)))

        self._commits.make(table_id, decide).result()

    @contextmanager
    def rewriting(self) -> Iterator[Connection]:
        """A transaction that may rename people or delete games behind the tables' backs."""
        with self._lock:
            with self.database.writing() as db:
                yield db
            forgotten, self._recent = self._recent, {}
            for table_id in forgotten:
                self._tell(table_id, None)

    def _load(self, table_id: str) -> Table:
        with self._lock:
            if table := self.peek(table_id):
                return table
            with self.database.reading() as db, decoding(self.database.path):
                table = games.load_table(db, table_id)
            return self._publish(table)

    def _obey(self, table: Table, device: str, command: Command) -> Change:
        # A device that gave up its last seat may repeat that command, and only that one.
        parting = f"{device} {command.id}"
        is_seated = is_at_table(table, device)
        with self.database.reading() as db:
            if games.knows_command(db, table.id, command.id if is_seated else parting):
                return Change(table, table)
        if not is_seated:
            raise Forbidden("not_at_table")
        if command.version != table.version:
            raise StaleVersion("stale_version")
        after = _next_version(command.apply(table, device, self.roller))
        ids = [command.id] if is_at_table(after, device) else [command.id, parting]
        return Change(table, after, ids)

    def _store(self, changes: list[Change]) -> None:
        try:
            with self.database.writing() as db:
                for change in changes:
                    games.save_table(db, change.before, change.after)
                    for command_id in change.command_ids:
                        games.remember_command(db, change.after.id, command_id)
        except StorageError:
            # A commit can fail in its last sync and still be there, so only the disk knows now.
            for change in changes:
                self._recent.pop(change.before.id, None)
            raise
        for change in changes:
            self._publish(change.after)

    def _publish(self, table: Table) -> Table:
        self._recent.pop(table.id, None)
        self._recent[table.id] = table
        if len(self._recent) > _TABLES_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        self._tell(table.id, table)
        return table

    def _tell(self, table_id: str, table: Table | None) -> None:
        for listener in self.listeners:
            listener(table_id, table)


def _next_version(table: Table) -> Table:
    if table.game and len(table.game.events) > MAX_EVENTS_IN_A_GAME:
        raise LimitReached("too_many_moves", limit=MAX_EVENTS_IN_A_GAME)
    finished = (table.finished or datetime.now(UTC)) if table.status == "finished" else None
    return replace(table, version=table.version + 1, finished=finished)
