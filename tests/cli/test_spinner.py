"""The sign that a command is working, as a terminal gets it from a real process.

The command is `review -`, which has nothing to say until the test gives it its input.
"""

import io
import os
import select
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from harness.server_process import YATZY
from yatzy.cli import app, spinner
from yatzy.cli.output import showing_progress
from yatzy.i18n import LANGUAGES, Words

PATIENCE = 60


def on_screen(written):
    """The lines that are left to see, once each carriage return has been written over."""
    lines = []
    for line in written.split("\n"):
        seen = ""
        for part in line.split("\r"):
            seen = part + seen[len(part) :]
        lines.append(seen.rstrip())
    return [line for line in lines if line]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_command_that_keeps_one_waiting_says_so_and_leaves_only_its_answer(home, language):
    words, (ours, theirs) = Words(language), os.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([*YATZY, "review", "-", "--lang", language], **streams) as process:
        os.close(theirs)
        written = b""
        # Linux ends a terminal with an error.
        with suppress(OSError):
            while select.select([ours], [], [], PATIENCE)[0] and (piece := os.read(ours, 4096)):
                written += piece
                if words("cli.working").encode() in written:
                    process.stdin.close()
    os.close(ours)
    assert words("cli.working") in written.decode()
    assert on_screen(written.decode()) == [words("error.file_empty")]


class Terminal(io.StringIO):
    encoding = "utf-8"

    def __init__(self):
        super().__init__()
        self._written = threading.Condition()

    def isatty(self):
        return True

    def write(self, text):
        with self._written:
            self._written.notify_all()
            return super().write(text)

    def wait_for_spinner(self):
        with self._written:
            start = len(self.getvalue())
            assert self._written.wait_for(lambda: "Busy" in self.getvalue()[start:], PATIENCE)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(spinner, "SECONDS_BEFORE_SHOWN", 0)
    monkeypatch.setenv("TERM", "xterm")
    return Terminal()


def show_on(monkeypatch, stdout, stderr):
    """Not in a fixture, since pytest sets the streams again before the test."""
    monkeypatch.setattr(sys, "stdout", stdout)
    monkeypatch.setattr(sys, "stderr", stderr)


def test_it_goes_on_below_a_warning_and_ends_with_the_answer(terminal, monkeypatch):
    show_on(monkeypatch, terminal, terminal)
    with spinner.spinning("Busy with it"):
        terminal.wait_for_spinner()
        print("Oops", file=sys.stderr)
        terminal.wait_for_spinner()
        print("42")
        assert (sys.stdout, sys.stderr) == (terminal, terminal)
    assert on_screen(terminal.getvalue()) == ["Oops", "42"]


def test_it_comes_back_after_a_progress_bar(terminal, monkeypatch):
    show_on(monkeypatch, terminal, terminal)
    with spinner.spinning("Busy"):
        with showing_progress(Words("en"), "cli.solve.working") as show:
            show(0.5)
        terminal.wait_for_spinner()
    assert "50%" in terminal.getvalue()


@pytest.mark.parametrize(
    ("arguments", "piped", "is_shown"),
    [
        ("score 33555", None, True),
        ("score 33555 --json", None, False),
        ("score 33555", "stdout", False),
        ("score 33555", "stderr", False),
    ],
)
def test_a_program_gets_nothing_extra(terminal, monkeypatch, arguments, piped, is_shown):
    started = []
    monkeypatch.setattr(spinner._Spinner, "start", lambda _: started.append(True))
    show_on(monkeypatch, *(io.StringIO() if n == piped else terminal for n in ("stdout", "stderr")))
    app._run(arguments.split())
    assert bool(started) == is_shown
