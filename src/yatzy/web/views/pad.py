"""The pad as HTML: everyone's columns in a grid, and one player's boxes to tap.

Both are cached by what they show. The devices at a table then share one drawing, and most moves
need no new one.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from yatzy.engine import Dice, Pad, house_rule_behind
from yatzy.i18n import Words
from yatzy.model import Look, Table, game_at
from yatzy.web.rendering import render
from yatzy.web.views.boxes import cells
from yatzy.web.views.turn import saved_rolls

# All in em. pad.css has a class `need-N` for each of these widths.
_WIDTHS = (16, 18, 19, 20, 21, 22, 24, 26, 29, 32, 36, 42, 50, 99)
# The column of box names, and the narrowest that a player's column can be.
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
    hides_upper: bool


def pad_html(words: Words, table: Table) -> Markup:
    """The grid, with a star on each entry that a house rule is behind. Raises as `game_at`."""
    return _draw_pad(words, _columns(table), table.totals_are_hidden)


@lru_cache(maxsize=128)
def _draw_pad(words: Words, shown: tuple[Column, ...], is_secret: bool) -> Markup:
    rules = shown[0].pad.rules
    by_house_rule = {
        (column.name, entry.box): rule
        for column in shown
        for entry in column.pad.entries
        if (rule := house_rule_behind(rules, rules.box(entry.box), entry.points, entry.dice))
    }
    values = {"columns": shown, "by_house_rule": by_house_rule, "need": _need(shown)}
    return Markup(render(words, "table/pad.html", rules=rules, is_secret=is_secret, **values))


def boxes_html(words: Words, table: Table, seat: int, written: str, *, may_tap: bool) -> Markup:
    """A player's boxes, with what their dice would give. `written` has just been filled."""
    game = game_at(table)
    player, seats = game.players[seat], table.seats
    totals = tuple(
        (number == seat, seats[number].who.name, seats[number].look, game.players[number].pad.total)
        for number in game.order
        if game.players[number].is_ranked and not table.totals_are_hidden
    )
    return _draw_boxes(
        words,
        player.pad,
        player.turn.dice,
        seat=seat,
        name=seats[seat].who.name,
        look=seats[seat].look,
        totals=totals,
        hides_upper=table.hides_upper(player.pad),
        virtual=player.virtual,
        written=written,
        may_tap=may_tap,
    )


@lru_cache(maxsize=128)
def _draw_boxes(words: Words, pad: Pad, dice: Dice, **values: Hashable) -> Markup:
    return Markup(render(words, "table/boxes.html", pad=pad, cells=cells(pad, dice), **values))


def _columns(table: Table) -> tuple[Column, ...]:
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
            hides_upper=table.hides_upper(game.players[seat].pad),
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
