"""How long a server takes to import a game record into an empty folder.

The CPU time is that of the server and its workers, so other work on the machine hardly counts.
"""

import argparse
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from benchmarks.seeding import seed_history
from harness.server_process import ServerProcess
from yatzy.history.exporting import export
from yatzy.history.queries import history_in


def cpu_seconds(pid: int) -> float:
    """Of a process and its workers, whether or not they have ended."""
    server = psutil.Process(pid)
    total = 0.0
    for worker in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(worker.cpu_times()[:2])
    return total + sum(server.cpu_times()[:4])


def time_import(home: Path, record: bytes) -> tuple[float, float]:
    """The milliseconds a game: of CPU time, and by the clock."""
    with ServerProcess(home) as server:
        url, pid = f"{server.local_url}/api/history/import", server.process.pid
        cpu, start = cpu_seconds(pid), time.perf_counter()
        answer = httpx.post(url, content=record, timeout=None, trust_env=False)
        clock = time.perf_counter() - start
        # The worker ends after a second, and is then counted once, as the server's child.
        time.sleep(2)
        games = len(answer.raise_for_status().json()["added"])
        return (cpu_seconds(pid) - cpu) / games * 1000, clock / games * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seed_history(folder / "full", games)
        with history_in(folder / "full") as history:
            record = b"".join(export(history))
        cpu, clock = time_import(folder / "empty", record)
    print(f"{cpu:.1f} ms of CPU time a game, and {clock:.1f} ms by the clock")


if __name__ == "__main__":
    main()
