"""The short address for a TV, and giving it a table."""

from fastapi import Response
from pydantic import BaseModel

from yatzy.tables.access import is_at_table, require_at_table
from yatzy.tables.command import Text
from yatzy.web.pages.table import update
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ATable, AVisit, Router

router = Router()


class _Code(BaseModel):
    code: Text


@router.get("/tv")
async def waiting_screen(visit: AVisit) -> Response:
    """A code to type at the table, until someone has."""
    screen = visit.site.screens.ask(visit.device)
    if screen.table_id:
        return redirect(f"/t/{screen.table_id}?tv=1")
    response = page(visit, "table/tv_code.html", code=screen.code)
    response.headers["refresh"] = "2"
    return response


@router.get("/t/{table_id}/big-screen")
def how_to(table: ATable, visit: AVisit) -> Response:
    """How to get the table onto a TV."""
    address = visit.site.address(visit, "/tv") if visit.site.phone_urls else ""
    is_seated = is_at_table(table, visit.device)
    return page(visit, "table/big_screen.html", table=table, address=address, is_seated=is_seated)


@router.post("/t/{table_id}/screen")
async def show_on_screen(table: ATable, typed: _Code, visit: AVisit) -> Response:
    """Raises `Forbidden` to a device that is not at the table, and as `Screens.show`."""
    require_at_table(table, visit.device)
    visit.site.screens.show(typed.code, table.id)
    return update(table, visit)
