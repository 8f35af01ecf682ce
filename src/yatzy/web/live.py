"""Server-sent events: each stream gets the state, at once and after every change."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from yatzy.model import Table
from yatzy.tables.service import LimitReached, Tables

# A named event, because EventSource hides comments from the page.
_HEARTBEAT = "event: heartbeat\ndata: {}\n\n"

# A table as one line of JSON, given the state that the stream last sent, if that still holds.
Renderer = Callable[[Table, Table | None], str]


@dataclass(eq=False)
class _Watcher:
    """One stream. It gets a flag, not a queue, so a slow one costs nothing."""

    woken: asyncio.Event = field(default_factory=asyncio.Event)
    sent: Table | None = None


@dataclass
class _Channel:
    """Those who watch one table."""

    table: Table
    watchers: set[_Watcher] = field(default_factory=set)
    ended: bool = False

    def show(self, table: Table | None) -> None:
        if table is None:
            self.ended = True
        elif table.version > self.table.version:
            self.table = table
        else:
            # A channel opens on the latest state, while older news may still be on its way.
            return
        for watcher in self.watchers:
            watcher.woken.set()


class Hub:
    """Every open stream. Use it on the app's event loop only."""

    def __init__(
        self, tables: Tables, most_streams: int, most_per_table: int, heartbeat_seconds: float
    ) -> None:
        self._tables = tables
        self._most_streams = most_streams
        self._most_per_table = most_per_table
        self._heartbeat_seconds = heartbeat_seconds
        self._channels: dict[str, _Channel] = {}
        self._streams = 0
        self._closed = False

    def close(self) -> None:
        """End every stream, and any that opens later."""
        self._closed = True
        for table_id in list(self._channels):
            self.show(table_id, None)

    def redraw(self) -> None:
        """Send every stream its state again, for something around the tables has changed."""
        for channel in self._channels.values():
            for watcher in channel.watchers:
                watcher.sent = None
                watcher.woken.set()

    def stream(self, table: Table, render: Renderer) -> Response:
        """The response that follows a table."""
        return _Stream(self, table, render)

    async def serve(self, table: Table, render: Renderer, receive: Receive, send: Send) -> None:
        """Send states until either end stops. Raises `LimitReached` if there are too many."""
        watcher = _Watcher()
        channel = self._join(table, watcher)
        hung_up = asyncio.create_task(_until_disconnect(receive))
        hung_up.add_done_callback(lambda _: watcher.woken.set())
        beating = asyncio.create_task(_beat(watcher, self._heartbeat_seconds))
        try:
            # `x-accel-buffering` keeps nginx from holding events back.
            headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while not (channel.ended or hung_up.done()):
                watcher.woken.clear()
                sent, watcher.sent = watcher.sent, channel.table
                is_news = sent is not channel.table
                text = f"data: {render(channel.table, sent)}\n\n" if is_news else _HEARTBEAT
                await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
                await watcher.woken.wait()
            await send({"type": "http.response.body"})
        finally:
            hung_up.cancel()
            beating.cancel()
            self._leave(channel, watcher)

    def _join(self, table: Table, watcher: _Watcher) -> _Channel:
        # The table may have moved on while the request was on its way here.
        latest = self._tables.peek(table.id) or table
        channel = self._channels.get(table.id) or _Channel(latest, ended=self._closed)
        if self._streams >= self._most_streams:
            raise LimitReached("too_many_streams", limit=self._most_streams)
        if len(channel.watchers) >= self._most_per_table:
            raise LimitReached("too_many_streams", limit=self._most_per_table)
        self._channels[table.id] = channel
        channel.watchers.add(watcher)
        self._streams += 1
        return channel

    def _leave(self, channel: _Channel, watcher: _Watcher) -> None:
        channel.watchers.remove(watcher)
        self._streams -= 1
        if not channel.watchers and self._channels.get(channel.table.id) is channel:
            del self._channels[channel.table.id]

    def show(self, table_id: str, table: Table | None) -> None:
        """Send a table's new state to its streams. None ends them."""
        if channel := self._channels.get(table_id):
            channel.show(table)
            if channel.ended:
                del self._channels[table_id]


class _Stream(Response):
    def __init__(self, hub: Hub, table: Table, render: Renderer) -> None:
        super().__init__()
        self._hub = hub
        self._subject = table, render

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._hub.serve(*self._subject, receive, send)


async def _beat(watcher: _Watcher, seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        watcher.woken.set()


async def _until_disconnect(receive: Receive) -> None:
    with suppress(LimitReached):
        while (await receive())["type"] != "http.disconnect":
            pass
