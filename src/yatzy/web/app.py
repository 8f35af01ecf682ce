"""The application that every host runs."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from yatzy.engine import YatzyError
from yatzy.web import pages
from yatzy.web.errors import handle_error

# The modules that have a `router`. Routes are tried in order, so those for moves come first.
# The phone app starts with these two, and loads the others later.
FIRST_ROUTES = ("pages.table", "pages.start")
_PAGES = (f"pages.{module.name}" for module in iter_modules(pages.__path__))
_APIS = ("api", "history_api", "referee_api")
OTHER_ROUTES = (*_APIS, *(name for name in _PAGES if name not in FIRST_ROUTES))


def create_app(routes: Iterable[str] = (*FIRST_ROUTES, *OTHER_ROUTES)) -> FastAPI:
    """The host serves `static/` beside it, and tells each request who is visiting."""
    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(title="Yatzy", docs_url=None, redoc_url=None, redirect_slashes=False)
    for name in routes:
        add_routes(app, name)
    for kind in (YatzyError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle_error)
    return app


def add_routes(app: FastAPI, name: str) -> None:
    """Load a module of routes into the app. Pages are no part of the API's description."""
    router = import_module(f"yatzy.web.{name}").router
    app.include_router(router, include_in_schema=not name.startswith("pages."))
