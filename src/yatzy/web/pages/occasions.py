"""Named events: choosing one for a game, and its standings on a page, a TV and paper."""

from dataclasses import replace
from functools import partial
from math import ceil
from time import time
from typing import Annotated

from fastapi import APIRouter, Form, Response

from yatzy.engine import IllegalMove, InvalidInput
from yatzy.history import occasions
from yatzy.history.occasions import RankedBy
from yatzy.store.model import Table
from yatzy.store.occasions import occasion_id
from yatzy.tables.access import require_host
from yatzy.web.rendering import page, redirect
from yatzy.web.site import ATable, AVisit, Visit
from yatzy.web.views.history import AHistory, PageNumber, paged

router = APIRouter()

_OFFERED = 5
_ON_A_PAGE = 25
_PEOPLE_ON_A_SCREEN = 16
_SECONDS_A_SCREEN = 10

Typed = Annotated[str, Form()]


@router.get("/history/events")
def all_occasions(visit: AVisit, number: PageNumber = 1) -> Response:
    """The list of events."""
    found = paged(visit.site.history.occasions, number, _ON_A_PAGE)
    return page(visit, "history/occasions.html", occasions=found)


@router.get("/history/events/{key}")
def one_occasion(
    key: str, visit: AVisit, history: AHistory, by: RankedBy = "wins", number: PageNumber = 1
) -> Response:
    """An event's standings and games."""
    standings = occasions.standings(visit.site.database, key, by)
    games = paged(partial(history.finished, occasion=key), number, _ON_A_PAGE)
    return page(visit, "history/occasion.html", standings=standings, games=games)


@router.get("/history/events/{key}/print")
def on_paper(key: str, visit: AVisit, history: AHistory, by: RankedBy = "wins") -> Response:
    """The standings and every game, to print."""
    standings = occasions.standings(visit.site.database, key, by)
    games = history.finished(occasion=key)[::-1]
    return page(visit, "history/occasion_print.html", standings=standings, games=games)


@router.get("/history/events/{key}/tv")
def on_tv(key: str, visit: AVisit, by: RankedBy = "wins") -> Response:
    """The standings on a big screen."""
    return _tv_page(visit, key, by, f"/history/events/{key}?by={by}")


@router.get("/t/{table_id}/standings")
def on_tables_tv(table: ATable, visit: AVisit, by: RankedBy = "wins") -> Response:
    """The same for whoever has the link to one of the event's tables."""
    if not table.occasion:
        raise InvalidInput("in_no_occasion")
    return _tv_page(visit, occasion_id(table.occasion), by, f"/t/{table.id}")


@router.get("/history/events/{key}/name")
def name_form(key: str, visit: AVisit) -> Response:
    """Ask for the event's new name."""
    return _name_page(visit, key)


@router.post("/history/events/{key}/name")
def rename(key: str, visit: AVisit, name: Typed = "") -> Response:
    """Rename the event, or ask again."""
    try:
        return redirect(f"/history/events/{occasions.rename(visit.site.database, key, name)}")
    except InvalidInput as error:
        return _name_page(visit, key, error, name)


@router.get("/history/games/{game_id}/event")
def past_games_form(game_id: str, visit: AVisit, history: AHistory) -> Response:
    """Ask which event a game belongs to."""
    return _choice_page(visit, history.game(game_id), f"/history/games/{game_id}")


@router.post("/history/games/{game_id}/event")
def set_for_past_game(game_id: str, visit: AVisit, history: AHistory, name: Typed = "") -> Response:
    """Put the game in that event, or with no name in none."""
    back = f"/history/games/{game_id}"
    try:
        occasions.assign(visit.site.database, game_id, name)
    except InvalidInput as error:
        return _choice_page(visit, history.game(game_id), back, error, name)
    return redirect(back)


@router.get("/t/{table_id}/event")
def tables_form(table: ATable, visit: AVisit) -> Response:
    """Ask the host which event the table's game belongs to."""
    require_host(table, visit.device)
    return _choice_page(visit, table, f"/t/{table.id}")


@router.post("/t/{table_id}/event")
def set_for_table(table: ATable, visit: AVisit, name: Typed = "") -> Response:
    """Put the table's game in that event. A rematch stays in it."""

    def step(now: Table) -> Table:
        require_host(now, visit.device)
        if now.abandoned:
            raise IllegalMove("abandoned")
        return replace(now, occasion=occasions.spelled(visit.site.database, name))

    try:
        visit.site.tables.change(table.id, step)
    except InvalidInput as error:
        return _choice_page(visit, table, f"/t/{table.id}", error, name)
    return redirect(f"/t/{table.id}")


def _choice_page(
    visit: Visit, table: Table, back: str, error: InvalidInput | None = None, typed: str = ""
) -> Response:
    offered = visit.site.history.occasions(_OFFERED) if visit.is_household else []
    template = "history/occasion_choose.html"
    return page(visit, template, table=table, offered=offered, back=back, typed=typed, error=error)


def _name_page(
    visit: Visit, key: str, error: InvalidInput | None = None, typed: str = ""
) -> Response:
    occasion = occasions.standings(visit.site.database, key, "wins").occasion
    typed = typed or occasion.name
    return page(visit, "history/occasion_name.html", occasion=occasion, typed=typed, error=error)


def _tv_page(visit: Visit, key: str, by: RankedBy, back: str) -> Response:
    """More people than fit take turns by the clock, since the page keeps asking for itself."""
    standings = occasions.standings(visit.site.database, key, by)
    screens = ceil(len(standings.rows) / _PEOPLE_ON_A_SCREEN) or 1
    screen = int(time() / _SECONDS_A_SCREEN) % screens
    size = ceil(len(standings.rows) / screens)
    rows = standings.rows[screen * size : (screen + 1) * size]
    return page(
        visit,
        "history/occasion_tv.html",
        standings=standings,
        rows=rows,
        looks=occasions.looks(visit.site.database, rows),
        screen=screen + 1,
        screens=screens,
        back=back,
    )
