"""Writing to whatever terminal there is, and reading lines from it."""

import sys
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text

from yatzy.cli.common import console
from yatzy.engine import YatzyError
from yatzy.i18n import Words, printable

Answer = TypeVar("Answer")

WIDTH = 80
_STAND_INS = {
    **dict(zip("’‘“”»«–—−·×─", '\'\'""""----x-', strict=True)),
    **{"…": "...", "æ": "ae", "ø": "oe", "å": "aa", "Æ": "Ae", "Ø": "Oe", "Å": "Aa"},
}


class Cancelled(Exception):
    """A question got an empty answer, so whatever asked it is dropped."""


class Screen:
    def __init__(self, words: Words) -> None:
        self.words = words
        self.is_interactive = sys.stdin is not None and sys.stdin.isatty()
        self._console = console()
        if self.is_interactive:
            # Importing it is what gives `input` arrow keys. Windows has them without.
            with suppress(ImportError):
                import_module("readline")

    @property
    def width(self) -> int:
        return min(self._console.width, WIDTH)

    def show(self, drawing: RenderableType = "") -> None:
        self._console.print(drawing, width=self.width)

    def say(self, text: str, style: str = "") -> None:
        if text:
            self.show(styled(text, style))

    def refuse(self, error: YatzyError) -> None:
        self.say(printable(self.words.error(error)), "yellow")

    def read(self, prompt: str = "") -> str:
        """The next line, or `EOFError`. Piped lines are echoed, so the output reads as a game."""
        if sys.stdin is None:
            raise EOFError
        line = input(displayable(f"{prompt}> ")).lstrip("\ufeff").strip()
        if not self.is_interactive:
            print(displayable(printable(line, WIDTH // 2)))
        return line

    def ask(self, question: str, read: Callable[[str], Answer]) -> Answer:
        """Ask until `read` accepts the answer."""
        self.say(question, "bold")
        while line := self.read():
            try:
                return read(line)
            except YatzyError as error:
                self.refuse(error)
                self.say(self.words("play.try_again"), "dim")
        raise Cancelled


def styled(text: str, style: str = "") -> Text:
    return Text(displayable(text), style)


def can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeError:
        return False
    return True


def displayable(text: str) -> str:
    """`text` with plainer characters for those that the terminal's encoding lacks."""
    return text if can_show(text) else "".join(map(_nearest, text))


def _nearest(char: str) -> str:
    choices = (char, _STAND_INS.get(char) or unicodedata.normalize("NFKD", char)[0])
    return next(filter(can_show, choices), "?")
