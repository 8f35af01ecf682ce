"""Server-sent events: each stream gets the whole state, at once and after every change."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import Response
from starlette.types import Message, Receive, Scope, Send

from yatzy.store.model import Table
from yatzy.tables.service import LimitReached, Tables
from yatzy.web.settings import Settings

# A named event, because EventSource hides comments from the page.
_HEARTBEAT = b"event: heartbeat\ndata: {}\n\n"

# The table as one line of JSON.
Renderer = Callable[[Table], str]


@dataclass
class _Channel:
    """Those who watch one table. They get a flag, not a queue, so a slow one costs nothing."""

    table: Table
    watchers: set[asyncio.Event] = field(default_factory=set)
    # The current state as each kind of watcher sees it, kept until they have all been woken.
    frames: dict[Hashable, bytes] = field(default_factory=dict)
    ended: bool = False

    def frame(self, view: Hashable, render: Renderer) -> bytes:
        if view not in self.frames:
            self.frames[view] = f"data: {render(self.table)}\n\n".encode()
            asyncio.get_running_loop().call_soon(self.frames.clear)
        return self.frames[view]

    def show(self, table: Table | None) -> None:
        if table is None:
            self.ended = True
        elif table.version > self.table.version:
            self.table, self.frames = table, {}
        else:
            # A channel opens on the latest state, while older news may still be on its way.
            return
        for changed in self.watchers:
            changed.set()


class Hub:
    """Lives on the event loop; the tables call in from other threads."""

    def __init__(self, tables: Tables, settings: Settings) -> None:
        self._tables = tables
        self._settings = settings
        self._channels: dict[str, _Channel] = {}
        self._streams = 0
        self._closed = False

    def open(self, loop: asyncio.AbstractEventLoop) -> None:
        def tell(table_id: str, table: Table | None) -> None:
            # A computer's move can outlast the loop by a moment.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._show, table_id, table)

        self._tables.listeners.append(tell)

    def close(self) -> None:
        self._closed = True
        for table_id in list(self._channels):
            self._show(table_id, None)

    def stream(self, table: Table, view: Hashable, render: Renderer) -> Response:
        """Streams with an equal `view` share one rendering of each state."""
        return _Stream(self, table, view, render)

    async def serve(
        self, table: Table, view: Hashable, render: Renderer, receive: Receive, send: Send
    ) -> None:
        changed = asyncio.Event()
        channel = self._join(table, changed)
        hung_up = asyncio.create_task(_until_disconnect(receive))
        hung_up.add_done_callback(lambda _: changed.set())
        try:
            # `x-accel-buffering` keeps nginx from holding events back.
            headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            changed.set()
            while True:
                fresh = await _within(self._settings.heartbeat_seconds, changed)
                if channel.ended or hung_up.done():
                    break
                changed.clear()
                await send(_chunk(channel.frame(view, render) if fresh else _HEARTBEAT))
            await send({"type": "http.response.body"})
        finally:
            hung_up.cancel()
            self._part(channel, changed)

    def _join(self, table: Table, changed: asyncio.Event) -> _Channel:
        limits = self._settings.limits
        # The table may have moved on while the request was on its way here.
        latest = self._tables.peek(table.id) or table
        channel = self._channels.get(table.id) or _Channel(latest, ended=self._closed)
        if self._streams >= limits.streams:
            raise LimitReached("too_many_streams", limit=limits.streams)
        if len(channel.watchers) >= limits.streams_per_table:
            raise LimitReached("too_many_streams", limit=limits.streams_per_table)
        self._channels[table.id] = channel
        channel.watchers.add(changed)
        self._streams += 1
        return channel

    def _part(self, channel: _Channel, changed: asyncio.Event) -> None:
        channel.watchers.remove(changed)
        self._streams -= 1
        if not channel.watchers and self._channels.get(channel.table.id) is channel:
            del self._channels[channel.table.id]

    def _show(self, table_id: str, table: Table | None) -> None:
        if channel := self._channels.get(table_id):
            channel.show(table)
            if channel.ended:
                del self._channels[table_id]


class _Stream(Response):
    def __init__(self, hub: Hub, table: Table, view: Hashable, render: Renderer) -> None:
        super().__init__()
        self._hub = hub
        self._subject = table, view, render

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._hub.serve(*self._subject, receive, send)


def _chunk(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


async def _until_disconnect(receive: Receive) -> None:
    with suppress(LimitReached):
        while (await receive())["type"] != "http.disconnect":
            pass
