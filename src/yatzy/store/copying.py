"""Copying games row by row between databases, of which the source may be damaged or older.

Rows are copied as they are, so a table keeps its link, and a newer release's game stays whole.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from yatzy.records.names import name_key
from yatzy.store import people
from yatzy.store.database import connect, migrations, new_in_memory
from yatzy.store.saving import Values, give_table, insert, write_heading, write_seats

_ESSENTIAL = ("seats", "events")
# Rows with this column belong to whoever has the name.
_NAME = "name_key"
_MOST_ROWIDS = 1_000_000
# A game can do without these, but cannot be opened while they are garbled.
_FORGET_GARBLED = (
    "UPDATE games SET roll_off = '[]' WHERE id = ? AND NOT json_valid(roll_off)",
    "UPDATE tables SET hosts = '[]' WHERE game_id = ? AND NOT json_valid(hosts)",
    """DELETE FROM table_details WHERE table_id = (SELECT id FROM tables WHERE game_id = ?)
       AND NOT (json_valid(requests) AND json_valid(notices) AND json_valid(earlier_terms))""",
)


class BadRows(Exception):
    """The rows that were asked for are damaged or gone."""


@dataclass
class GameRows:
    """All that is stored about one game.

    `people` has their names by id, and `extras` has the name of each row's SQL table.
    """

    heading: Values
    seats: list[Values]
    events: list[Values]
    people: dict[str, str] = field(default_factory=dict)
    extras: list[tuple[str, Values]] = field(default_factory=list)


def read_game(db: Connection, game_id: str, rowid: int | None = None) -> GameRows:
    """Raises `BadRows`. With `rowid`, the game is found without the help of an index."""
    headings = _rows(db, "games", *(("id", game_id) if rowid is None else ("rowid", rowid)))
    if not headings:
        raise BadRows
    seats, events = (_rows(db, name, "game_id", game_id) for name in _ESSENTIAL)
    game = GameRows(headings[0], seats, events)
    game.extras += _belonging_to(db, "games", game_id)
    for person in filter(None, (seat.get("person_id") for seat in game.seats)):
        with suppress(BadRows, LookupError):
            game.people[person] = str(_rows(db, "people", "id", person)[0]["name"])
        game.extras += _belonging_to(db, "people", person)
    for seat in seats:
        game.extras += _belonging_to(db, _NAME, name_key(str(seat.get("name"))))
    return game


def write_game(db: Connection, game: GameRows) -> None:
    """Store the game in place of any with its id. Raises `BadRows` for rows that do not fit."""
    try:
        game_id = game.heading["id"]
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        write_heading(db, game_id, game.heading)
        for person_id, name in game.people.items():
            # They come first so as to keep their usual names, whatever was typed for this game.
            people.find_or_add(db, person_id, name)
        write_seats(db, game_id, _fitting("seats", game.seats))
        insert(
            db, "events", [{**row, "game_id": game_id} for row in _fitting("events", game.events)]
        )
    except (sqlite3.IntegrityError, KeyError, TypeError, AttributeError) as error:
        raise BadRows from error
    for name, row in game.extras:
        # Skip a row that is there already, or whose parent row is missing.
        with suppress(sqlite3.IntegrityError):
            insert(db, name, _fitting(name, [row]))
    for query in _FORGET_GARBLED:
        db.execute(query, (game_id,))
    if game.heading.get("finished") is None:
        # Without a table, nobody could play on.
        give_table(db, game_id)


@contextmanager
def undone_if_bad(db: Connection) -> Iterator[None]:
    """Take back the block's changes if it raises `BadRows`. Use it within a transaction."""
    db.execute("SAVEPOINT game")
    try:
        yield
    except BadRows:
        db.execute("ROLLBACK TO game")
        db.execute("RELEASE game")
        raise
    db.execute("RELEASE game")


def game_states(db: Connection) -> dict[str, tuple[object, ...]]:
    """For each game that has begun, oldest first, a value that changes with it.

    Raises `BadRows`.
    """
    query = """SELECT games.id, finished, version, name
               FROM games LEFT JOIN tables ON tables.game_id = games.id
               LEFT JOIN game_occasions ON game_occasions.game_id = games.id
               WHERE +status IN ('playing', 'finished') ORDER BY games.rowid"""
    return {game_id: tuple(state) for game_id, *state in _select(db, query)}


