"""A sign of life on the terminal, for as long as a command has had nothing to say.

It watches the standard streams, so that no command has to know which of its steps may be slow.
Rich's own would draw over what is printed past it, and is slow to import.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from threading import Event, RLock, Thread
from typing import Any, TextIO

# Python takes a tenth of a second or more to get this far, and the line is due after half of one.
SECONDS_BEFORE_SHOWN = 0.3
_SECONDS_A_FRAME = 0.12
# A progress bar that is done erases its line, with the second of these.
_LINE_ENDINGS = ("\n", "\x1b[2K")


@contextmanager
def spinning(label: str) -> Iterator[None]:
    """If the block takes a while, show `label` until it ends or writes to standard output.

    Nothing is shown unless both standard output and standard error are a terminal.
    """
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield
        return
    spinner = _Spinner(label)
    try:
        spinner.start()
        yield
    finally:
        spinner.stop()


class _Spinner:
    def __init__(self, label: str) -> None:
        self._label = label
        self._stdout, self._stderr = sys.stdout, sys.stderr
        self._lock, self._stopped = RLock(), Event()
        self._is_drawn = self._is_line_taken = False
        # Held here too: Python 3.11 crashes if a stream is freed while `print` is writing to it.
        self._watched = (
            _Watched(self._stdout, self._write_output, self.stop),
            _Watched(self._stderr, self._write_error, self.stop),
        )

    def start(self) -> None:
        sys.stdout, sys.stderr = self._watched
        Thread(target=self._spin, name="spinner", daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            self._erase()
            if isinstance(sys.stdout, _Watched):
                sys.stdout = self._stdout
            if isinstance(sys.stderr, _Watched):
                sys.stderr = self._stderr

    def _spin(self) -> None:
        self._stopped.wait(SECONDS_BEFORE_SHOWN)
        for frame in cycle("|/-\\"):
            with self._lock:
                if self._stopped.is_set():
                    return
                if not self._is_line_taken:
                    self._is_drawn = True
                    self._draw(f"\r{frame} {self._label}")
            self._stopped.wait(_SECONDS_A_FRAME)

    def _erase(self) -> None:
        if self._is_drawn:
            self._is_drawn = False
            # With spaces, which any terminal takes. In ASCII the label may be a little longer.
            self._draw(f"\r{' ' * (len(self._label) + 8)}\r")

    def _draw(self, text: str) -> None:
        # The work must go on if the terminal is closed.
        with suppress(OSError):
            self._stderr.write(text)
            self._stderr.flush()

    def _write_output(self, text: str) -> int:
        self.stop()
        return self._stdout.write(text)

    def _write_error(self, text: str) -> int:
        """A warning goes above the spinner, and a progress bar takes its place while it lasts."""
        with self._lock:
            self._erase()
            if text:
                self._is_line_taken = not text.endswith(_LINE_ENDINGS)
            return self._stderr.write(text)


class _Watched:
    """A stream whose writing goes through `write`. Taking its bytes calls `on_bypass`."""

    def __init__(
        self, stream: TextIO, write: Callable[[str], int], on_bypass: Callable[[], None]
    ) -> None:
        self._stream, self.write, self._on_bypass = stream, write, on_bypass

    def __getattr__(self, name: str) -> Any:
        if name in ("buffer", "writelines"):
            self._on_bypass()
        return getattr(self._stream, name)
