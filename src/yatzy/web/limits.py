"""How much a device may send, and how often. Both hosts hold their guests to this."""

import time
from collections.abc import Mapping

from cachetools import LRUCache
from starlette.requests import Request
from starlette.types import Message, Receive, Scope

from yatzy.tables.service import LimitReached
from yatzy.web.site import SiteSettings


class Limits:
    """`uploads` gives the paths that take a larger body than the rest, and how large."""

    def __init__(self, settings: SiteSettings, uploads: Mapping[str, int]) -> None:
        self._settings = settings
        self._uploads = uploads
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(10_000)

    def count_request(self, sender: str) -> None:
        """Raises `LimitReached` once the sender has used its burst and exceeds the steady rate."""
        now, burst = time.monotonic(), self._settings.request_burst
        tokens, then = self._buckets.get(sender, (burst, now))
        tokens = min(burst, tokens + (now - then) * self._settings.requests_per_second)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens, now)
        if tokens < 1:
            raise LimitReached("too_many_requests")

    def check_stated_size(self, request: Request) -> None:
        """Raises `LimitReached` before a body is read, if it is said to be too large."""
        self._check_size(request.scope, int(request.headers.get("content-length", 0)))

    def limited(self, scope: Scope, receive: Receive) -> Receive:
        """A body may state no length, so it is also counted as it comes."""
        size = 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            self._check_size(scope, size)
            return message

        return counting

    def _check_size(self, scope: Scope, size: int) -> None:
        limit = self._uploads.get(scope["path"], self._settings.body_bytes)
        if size > limit:
            raise LimitReached("body_too_large", limit=limit // 1000)
