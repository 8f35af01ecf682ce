"""A table's page, the commands from it and the updates to it."""

from fastapi import Response

from yatzy.model import Table
from yatzy.tables.protocol import PageCommand
from yatzy.tables.service import StaleVersion
from yatzy.web.errors import refusal
from yatzy.web.rendering import page
from yatzy.web.routing import ATable, AVisit, Router
from yatzy.web.site import Visit
from yatzy.web.views.boxes import Picker, picker
from yatzy.web.views.stages import stage_html, stage_json
from yatzy.web.views.table import TableView, Viewer

router = Router(prefix="/t/{table_id}")


def update(table: Table, visit: Visit) -> Response:
    """The answer to a tap: the table as this device now sees it."""
    return Response(stage_json(TableView(table, Viewer.of(visit))), media_type="application/json")


@router.get("")
async def table_page(table: ATable, visit: AVisit, tv: bool = False) -> Response:
    """The table as this device sees it, or as a TV does."""
    view = TableView(table, Viewer.of(visit, on_tv=tv))
    return page(
        visit,
        "table/page.html",
        view=view,
        table=table,
        stage=stage_html(view),
        pickers=_pickers(table, visit),
    )


@router.get("/pickers")
def pickers(table: ATable, visit: AVisit) -> Response:
    """The dialogs for each box, after the rules have changed."""
    return page(visit, "table/pickers.html", table=table, pickers=_pickers(table, visit))


def _pickers(table: Table, visit: Visit) -> list[Picker]:
    return [picker(table.rules, box, visit.words) for box in table.rules.boxes]


@router.get("/live")
async def live(table: ATable, visit: AVisit, tv: bool = False) -> Response:
    """A stream of the same, after every change."""
    return visit.site.hub.stream(
        table, lambda table: stage_json(TableView(table, Viewer.of(visit, on_tv=tv)))
    )


@router.post("/commands")
async def send_command(table_id: str, command: PageCommand, visit: AVisit) -> Response:
    """Apply a tap. A stale one is refused with the fresh page."""
    tables = visit.site.tables
    try:
        table = await visit.blocking(tables.execute, table_id, visit.tap, command)
    except StaleVersion as error:
        fresh = TableView(await visit.blocking(tables.get, table_id), Viewer.of(visit))
        return refusal(visit, error, version=fresh.table.version, html=stage_html(fresh))
    return update(table, visit)
