"""The boxes of the player in turn, and what the dice would give in each."""

from itertools import zip_longest
from math import ceil

from rich.table import Table
from rich.text import Text

from yatzy import model
from yatzy.cli.terminal.screen import styled
from yatzy.engine import Dice, Pad
from yatzy.i18n import Words
from yatzy.web.views.boxes import Cell, cells

_STYLES = {"filled": "dim", "barred": "dim", "open": "", "zero": "", "offer": "bold green"}


def draw_board(pad: Pad, dice: Dice, words: Words) -> Table:
    """The upper section, and the lower in two columns, so that a turn fits in 24 lines."""
    boxes = cells(pad, dice)
    upper, lower = boxes[: len(pad.rules.upper_boxes)], boxes[len(pad.rules.upper_boxes) :]
    half = ceil(len(lower) / 2)
    grid = Table.grid(padding=(0, 1))
    for _ in range(3):
        grid.add_column()
        grid.add_column(justify="right", min_width=4, no_wrap=True)
        grid.add_column(width=1)
    for row in zip_longest(upper, lower[:half], lower[half:]):
        grid.add_row(*(part for cell in row for part in _parts(cell, words)))
    return grid


def _parts(cell: Cell | None, words: Words) -> list[Text]:
    if cell is None:
        return [Text()] * 3
    texts = (words.box(cell.box), _figure(cell), "*" if cell.rule else "")
    return [styled(text, _STYLES[cell.state]) for text in texts]


def _figure(cell: Cell) -> str:
    """Each state has a form of its own, so that colour is never needed to tell them apart."""
    extra = f" +{cell.extra}" if cell.extra else ""
    return {
        "filled": f"[{cell.points or '–'}]",
        "barred": "",
        "open": "__",
        "zero": f"0{extra}",
        "offer": f"+{cell.points}{extra}",
    }[cell.state]


def bonus_line(table: model.Table, pad: Pad, words: Words) -> str:
    """How far the pad is towards the bonus, and its total."""
    hides_upper = table.hides_upper(pad)
    so_far = words("table.of", sum="?" if hides_upper else pad.upper, goal=pad.rules.bonus_at)
    total = "?" if table.totals_are_hidden else pad.total
    return words("play.tally", so_far=so_far, pace=_pace(pad, words, hides_upper), total=total)


def _pace(pad: Pad, words: Words, is_hidden: bool) -> str:
    if pad.bonus_status != "open":
        return words(f"pace.{pad.bonus_status}", points=pad.bonus)
    if is_hidden:
        return words("pace.worth", points=pad.rules.bonus)
    side = "ahead" if pad.pace > 0 else "behind" if pad.pace < 0 else "level"
    return words(f"pace.{side}", points=abs(pad.pace))
