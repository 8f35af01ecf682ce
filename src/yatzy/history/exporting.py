"""The whole history as a game record that is sure to import."""

from collections.abc import Iterator

from yatzy.records.json_record import record_pieces
from yatzy.records.packed import PackedGame
from yatzy.store import games
from yatzy.store.loading import Loader, Unreadable


def export(loader: Loader, *, is_checked: bool = False) -> Iterator[bytes]:
    """Every game that has begun, in pieces. Raises `StorageError` if they cannot be listed.

    A damaged game is left out, and named at the end of the file. `is_checked` says that the
    loader has just checked them all.
    """
    ids = loader.database.read(games.begun)
    left_out: list[dict[str, object]] = []

    def whole_games() -> Iterator[PackedGame]:
        for game in map(loader.load_packed if is_checked else loader.check, ids):
            if isinstance(game, Unreadable):
                lost = game.summary
                started = lost.started and lost.started.isoformat()
                left_out.append({"id": lost.id, "started": started, "players": lost.players})
            elif game:
                yield game

    return record_pieces(whole_games(), left_out)
