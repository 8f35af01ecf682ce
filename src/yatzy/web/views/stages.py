"""The part of a table's page that changes: a template for each stage, and one for a TV."""

import json
from typing import NamedTuple

from markupsafe import Markup

from yatzy.i18n import Words
from yatzy.model import Look, Seat, Table, game_at
from yatzy.web.rendering import render
from yatzy.web.views.lobby import LobbyView
from yatzy.web.views.moments import moment
from yatzy.web.views.seats import SeatsView
from yatzy.web.views.table import Heading, TableView
from yatzy.web.views.turn import TrayView, TurnView

# A TV makes room for more boxes, players or house rules than these.
_USUAL_BOXES, _USUAL_PLAYERS, _USUAL_RULES = 15, 5, 4


def stage_html(view: TableView) -> Markup:
    """The table as it stands, for one device."""
    table, words = view.table, view.words
    values: dict[str, object] = {"seating": SeatsView(view), "moment": moment(view)}
    match table.status:
        case "lobby":
            heading = Heading(words("lobby.title"), words(f"mode.{table.mode}"))
            values["lobby"] = LobbyView(view)
        case "playing":
            turn = TurnView(view)
            heading, values["turn"], values["tray"] = turn.heading, turn, TrayView(view, turn)
        case "finished":
            heading, values["ranking"] = Heading(words("result.over")), ranking(table, words)
        case "abandoned":
            heading = Heading(words("abandon.over"))
    if view.viewer.on_tv:
        values["styles"] = _tv_styles(view)
    template = "table/tv.html" if view.viewer.on_tv else f"table/{table.status}.html"
    return Markup(render(words, template, view=view, table=table, heading=heading, **values))


def stage_json(view: TableView) -> str:
    """The same with its version, as the page's script is sent it."""
    return json.dumps({"version": view.table.version, "html": stage_html(view)})


def _tv_styles(view: TableView) -> dict[str, str]:
    """The classes of the screen, and of the rules on it."""
    table, sheet = view.table, view.sheet
    screen = {
        "waits": table.game is None,
        "long-pad": len(table.rules.boxes) > _USUAL_BOXES,
        "full-table": len(table.seats) > _USUAL_PLAYERS,
    }
    return {
        "screen": " ".join(name for name, applies in screen.items() if applies),
        "sheet": "wordy" if sheet.values or len(sheet.house_rules) > _USUAL_RULES else "",
    }


class Ranking(NamedTuple):
    """How a game ended. Each row has a seat, its place or None for a leaver, and its total."""

    headline: str
    winners: list[Look | None]
    rows: list[tuple[Seat, int | None, int]]


def ranking(table: Table, words: Words) -> Ranking:
    """Raises as `game_at`."""
    game, seats = game_at(table), table.seats
    if len(seats) == 1:
        headline = words("result.alone", name=table.names[0], points=game.players[0].pad.total)
    else:
        names = [table.names[seat] for seat in game.winners]
        headline = words("result.wins", names=names, count=len(names))
    leavers = [(None, seat) for seat in game.order if not game.players[seat].is_ranked]
    return Ranking(
        headline,
        winners=[seats[seat].look for seat in game.winners],
        rows=[
            (seats[n], place, game.players[n].pad.total) for place, n in (*game.ranking, *leavers)
        ],
    )
