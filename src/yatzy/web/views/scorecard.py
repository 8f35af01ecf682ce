"""Everyone's pads side by side, as HTML."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from yatzy.engine import MAX_PLAYERS, Box, Pad, Player, house_rule_behind
from yatzy.i18n import Words
from yatzy.model import Look, Table, game_at
from yatzy.web.rendering import render, shared

# All in em. scorecard.css has a class `need-N` for each of these widths.
_WIDTHS = (16, 18, 19, 20, 21, 22, 24, 26, 29, 32, 36, 42, 50, 99)
# The column of box names, and the narrowest that a player's column can be.
_LABELS, _COLUMN = 6.6, 2.4


class Column(NamedTuple):
    """One player. `saved` is None unless the program keeps their saved rolls."""

    seat: int
    name: str
    look: Look | None
    pad: Pad
    has_left: bool
    stands_out: bool
    saved: int | None
    hides_upper: bool


class Figure(NamedTuple):
    """What stands in one player's column of a row, and its classes."""

    text: str
    style: str
    is_small: bool = False


class GridRow(NamedTuple):
    """It is a box's row if it has `box`, and otherwise `kind` says which sum."""

    label: str
    figures: list[Figure]
    box: str = ""
    kind: str = ""


@shared
def scorecard_html(words: Words, table: Table) -> Markup:
    """The grid, with a star on each entry that a house rule is behind. Raises as `game_at`."""
    columns, hides_totals = _columns(table), table.totals_are_hidden
    rules = columns[0].pad.rules
    starred = {
        (column.seat, entry.box): rule
        for column in columns
        for entry in column.pad.entries
        if (rule := house_rule_behind(rules, rules.box(entry.box), entry.points, entry.dice))
    }

    def box_row(box: Box) -> GridRow:
        figures = [_entry(column, box, (column.seat, box.id) in starred) for column in columns]
        return GridRow(words.box(box), figures, box=box.id)

    def sum_row(kind: str, text: Callable[[Column], object]) -> GridRow:
        figures = [Figure(str(text(column)), _style(column)) for column in columns]
        return GridRow(words(f"pad.{kind}"), figures, kind=kind)

    rows = [
        *map(box_row, rules.upper_boxes),
        sum_row("sum", lambda column: "?" if column.hides_upper else column.pad.upper),
        GridRow(words("pad.bonus"), [_bonus(column, words) for column in columns], kind="bonus"),
        *map(box_row, rules.lower_boxes),
    ]
    if rules.extra_yatzy:
        rows.append(sum_row("extra", lambda column: column.pad.extra or ""))
    if any(column.saved is not None for column in columns):
        rows.append(sum_row("saved", lambda column: "" if column.saved is None else column.saved))
    rows.append(sum_row("total", lambda column: "?" if hides_totals else column.pad.total))
    html = render(
        words,
        "table/scorecard.html",
        columns=columns,
        rows=rows,
        need=_need(columns),
        is_crowded=len(columns) > MAX_PLAYERS,
        legend=_legend(columns, words),
        house_rules=list(dict.fromkeys(starred.values())),
    )
    return Markup(html)


def _style(column: Column) -> str:
    return "now" if column.stands_out else ""


def _entry(column: Column, box: Box, is_starred: bool) -> Figure:
    rules, points = column.pad.rules, column.pad.boxes.get(box.id)
    text = "" if points is None else f"{points}{'*' * is_starred}" if points else "–"
    is_barred = (
        column.stands_out and rules.order_rule and box not in rules.in_order(column.pad.open)
    )
    return Figure(text, "now barred" if is_barred else _style(column))


def _bonus(column: Column, words: Words) -> Figure:
    """Until it is won or lost, how far the player is ahead of it or behind."""
    pad, style = column.pad, _style(column)
    if pad.bonus_status != "open":
        return Figure(str(pad.bonus) if pad.bonus_status == "won" else "–", style)
    if column.hides_upper or not (pad.upper or pad.pace):
        return Figure("", style)
    return Figure(words.number(pad.pace, "+") if pad.pace else "±0", style, is_small=True)


def _legend(columns: tuple[Column, ...], words: Words) -> str:
    """What the signs in the bonus row mean, while there are any."""
    pads = (column.pad for column in columns if not column.hides_upper)
    if not any(pad.bonus_status == "open" and pad.upper for pad in pads):
        return ""
    par = columns[0].pad.rules.par
    return words("pace.signs_par", count=par) if par else words("pace.signs")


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


def _need(columns: tuple[Column, ...]) -> int:
    """How wide it must be for the names to stand over their columns with no word broken."""
    words = (re.split("(?<=-)| ", column.name) for column in columns)
    need = _LABELS + sum(max(_COLUMN, *map(_width, name)) for name in words)
    return next((width for width in _WIDTHS if need <= width), _WIDTHS[-1])


def _width(word: str) -> float:
    """In em, with room to spare in a wide typeface."""
    narrow = sum(letter in "fijlrtI-." for letter in word)
    wide = sum(letter in "mwæMWÆ" or ord(letter) > 0x2000 for letter in word)
    return 0.4 + 0.63 * len(word) - 0.24 * narrow + 0.36 * wide


def saved_rolls(player: Player) -> int:
    """How many of the player's rolls left come from earlier turns."""
    own = max(0, player.pad.rules.rolls - len(player.turn.rolls))
    return player.turn.rolls_left - own
