"""Making a backup: a copy of the whole file, which gets its name once it has been checked.

SQLite's own backup cannot pause on a phone's one thread, so the file is copied in pieces.
"""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path

from yatzy.store import binning
from yatzy.store.backup_files import dated_backups, next_path, prune
from yatzy.store.copying import BadRows, Source, copy_game, schema
from yatzy.store.database import Database, header_of, remove_database
from yatzy.store.errors import StorageError, storage_errors
from yatzy.store.loading import Loader, Unreadable

_PARTIAL = "yatzy.backup.partial"
_PIECE_ON_ONE_THREAD, _PIECE = 2**18, 2**22
# These are too large to check in one step, and are read a game at a time instead.
_LARGE = ("events", "commands")
_GAME = """SELECT CAST(rules || ruleset || mode || started || coalesce(finished, '')
               || coalesce(first_seat, '')
               || (SELECT group_concat(name) FROM seats WHERE game_id = games.id)
               || coalesce((SELECT group_concat(event) FROM events WHERE game_id = games.id), '')
               AS BLOB),
           (SELECT count(*) FROM tables JOIN commands ON table_id = tables.id
               WHERE game_id = games.id)
           FROM games WHERE id = ?"""


def is_behind(database: Database) -> bool:
    """Whether there is anything to keep that the latest backup lacks."""
    with database.reading() as db:
        query = "SELECT 1 FROM games UNION ALL SELECT 1 FROM emptied_games LIMIT 1"
        if not db.execute(query).fetchone():
            return False
    latest = dated_backups(database.path.parent)[:1]
    with storage_errors(database.path):
        return [header_of(backup.path) for backup in latest] != [database.read_bytes(0, 0)[0]]


def sweep_bin(database: Database) -> Iterator[None]:
    """Steps that each empty a game from the bin whose time is up."""
    while overdue := database.read(binning.overdue, 1):
        database.rewrite(binning.empty, overdue)
        yield


def back_up(loader: Loader, now: datetime) -> Generator[None, None, None]:
    """Short steps, which raise `StorageError`. On one thread, a commit puts an end to them."""
    database = loader.database
    home = database.path.parent
    partial = home / _PARTIAL
    with database.reading() as db:
        inherited = {name for (name,) in db.execute("SELECT name FROM inherited_backups")}
    with storage_errors(home):
        try:
            remove_database(partial)
            if (yield from _copy(database, partial)):
                yield from _check(loader, partial)
                partial.replace(next_path(home, now))
                yield
                prune(home, inherited)
        finally:
            # It must not take up the room that the next move needs.
            remove_database(partial)


def _copy(database: Database, target: Path) -> Generator[None, None, bool]:
    """Says whether the copy is of one moment. Threads try again, in ever larger pieces."""
    size = _PIECE if database.has_threads else _PIECE_ON_ONE_THREAD
    while True:
        with target.open("wb") as copy:
            header, piece = database.read_bytes(0, size)
            first = header
            while header == first:
                copy.write(piece)
                copy.flush()
                os.fsync(copy.fileno())
                if len(piece) < size:
                    return True
                yield
                header, piece = database.read_bytes(copy.tell(), size)
        if not database.has_threads:
            return False
        size *= 2


def _check(loader: Loader, path: Path) -> Iterator[None]:
    """A game that was whole in an earlier backup, and is garbled now, is carried on from there."""
    with ExitStack() as stack:
        paths = (path, *(backup.path for backup in dated_backups(path.parent)))
        sources = []
        for each in paths:
            sources.append(stack.enter_context(closing(Source(each))))
            yield
        copy, *earlier = sources
        garbled = []
        try:
            for name in {"sqlite_master", *schema()}.difference(_LARGE):
                if copy.select(f"PRAGMA quick_check({name})")[0][0] != "ok":
                    raise BadRows
                yield
            for game_id in copy.ids:
                if _has_changed(game_id, copy.select(_GAME, game_id), earlier):
                    garbled += [game_id] if isinstance(loader.check(game_id), Unreadable) else []
                yield
        except BadRows:
            loader.database.check()
            raise StorageError("disk_failed", path=str(path)) from None
        for game_id in garbled:
            with closing(Database(path.parent, name=path.name)) as mended, mended.writing() as db:
                copy_game(db, game_id, earlier)
            yield


def _has_changed(game_id: str, now: list[tuple[bytes, int]], earlier: list[Source]) -> bool:
    for backup in earlier:
        with suppress(BadRows):
            return any(old[0] != new[0] for old in backup.select(_GAME, game_id) for new in now)
    return False
