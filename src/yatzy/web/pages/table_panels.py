"""What opens on top of a table: the menu, the players, dice tapped in, and corrections."""

from fastapi import APIRouter, Response

from yatzy.engine import IllegalMove, parse_dice
from yatzy.store.model import Table
from yatzy.tables.access import require_mover
from yatzy.web.rendering import page
from yatzy.web.site import ATable, AVisit, Visit
from yatzy.web.views.boxes import cells
from yatzy.web.views.table import TableView, Viewer

router = APIRouter(prefix="/t/{table_id}")


def _view(table: Table, visit: Visit) -> TableView:
    return TableView(table, Viewer.of(visit))


@router.get("/menu")
def menu(table: ATable, visit: AVisit) -> Response:
    return page(visit, "table/menu.html", view=_view(table, visit), table=table)


@router.get("/players")
def players(table: ATable, visit: AVisit) -> Response:
    return page(visit, "table/players.html", view=_view(table, visit), table=table)


@router.get("/big-screen")
def big_screen(table: ATable, visit: AVisit) -> Response:
    return page(visit, "table/big_screen.html", view=_view(table, visit))


@router.get("/pickers")
def pickers(table: ATable, visit: AVisit) -> Response:
    return page(visit, "table/pickers.html", table=table)


@router.get("/dice")
def tap_in_dice(table: ATable, visit: AVisit, dice: str = "", joker: bool = False) -> Response:
    view = _view(table, visit)
    pad, faces = view.player.pad, parse_dice(dice)[: table.rules.dice]
    shown = cells(pad, faces) if len(faces) == table.rules.dice else []
    return page(
        visit, "table/dice.html", view=view, table=table, dice=faces, cells=shown, joker=joker
    )


@router.get("/strike")
def strike(table: ATable, visit: AVisit) -> Response:
    player = _view(table, visit).player
    if player.virtual and not player.turn.dice:
        raise IllegalMove("roll_first")
    return page(visit, "table/strike.html", cells=cells(player.pad, player.turn.dice))


@router.get("/correct")
def correct(
    table: ATable, visit: AVisit, seat: int | None = None, box: str = "", to: str = ""
) -> Response:
    view = _view(table, visit)
    if seat is None or not box:
        return page(visit, "table/correct_which.html", view=view, table=table)
    require_mover(table, visit.device, seat)
    wrong, pad = table.rules.box(box), view.game.players[seat].pad
    if box not in pad.boxes:
        raise IllegalMove("box_empty", box=wrong)
    right = table.rules.box(to or box)
    return page(
        visit, "table/correct.html", table=table, seat=seat, pad=pad, wrong=wrong, right=right
    )
