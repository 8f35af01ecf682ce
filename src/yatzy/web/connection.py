"""Uvicorn's HTTP connection, made to drop clients that stall."""

import asyncio
import socket

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# The parser itself would gather headers without end. This is more than two whole reads.
_MAX_HEAD_BYTES = 600_000


class Connection(HttpToolsProtocol):
    """Subclass it to set `stall_seconds` and `max_connections`."""

    stall_seconds: float
    max_connections: int
    _deadline: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > self.max_connections:
            transport.abort()
            return
        # asyncio leaves Nagle's 40 ms delay on for sockets from `socket.create_server`.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._set_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._clear_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._set_deadline()
        super().data_received(data)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > _MAX_HEAD_BYTES:
                self.transport.abort()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self.flow.write_paused:
            self._clear_deadline()
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._set_deadline()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._clear_deadline()

    def shutdown(self) -> None:
        if self._deadline:
            self.transport.abort()
        else:
            super().shutdown()

    def _set_deadline(self) -> None:
        self._clear_deadline()
        self._deadline = self.loop.call_later(self.stall_seconds, self.transport.abort)

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
