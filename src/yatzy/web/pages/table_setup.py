"""What only the pages set at a table: looks, hidden totals, and starting without the lobby."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, StrictInt

from yatzy.engine import IllegalMove, InvalidInput
from yatzy.store.looks import ANIMALS, COLOURS
from yatzy.store.model import Look, Table
from yatzy.tables import evening
from yatzy.tables.access import require_host, require_mover
from yatzy.tables.command import Text
from yatzy.tables.lobby import rematch
from yatzy.web.pages.table import update
from yatzy.web.rendering import page
from yatzy.web.site import ATable, AVisit

router = APIRouter(prefix="/t/{table_id}")


class _Seat(BaseModel):
    seat: StrictInt


class _Look(_Seat):
    animal: Text
    colour: Text


class _Totals(BaseModel):
    hidden: bool


class _Game(BaseModel):
    game: Text


def _taken(table: Table, number: int) -> set[str]:
    others = (seat.look or () for n, seat in enumerate(table.seats) if n != number)
    taken = {part for look in others for part in look}
    # There are more seats than colours, so a seat's own may be shared.
    return taken - set(table.seats[number].look or ())


@router.get("/look")
def looks(table: ATable, visit: AVisit, seat: int) -> Response:
    """The animals and colours to choose from. Raises as `require_mover`."""
    require_mover(table, visit.device, seat)
    choices: dict[str, Any] = {"animals": ANIMALS, "colours": COLOURS, "taken": _taken(table, seat)}
    return page(visit, "table/look.html", table=table, number=seat, **choices)


@router.post("/look")
def choose_look(table_id: str, wish: _Look, visit: AVisit) -> Response:
    """Give a seat an animal and a colour, unless another seat has either."""
    look = Look(wish.animal, wish.colour)
    if look.animal not in ANIMALS or look.colour not in COLOURS:
        raise InvalidInput("unreadable_request")

    def step(table: Table) -> Table:
        require_mover(table, visit.device, wish.seat)
        if _taken(table, wish.seat) & set(look):
            raise IllegalMove("look_taken")
        return table.with_seat(wish.seat, replace(table.seats[wish.seat], look=look))

    return update(visit.site.tables.change(table_id, step), visit)


@router.post("/totals")
def hide_totals(table_id: str, wish: _Totals, visit: AVisit) -> Response:
    """The host hides the totals until the end of the game, or shows them again."""

    def step(table: Table) -> Table:
        require_host(table, visit.device)
        return replace(table, hides_totals=wish.hidden)

    return update(visit.site.tables.change(table_id, step), visit)


@router.post("/again")
def play_again(table_id: str, after: _Game, visit: AVisit) -> Response:
    """A rematch, begun at once if the same players share one device. Raises as `rematch`."""

    def step(table: Table) -> Table:
        if table.game_id != after.game:
            # The tap was sent twice, and the rematch has already begun.
            return table
        lobby = rematch(table, visit.device)
        is_same = lobby.names == table.names and evening.is_on_one_device(lobby)
        return evening.begun(lobby, visit.site.tables.roller) if is_same else lobby

    return update(visit.site.tables.change(table_id, step), visit)


@router.post("/lobby")
def back_to_lobby(table_id: str, visit: AVisit) -> Response:
    """Take a game in which no person has moved back to its lobby."""
    tables, device = visit.site.tables, visit.device
    return update(tables.change(table_id, lambda t: evening.back_in_lobby(t, device)), visit)


@router.post("/first")
def choose_first(table_id: str, first: _Seat, visit: AVisit) -> Response:
    """Say who won the roll to begin, with real dice."""
    tables, device = visit.site.tables, visit.device
    table = tables.change(table_id, lambda table: evening.with_first(table, device, first.seat))
    return update(table, visit)
