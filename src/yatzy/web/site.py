"""What every route needs: the running server's parts, and who is visiting."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from yatzy.coach.service import CoachService
from yatzy.i18n import Words
from yatzy.store.model import Table
from yatzy.tables.access import Forbidden
from yatzy.tables.hints import Hints
from yatzy.tables.history import History
from yatzy.tables.service import Tables
from yatzy.web.live import Hub
from yatzy.web.settings import Settings


@dataclass(frozen=True)
class Site:
    settings: Settings
    tables: Tables
    coach: CoachService
    hints: Hints
    hub: Hub
    key: str
    local_url: str
    # Where phones reach us, the best guess first. Empty when only this computer may connect.
    phone_urls: tuple[str, ...]

    @property
    def history(self) -> History:
        return History(self.tables.database)


@dataclass(frozen=True)
class Visit:
    """`is_household`: this computer, or a device with the key. `device` is its cookie's hash."""

    site: Site
    request: Request
    words: Words
    device: str
    is_household: bool

    def require_household(self) -> None:
        if not self.is_household:
            raise Forbidden("key_needed")


async def _visit(request: Request) -> Visit:
    visit: Visit = request.state.visit
    return visit


async def _table(table_id: str, request: Request) -> Table:
    tables = (await _visit(request)).site.tables
    return tables.peek(table_id) or await run_in_threadpool(tables.get, table_id)


AVisit = Annotated[Visit, Depends(_visit)]
ATable = Annotated[Table, Depends(_table)]
