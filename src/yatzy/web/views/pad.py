"""Everyone's pad as one grid."""

import re
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from yatzy.engine import Pad, house_rule_behind
from yatzy.i18n import Words
from yatzy.store.model import Look, Table
from yatzy.tables.command import game_at
from yatzy.web.rendering import render
from yatzy.web.views.turn import saved_rolls

# In em, as pad.css knows them: the widths that it asks for, the boxes' names, and a bare column.
_WIDTHS = (16, 18, 19, 20, 21, 22, 24, 26, 29, 32, 36, 42, 50, 99)
_LABELS, _COLUMN = 6.6, 2.4


class Column(NamedTuple):
    """One player on the pad. `saved` is None unless the program keeps their saved rolls."""

    seat: int
    name: str
    look: Look | None
    pad: Pad
    has_left: bool
    stands_out: bool
    saved: int | None


def pad_html(words: Words, table: Table) -> Markup:
    """The grid, with a star on each entry that a house rule is behind. Raises as `game_at`."""
    return _draw(words, columns(table), table.totals_are_hidden)


# Most moves are rolls and holds, which leave the grid as it was.
@lru_cache(maxsize=128)
def _draw(words: Words, shown: tuple[Column, ...], is_secret: bool) -> Markup:
    rules = shown[0].pad.rules
    by_house_rule = {
        (column.name, entry.box): rule
        for column in shown
        for entry in column.pad.entries
        if (rule := house_rule_behind(rules, rules.box(entry.box), entry.points, entry.dice))
    }
    values = {"columns": shown, "by_house_rule": by_house_rule, "need": _need(shown)}
    return Markup(render(words, "table/pad.html", rules=rules, is_secret=is_secret, **values))


def columns(table: Table) -> tuple[Column, ...]:
    """The players in order. Whoever is in turn, or has won, stands out."""
    game = game_at(table)
    standing_out = (game.current, *game.winners)
    saves = game.rules.saves_rolls and not game.is_over
    return tuple(
        Column(
            seat,
            table.seats[seat].who.name,
            table.seats[seat].look,
            game.players[seat].pad,
            has_left=not game.players[seat].is_ranked,
            stands_out=seat in standing_out,
            saved=saved_rolls(game.players[seat]) if saves and game.players[seat].virtual else None,
        )
        for seat in game.order
    )


def _need(shown: tuple[Column, ...]) -> int:
    """How wide the pad must be for the names to stand over their columns with no word broken."""
    words = (re.split("(?<=-)| ", column.name) for column in shown)
    need = _LABELS + sum(max(_COLUMN, *map(_width, name)) for name in words)
    return next((width for width in _WIDTHS if need <= width), _WIDTHS[-1])


def _width(word: str) -> float:
    """In em, with room to spare in a wide typeface."""
    narrow = sum(letter in "fijlrtI-." for letter in word)
    wide = sum(letter in "mwæMWÆ" or ord(letter) > 0x2000 for letter in word)
    return 0.4 + 0.63 * len(word) - 0.24 * narrow + 0.36 * wide
