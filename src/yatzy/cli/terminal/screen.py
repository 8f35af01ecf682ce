"""Writing to whatever terminal there is, and reading lines from it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text

from yatzy.cli.output import console, displayable
from yatzy.engine import YatzyError
from yatzy.i18n import Words, printable

Answer = TypeVar("Answer")

WIDTH = 80


class Cancelled(Exception):
    """A question got an empty answer, so whatever asked it is dropped."""


class Screen:
    """The terminal, for showing and asking in one language."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.is_interactive = sys.stdin.isatty()
        self._console = console()
        if self.is_interactive:
            # Importing it is what gives `input` arrow keys. Windows has them without.
            with suppress(ImportError):
                import_module("readline")

    @property
    def width(self) -> int:
        """The columns that a drawing may use."""
        return min(self._console.width, WIDTH)

    def show(self, drawing: RenderableType = "") -> None:
        """Print a drawing, or an empty line."""
        self._console.print(drawing, width=self.width)

    def say(self, text: str, style: str = "") -> None:
        """Print a line, unless it is empty."""
        if text:
            self.show(styled(text, style))

    def refuse(self, error: YatzyError) -> None:
        """Print why something was refused."""
        self.say(printable(self.words.error(error)), "yellow")

    def read(self, prompt: str = "") -> str:
        """The next line, or `EOFError`. Piped lines are echoed, so the output reads as a game."""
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
    """Text in a style, with only characters that the terminal can show."""
    return Text(displayable(text), style)
