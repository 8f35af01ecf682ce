"""A plain static host on this computer, to try the folder on. It sends no special headers."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from phone_build.release import TYPES

# The app must work under any path, so it is tried under one.
_PATH = "/yatzy/"


@dataclass
class Host:
    """Tests may swap `folder` while it runs, and leave paths unanswered with `answers`."""

    folder: Path
    url: str = ""
    answers: Callable[[str], bool] = lambda path: True
    requests: list[str] = field(default_factory=list)
    thread: threading.Thread = field(init=False)


@contextmanager
def hosted(folder: Path, port: int = 0) -> Iterator[Host]:
    """Serve a folder on loopback for as long as the block lasts."""
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = TYPES

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            host.requests.append(path)
            if not path.startswith(_PATH):
                self.send_error(HTTPStatus.NOT_FOUND)
            elif host.answers(path.removeprefix(_PATH)):
                self.directory, self.path = str(host.folder), self.path.removeprefix(_PATH[:-1])
                with suppress(ConnectionError):
                    super().do_GET()

        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        host.url = f"http://127.0.0.1:{server.server_port}{_PATH}"
        host.thread = threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)
        host.thread.start()
        try:
            yield host
        finally:
            server.shutdown()