class Source:
    """A file to take games from, which is never written to. It may be no database at all."""

    def __init__(self, path: Path) -> None:
        self._db = connect(path if path.is_file() else ":memory:")
        self._rowids: dict[str, int] = {}
        with suppress(BadRows):
            _select(self._db, "PRAGMA query_only = ON")
            # This lets SQLite read a file that has been cut short.
            _select(self._db, "PRAGMA writable_schema = ON")

    def version(self) -> int:
        """How many migrations it has had, or 0 if that cannot be read."""
        with suppress(BadRows):
            return int(_select(self._db, "PRAGMA user_version")[0][0])
        return 0

    def states(self) -> dict[str, tuple[object, ...]] | None:
        """As `game_states`, or None if they cannot be read."""
        with suppress(BadRows):
            return game_states(self._db)
        return None

    def game_ids(self) -> tuple[list[str], bool]:
        """The ids that can be found, and whether those are sure to be all."""
        query, is_all = "SELECT id, rowid FROM games NOT INDEXED", True
        try:
            self._rowids = dict(_select(self._db, query))
        except BadRows:
            is_all = False
            # A scan stops at the first bad page, but a look-up gets past it.
            for rowid in range(1, self._last_rowid() + 1):
                with suppress(BadRows):
                    self._rowids.update(_select(self._db, f"{query} WHERE rowid = ?", rowid))
        with suppress(BadRows):
            indexed = dict(_select(self._db, "SELECT id, rowid FROM games ORDER BY id"))
            return list(self._rowids | indexed), True
        return list(self._rowids), is_all

    def game(self, game_id: str) -> GameRows:
        """Raises `BadRows`."""
        return read_game(self._db, game_id, self._rowids.get(game_id))

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()

    def _last_rowid(self) -> int:
        # If the highest rowid cannot be read, the size bounds it: a game takes half a page or more.
        for query in (
            "SELECT max(rowid) FROM games",
            "SELECT 2 * page_count FROM pragma_page_count",
        ):
            with suppress(BadRows):
                return min(int(_select(self._db, query)[0][0] or 0), _MOST_ROWIDS)
        return 0


def _select(db: Connection, query: str, *values: object) -> list[Any]:
    try:
        return db.execute(query, values).fetchall()
    except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            raise
        raise BadRows from error


def _rows(db: Connection, name: str, column: str, value: object) -> list[Values]:
    rows = _select(db, f"SELECT * FROM {name} WHERE {column} = ?", value)
    names = rows[0].keys() if rows else ()
    return [dict(zip(names, row, strict=True)) for row in rows]


def _belonging_to(db: Connection, parent: str, key: str) -> Iterator[tuple[str, Values]]:
    """The rows that refer to this one, and to those in turn, as far as they can be read."""
    for name, column in _layout()[1].get(parent, ()):
        with suppress(BadRows):
            for row in _rows(db, name, column, key):
                yield name, row
                yield from _belonging_to(db, name, row.get("id", ""))


@cache
def _layout() -> tuple[dict[str, set[str]], dict[str, list[tuple[str, str]]]]:
    """Each SQL table's columns, and who refers to it. A later migration needs no change here."""
    columns: dict[str, set[str]] = {}
    referrers: dict[str, list[tuple[str, str]]] = {}
    with closing(new_in_memory(migrations())) as db:
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns[name] = {row["name"] for row in db.execute(f"PRAGMA table_info({name})")}
            for key in () if name in _ESSENTIAL else db.execute(f"PRAGMA foreign_key_list({name})"):
                referrers.setdefault(key["table"], []).append((name, key["from"]))
    referrers[_NAME] = [
        (name, _NAME) for name in columns if _NAME in columns[name] and name != "people"
    ]
    return columns, referrers


def _fitting(name: str, rows: list[Values]) -> list[Values]:
    """The rows without any column whose name is garbled."""
    columns = [column for column in rows[0] if column in _layout()[0][name]] if rows else []
    if rows and not columns:
        raise sqlite3.IntegrityError("every column's name is garbled")
    return [{column: row[column] for column in columns} for row in rows]
