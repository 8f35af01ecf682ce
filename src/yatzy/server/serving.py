"""Starting and stopping a server on a data folder."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from mimetypes import MimeTypes

import uvicorn
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from yatzy.records.limits import MAX_RECORD_BYTES, MEGABYTE
from yatzy.server import phones
from yatzy.server.connection import Connection
from yatzy.server.folder_lock import announce_address, sole_writer
from yatzy.server.guard import Guard
from yatzy.server.network import BACKLOG, listen, raise_file_limit
from yatzy.server.runner import ProcessRunner
from yatzy.server.site import ServedSite, Settings
from yatzy.store.database import Database
from yatzy.store.errors import StorageError
from yatzy.web.app import App

# A form wraps its file in a little more.
_UPLOADS = {"/api/history/import": MAX_RECORD_BYTES, "/history/import": MAX_RECORD_BYTES + MEGABYTE}
# Kept back from sockets, so that SQLite can always open its journal.
_FILES_RESERVED = 64
# For the requests that are under way when the server stops.
_SECONDS_TO_FINISH = 1
# A page that had to ask about its fonts first would be drawn in another typeface, and then jump.
_FONT_CACHING = "max-age=86400, stale-while-revalidate=31536000"


@contextmanager
def running(settings: Settings) -> Iterator[ServedSite]:
    """A server that answers, on a thread of its own, for as long as the block lasts."""
    sockets = raise_file_limit() - _FILES_RESERVED
    settings = replace(settings, streams=min(settings.streams, sockets * 3 // 4))
    with ExitStack() as stack:
        stack.enter_context(sole_writer(settings.home))
        database = stack.enter_context(closing(_checked_database(settings)))
        # A proxy counts on the port.
        listener = stack.enter_context(listen(settings.port, is_fixed=bool(settings.public_url)))
        if settings.command == "serve":
            app().load_all()
        runner = ProcessRunner()
        site = ServedSite(database, runner, settings, listener)
        stack.callback(site.backups.finish)
        stack.enter_context(_serving(site, listener, sockets))
        # This closes before the server does, so that requests waiting for the coach can end.
        stack.callback(runner.close)
        announce_address(settings.home, site.local_url, settings.command)
        yield site


def _checked_database(settings: Settings) -> Database:
    """Damage is an error, except for the commands that can offer the rescue."""
    can_rescue = settings.command in ("serve", "rescue")
    database = Database(settings.home, lock=threading.RLock(), allow_damage=can_rescue)
    try:
        database.check()
    except StorageError as error:
        database.suspend()
        if not (can_rescue and error.code == "data_damaged"):
            raise
    return database


@cache
def app() -> App:
    """Slow to load and with no state of its own, so every server in a process shares it."""
    return App([phones.SWITCH, Mount("/static", _Static())], version("yatzy"))


def _guarded_app(site: ServedSite) -> ASGIApp:
    return Guard(phones.with_fresh_addresses(app(), site.phones), site, uploads=_UPLOADS)


class _Server(uvicorn.Server):
    site: ServedSite
    connection_class: type[Connection]
    loop: asyncio.AbstractEventLoop
    stopping: asyncio.Event

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.loop = asyncio.get_running_loop()
        self.stopping = asyncio.Event()
        self.site.open()
        self.site.phones.new_connection = self._new_connection
        await super().startup(sockets)

    def _new_connection(self) -> Connection:
        return self.connection_class(self.config, self.server_state, app_state={})

    def stop(self) -> None:
        self.should_exit = True
        if self.started:
            # Before its main loop, uvicorn heeds the flag, and may have closed the loop by now.
            with suppress(RuntimeError):
                self.loop.call_soon_threadsafe(self.stopping.set)

    async def main_loop(self) -> None:
        # Uvicorn's own looks at the flag only ten times a second.
        ticking = asyncio.create_task(super().main_loop())
        await self.stopping.wait()
        ticking.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """As uvicorn's, without the fixed pauses that would hold up every command that writes."""
        # This ends the streams, which never would by themselves.
        self.site.close()
        for server in self.servers:
            server.close()
        state, deadline = self.server_state, time.monotonic() + _SECONDS_TO_FINISH
        while True:
            for connection in list(state.connections):
                connection.shutdown()
            await asyncio.sleep(0.002)
            if not (state.connections or state.tasks) or time.monotonic() > deadline:
                break
        # Uvicorn would log each request that the loop's end cancels, such as a long import.
        for connection in list(state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)


@contextmanager
def _serving(site: ServedSite, listener: socket.socket, sockets: int) -> Iterator[None]:
    class LimitedConnection(Connection):
        stall_seconds = site.settings.stall_seconds
        max_connections = sockets

    config = uvicorn.Config(
        _guarded_app(site),
        http=LimitedConnection,
        # Windows' default loop stops listening for good when one client drops as it connects
        # (CPython issue 93821). This one cannot start processes there, which `Worker` does itself.
        loop="asyncio:SelectorEventLoop",
        backlog=BACKLOG,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=60,
    )
    server = _Server(config)
    server.site, server.connection_class = site, LimitedConnection
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    try:
        while not server.started:
            if not thread.is_alive():
                raise RuntimeError("the web server did not start")
            time.sleep(0.005)
        if site.settings.lan:
            asyncio.run_coroutine_threadsafe(site.phones.switch_on(), server.loop).result()
        yield
    finally:
        server.stop()
        thread.join()


class _Static(StaticFiles):
    """Takes each file's type from Python's own table.

    The Windows registry may call a script or a style plain text, which browsers then refuse.
    """

    def __init__(self) -> None:
        super().__init__(packages=[("yatzy.web", "static")])
        self._types = MimeTypes()
        self._types.add_type("text/javascript", ".js")
        self._types.add_type("font/woff2", ".woff2")

    async def get_response(self, path: str, scope: Scope) -> Response:
        """The file at `path`."""
        response = await super().get_response(path, scope)
        kind = self._types.guess_type(path)[0]
        if kind and "content-type" in response.headers:
            response.headers["content-type"] = kind + "; charset=utf-8" * kind.startswith("text/")
        if kind == "font/woff2":
            response.headers["cache-control"] = _FONT_CACHING
        return response
