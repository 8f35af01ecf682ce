"""Writing to the standard streams: any text whatever their encoding, JSON, and progress."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import Any

from rich.console import Console

from yatzy.i18n import Words
from yatzy.runner import Progress

_STAND_IN = "yatzy.stand_in"
_STAND_INS = {
    **dict(zip("’‘“”»«–—−·×─", '\'\'""""----x-', strict=True)),
    **{"…": "...", "æ": "ae", "ø": "oe", "å": "aa", "Æ": "Ae", "Ø": "Oe", "Å": "Aa"},
}
SECONDS_BETWEEN_LINES = 10.0


def prepare_streams() -> None:
    """Make the standard streams safe to use, even when one is missing or not UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else _STAND_IN)


def flush_output() -> None:
    """Raise now what Python would otherwise complain of as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        # What is left in the buffer must have somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def can_show(text: str) -> bool:
    """Whether standard output can take every character of `text`."""
    return displayable(text) == text


def displayable(text: str) -> str:
    """`text` as it will be printed: with plainer characters for those that the terminal lacks."""
    return text.encode(sys.stdout.encoding, _STAND_IN).decode(sys.stdout.encoding)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(char: str) -> str:
    plain = _STAND_INS.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?"


codecs.register_error(_STAND_IN, _stand_in)


def console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is, so that a name like `[red]` stays a name."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(value: Any) -> None:
    """Print one line of JSON, in ASCII unless the stream takes UTF-8."""
    print(json.dumps(value, ensure_ascii=not sys.stdout.encoding.lower().startswith("utf")))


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
