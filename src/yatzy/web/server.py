"""Starting and stopping a server on a data folder."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import uvicorn

from yatzy.coach.service import CoachService
from yatzy.store.database import Database
from yatzy.store.writer import announce_address, household_key, sole_writer
from yatzy.tables.computers import ComputerPlayers
from yatzy.tables.hints import Hints
from yatzy.tables.service import Tables
from yatzy.web.app import create_app
from yatzy.web.connection import Connection
from yatzy.web.live import Hub
from yatzy.web.network import lan_addresses, listen, raise_file_limit
from yatzy.web.settings import Settings
from yatzy.web.site import Site

# Kept back from sockets, so that SQLite can always open its journal.
_FILES_RESERVED = 64


@contextmanager
def running(settings: Settings) -> Iterator[Site]:
    """A server that answers, on a thread of its own, for as long as the block lasts."""
    sockets = raise_file_limit() - _FILES_RESERVED
    streams = min(settings.limits.streams, sockets * 3 // 4)
    settings = replace(settings, limits=replace(settings.limits, streams=streams))
    with ExitStack() as stack:
        stack.enter_context(sole_writer(settings.home))
        database = stack.enter_context(closing(Database(settings.home)))
        database.check()
        listener = stack.enter_context(listen(settings))
        tables = Tables(database, settings.roller, settings.limits.new_tables_a_day)
        coach = CoachService()
        port = listener.getsockname()[1]
        site = Site(
            settings=settings,
            tables=tables,
            coach=coach,
            hints=Hints(tables, coach),
            hub=Hub(tables, settings),
            key=household_key(settings.home),
            local_url=f"http://127.0.0.1:{port}",
            phone_urls=_phone_urls(settings, port),
        )
        computers = ComputerPlayers(tables, coach, settings.computer_seconds)
        try:
            stack.enter_context(_serving(site, listener, sockets))
        finally:
            # These close before the server does, so that requests waiting for the coach can end.
            stack.callback(coach.close)
            stack.callback(computers.close)
        announce_address(settings.home, site.local_url)
        yield site


def _phone_urls(settings: Settings, port: int) -> tuple[str, ...]:
    public = [settings.public_url] if settings.public_url else []
    addresses = lan_addresses() if settings.lan else []
    return (*public, *(f"http://{address}:{port}" for address in addresses))


class _Server(uvicorn.Server):
    hub: Hub

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.open(asyncio.get_running_loop())
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every response to end, and a stream never would.
        self.hub.close()
        await super().shutdown(sockets)


@contextmanager
def _serving(site: Site, listener: socket.socket, sockets: int) -> Iterator[None]:
    class LimitedConnection(Connection):
        stall_seconds = site.settings.limits.stall_seconds
        max_connections = sockets

    config = uvicorn.Config(
        create_app(site),
        http=LimitedConnection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    server.hub = site.hub
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    try:
        while not server.started:
            if not thread.is_alive():
                raise RuntimeError("the web server did not start")
            time.sleep(0.005)
        yield
    finally:
        server.should_exit = True
        thread.join()
