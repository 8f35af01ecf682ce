"""From the worker's messages to ASGI and back. `scripts/app_worker.js` calls these."""

import asyncio
import gc
import logging
import marshal
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

import js
from pyodide.ffi import to_js
from starlette.types import Message

from yatzy.home import data_home
from yatzy.i18n.catalogue import prefer_texts
from yatzy.phone.app import PhoneApp
from yatzy.phone.runner import WorkerRunner
from yatzy.phone.site import Invitation
from yatzy.runner import Pack
from yatzy.store.errors import StorageError
from yatzy.tables.access import device_of
from yatzy.web.rendering import COMPILED_TEMPLATES

app: PhoneApp
_post: Callable[[Any], None]
# For each request under way, its task and the event of its page hanging up.
_open: dict[int, tuple[asyncio.Task[None], asyncio.Event]] = {}


def start(
    new_runner: Callable[[str], Any],
    add_pack: Callable[[Pack], Awaitable[None]],
    post: Callable[[Any], None],
) -> str | None:
    """Open the games, or give the code of what is wrong. `post` sends a message to the page."""
    global app, _post
    _post = post
    prefer_texts("on_phone")
    COMPILED_TEMPLATES.update(marshal.loads((files(__package__) / "compiled").read_bytes()))
    try:
        app = PhoneApp(
            data_home(),
            WorkerRunner(new_runner, add_pack, lambda: bool(app.site.coach.followed)),
            address=js.URL.new(".", js.location).href,
        )
    except StorageError as error:
        return error.code
    finally:
        # What the start has built lives for good, so the collector need never walk it.
        gc.freeze()
        gc.enable()
    return None


def invite(news: Any) -> None:
    """Take note of which table the shell has opened to guests, if any, and who is connected."""
    if table_id := getattr(news, "table", None):
        guests = frozenset(map(device_of, news.tokens))
        app.site.invite(Invitation(table_id, news.secret, news.hasNetwork, guests))
    else:
        app.site.invite(None)


def answer(number: int, request: Any) -> None:
    """Begin to answer a request."""
    path, _, query = request.url.partition("?")
    scope = {
        "type": "http",
        "asgi": {"spec_version": "2.4"},
        "method": request.method,
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in request.headers.to_py()],
        "guest": request.guest,
    }
    hung_up = asyncio.Event()
    exchange = _exchange(number, scope, request.body.to_bytes(), hung_up)
    _open[number] = asyncio.ensure_future(exchange), hung_up


def hang_up(number: int) -> None:
    """The page no longer wants the answer. A move that is under way is still made."""
    if number in _open:
        _open[number][1].set()


async def _exchange(
    number: int, scope: dict[str, Any], body: bytes, hung_up: asyncio.Event
) -> None:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    def post(**message: object) -> None:
        _post(to_js({"id": number, **message}, dict_converter=js.Object.fromEntries))

    async def receive() -> Message:
        if unread:
            return unread.pop()
        await hung_up.wait()
        return {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = [[name.decode(), value.decode()] for name, value in message["headers"]]
            post(status=message["status"], headers=headers)
        elif message.get("body"):
            post(chunk=message["body"])

    try:
        await app(scope, receive, send)
    except Exception:
        # The app has answered with its page for a fault.
        logging.getLogger(__name__).exception("a request failed")
    finally:
        post()
        del _open[number]
