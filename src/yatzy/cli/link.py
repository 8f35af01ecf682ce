"""Commands that write go through the server, since only one process may write."""

import ssl
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from threading import Event, Thread
from typing import Any, Self

import httpx

from yatzy.cli.output import showing_progress
from yatzy.engine import YatzyError
from yatzy.i18n import Words
from yatzy.runner import Progress
from yatzy.server.folder_lock import household_key, writer_address
from yatzy.store.errors import StorageError

_ATTEMPTS = 50
_PAUSE_SECONDS = 0.2
_PATIENCE = 30
_IMPORT = "/api/history/import"
_SECONDS_BETWEEN_ASKING = 1.0


class ServerLink:
    """Talks to the server that is running, or to one of its own for as long as it is open.

    If the server goes away, the link finds or starts another and sends the request again.
    If it asks us to slow down, the link waits.
    """

    def __init__(self, words: Words, **own_settings: Any) -> None:
        self._words = words
        self._own_settings = own_settings
        self._stack = ExitStack()
        self._client: httpx.Client | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """The server's answer. A refusal is raised, with its code and its message."""
        for _ in range(_ATTEMPTS):
            self._client = self._client or self._connect()
            try:
                if self._client:
                    return _accepted(self._client.request(method, path, **options))
            except httpx.TimeoutException:
                break
            except httpx.TransportError:
                self._stack.close()
                self._client = None
            except Refused as refusal:
                if refusal.reason != "too_many_requests":
                    raise
            time.sleep(_PAUSE_SECONDS)
        raise YatzyError("server_silent")

    def _connect(self) -> httpx.Client | None:
        from yatzy.server.moving import games_home
        from yatzy.server.serving import running
        from yatzy.server.site import Settings

        home = games_home()
        try:
            self._stack.enter_context(running(Settings(home=home, port=0, **self._own_settings)))
        except StorageError as error:
            if error.code not in ("already_running", "taken_by_command"):
                raise
        address = writer_address(home)
        if address is None:
            return None
        headers = {"X-Yatzy-Key": household_key(home), "Accept-Language": self._words.language}
        # The address is plain HTTP on loopback. A context that trusts nobody loads no certificates.
        no_tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        return self._stack.enter_context(
            httpx.Client(
                base_url=address, headers=headers, timeout=_PATIENCE, trust_env=False, verify=no_tls
            )
        )


class Refused(YatzyError):
    """What the server refused, already in the user's language. `reason` is the server's code."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__("refused", message=message)
        self.reason = reason


def _accepted(response: httpx.Response) -> httpx.Response:
    if response.is_error:
        problem = response.json()["error"]
        raise Refused(problem["code"], problem["message"])
    return response


def send_file(data: bytes, query: Mapping[str, object], words: Words) -> dict[str, Any]:
    """Import a file, showing any progress. Gives the server's report, or raises its refusal."""
    done = Event()
    with (
        ServerLink(words, command="import") as link,
        showing_progress(words, "cli.import.working") as show,
    ):
        # Connect before the watcher starts, or both threads might start a server.
        link.request("GET", f"{_IMPORT}/progress")
        watcher = Thread(target=_watch, args=(link, show, done), daemon=True)
        watcher.start()
        try:
            answer = link.request("POST", _IMPORT, params=query, content=data, timeout=None)
        finally:
            done.set()
            watcher.join(_SECONDS_BETWEEN_ASKING)
    report: dict[str, Any] = answer.json()
    return report


def _watch(link: ServerLink, show: Progress, done: Event) -> None:
    with suppress(YatzyError):
        while not done.wait(_SECONDS_BETWEEN_ASKING):
            show(link.request("GET", f"{_IMPORT}/progress").json()["share"])
