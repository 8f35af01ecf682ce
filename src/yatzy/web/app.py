"""The application that every host runs."""

from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Match, Mount, Route
from starlette.types import Receive, Scope, Send

from yatzy.engine import YatzyError
from yatzy.web import pages
from yatzy.web.errors import bad_request, handle_error
from yatzy.web.pages import start, table

if TYPE_CHECKING:
    from fastapi import FastAPI, Request, Response
    from fastapi.exceptions import RequestValidationError

DIRECT_ROUTES = (*table.routes, *start.routes)
# The modules that have a `router`.
API_MODULES = ("api", "history_api", "referee_api")
PAGE_MODULES = tuple(
    f"pages.{module.name}"
    for module in iter_modules(pages.__path__)
    if module.name not in ("table", "start")
)

_REFUSED = (YatzyError, HTTPException, Exception)


class App:
    """An ASGI app. The host adds its own `routes`, and tells each request who is visiting.

    FastAPI takes as long to load as all that a game needs, and slows each move. So a table and the
    start page have direct routes, and FastAPI and each of its routers load on first use.
    """

    def __init__(self, routes: Sequence[Route | Mount] = (), version: str = "1") -> None:
        self._routes = [*DIRECT_ROUTES, *routes]
        self._direct = Starlette(
            routes=self._routes, exception_handlers=dict.fromkeys(_REFUSED, handle_error)
        )
        self._version = version
        self._apis_left, self._pages_left = list(API_MODULES), list(PAGE_MODULES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request."""
        path = scope["path"]
        if any(route.path_regex.match(path) for route in self._routes):
            return await self._direct(scope, receive, send)
        is_description = path == self.fastapi.openapi_url
        left = self._apis_left if is_description or path.startswith("/api/") else self._pages_left
        while left and (is_description or not self._has_route(scope)):
            self._load(left.pop(0))
        return await self.fastapi(scope, receive, send)

    @cached_property
    def fastapi(self) -> "FastAPI":
        """With the routers that have been loaded."""
        from fastapi import FastAPI
        from fastapi.exceptions import RequestValidationError

        # FastAPI's own documentation pages load from a CDN.
        app = FastAPI(
            title="Yatzy",
            version=self._version,
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
        )
        for kind in _REFUSED:
            app.add_exception_handler(kind, handle_error)
        app.exception_handler(RequestValidationError)(_handle_invalid)
        return app

    def load_a_page(self) -> bool:
        """Load one more module of pages ahead of its use, and say whether there was one."""
        if not self._pages_left:
            return False
        self._load(self._pages_left.pop(0))
        return True

    def load_all(self) -> None:
        """For a host that would rather start later than hold up a table."""
        for left in (self._apis_left, self._pages_left):
            while left:
                self._load(left.pop(0))

    def _load(self, name: str) -> None:
        router = import_module(f"yatzy.web.{name}").router
        self.fastapi.include_router(router, include_in_schema=name in API_MODULES)

    def _has_route(self, scope: Scope) -> bool:
        return any(route.matches(dict(scope))[0] is Match.FULL for route in self.fastapi.routes)


async def _handle_invalid(request: "Request", error: "RequestValidationError") -> "Response":
    return await handle_error(request, bad_request(error.errors()))
