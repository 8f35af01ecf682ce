"""`yatzy play` in the test's own process, against the test's server and its loaded dice."""

import io
import sys
from functools import cache

from typer.main import get_command

from harness.stored import history_of
from yatzy.cli.app import build_app


@cache
def _command():
    return get_command(build_app())


class Keyboard(io.TextIOBase):
    """Gives its lines in turn. A function among them is called just before the next is read."""

    def __init__(self, lines, is_terminal):
        self._lines = iter(lines)
        self._is_terminal = is_terminal

    def isatty(self):
        return self._is_terminal

    def readline(self, *_):
        for line in self._lines:
            if not callable(line):
                return f"{line}\n"
            line()
        return ""


class Terminal:
    def __init__(self, site, monkeypatch):
        self.site = site
        self.dice = site.settings.roller
        self._monkeypatch = monkeypatch

    def play(self, *arguments, lines=(), encoding="utf-8", is_terminal=False):
        """All that was shown."""
        output = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
        with self._monkeypatch.context() as patch:
            patch.setenv("COLUMNS", "80")
            patch.setattr(sys, "stdin", Keyboard(lines, is_terminal))
            patch.setattr(sys, "stdout", output)
            _command()(["play", *arguments], standalone_mode=False)
        return output.buffer.getvalue().decode(encoding)

    @property
    def table(self):
        return history_of(self.site).latest()

    def boxes(self, seat=0):
        return self.table.game.players[seat].pad.boxes


def flowing(shown):
    """The text without its line breaks and padding."""
    return " ".join(shown.split())
