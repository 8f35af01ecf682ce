"""Changing the day on which a game was played."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from yatzy.engine import IllegalMove, InvalidInput
from yatzy.history import tidying
from yatzy.records.dates import parse_day, today
from yatzy.records.model import local
from yatzy.web.rendering import page, redirect
from yatzy.web.site import AVisit, Visit

router = APIRouter(prefix="/history/games/{game_id}/date")


@router.get("")
def date_form(game_id: str, visit: AVisit) -> Response:
    """Ask for a finished game's date."""
    return _date_page(visit, game_id)


@router.post("")
def set_date(game_id: str, visit: AVisit, day: Annotated[str, Form()] = "") -> Response:
    """Move the game to that day, or ask again."""
    try:
        tidying.set_date(visit.site.database, game_id, parse_day(day, visit.words.language))
    except InvalidInput as error:
        return _date_page(visit, game_id, error)
    return redirect(f"/history/games/{game_id}")


def _date_page(visit: Visit, game_id: str, error: InvalidInput | None = None) -> Response:
    table = visit.site.history.game(game_id)
    if table.finished is None:
        raise IllegalMove("not_finished")
    day = local(table.finished).date()
    return page(visit, "history/date.html", table=table, day=day, today=today(), error=error)
