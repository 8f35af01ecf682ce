"""The button that lets phones in, and fresh addresses for the pages that show one."""

from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from yatzy.server.phones import Phones
from yatzy.tables.access import Forbidden
from yatzy.web.routing import AVisit, Router

router = Router()


class _Switch(BaseModel):
    on: bool


@router.post("/phones", status_code=204)
async def switch(wish: _Switch, visit: AVisit) -> None:
    """Raises `Forbidden` to all but this computer's own screen, even if they have the key."""
    if not isinstance(visit.phones, Phones):
        raise Forbidden("not_own_screen")
    await (visit.phones.switch_on(needs_network=True) if wish.on else visit.phones.switch_off())


def with_fresh_addresses(app: ASGIApp, phones: Phones) -> ASGIApp:
    """The app, with the addresses looked up before each page, since any may hold a QR code."""

    async def looking_first(scope: Scope, receive: Receive, send: Send) -> None:
        if phones.is_on and "text/html" in Headers(scope=scope).get("accept", ""):
            await phones.look_again()
        await app(scope, receive, send)

    return looking_first
