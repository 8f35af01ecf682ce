"""Timing work and commands, and printing the results."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any, NamedTuple

import psutil


class Run(NamedTuple):
    answer: dict[str, Any]
    seconds: float
    megabytes: float


@contextmanager
def empty_home() -> Iterator[None]:
    """A new data folder, so that no value table is cached and the user's own is left alone."""
    with TemporaryDirectory() as folder:
        os.environ["YATZY_HOME"] = folder
        yield


def seconds(work: Callable[..., object], *arguments: object, **named: object) -> float:
    began = perf_counter()
    work(*arguments, **named)
    return perf_counter() - began


def solve_seconds(ruleset: str, runs: int) -> float:
    """The median of what `yatzy solve` reports. Each run is a new process, so nothing is reused."""
    solve = f"solve --fresh --json --rules {ruleset}"
    return median(command(solve).answer["seconds"] for _ in range(runs))


def command(line: str) -> Run:
    """Run `yatzy` and watch its resident memory."""
    began, peak = perf_counter(), 0
    arguments = [sys.executable, "-m", "yatzy", *line.split()]
    with psutil.Popen(arguments, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            sleep(0.01)
        return Run(json.load(process.stdout), perf_counter() - began, peak / 1e6)


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"On {psutil.cpu_count()} cores:\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(row), "|")
