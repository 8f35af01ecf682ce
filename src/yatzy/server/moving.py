"""Moving the games from their former folders into the data folder.

A folder is copied first, and its own files are renamed last. So a move that is killed is simply
made again, and nothing is ever deleted.
"""

import os
import shutil
import sys
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from filelock import FileLock

from yatzy.home import data_home, former_homes
from yatzy.i18n import Words, from_locale
from yatzy.server.folder_lock import sole_writer
from yatzy.store import games
from yatzy.store.backup_files import all_backups
from yatzy.store.copying import (
    BadRows,
    Source,
    copy_belongings,
    copy_game,
    copy_household,
    ids_in,
    until_listed,
)
from yatzy.store.database import FILE_NAME, Database, migrations
from yatzy.store.errors import StorageError, storage_errors

# The second is the database's name for a moment during a rescue.
_DATABASES = (FILE_NAME, "yatzy.rescued")
_IN_USE = ("already_running", "taken_by_command")


def games_home() -> Path:
    """The folder to open the games in: the data folder, once all that can be is moved there.

    It is a former folder while a Yatzy runs on that, or if its games cannot be moved and the
    data folder has none.
    """
    home = data_home()
    folders = [folder for folder in former_homes() if _game_files(folder)]
    if not folders:
        return home
    # The latest played goes first, and so keeps its key. A package still comes before AppData
    # if that is the same folder, as it is to the Store's Python until the package's is moved.
    folders.sort(key=_last_written, reverse=True)
    try:
        with storage_errors(home):
            home.mkdir(parents=True, exist_ok=True)
            # This one is waited for, so that a second start does not see half a move.
            with FileLock(home / "move.lock"), sole_writer(home):
                busy = _move_all(folders, home)
    except StorageError as error:
        if error.code in _IN_USE:
            return home
        busy = None
        for folder in folders:
            _say_left(folder, error)
    return busy or next(filter(_database_in, [home, *folders]), home)


def _move_all(folders: list[Path], home: Path) -> Path | None:
    """Stops at a folder that is in use, and gives it."""
    for folder in folders:
        try:
            with sole_writer(folder), storage_errors(home):
                _move(folder, home)
        except StorageError as error:
            if error.code in _IN_USE:
                return folder
            _say_left(folder, error)
    return None


def _move(folder: Path, home: Path) -> None:
    files = _game_files(folder)
    if not files:
        return
    for file in files:
        # Reading makes SQLite take back a commit that was cut short, so no journal is needed.
        Source(file).close()
    if _database_in(home):
        _merge(folder, home)
        target = _unused(home, "moved-")
        target.mkdir()
    else:
        target = home
    # The database comes last, since it marks the copy as whole.
    for file in [*folder.glob("key"), *reversed(files)]:
        _copy(file, target / file.name)
    for file in files:
        file.rename(_unused(folder, f"{file.name}.moved-"))


def _merge(folder: Path, home: Path) -> None:
    """Add the games that `home` lacks, and those that have been played further in `folder`."""
    path = _database_in(folder)
    if path is None:
        return
    with ExitStack() as stack:
        paths = (path, *(backup.path for backup in all_backups(folder)))
        sources = [stack.enter_context(closing(Source(each))) for each in paths]
        if any(source.version > len(migrations()) for source in sources):
            raise StorageError("data_too_new", path=str(path))
        ids = ids_in(until_listed(sources))
        database = stack.enter_context(closing(Database(home)))
        database.check()
        with database.writing() as db:
            known = set(games.every_id(db))
            wanted = {
                one: None for one in ids if one not in known or _is_further(sources[0], db, one)
            }
            for game_id in wanted:
                # Our own copy stays if theirs turns out to be damaged.
                copy_game(db, game_id, sources[:1] if game_id in known else sources)
            copied = [game_id for game_id in games.every_id(db) if game_id in wanted]
            list(copy_belongings(db, copied, sources))
            list(copy_household(db, sources))


def _is_further(source: Source, db: Connection, game_id: str) -> bool:
    query = "SELECT event FROM events WHERE game_id = ? ORDER BY number"
    with suppress(BadRows):
        ours, theirs = db.execute(query, (game_id,)).fetchall(), source.select(query, game_id)
        return len(theirs) > len(ours) and theirs[: len(ours)] == ours
    return False


def _copy(source: Path, target: Path) -> None:
    """The copy gets its name only once it is on the disk, and never takes another file's."""
    if target.exists():
        return
    partial = target.with_name("yatzy.move.partial")
    with source.open("rb") as original, partial.open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    partial.replace(target)


def _game_files(folder: Path) -> list[Path]:
    """The database first, and then its backups."""
    databases = [file for name in _DATABASES for file in folder.glob(name)]
    return [*databases, *sorted(folder.glob("yatzy.*.db"))]


def _database_in(folder: Path) -> Path | None:
    return next((file for name in _DATABASES for file in folder.glob(name)), None)


def _last_written(folder: Path) -> float:
    # Another start may be moving it right now.
    with suppress(OSError):
        if database := _database_in(folder):
            return database.stat().st_mtime
    return 0


def _unused(folder: Path, prefix: str) -> Path:
    return next(path for number in count(1) if not (path := folder / f"{prefix}{number}").exists())


def _say_left(folder: Path, error: StorageError) -> None:
    words = Words(from_locale())
    print(words("cli.move.left", path=str(folder)), words.error(error), file=sys.stderr)
