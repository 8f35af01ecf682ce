"""Processes that start as copies of one that has loaded the code, which saves a second each.

Where there is no `fork`, they start the ordinary way.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest import mock

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_CONTEXT = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
_STREAMS = ("stdin", "stdout", "stderr")


@cache
def start_parent():
    if CAN_FORK:
        from multiprocessing import forkserver

        _CONTEXT.set_forkserver_preload(["tests.warm_parent"])
        paths = [str(Path(__file__).parent.parent), *sys.path]
        with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(paths)):
            forkserver.ensure_running()


class Process(_CONTEXT.Process):
    """Has the environment of the test that starts it, rather than the warm parent's."""

    def start(self):
        start_parent()
        self._environment = dict(os.environ)
        super().start()

    def run(self):
        os.environ.clear()
        os.environ.update(self._environment)
        super().run()


def run_yatzy(*arguments, cwd, stdin="", env=None, is_cold=False):
    """As `subprocess.run` on `python -m yatzy`."""
    arguments, env = list(map(str, arguments)), env or {}
    command = [sys.executable, "-m", "yatzy", *arguments]
    if is_cold or not CAN_FORK:
        options = {"capture_output": True, "encoding": "utf-8", "cwd": cwd, "timeout": 300}
        return subprocess.run(command, input=stdin, env={**os.environ, **env}, **options)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in _STREAMS]
        files[0].write_bytes(stdin.encode())
        process = Process(target=_be_yatzy, args=(arguments, files, cwd, env))
        process.start()
        try:
            process.join(300)
            assert process.exitcode is not None, "the command never ended"
        finally:
            process.kill()
        output, errors = (file.read_text(encoding="utf-8") for file in files[1:])
    return subprocess.CompletedProcess(command, process.exitcode, output, errors)


def _be_yatzy(arguments, files, cwd, env):
    os.chdir(cwd)
    os.environ.update(env)
    for number, (name, path) in enumerate(zip(_STREAMS, files, strict=True)):
        mode = "w" if number else "r"
        with path.open(mode) as file:
            os.dup2(file.fileno(), number)
        setattr(sys, name, os.fdopen(number, mode, encoding="utf-8", closefd=False))
    sys.argv = ["yatzy", *arguments]
    runpy.run_module("yatzy", run_name="__main__")
