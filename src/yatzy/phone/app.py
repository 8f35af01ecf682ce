"""The app on one thread, for whoever holds the phone and their guests."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from yatzy.engine import IllegalMove, YatzyError
from yatzy.i18n import Words
from yatzy.i18n.language import chosen_or_header
from yatzy.phone.site import PhoneSite, TableSwitch
from yatzy.runner import Runner
from yatzy.store.database import Database
from yatzy.tables.access import Forbidden, device_of
from yatzy.web.app import App
from yatzy.web.errors import refusal
from yatzy.web.limits import Limits
from yatzy.web.rendering import redirect
from yatzy.web.site import SiteSettings, Visit

# Whoever holds the phone is the household, and the host of the tables that are opened on it.
DEVICE = "this phone"
_AT_TABLE = re.compile("/t/([^/]+)")
_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_PAGES = 0.05
_SECONDS_BETWEEN_TRIES = 30


class PhoneApp:
    """An ASGI app, published at `address`. Make it on the event loop that will run it."""

    def __init__(
        self,
        home: Path,
        runner: Runner,
        settings: SiteSettings | None = None,
        address: str = "",
    ) -> None:
        settings = settings or SiteSettings()
        self.site = PhoneSite(_database(home), runner, settings, address)
        self.site.open()
        self._app = App()
        self._limits = Limits(settings, uploads={})
        self._last_request = monotonic()
        work = self._load_pages_between_taps(), self._load_the_rest()
        self._loading = list(map(asyncio.ensure_future, work))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request. One from another phone has that phone's token as `guest` in scope."""
        self._last_request = monotonic()
        token, at_table = scope.get("guest"), _AT_TABLE.match(scope["path"])
        if token is not None:
            receive = self._limits.limited(scope, receive)
        request = Request(scope, receive)
        wishes = [request.query_params.get("lang")], request.headers.get("accept-language", "")
        visit = partial(Visit, self.site, request, Words(chosen_or_header(*wishes)))
        answer: ASGIApp = self._app
        if token is None:
            switch = TableSwitch(self.site, at_table[1]) if at_table else None
            request.state.visit = visit(DEVICE, is_household=True, phones=switch)
        else:
            request.state.visit = visit(device_of(token), is_household=False)
            try:
                answer = self._for_guest(request.state.visit, at_table and at_table[1])
            except YatzyError as error:
                answer = refusal(request.state.visit, error)
        await answer(scope, receive, send)

    def _for_guest(self, visit: Visit, table_id: str | None) -> ASGIApp:
        """A guest has the pages of the open table and nothing else. Its start page is the table."""
        self._limits.count_request(visit.device)
        invitation, path = self.site.invitation, visit.request.scope["path"]
        if invitation and path == "/":
            return redirect(f"/t/{invitation.table_id}")
        is_file = "." in path
        if is_file or not (invitation and table_id == invitation.table_id):
            raise Forbidden("table_only")
        return self._app

    async def _load_pages_between_taps(self) -> None:
        """Loading them all at once would hold up a tap."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_PAGES)
            is_quiet = monotonic() - self._last_request > _QUIET_SECONDS
            if is_quiet and not self._app.load_a_page():
                return

    async def _load_the_rest(self) -> None:
        """No page needs these modules, but a library may import one when something goes wrong."""
        await asyncio.sleep(_QUIET_SECONDS)
        while True:
            with suppress(IllegalMove):
                return await self.site.runner.load("rest")
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)


def _database(home: Path) -> Database:
    """A damaged one lets the app start, and every page that needs it then offers the rescue."""
    database = Database(home, allow_damage=True)
    # A first start that is cut short leaves an empty file and no backups: nothing to rescue.
    is_empty = database.is_damaged and not database.path.stat().st_size
    if is_empty and len(list(home.glob("*.db"))) == 1:
        database.path.unlink()
        database.resume()
    return database
