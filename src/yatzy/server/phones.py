"""Letting the phones on the home network in, and shutting them out again."""

import asyncio
import errno
import socket
from collections.abc import Callable
from weakref import WeakSet

from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from yatzy.engine import InvalidInput
from yatzy.server import network
from yatzy.server.connection import Connection
from yatzy.tables.access import Forbidden
from yatzy.web.direct import read_json, route
from yatzy.web.site import Visit

_SECONDS_BETWEEN_LOOKS = 3


class Phones:
    """A second listener, there only while it is switched on. Lives on the server's event loop.

    `urls` are its addresses, the best guess first. `on_change` hears of new ones and of a switch.
    """

    new_connection: Callable[[], Connection]
    uses_relays = False

    def __init__(self, loopback: socket.socket, key: str, on_change: Callable[[], None]) -> None:
        self.is_on = False
        self.urls: tuple[str, ...] = ()
        self.key = key
        self._loopback = loopback
        self._on_change = on_change
        self._switching = asyncio.Lock()
        self._listening: tuple[asyncio.Server, asyncio.Task[None]] | None = None
        self._connections: WeakSet[Connection] = WeakSet()

    @property
    def has_network(self) -> bool:
        """Whether there is an address for phones to reach."""
        return bool(self.urls)

    async def switch_on(self, *, needs_network: bool = False) -> None:
        """Raises `InvalidInput`, and stays off, if the port or a needed network is not there."""
        async with self._switching:
            if self.is_on:
                return
            found = await _addresses()
            if needs_network and not found:
                raise InvalidInput("no_network")
            server = await asyncio.get_running_loop().create_server(
                self._accept, sock=self._listener(), backlog=network.BACKLOG, start_serving=False
            )
            self._listening = server, asyncio.create_task(self._follow_the_network())
            self.is_on, self.urls = True, _urls(found, server)
            await server.start_serving()
            self._on_change()

    async def switch_off(self) -> None:
        """Hang up on every phone. Their pages keep trying, and so come back by themselves."""
        async with self._switching:
            self.stop_listening()
            self.is_on, self.urls = False, ()
            self._on_change()
            for connection in list(self._connections):
                connection.hang_up()

    def stop_listening(self) -> None:
        """Take no new connections."""
        if self._listening:
            (server, following), self._listening = self._listening, None
            following.cancel()
            server.close()

    async def look_again(self) -> None:
        """Bring `urls` up to date."""
        if listening := self._listening:
            found = await _addresses()
            if listening is self._listening and (urls := _urls(found, listening[0])) != self.urls:
                self.urls = urls
                self._on_change()

    async def _follow_the_network(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            await self.look_again()

    def _listener(self) -> socket.socket:
        try:
            return network.listen_beside(self._loopback)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                port = self._loopback.getsockname()[1]
                raise InvalidInput("phone_port_taken", port=port) from None
            raise InvalidInput("cannot_listen", reason=error.strerror) from None

    def _accept(self) -> Connection:
        connection = self.new_connection()
        self._connections.add(connection)
        if not self._listening:
            connection.hang_up()
        return connection


async def _addresses() -> list[str]:
    """On a thread, for Windows takes its time. An adapter that goes away meanwhile is an error."""
    try:
        return await asyncio.to_thread(network.lan_addresses)
    except OSError:
        return []


def _urls(found: list[str], server: asyncio.Server) -> tuple[str, ...]:
    return tuple(f"http://{address}:{server.sockets[0].getsockname()[1]}" for address in found)


class _Switch(BaseModel):
    on: bool


async def _switch(visit: Visit) -> Response:
    """Raises `Forbidden` to all but this computer's own screen, even if they have the key."""
    if not isinstance(visit.phones, Phones):
        raise Forbidden("not_own_screen")
    wish = await read_json(visit, _Switch.model_validate_json)
    await (visit.phones.switch_on(needs_network=True) if wish.on else visit.phones.switch_off())
    return Response(status_code=204)


SWITCH = route("POST", "/phones", _switch)


def with_fresh_addresses(app: ASGIApp, phones: Phones) -> ASGIApp:
    """The app, with the addresses looked up before each page, since any may hold a QR code."""

    async def looking_first(scope: Scope, receive: Receive, send: Send) -> None:
        if phones.is_on and "text/html" in Headers(scope=scope).get("accept", ""):
            await phones.look_again()
        await app(scope, receive, send)

    return looking_first
