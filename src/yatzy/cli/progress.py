"""Showing how far long work has come, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import monotonic

from yatzy.cli.common import console
from yatzy.i18n import Words
from yatzy.runner import Progress

SECONDS_BETWEEN_LINES = 10.0


def showing_progress(words: Words, key: str) -> AbstractContextManager[Progress]:
    """Gives a function to call with the share done. Nothing shows unless it is called."""
    return _bar(words(key)) if sys.stderr.isatty() else nullcontext(_lines(words, key))


@contextmanager
def _bar(label: str) -> Iterator[Progress]:
    from rich import progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
    )
    task = bar.add_task(label, total=1)

    def show(share: float) -> None:
        bar.start()
        bar.update(task, completed=share)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


def _lines(words: Words, key: str) -> Progress:
    """For a log file: a line now and then, and none if the work is quick."""
    last = monotonic()

    def show(share: float) -> None:
        nonlocal last
        if monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = monotonic()
            print(words(key), words.percent(share), file=sys.stderr, flush=True)

    return show
