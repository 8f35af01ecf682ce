"""How long each `yatzy` command takes as a whole process, the slowest first.

Each is run in a new data folder, which has no value table and no backup, and then again in the same
one. So a later import finds its games already there. `serve` and `play` are timed until they are
ready for the user.
"""

import argparse
import csv
import io
import os
import shlex
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter
from typing import NamedTuple

from openpyxl import Workbook
from typer.main import get_command

from benchmarks.measuring import print_table
from benchmarks.seeding import seed_history
from harness.server_process import YATZY
from yatzy.cli.app import build_app
from yatzy.history.exporting import export
from yatzy.history.queries import history_in
from yatzy.records.json_record import write_record
from yatzy.records.limits import MAX_CSV_BYTES
from yatzy.records.reading import read_games
from yatzy.records.scorecard_export import write_scorecard_csv

GAMES = 1000


class Case(NamedTuple):
    line: str
    # What a command that does not end by itself prints once it is ready.
    ready: str = ""
    needs_games: bool = False
    exit_code: int = 0


CASES = (
    Case("--version"),
    Case("--help"),
    Case("serve --no-browser --port 0", ready="Yatzy is ready"),
    Case("play Ida Bo --first Ida", ready="Ida> "),
    Case("score 33555"),
    Case("rules"),
    Case("rules --book"),
    Case("ask 'Are five sixes a full house?'"),
    Case("odds"),
    Case("solve"),
    Case("advise 33555 --rolls-left 2"),
    Case("simulate"),
    Case("simulate --player good"),
    Case("history"),
    Case("history --player Mormor", needs_games=True),
    Case("event"),
    Case("review", needs_games=True),
    Case("review game.json"),
    Case("export -o all.json"),
    Case("export -o pad.xlsx", needs_games=True),
    Case("export --results -o results.xlsx"),
    Case("bin"),
    Case("bin empty"),
    Case("rescue"),
    Case("import game.json"),
    Case("import pad.csv"),
    Case("import 1000-games.json"),
    Case("import 1000-pads.xlsx"),
    Case("import no-games.csv", exit_code=2),
)


class Inputs:
    """The history and the files that the commands are given, each made when first wanted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._makers = {
            "game.json": lambda: write_record(self._games[-1:]),
            "pad.csv": lambda: write_scorecard_csv(self._games[-1], "en"),
            "1000-games.json": lambda: self._record,
            "1000-pads.xlsx": self._workbook,
            "no-games.csv": _other_figures,
        }

    def history(self, seed: int = 0) -> Path:
        home = self._folder / f"history-{seed}"
        if not home.exists():
            seed_history(home, GAMES, seed=seed, games_an_event=20)
        return home

    def copy_files(self, case: Case, target: Path) -> None:
        for name in self._makers.keys() & set(case.line.split()):
            if not (file := self._folder / name).exists():
                file.write_bytes(self._makers[name]())
            shutil.copy(file, target)

    @cached_property
    def _record(self) -> bytes:
        """Of other games than those in the history."""
        with history_in(self.history(seed=1)) as history:
            return b"".join(export(history))

    @cached_property
    def _games(self):
        return read_games(self._record).records

    def _workbook(self) -> bytes:
        book, file = Workbook(), io.BytesIO()
        book.remove(book.active)
        for number, game in enumerate(self._games, start=1):
            sheet = book.create_sheet(f"Game {number}")
            text = write_scorecard_csv(game, "en").decode("utf-8-sig")
            for row in csv.reader(text.splitlines(), delimiter=";"):
                sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
        book.save(file)
        return file.getvalue()


def _other_figures() -> bytes:
    """Nearly the largest CSV that is read, with words and numbers that are no game."""
    rows = ((f"a{r}b{c}" if r % 2 else str(r * c % 90) for c in range(100)) for r in range(2900))
    return "\n".join(map(";".join, rows)).encode()[:MAX_CSV_BYTES]


def time_once(case: Case, folder: Path) -> float:
    """The seconds until the command has ended or is ready. Exits if it goes wrong."""
    environment = {**os.environ, "YATZY_HOME": str(folder / "home"), "LC_ALL": "C.UTF-8"}
    with TemporaryFile() as errors:
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
        arguments, shown, began = [*YATZY, *shlex.split(case.line)], b"", perf_counter()
        with subprocess.Popen(arguments, cwd=folder, env=environment, **streams) as process:
            while piece := process.stdout.read1():
                shown += piece
                if case.ready and case.ready.encode() in shown:
                    seconds = perf_counter() - began
                    process.terminate()
                    process.communicate()
                    return seconds
        if case.ready or process.returncode != case.exit_code:
            errors.seek(0)
            sys.exit(f"yatzy {case.line} failed: {errors.read().decode(errors='replace')}")
    return perf_counter() - began


def first_and_later(case: Case, inputs: Inputs, has_games: bool, runs: int) -> list[float | None]:
    if case.needs_games and not has_games:
        return [None, None]
    with TemporaryDirectory() as name:
        folder = Path(name)
        inputs.copy_files(case, folder)
        if has_games:
            shutil.copytree(inputs.history(), folder / "home")
        return [time_once(case, folder), median(time_once(case, folder) for _ in range(runs))]


def main() -> None:
    names = list(dict.fromkeys(case.line.split()[0] for case in CASES))
    if untimed := get_command(build_app()).commands.keys() - names:
        sys.exit(f"No case times these commands: {', '.join(sorted(untimed))}")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="time only the lines with these words in them")
    parser.add_argument("--runs", type=int, default=3, help="how many later runs give the median")
    options = parser.parse_args()
    chosen = [case for case in CASES if any(word in case.line for word in options.only or [""])]
    if not chosen or options.runs < 1:
        parser.error(f"choose at least one run, and from: {', '.join(names)}")
    with TemporaryDirectory() as name:
        inputs = Inputs(Path(name))
        times = {
            case.line: [
                seconds
                for has_games in (False, True)
                for seconds in first_and_later(case, inputs, has_games, options.runs)
            ]
            for case in chosen
        }
    slowest_first = sorted(times, key=lambda line: -max(filter(None, times[line])))
    print_table(
        ["`yatzy`", "no games, first", "later", f"{GAMES:,} games, first", "later"],
        [
            [f"`{line}`", *("" if each is None else f"{each:.2f} s" for each in times[line])]
            for line in slowest_first
        ],
    )


if __name__ == "__main__":
    main()
