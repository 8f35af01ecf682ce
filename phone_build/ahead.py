"""The app's own first pages, which the shell shows while Python is on its way."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from starlette.types import Message

from yatzy.engine import PRESETS
from yatzy.i18n import LANGUAGES
from yatzy.phone.app import PhoneApp
from yatzy.runner import Pack, Runner

_FOR_EACH_GAME = ("/?rules=", "/rules?rules=", "/house-rules?rules=", "/house-rules?base=")
_ADDRESSES = [
    "/?",
    "/rules?",
    "/house-rules?",
    *(start + base for start in (*_FOR_EACH_GAME, "/house-rules/done?base=") for base in PRESETS),
]


class _OnTheSpot:
    """All of a `Runner` that these pages use."""

    async def blocking(self, work: Any, /, *args: Any, **kwargs: Any) -> Any:
        return work(*args, **kwargs)

    async def load(self, pack: Pack) -> None:
        pass


def write_ahead(site: Path) -> dict[str, dict[str, str]]:
    """Write them for each language. Gives by address the `file`, or the `location` it leads to."""
    with TemporaryDirectory() as home:
        return asyncio.run(_write(site, Path(home)))


async def _write(site: Path, home: Path) -> dict[str, dict[str, str]]:
    app, answers = PhoneApp(home, cast(Runner, _OnTheSpot())), {}
    for language in LANGUAGES:
        folder = site / "ahead" / language
        folder.mkdir(parents=True)
        for number, address in enumerate(_ADDRESSES):
            start, body = await _get(app, address, language)
            if location := dict(start["headers"]).get(b"location"):
                answers[address] = {"location": location.decode()}
            elif start["status"] == 200:
                # Not .html, since a host may rewrite that, and it is no page by itself.
                answers[address] = {"file": f"{number}.txt"}
                (folder / f"{number}.txt").write_bytes(body["body"])
            else:
                raise ValueError(f"{address} gave {start['status']}")
    app.site.close()
    app.site.database.close()
    return answers


async def _get(app: PhoneApp, address: str, language: str) -> list[Message]:
    path, _, query = address.partition("?")
    headers = [(b"accept", b"text/html"), (b"accept-language", language.encode())]
    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode()}
    sent: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request"}

    async def send(message: Message) -> None:
        sent.append(message)

    await app({**scope, "headers": headers}, receive, send)
    return sent
