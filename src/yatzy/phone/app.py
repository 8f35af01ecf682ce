"""The app on one thread, for whoever holds the phone."""

import asyncio
from pathlib import Path

from fastapi import Request
from starlette.routing import Match
from starlette.types import Receive, Scope, Send

from yatzy.i18n import Words
from yatzy.i18n.language import chosen_or_header
from yatzy.runner import Runner
from yatzy.store.database import Database
from yatzy.web.app import FIRST_ROUTES, OTHER_ROUTES, add_routes, create_app
from yatzy.web.site import Site, SiteSettings, Visit

# Whoever holds the phone is the household, and the host of the tables that are opened on it.
DEVICE = "this phone"
_SECONDS_BETWEEN_ROUTES = 0.1


class _PhoneSite(Site):
    published_at = ""

    def address(self, visit: Visit, path: str) -> str:
        return f"{self.published_at}#{path}"


class PhoneApp:
    """An ASGI app, published at `address`. Make it on the event loop that will run it."""

    def __init__(
        self,
        home: Path,
        runner: Runner,
        settings: SiteSettings | None = None,
        address: str = "",
    ) -> None:
        self.site = _PhoneSite(_database(home), runner, settings or SiteSettings())
        self.site.published_at = address
        self.site.open()
        self._app = create_app(FIRST_ROUTES)
        self._routes_left = list(OTHER_ROUTES)
        self._loading = asyncio.ensure_future(self._load_routes_between_taps())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request."""
        while self._routes_left and not self._has_route(scope):
            add_routes(self._app, self._routes_left.pop(0))
        request = Request(scope, receive)
        wishes = [request.query_params.get("lang")], request.headers.get("accept-language", "")
        words = Words(chosen_or_header(*wishes))
        request.state.visit = Visit(self.site, request, words, DEVICE, is_household=True)
        await self._app(scope, receive, send)

    def _has_route(self, scope: Scope) -> bool:
        return any(route.matches(dict(scope))[0] is Match.FULL for route in self._app.routes)

    async def _load_routes_between_taps(self) -> None:
        """Loading them all at once would hold up a tap on a phone."""
        await asyncio.sleep(10 * _SECONDS_BETWEEN_ROUTES)
        while self._routes_left:
            add_routes(self._app, self._routes_left.pop(0))
            await asyncio.sleep(_SECONDS_BETWEEN_ROUTES)


def _database(home: Path) -> Database:
    """A damaged one lets the app start, and every page that needs it then offers the rescue."""
    database = Database(home, allow_damage=True)
    # A first start that is cut short leaves an empty file and no backups: nothing to rescue.
    is_empty = database.is_damaged and not database.path.stat().st_size
    if is_empty and len(list(home.glob("*.db"))) == 1:
        database.path.unlink()
        database.resume()
    return database
