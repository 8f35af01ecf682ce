"""A move is shown on every device at its table, and changes little. The rest is drawn once."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, TypeVar

from yatzy.i18n import Language
from yatzy.store.model import Table
from yatzy.web.rendering import _environment

Part = TypeVar("Part")
Macro = Callable[..., str]

_TABLES_REMEMBERED = 256
# Macros that are called dozens of times for each move, with a handful of different arguments.
_PICTURES = ("icon", "die", "box_picture")
# Macros that show nothing of the dice, so keeping and rolling again leave them as they were.
_APART_FROM_DICE = ("top", "round_line", "undo", "referee_tool")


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
    _reuse_macros(language)
    return Parts()


@lru_cache(maxsize=32)
def just_sent_to(viewer: Hashable) -> Parts:
    """For whole pages, which are too large to keep for more than the last few moves."""
    return Parts()


def apart_from_dice(table: Table) -> object:
    """Equal for two states of a table that differ only in the dice of a turn that has begun."""
    game = table.game
    if game is None:
        return table
    players = [(p.pad, p.active, p.late, p.entered_at, bool(p.turn.rolls)) for p in game.players]
    return table.game_id, table.seats, game.current, players


@cache
def _reuse_macros(language: Language) -> None:
    """Jinja hands every template that imports a file the same module, so this reaches them all."""
    environment = _environment(language)
    ui = vars(environment.get_template("parts/ui.html").module)
    ui |= {name: lru_cache(maxsize=256)(ui[name]) for name in _PICTURES}
    parts = vars(environment.get_template("table/parts.html").module)
    parts |= {name: _until_the_turn_ends(parts[name]) for name in _APART_FROM_DICE}
    parts["dice_row"] = _once_for_all_who_wait(parts["dice_row"])


def _until_the_turn_ends(macro: Macro) -> Macro:
    def reusing(view: Any, *more: Any, **named: Any) -> Any:
        role = (view.mine, view.is_host, view.viewer.is_household, view.viewer.on_tv)
        sources = (view.apart_from_dice, more, named)
        return view.parts.reuse((macro, role), sources, lambda: macro(view, *more, **named))

    return reusing


def _once_for_all_who_wait(macro: Macro) -> Macro:
    return lambda view: view.parts.reuse(
        (macro, view.acts, view.viewer.on_tv), view.table, lambda: macro(view)
    )
