"""Drawing in text: the dice, one player's boxes, the scorecard and the ranking."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from math import ceil

from rich import box as frames
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from yatzy import model
from yatzy.cli.output import can_show, displayable
from yatzy.cli.terminal.screen import styled
from yatzy.engine import Box, Dice, Game, Pad, Turn, house_rule_behind
from yatzy.i18n import Words
from yatzy.model import game_at
from yatzy.web.views.boxes import Cell, cells

_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("o  ", "   ", "  o"),
    3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
# Four corners, then the top's and the side's stroke; the first that the terminal can show.
_LOOSE_FRAMES = ("╭╮╰╯─│", "┌┐└┘─│", "..''-|")
_KEPT_FRAMES = ("╔╗╚╝═║", "####=#")
_DIE_STYLES = {"loose": "bold", "kept": "bold green", "locked": "bold red"}
_DIE_WIDTH = 9
_BOX_STYLES = {"filled": "dim", "barred": "dim", "open": "", "zero": "", "offer": "bold green"}
# By seat. They can all be read on a light background and on a dark one.
SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "bright_blue", "bright_red") * 2
_NARROWEST_COLUMN = 5


def draw_dice(turn: Turn, words: Words) -> Text:
    """Side by side, each with its number and whether it is kept or locked."""
    dice = [_die(face, _state(turn, place), words) for place, face in enumerate(turn.dice)]
    return Text("\n").join(Text(" ").join(row) for row in zip(*dice, strict=True))


def _state(turn: Turn, place: int) -> str:
    return "locked" if place in turn.locked else "kept" if place in turn.held else "loose"


def _die(face: int, state: str, words: Words) -> list[Text]:
    frame = next(filter(can_show, _LOOSE_FRAMES if state == "loose" else _KEPT_FRAMES))
    top_left, top_right, bottom_left, bottom_right, edge, side = list(frame)
    pip = next(filter(can_show, "●O"))
    label = str(face) if state == "loose" else words(f"play.die.{state}", face=face)
    rows = [
        top_left + edge * (_DIE_WIDTH - 2) + top_right,
        *(f"{side} {' '.join(row).replace('o', pip)} {side}" for row in _PIPS[face]),
        bottom_left + edge * (_DIE_WIDTH - 2) + bottom_right,
        displayable(label).center(_DIE_WIDTH),
    ]
    return [Text(row, _DIE_STYLES[state]) for row in rows]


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
    return [styled(text, _BOX_STYLES[cell.state]) for text in texts]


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


def draw_scorecard(table: model.Table, words: Words, width: int) -> Iterator[RenderableType]:
    """Long names are folded rather than cut, so that no two columns look alike."""
    game, names = game_at(table), table.names
    pads = [game.players[seat].pad for seat in game.order]
    sections = _sections(table, words)
    labels = max(styled(label).cell_len for section in sections for label in section)
    headings = [_heading(game, seat, names[seat], words) for seat in game.order]
    columns = _column_widths(headings, room=width - labels - len(headings))
    grid = Table(box=frames.HORIZONTALS, show_edge=False, padding=0, border_style="dim")
    grid.add_column(no_wrap=True)
    for seat, name, column in zip(game.order, headings, columns, strict=True):
        style = SEAT_COLOURS[seat] if game.players[seat].is_ranked else "dim"
        grid.add_column(
            name, header_style=style, style=style, justify="right", overflow="fold", width=column
        )
    for section in sections:
        for label, figure in section.items():
            style = "bold" if section is sections[-1] else ""
            grid.add_row(styled(label), *(styled(figure(pad)) for pad in pads), style=style)
        grid.add_section()
    yield grid
    at_work = dict.fromkeys(cell.rule for pad in pads for cell in cells(pad) if cell.rule)
    yield from (styled(f"* {words('table.house_rule', rule=rule)}", "dim") for rule in at_work)


def _column_widths(headings: Sequence[Text], room: int) -> list[int]:
    """The widest column gives way until they all fit."""
    widths = [max(heading.cell_len + 1, _NARROWEST_COLUMN) for heading in headings]
    while sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    return widths


def pace_legend(table: model.Table, words: Words) -> str:
    """What the scorecard's figures for the bonus mean, while anyone can still win it."""
    game = game_at(table)
    pads = (player.pad for player in game.players)
    if all(pad.bonus_status != "open" or table.hides_upper(pad) for pad in pads):
        return ""
    return words("pace.legend_par" if game.rules.par else "pace.legend", count=game.rules.par)


def _heading(game: Game, seat: int, name: str, words: Words) -> Text:
    return styled(
        name if game.players[seat].is_ranked else f"{name} ({words('seat.left')})", "bold"
    )


def _sections(table: model.Table, words: Words) -> list[dict[str, Callable[[Pad], str]]]:
    """Each row's label, and how to find its figure on a pad."""
    rules = table.rules
    extra = {words("pad.extra"): lambda pad: str(pad.extra or "")}
    return [
        {words.box(box): partial(_entry, box) for box in rules.upper_boxes},
        {
            words("pad.sum"): lambda pad: "?" if table.hides_upper(pad) else str(pad.upper),
            words("pad.bonus"): partial(_bonus, table),
        },
        {
            **{words.box(box): partial(_entry, box) for box in rules.lower_boxes},
            **(extra if rules.extra_yatzy else {}),
        },
        {words("pad.total"): lambda pad: "?" if table.totals_are_hidden else str(pad.total)},
    ]


def _entry(box: Box, pad: Pad) -> str:
    entry = next((entry for entry in pad.entries if entry.box == box.id), None)
    if entry is None:
        return "."
    rule = house_rule_behind(pad.rules, box, entry.points, entry.dice)
    return f"{'*' if rule else ''}{entry.points or '–'}"


def _bonus(table: model.Table, pad: Pad) -> str:
    pace = "?" if table.hides_upper(pad) else f"({pad.pace:+})" if pad.pace else "(0)"
    return {"won": str(pad.bonus), "lost": "–", "open": pace}[pad.bonus_status]


def standings(game: Game, names: Sequence[str], words: Words) -> str:
    """Everyone's total on a line, best first. Empty when it would say nothing."""
    totals = {names[seat]: game.players[seat].pad.total for _, seat in game.ranking}
    listed = " · ".join(f"{name} {total}" for name, total in totals.items())
    return (
        words("play.standings", totals=listed) if len(totals) > 1 and any(totals.values()) else ""
    )


def draw_ranking(game: Game, names: Sequence[str], words: Words) -> Iterator[RenderableType]:
    """The result of a finished game."""
    winners = [names[seat] for seat in game.winners]
    if len(game.ranking) == 1:
        total = game.players[game.winners[0]].pad.total
        yield styled(words("result.alone", name=winners[0], points=total), "bold green")
        return
    grid = Table.grid(padding=(0, 2))
    for justify in ("right", "left", "right"):
        grid.add_column(justify=justify)
    for place, seat in game.ranking:
        points = words("format.points", count=game.players[seat].pad.total)
        row = map(styled, (f"{place}.", names[seat], points))
        grid.add_row(*row, style=f"{'bold ' if place == 1 else ''}{SEAT_COLOURS[seat]}")
    yield grid
    yield styled(words("result.wins", names=winners, count=len(winners)), "bold green")
