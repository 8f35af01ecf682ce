"""`yatzy serve` in a process of its own, on loopback."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time

YATZY = (sys.executable, "-m", "yatzy")


class ServerProcess:
    """Answers at `local_url` once it is made, and is killed at the end of a `with` block."""

    def __init__(self, home, *options, command=YATZY):
        # A file, unlike a pipe, never makes the server wait for a reader.
        self._errors = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "serve", "--no-browser", "--lang", "en", *(options or ("--port", "0"))],
            env={**os.environ, "YATZY_HOME": str(home), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
        )
        self.greeting = ""
        while str(home) not in self.greeting:
            line = self.process.stdout.readline()
            if not line:
                raise RuntimeError(f"the server did not start: {self.errors}")
            self.greeting += line
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)[1])
        self.local_url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.process.stdout.close()
        self._errors.close()

    @property
    def errors(self):
        """What it has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def interrupt(self):
        """Press Ctrl-C, and give the seconds until the process has ended."""
        began = time.perf_counter()
        self.process.send_signal(signal.SIGINT)
        self.process.wait(timeout=60)
        return time.perf_counter() - began
