"""Choosing the best copy of a game among several databases."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from sqlite3 import Connection

from yatzy.store.copying import BadRows, GameRows, undone_if_bad, write_game
from yatzy.store.loading import GARBLED, importable, packed_game

Reader = Callable[[str], GameRows]


def copy_best(target: Connection, game_id: str, readers: Iterable[Reader]) -> int | None:
    """Store the first whole copy, and give its reader's number.

    If there is none, the answer is None, and the first damaged copy is stored, if there is one.
    """
    damaged = None
    for number, read in enumerate(readers):
        with suppress(BadRows):
            game = read(game_id)
            if game.heading.get("status") == "arriving":
                return number
            damaged = damaged or game
            with undone_if_bad(target):
                write_game(target, game)
                # As it is stored, since a garbled key can change the order of its rows.
                if not _is_whole(target, game_id, game.heading.get("status")):
                    raise BadRows
            return number
    if damaged and damaged.seats:
        with suppress(BadRows), undone_if_bad(target):
            write_game(target, damaged)
    return None


def _is_whole(db: Connection, game_id: str, status: object) -> bool:
    if status not in ("playing", "finished"):
        return status in ("lobby", "abandoned")
    try:
        return importable(packed_game(db, game_id)) is not None
    except GARBLED:
        return False
