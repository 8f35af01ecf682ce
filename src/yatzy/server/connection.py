"""Uvicorn's HTTP connection, made to drop clients that stall."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# The parser itself would gather headers without end.
_MAX_HEAD_BYTES = 64_000
# Left to itself, the system holds megabytes of old states for each phone that is asleep.
_SEND_BUFFER_BYTES = 128_000


class Connection(HttpToolsProtocol):
    """Subclass it to set `stall_seconds` and `max_connections`."""

    stall_seconds: float
    max_connections: int
    _deadline: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0
    _is_wanted = True

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Refuse a connection too many, and start the clock on the others."""
        super().connection_made(transport)
        if len(self.connections) > self.max_connections or not self._is_wanted:
            transport.abort()
            return
        client = transport.get_extra_info("socket")
        # macOS refuses options on a socket whose client has already gone.
        with suppress(OSError):
            # asyncio leaves Nagle's 40 ms delay on for sockets from `socket.create_server`.
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        self._set_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        """Stop the clock."""
        self._clear_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Drop a client whose headers are too long."""
        # Headers get one deadline in all, however they drip in; a body only has to keep coming.
        if not self._head_bytes:
            self._set_deadline()
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > _MAX_HEAD_BYTES:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        """From here on, each piece of the body restarts the clock."""
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        """Stop the clock, unless the client is not reading."""
        self._head_bytes = 0
        if not self.flow.write_paused:
            self._clear_deadline()
        super().on_message_complete()

    def pause_writing(self) -> None:
        """Start the clock on a client that has stopped reading."""
        super().pause_writing()
        self._set_deadline()

    def resume_writing(self) -> None:
        """Stop the clock."""
        super().resume_writing()
        self._clear_deadline()

    def shutdown(self) -> None:
        """Close, without waiting for a client that is stalling."""
        if self._deadline or self.transport.get_write_buffer_size():
            self.transport.abort()
        else:
            super().shutdown()

    def hang_up(self) -> None:
        """Close at once, or as soon as the connection is made."""
        self._is_wanted = False
        if self in self.connections:
            self.transport.abort()

    def _set_deadline(self) -> None:
        self._clear_deadline()
        self._deadline = self.loop.call_later(self.stall_seconds, self.transport.abort)

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
