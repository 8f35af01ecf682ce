"""Building a new database from what can be read of a damaged one, and from the backups."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from sqlite3 import Connection

from yatzy.history.near_copies import mended_among
from yatzy.history.rescue_report import Rescue, Tracker
from yatzy.history.same_totals import doubles
from yatzy.store import binning, games
from yatzy.store.backup_files import all_backups, before_rescue_path, is_numbered
from yatzy.store.copying import (
    Source,
    add_rows,
    copy_belongings,
    copy_game,
    copy_household,
    first_readable,
    ids_in,
    until_listed,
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
    target = home / _PARTIAL
    database.suspend()
    try:
        with storage_errors(home):
            remove_database(target)
            with ExitStack() as stack:
                new = stack.enter_context(closing(Database(home, name=_PARTIAL)))
                paths = [database.path, *(backup.path for backup in all_backups(home))]
                own, *backups = (stack.enter_context(closing(Source(path))) for path in paths)
                sources = [own, *(one for one in backups if one.version <= len(migrations()))]
                tracker = Tracker(sources)
                yield from _fill(new, sources, tracker, report, everything)
                report.old_file = before_rescue_path(home, datetime.now().astimezone())
                new.read(tracker.sum_up, report)
            database.replace_file(target, report.old_file)
    except BaseException:
        remove_database(target)
        if was_open:
            database.resume()
        raise
    for game_id in tracker.lost:
        loader.check(game_id)


def _fill(
    new: Database, sources: list[Source], tracker: Tracker, report: Rescue, everything: bool
) -> Iterator[None]:
    own, inherited = sources[0], first_readable(sources, "inherited_backups").rows
    names = {row["name"] for row in inherited if row["is_offered"]}
    offered = [source for source in sources if source.path.name in names]
    # The games that were there last, also in a file that went missing. Any other may be deleted.
    lists = [*until_listed(sources), *until_listed(offered)]
    others = sources[1:] if everything else [one for one in offered if is_numbered(one.path)]
    had, ids = set(ids_in(lists)), ids_in([*lists, *others])
    with new.writing() as db:
        for name, source in copy_household(db, sources):
            tracker.took(name, source)
        for source in (*lists[1:], *others):
            list(copy_household(db, [source]))
        db.execute("DELETE FROM inherited_backups WHERE is_offered OR ?", (everything,))
        add_rows(db, "people", own.rows("people") or [])
        for done, game_id in enumerate(ids):
            tracker.origins[game_id] = copy_game(db, game_id, sources)
            report.share = done / len(ids)
            yield
        for name, game_id, source in copy_belongings(db, games.every_id(db), sources):
            tracker.took(name, source, game_id)
            yield
        _match_people(db, sources)
        for game_id in (one for one in games.every_id(db) if one not in own.ids):
            _leave_removed(db, game_id, was_there=game_id in had)
        db.execute("DELETE FROM emptied_games WHERE id IN (SELECT id FROM games)")
    # A game may have been entered again meanwhile, or replaced before there was a bin to say so.
    if own.ids and own.is_listed:
        _bin_doubles(new, list(doubles(new, {*ids} - {*own.ids})), tracker)
        _bin_doubles(new, list(mended_among(new, {*ids} - had)), tracker)


def _bin_doubles(new: Database, pairs: list[tuple[str, str]], tracker: Tracker) -> None:
    for game_id, other in pairs:
        new.rewrite(binning.put, game_id, "replaced", other)
        tracker.doubled.add(game_id)


def _match_people(db: Connection, sources: Sequence[Source]) -> None:
    """Someone from a backup keeps their usual capitals and their former names, under any id."""
    same = "(SELECT id FROM people WHERE name_key = :name_key)"
    is_gone = f":id NOT IN (SELECT id FROM people UNION SELECT id FROM merges) AND {same} NOTNULL"
    db.execute("DELETE FROM merges WHERE id IN (SELECT id FROM people)")
    for source in reversed(sources):
        for query in (
            "UPDATE people SET name = :name WHERE id = :id AND name_key = :name_key",
            f"UPDATE merges SET into_id = {same} WHERE into_id = :id AND {is_gone}",
            f"UPDATE former_names SET person_id = {same} WHERE person_id = :id AND {is_gone}",
        ):
            db.executemany(query, source.rows("people") or [])


def _leave_removed(db: Connection, game_id: str, *, was_there: bool) -> None:
    """A game from a backup that was removed on purpose must not count again unasked."""
    query = "SELECT binned_as, successor FROM emptied_games WHERE id = ?"
    fate = db.execute(query, (game_id,)).fetchone()
    if fate := fate or (None if was_there else binning.fate(db, game_id)):
        binning.put(db, game_id, *fate)
    elif not was_there:
        db.execute(f"DELETE FROM games WHERE id = ? AND NOT {games.BEGUN}", (game_id,))
