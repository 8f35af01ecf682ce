"""Building a new database from what can be read of a damaged one, and from the backups."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from sqlite3 import Connection

from yatzy.history.near_copies import mended_among
from yatzy.history.rescue_report import Rescue, Tracker
from yatzy.store import binning, games
from yatzy.store.backup_files import all_backups, before_rescue_path
from yatzy.store.copying import (
    Source,
    add_rows,
    copy_belongings,
    copy_game,
    copy_household,
    first_readable,
)
from yatzy.store.database import Database, migrations, remove_database
from yatzy.store.errors import storage_errors
from yatzy.store.loading import Loader

_PARTIAL = "yatzy.rescue.partial"


def rescue(loader: Loader, report: Rescue, *, everything: bool) -> Generator[None, None, None]:
    """Short steps. They raise `StorageError`, and then nothing has changed.

    The backups fill in the games that the file is known to have had, or all their games with
    `everything`. Meanwhile the database refuses all use.
    """
    database = loader.database
    home, was_open = database.path.parent, not database.is_damaged
    partial = home / _PARTIAL
    database.suspend()
    try:
        with storage_errors(home):
            remove_database(partial)
            with ExitStack() as stack:
                new = stack.enter_context(closing(Database(home, name=_PARTIAL)))
                paths = [database.path, *(backup.path for backup in all_backups(home))]
                own, *backups = (stack.enter_context(closing(Source(path))) for path in paths)
                sources = [own, *(one for one in backups if one.version <= len(migrations()))]
                tracker = Tracker(sources)
                yield from _fill(new, sources, tracker, report, everything)
                report.old_file = before_rescue_path(home, datetime.now().astimezone())
                new.read(tracker.sum_up, report)
            database.replace_file(partial, report.old_file)
    except BaseException:
        remove_database(partial)
        if was_open:
            database.resume()
        raise
    for game_id in tracker.lost:
        loader.check(game_id)


def _fill(
    new: Database, sources: list[Source], tracker: Tracker, report: Rescue, everything: bool
) -> Iterator[None]:
    own, lists = sources[0], _lists_of_games(sources)
    had = {game_id: None for source in lists for game_id in source.games[0]}
    others = sources[1:] if everything else []
    ids = list(had | {game_id: None for source in others for game_id in source.games[0]})
    with new.writing() as db:
        for name, source in copy_household(db, sources):
            tracker.took(name, source)
        for source in (*lists[1:], *others):
            list(copy_household(db, [source]))
        db.execute("DELETE FROM inherited_backups WHERE is_offered OR ?", (everything,))
        add_rows(db, "people", first_readable([own], "people")[1])
        for done, game_id in enumerate(ids):
            tracker.origins[game_id] = copy_game(db, game_id, sources)
            report.share = done / len(ids)
            yield
        for name, game_id, source in copy_belongings(db, games.every_id(db), sources):
            tracker.took(name, source if game_id in had else own, game_id)
            yield
        _respell(db, sources)
        added = [game_id for game_id in games.every_id(db) if game_id not in own.games[0]]
        _put_back_in_bin(db, added, had)
    # Before there was a bin, a pad that was replaced left no trace but its likeness.
    for game_id, newer in list(mended_among(new, set(ids) - set(had))):
        new.rewrite(binning.put, game_id, "replaced", newer)


def _lists_of_games(sources: list[Source]) -> list[Source]:
    """The file, and the newest backup that can tell what it has had if the file cannot.

    Then the same for the backups of a file that went missing before this one was begun.
    """
    offered = {
        row["name"] for row in first_readable(sources, "inherited_backups")[1] if row["is_offered"]
    }
    lists = []
    for among in (sources, [source for source in sources if source.path.name in offered]):
        last = next((n for n, source in enumerate(among) if source.games[1]), len(among))
        lists += among[: last + 1]
    return lists


def _respell(db: Connection, sources: Sequence[Source]) -> None:
    """Someone who was known only from a seat gets their usual capitals, but no older name."""
    query = "UPDATE people SET name = :name WHERE id = :id AND name_key = :name_key"
    for source in reversed(sources):
        db.executemany(query, first_readable([source], "people")[1])


def _put_back_in_bin(db: Connection, added: list[str], had: dict[str, None]) -> None:
    """A game that was removed on purpose must not count again unasked."""
    for game_id in added:
        query = "SELECT binned_as, successor FROM emptied_games WHERE id = ?"
        fate = db.execute(query, (game_id,)).fetchone()
        if game_id not in had:
            query = f"SELECT binned_as, successor FROM games WHERE id = ? AND NOT {games.BEGUN}"
            fate = fate or db.execute(query, (game_id,)).fetchone()
        if fate:
            binning.put(db, game_id, *fate)
    db.execute("DELETE FROM emptied_games WHERE id IN (SELECT id FROM games)")
    db.execute("DELETE FROM merges WHERE id IN (SELECT id FROM people)")
