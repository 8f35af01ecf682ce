"""A table's page, the commands from it and the updates to it."""

import json

from pydantic import BaseModel
from starlette.responses import Response

from yatzy.model import Table
from yatzy.tables.protocol import read_page_command
from yatzy.tables.service import StaleVersion
from yatzy.web.direct import read_json, route, validating
from yatzy.web.errors import refusal
from yatzy.web.rendering import page
from yatzy.web.site import Visit
from yatzy.web.views.boxes import Picker, picker
from yatzy.web.views.stages import stage_html, stage_json
from yatzy.web.views.table import TableView, Viewer


class _Screen(BaseModel):
    tv: bool = False


def _is_tv(visit: Visit) -> bool:
    with validating():
        return _Screen.model_validate(dict(visit.request.query_params)).tv


def update(table: Table, visit: Visit) -> Response:
    """The answer to a tap. The page's stream brings the table, unless it asks for that here."""
    if "draw" in visit.request.query_params:
        answer = stage_json(TableView(table, Viewer.of(visit)))
    else:
        answer = json.dumps({"version": table.version})
    return Response(answer, media_type="application/json")


async def table_page(visit: Visit) -> Response:
    """The table as this device sees it, or as a TV does."""
    table = await visit.table()
    view = TableView(table, Viewer.of(visit, on_tv=_is_tv(visit)))
    return page(
        visit,
        "table/page.html",
        view=view,
        table=table,
        stage=stage_html(view),
        pickers=_pickers(table, visit),
    )


async def pickers(visit: Visit) -> Response:
    """The dialogs for each box, after the rules have changed."""
    table = await visit.table()
    return page(visit, "table/pickers.html", table=table, pickers=_pickers(table, visit))


def _pickers(table: Table, visit: Visit) -> list[Picker]:
    return [picker(table.rules, box, visit.words) for box in table.rules.boxes]


async def live(visit: Visit) -> Response:
    """A stream of the same, after every change."""
    on_tv = _is_tv(visit)

    def draw(table: Table, shown: Table | None) -> str:
        return stage_json(TableView(table, Viewer.of(visit, on_tv=on_tv)), shown)

    return visit.site.hub.stream(await visit.table(), draw)


async def send_command(visit: Visit) -> Response:
    """Apply a tap. A stale one is refused with the fresh page."""
    command = await read_json(visit, read_page_command)
    table_id = visit.request.path_params["table_id"]
    try:
        table = await visit.blocking(visit.site.tables.execute, table_id, visit.tap, command)
    except StaleVersion as error:
        fresh = TableView(await visit.table(), Viewer.of(visit))
        return refusal(visit, error, version=fresh.table.version, html=stage_html(fresh))
    return update(table, visit)


routes = [
    route("POST", "/t/{table_id}/commands", send_command),
    route("GET", "/t/{table_id}", table_page),
    route("GET", "/t/{table_id}/live", live),
    route("GET", "/t/{table_id}/pickers", pickers),
]
