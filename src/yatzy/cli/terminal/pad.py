"""Everyone's pad, and the ranking at the end."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich import box as frames
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from yatzy import model
from yatzy.cli.terminal.screen import styled
from yatzy.engine import Box, Game, Pad, house_rule_behind
from yatzy.i18n import Words
from yatzy.model import game_at
from yatzy.web.views.boxes import cells

# By seat. They can all be read on a light background and on a dark one.
SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "bright_blue", "bright_red") * 2
_NARROWEST_COLUMN = 5


def draw_pad(table: model.Table, words: Words, width: int) -> Iterator[RenderableType]:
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
    """What the pad's figures for the bonus mean, while anyone can still win it."""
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
