"""Named events: choosing one for a game, and its standings on a page, a TV and paper."""

from functools import partial
from math import ceil
from time import time
from typing import Annotated

from fastapi import Form, Response

from yatzy.engine import InvalidInput
from yatzy.history.queries import finished_games
from yatzy.model import Seat
from yatzy.records.model import Participant
from yatzy.store import occasions
from yatzy.store.loading import summary
from yatzy.store.looks import with_looks
from yatzy.store.occasions import RankedBy, occasion_id
from yatzy.tables.access import Forbidden, require_host
from yatzy.tables.lobby import SetOccasion
from yatzy.web.pages.history import paged
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ADatabase, ATable, AVisit, PageNumber, Router
from yatzy.web.site import Visit

router = Router()

_OFFERED = 5
_ON_A_PAGE = 25
_PEOPLE_ON_A_SCREEN = 16
_SECONDS_A_SCREEN = 10

Typed = Annotated[str, Form()]


@router.get("/history/events")
def all_occasions(visit: AVisit, database: ADatabase, number: PageNumber = 1) -> Response:
    """The list of events."""
    found = paged(lambda *part: database.read(occasions.listed, *part), number, _ON_A_PAGE)
    return page(visit, "history/occasions.html", occasions=found)


@router.get("/history/events/{key}")
def one_occasion(
    key: str, visit: AVisit, database: ADatabase, by: RankedBy = "wins", number: PageNumber = 1
) -> Response:
    """An event's standings and games."""
    standings = database.read(occasions.standings, key, by)
    games = paged(partial(finished_games, database, occasion=key), number, _ON_A_PAGE)
    return page(visit, "history/occasion.html", standings=standings, games=games)


@router.get("/history/events/{key}/print")
def on_paper(key: str, visit: AVisit, database: ADatabase, by: RankedBy = "wins") -> Response:
    """The standings and every game, to print."""
    standings = database.read(occasions.standings, key, by)
    games = finished_games(database, occasion=key)[::-1]
    return page(visit, "history/occasion_print.html", standings=standings, games=games)


@router.get("/history/events/{key}/tv")
def on_tv(key: str, visit: AVisit, by: RankedBy = "wins") -> Response:
    """The standings on a big screen."""
    return _tv_page(visit, key, by, f"/history/events/{key}?by={by}")


@router.get("/t/{table_id}/standings")
def on_tables_tv(table: ATable, visit: AVisit, by: RankedBy = "wins") -> Response:
    """The same for whoever has the link to one of the event's tables."""
    # They are from the history, and a phone's link opens one table alone.
    if visit.is_peer:
        raise Forbidden("table_only")
    if not table.occasion:
        raise InvalidInput("in_no_occasion")
    return _tv_page(visit, occasion_id(table.occasion), by, f"/t/{table.id}")


@router.get("/history/events/{key}/name")
def name_form(key: str, visit: AVisit) -> Response:
    """Ask for the event's new name."""
    return _name_page(visit, key)


@router.post("/history/events/{key}/name")
def rename(key: str, visit: AVisit, database: ADatabase, name: Typed = "") -> Response:
    """Rename the event, or ask again."""
    try:
        return redirect(f"/history/events/{database.rewrite(occasions.rename, key, name)}")
    except InvalidInput as error:
        return _name_page(visit, key, error, name)


@router.get("/history/games/{game_id}/event")
def past_games_form(game_id: str, visit: AVisit, database: ADatabase) -> Response:
    """Ask which event a game belongs to."""
    return _choice_page(visit, database.read(summary, game_id).id, f"/history/games/{game_id}")


@router.post("/history/games/{game_id}/event")
def set_for_past_game(
    game_id: str, visit: AVisit, database: ADatabase, name: Typed = ""
) -> Response:
    """Put the game in that event, or with no name in none."""
    back = f"/history/games/{database.read(summary, game_id).id}"
    try:
        database.rewrite(occasions.assign, game_id, database.read(occasions.spelled, name))
    except InvalidInput as error:
        return _choice_page(visit, game_id, back, error, name)
    return redirect(back)


@router.get("/t/{table_id}/event")
def tables_form(table: ATable, visit: AVisit) -> Response:
    """Ask the host which event the table's game belongs to."""
    require_host(table, visit.device)
    return _choice_page(visit, table.game_id, f"/t/{table.id}")


@router.post("/t/{table_id}/event")
def set_for_table(table: ATable, visit: AVisit, database: ADatabase, name: Typed = "") -> Response:
    """Put the table's game in that event. A rematch stays in it."""
    require_host(table, visit.device)
    try:
        command = SetOccasion.at(table, name=database.read(occasions.spelled, name))
    except InvalidInput as error:
        return _choice_page(visit, table.game_id, f"/t/{table.id}", error, name)
    visit.site.tables.execute(table.id, visit.tap, command)
    return redirect(f"/t/{table.id}")


def _choice_page(
    visit: Visit, game_id: str, back: str, error: InvalidInput | None = None, typed: str = ""
) -> Response:
    offered = visit.site.database.read(occasions.listed, _OFFERED) if visit.is_household else []
    chosen = visit.site.database.read(occasions.name_of, game_id)
    template = "history/occasion_choose.html"
    return page(
        visit, template, chosen=chosen, offered=offered, back=back, typed=typed, error=error
    )


def _name_page(
    visit: Visit, key: str, error: InvalidInput | None = None, typed: str = ""
) -> Response:
    occasion = visit.site.database.read(occasions.occasion, key)
    typed = typed or occasion.name
    return page(visit, "history/occasion_name.html", occasion=occasion, typed=typed, error=error)


def _tv_page(visit: Visit, key: str, by: RankedBy, back: str) -> Response:
    """More people than fit take turns by the clock, since the page keeps asking for itself."""
    database = visit.site.database
    standings = database.read(occasions.standings, key, by)
    screens = ceil(len(standings.rows) / _PEOPLE_ON_A_SCREEN) or 1
    screen = int(time() / _SECONDS_A_SCREEN) % screens
    size = ceil(len(standings.rows) / screens)
    rows = standings.rows[screen * size : (screen + 1) * size]
    # Their animals, as if they all sat at one table.
    seats = database.read(with_looks, [Seat(Participant(tally.who.name)) for _, tally in rows])
    return page(
        visit,
        "history/occasion_tv.html",
        standings=standings,
        rows=rows,
        looks=[seat.look for seat in seats],
        screen=screen + 1,
        screens=screens,
        back=back,
    )
