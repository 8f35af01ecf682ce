"""A move is shown on every device at its table, and changes little. The rest is drawn once."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from yatzy.i18n import Language
from yatzy.store.model import Table

Part = TypeVar("Part")

_TABLES_REMEMBERED = 256


class Parts:
    """The latest drawing of each part of one table, with what it was drawn from."""

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[object, Any]] = {}

    def reuse(self, name: Hashable, sources: object, draw: Callable[[], Part]) -> Part:
        # Unlike hashing, comparing is instant for the objects that a move left as they were.
        latest = self._latest.get(name)
        if latest is None or latest[0] != sources:
            latest = self._latest[name] = sources, draw()
        part: Part = latest[1]
        return part


@lru_cache(maxsize=_TABLES_REMEMBERED)
def parts_of(table_id: str, language: Language) -> Parts:
    return Parts()


def apart_from_dice(table: Table) -> object:
    """Equal for two states of a game that differ only in the dice of the player in turn."""
    game = table.game
    if game is None:
        return table
    players = [(p.pad, p.active, p.late, p.entered_at) for p in game.players]
    paused = [p.turn for seat, p in enumerate(game.players) if seat != game.current]
    return table.game_id, table.seats, game.current, players, paused
