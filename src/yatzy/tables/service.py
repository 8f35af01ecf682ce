"""The tables of one data folder: check, commit, and only then tell anyone."""

import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from yatzy.engine import FACES, Roller, YatzyError
from yatzy.store import games
from yatzy.store.database import Database
from yatzy.store.model import Table
from yatzy.tables.access import Forbidden, is_at_table
from yatzy.tables.command import Command

MAX_NEW_TABLES_A_DAY = 5000
MAX_EVENTS_IN_A_GAME = 20_000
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
    """Safe to call from any thread. Every method but `peek` may wait for the disk."""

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

    def peek(self, table_id: str) -> Table | None:
        """The table, if it is in memory."""
        return self._recent.get(table_id)

    def get(self, table_id: str) -> Table:
        with self._lock:
            if table := self.peek(table_id):
                return table
            with self.database.reading() as db:
                return self._publish(games.load_table(db, table_id))

    def unfinished(self, limit: int, offset: int = 0) -> list[Table]:
        with self._lock, self.database.reading() as db:
            return [self.get(found) for found in games.unfinished_tables(db, limit, offset)]

    def latest(self) -> Table | None:
        with self._lock, self.database.reading() as db:
            found = games.latest_table(db)
            return self.get(found) if found else None

    def add(self, table: Table) -> Table:
        with self._lock:
            with self.database.writing() as db:
                yesterday = datetime.now(UTC) - timedelta(days=1)
                if games.tables_opened_since(db, yesterday) >= self._new_tables_a_day:
                    raise LimitReached("too_many_tables", limit=self._new_tables_a_day)
                games.save_table(db, None, table)
            return self._publish(table)

    def execute(self, table_id: str, device: str, command: Command) -> Table:
        """Apply a command once, however often it is sent."""
        with self._lock:
            table = self.get(table_id)
            if not is_at_table(table, device):
                raise Forbidden("not_at_table")
            with self.database.reading() as db:
                if games.knows_command(db, table_id, command.id):
                    return table
            if command.version != table.version:
                raise StaleVersion("stale_version")
            return self._commit(table, command.apply(table, device, self.roller), command.id)

    def change(self, table_id: str, step: Callable[[Table], Table]) -> Table:
        """Apply a step to the table as it stands; returning it unchanged stores nothing."""
        with self._lock:
            table = self.get(table_id)
            changed = step(table)
            return table if changed is table else self._commit(table, changed)

    def count_hint(self, table_id: str, number: int) -> None:
        """Note a hint without a new version, since it makes nobody's view stale."""
        with self._lock:
            table = self.get(table_id)
            seat = table.seat(number)
            who = replace(seat.who, hints_used=seat.who.hints_used + 1)
            self._store(table, table.with_seat(number, replace(seat, who=who)))

    @contextmanager
    def rewriting(self) -> Iterator[Connection]:
        """A transaction that may rename people or delete games behind the tables' backs."""
        with self._lock:
            with self.database.writing() as db:
                yield db
            forgotten, self._recent = self._recent, {}
            for table_id in forgotten:
                self._tell(table_id, None)

    def _commit(self, before: Table, after: Table, command_id: str | None = None) -> Table:
        if after.game and len(after.game.events) > MAX_EVENTS_IN_A_GAME:
            raise LimitReached("too_many_moves", limit=MAX_EVENTS_IN_A_GAME)
        finished = (after.finished or datetime.now(UTC)) if after.status == "finished" else None
        after = replace(after, version=before.version + 1, finished=finished)
        return self._store(before, after, command_id)

    def _store(self, before: Table, after: Table, command_id: str | None = None) -> Table:
        with self.database.writing() as db:
            games.save_table(db, before, after)
            if command_id is not None:
                games.remember_command(db, after.id, command_id)
        return self._publish(after)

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
