"""`yatzy import`: sending a file to the server, and telling what became of it."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from yatzy.cli.link import ServerLink
from yatzy.cli.progress import showing_progress
from yatzy.engine import YatzyError
from yatzy.i18n import Words
from yatzy.runner import Progress

_PATH = "/api/history/import"
_SECONDS_BETWEEN_ASKING = 1.0


def send_file(data: bytes, query: Mapping[str, object], words: Words) -> dict[str, Any]:
    """The server's report, with a progress bar while it takes long. Raises its refusal."""
    done = Event()
    with (
        ServerLink(words, command="import") as link,
        showing_progress(words, "cli.import.working") as show,
    ):
        # Connect before the watcher starts, or both threads might start a server.
        link.request("GET", f"{_PATH}/progress")
        watcher = Thread(target=_watch, args=(link, show, done), daemon=True)
        watcher.start()
        try:
            answer = link.request("POST", _PATH, params=query, content=data, timeout=None)
        finally:
            done.set()
            watcher.join(_SECONDS_BETWEEN_ASKING)
    report: dict[str, Any] = answer.json()
    return report


def print_report(report: dict[str, Any], words: Words) -> None:
    """What was imported, or in a dry run what was read and would be imported."""
    added, known, is_dry = len(report["added"]), len(report["known"]), "games" in report
    for game in report.get("games", ()):
        totals = {who["name"]: who["total"] for who in game["players"]}
        scores = (name if total is None else f"{name} {total}" for name, total in totals.items())
        day = game["date"] or words("cli.import.no_date")
        print(f"{day:10}  {game['rules']}  {', '.join(scores)}")
    if is_dry:
        print(words("cli.import.would_add", count=added))
    else:
        print(words("history.import.added" if added else "history.import.nothing_new", count=added))
    if known:
        print(words("history.import.are_known" if is_dry else "history.import.known", count=known))
    for note in report["notes"]:
        print(note)
    if report["near_copies"]:
        print(words("cli.import.offer_replace"))


def _watch(link: ServerLink, show: Progress, done: Event) -> None:
    with suppress(YatzyError):
        while not done.wait(_SECONDS_BETWEEN_ASKING):
            show(link.request("GET", f"{_PATH}/progress").json()["share"])
