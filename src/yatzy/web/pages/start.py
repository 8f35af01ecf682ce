"""The start page: names, dice, go."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from yatzy.engine import MAX_PLAYERS, InvalidInput, Mode, Rules, YatzyError
from yatzy.records.model import LEVELS, Level, Participant
from yatzy.store.model import Table
from yatzy.tables.seating import computer_for, new_table
from yatzy.web.errors import status_of
from yatzy.web.rendering import page, redirect
from yatzy.web.site import AVisit, Visit

router = APIRouter()

_GAMES_OFFERED = 2


class Lineup(BaseModel):
    """The start page's form, as far as it has been filled in."""

    name: list[str] = Field(default=[], max_length=100)
    computer: Level | Literal[""] = ""
    rules: str | None = None
    mode: Mode = "virtual"


def _as_last_time(table: Table | None) -> Lineup:
    if table is None:
        return Lineup()
    players = [seat.who for seat in table.seats]
    return Lineup(
        name=[who.name for who in players if not who.computer],
        computer=next((who.computer for who in players if who.computer), ""),
        rules=str(table.rules),
    )


def _start_page(visit: Visit, lineup: Lineup, error: YatzyError | None = None) -> Response:
    try:
        rules = Rules.parse(lineup.rules or "")
    except InvalidInput as bad_rules:
        rules, error = Rules(), bad_rules
    unfinished = visit.site.history.unfinished(_GAMES_OFFERED + 1)
    return page(
        visit,
        "start.html",
        status=status_of(error) if error else 200,
        lineup=lineup,
        rules=rules,
        levels=LEVELS,
        most_players=MAX_PLAYERS,
        error=error,
        unfinished=unfinished[:_GAMES_OFFERED],
        has_more=len(unfinished) > _GAMES_OFFERED,
    )


@router.get("/")
def start_page(visit: AVisit, lineup: Annotated[Lineup, Query()]) -> Response:
    if "key" in visit.request.query_params:
        # The key is in a cookie now, and need not stay in the address bar.
        return redirect("/")
    if not lineup.name:
        usual = _as_last_time(visit.site.history.latest())
        lineup = usual if lineup.rules is None else usual.model_copy(update={"rules": lineup.rules})
    return _start_page(visit, lineup)


@router.post("/")
def open_table(visit: AVisit, lineup: Annotated[Lineup, Form()]) -> Response:
    players = [Participant(name) for name in lineup.name if name.strip()]
    if players and lineup.computer:
        players.append(computer_for(lineup.computer, [who.name for who in players], visit.words))
    try:
        rules = Rules.parse(lineup.rules or "").for_dice(lineup.mode)
        table = visit.site.tables.add(new_table(players, rules, lineup.mode, visit.device))
    except YatzyError as error:
        return _start_page(visit, lineup, error)
    return redirect(f"/t/{table.id}")
