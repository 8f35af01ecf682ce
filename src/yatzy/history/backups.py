"""Making the dated backups: a new one on each day of play, which that day's games then join."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

from yatzy.history.salvage import copy_best
from yatzy.store.backup_files import dated_backups, dated_path, prune
from yatzy.store.copying import BadRows, GameRows, Source, game_states, read_game
from yatzy.store.database import Database, migrations, remove_database
from yatzy.store.errors import StorageError, storage_errors
from yatzy.store.loading import Loader

_PARTIAL = "yatzy.backup.partial"
_GAMES_IN_A_COMMIT = 25


def back_up(loader: Loader, now: datetime) -> Generator[None, None, None]:
    """Steps that back up what has changed, a game each. They raise `StorageError`.

    If a game is damaged, the loader learns of it, and its copy in an earlier backup is carried on.
    A new backup gets its name only once it is whole. If it is broken off, the next goes on with it.
    """
    database = loader.database
    home = database.path.parent
    partial = home / _PARTIAL
    try:
        with database.reading() as db:
            states = game_states(db)
    except BadRows:
        raise StorageError("data_damaged", path=str(database.path)) from None
    yield
    with storage_errors(home):
        backups = dated_backups(home)
        saved = _states_in(backups[0].path) if backups else None
        if states.items() <= (saved or {}).items():
            return
        yield
        if saved is not None and backups[0].made.date() == now.date():
            target, earlier = backups[0].path, backups[1:]
        else:
            target, earlier, saved = partial, backups, _states_in(partial)
            if saved is None:
                remove_database(partial)
        changed = [one for one, state in states.items() if (saved or {}).get(one) != state]
        try:
            yield from _copy(loader, changed, target, [each.path for each in earlier])
        except StorageError:
            # It must not take up the room that the next move needs.
            remove_database(partial)
            raise
        if target == partial:
            prune(home, partial.replace(dated_path(home, "backup", now)))


def _states_in(path: Path) -> dict[str, tuple[object, ...]] | None:
    """None unless the file can be added to."""
    with closing(Source(path)) as source:
        return source.states() if source.version() == len(migrations()) else None


def _copy(
    loader: Loader, ids: list[str], target: Path, earlier: list[Path]
) -> Generator[None, None, None]:
    def live(game_id: str) -> GameRows:
        with loader.database.reading() as db:
            return read_game(db, game_id)

    with ExitStack() as stack:
        backup = stack.enter_context(closing(Database(target.parent, name=target.name)))
        sources = [stack.enter_context(closing(Source(path))) for path in earlier]
        for start in range(0, len(ids), _GAMES_IN_A_COMMIT):
            with backup.writing() as db:
                readers = [live, lambda one: read_game(db, one), *(s.game for s in sources)]
                for game_id in ids[start : start + _GAMES_IN_A_COMMIT]:
                    if copy_best(db, game_id, readers) != 0:
                        loader.check(game_id)
                    yield
