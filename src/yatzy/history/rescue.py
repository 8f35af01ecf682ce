"""Building a new database from what can be read of a damaged one, and from the backups."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from yatzy.history.salvage import copy_best
from yatzy.i18n import Note
from yatzy.store.backup_files import all_backups, dated_path
from yatzy.store.copying import Source, game_states
from yatzy.store.database import Database, migrations, remove_database
from yatzy.store.errors import storage_errors
from yatzy.store.loading import Loader

_PARTIAL = "yatzy.rescue.partial"


@dataclass
class Rescue:
    """How far a rescue has come, from 0 to 1, and its games by where they came from.

    `unsure` means that games may be missing that are not counted in `lost`.
    """

    share: float = 0
    from_file: int = 0
    from_backups: int = 0
    lost: int = 0
    unsure: bool = False
    old_file: Path | None = None

    @property
    def notes(self) -> list[Note]:
        """What became of the games, for `Words.note`."""
        counted = (
            Note("rescue_from_file", count=self.from_file),
            Note("rescue_from_backups", count=self.from_backups),
            Note("rescue_lost", count=self.lost),
        )
        notes = [note for note in counted if note.details["count"]] or [Note("rescue_nothing")]
        if self.unsure or self.lost:
            notes.append(Note("rescue_unsure" if self.unsure else "rescue_import"))
        return [*notes, Note("rescue_old_file", path=str(self.old_file))]


def rescue(loader: Loader, report: Rescue, *, everything: bool) -> Generator[None, None, None]:
    """Steps that rescue a game each. They raise `StorageError`, and then nothing has changed.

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
            paths = [database.path, *all_backups(home)]
            still_damaged = yield from _fill(partial, paths, report, everything)
            report.old_file = dated_path(home, "before-rescue", datetime.now().astimezone())
            database.replace_file(partial, report.old_file)
    except BaseException:
        remove_database(partial)
        if was_open:
            database.resume()
        raise
    for game_id in still_damaged:
        loader.check(game_id)


def _fill(
    target: Path, paths: list[Path], report: Rescue, everything: bool
) -> Generator[None, None, list[str]]:
    """It ends with the games of which no whole copy was found."""
    with ExitStack() as stack:
        own, *backups = (stack.enter_context(closing(Source(path))) for path in paths)
        backups = [backup for backup in backups if backup.version() <= len(migrations())]
        ids, is_all = own.game_ids()
        report.unsure = not is_all
        for backup in backups:
            # Without a list of its own games, the newest backup's list is the next best.
            if everything or not is_all:
                yield
                more, is_all = backup.game_ids()
                ids = list(dict.fromkeys([*ids, *more]))
        new = stack.enter_context(closing(Database(target.parent, name=target.name)))
        origins = {}
        with new.writing() as db:
            for done, game_id in enumerate(ids):
                origins[game_id] = copy_best(db, game_id, [each.game for each in (own, *backups)])
                report.share = done / len(ids)
                yield
            begun = game_states(db)
        report.from_file = sum(origins.get(game_id) == 0 for game_id in begun)
        report.from_backups = sum(bool(origins.get(game_id)) for game_id in begun)
        report.lost = list(origins.values()).count(None)
        return [game_id for game_id in begun if origins.get(game_id) is None]
