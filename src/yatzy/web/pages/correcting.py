"""Correcting or swapping entries made with real dice: at the table, or later from the history."""

from typing import Annotated, Any

from fastapi import Form, Response
from pydantic import TypeAdapter, ValidationError

from yatzy.engine import YATZY, IllegalMove, InvalidInput
from yatzy.model import Table, game_at
from yatzy.tables.access import require_mover
from yatzy.tables.amending import Correct, Place, Swap, last_swap, likely_swaps
from yatzy.tables.command import Text
from yatzy.tables.news import swap_result
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import AGame, ATable, AVisit, Router
from yatzy.web.site import Visit
from yatzy.web.views.boxes import picker
from yatzy.web.views.table import TableView, Viewer, correctable

router = Router()

_AMENDMENT: TypeAdapter[Correct | Swap] = TypeAdapter(Correct | Swap)


def _correction_page(
    visit: Visit, table: Table, seats: list[int], seat: int | None, box: str
) -> Response:
    game = game_at(table)
    if seat is None or not box:
        pads = {n: game.players[n].pad for n in seats if game.players[n].pad.entries}
        return page(
            visit, "table/correct_which.html", table=table, pads=pads, is_short=len(seats) < 3
        )
    wrong, pad = table.rules.box(box), game.player(seat).pad
    if seat not in seats:
        raise IllegalMove("real_dice_only")
    if box not in pad.boxes:
        raise IllegalMove("box_empty", box=wrong)
    entry: dict[str, Any] = {"table": table, "seat": seat, "pad": pad, "wrong": wrong}
    if "swap" in visit.request.query_params:
        outcomes = {
            other: swap_result(after, last_swap(after, seat), table.names, visit.words)
            for other, after in likely_swaps(game, Place(seat, box), seats).items()
        }
        return page(visit, "table/swap.html", outcomes=outcomes, **entry)
    # Whoever rolls a second Yahtzee looks for its box, and finds it filled.
    offers_joker = box == YATZY and seat == game.current and pad.takes_jokers
    boxes = (each for each in table.rules.boxes if each.id in (*pad.open, box))
    return page(
        visit,
        "table/correct.html",
        offers_joker=offers_joker and "x-panel" in visit.request.headers,
        was_joker_possible=pad.before(box).takes_jokers,
        pickers={each.id: picker(table.rules, each, visit.words) for each in boxes},
        **entry,
    )


@router.get("/t/{table_id}/correct")
def at_table(table: ATable, visit: AVisit, seat: int | None = None, box: str = "") -> Response:
    """Choose an entry to correct, and then its right value or, with `swap`, its right place."""
    if seat is not None:
        require_mover(table, visit.device, seat)
    seats = TableView(table, Viewer.of(visit)).correctable
    return _correction_page(visit, table, seats, seat, box)


@router.get("/history/games/{game_id}/correct")
def in_history(table: AGame, visit: AVisit, seat: int | None = None, box: str = "") -> Response:
    """The same for a game in the history."""
    return _correction_page(visit, table, correctable(table), seat, box)


@router.post("/history/games/{game_id}/correct")
def correct_in_history(game_id: str, command: Annotated[Text, Form()], visit: AVisit) -> Response:
    """Store a correction or a swap in a game in the history."""
    try:
        amendment = _AMENDMENT.validate_json(command)
    except ValidationError:
        raise InvalidInput("unreadable_request") from None
    visit.site.tables.amend(game_id, amendment)
    return redirect(f"/history/games/{game_id}")
