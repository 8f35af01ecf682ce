"""The application: every route, behind the guard."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from yatzy.engine import YatzyError
from yatzy.web import api, history_api
from yatzy.web.errors import handle_error
from yatzy.web.guard import Guard
from yatzy.web.pages import (
    coach,
    history,
    house_rules,
    paper,
    people,
    reference,
    start,
    table,
    table_panels,
    transfer,
)
from yatzy.web.site import Site


def create_app(site: Site) -> ASGIApp:
    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(
        title="Yatzy",
        version=version("yatzy"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    # Routes are tried in order, so those that carry the moves come first.
    app.include_router(table.router, include_in_schema=False)
    app.include_router(api.router)
    app.include_router(history_api.router)
    for module in (
        coach,
        history,
        house_rules,
        paper,
        people,
        reference,
        start,
        table_panels,
        transfer,
    ):
        app.include_router(module.router, include_in_schema=False)
    # The Windows registry may call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(packages=[("yatzy.web", "static")]))
    for kind in (YatzyError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle_error)
    return Guard(app, site, uploads=history_api.UPLOADS)
