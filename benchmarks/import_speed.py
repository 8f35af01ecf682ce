"""Import against an earlier release, which must take at least three times as long a game.

Both servers get the same record in an empty folder. The time is the CPU time of the server and
its workers, so other work on the machine hardly counts. It needs the project's git history.
"""

import argparse
import io
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from benchmarks.seeding import seed_history
from benchmarks.server_process import YATZY, ServerProcess
from yatzy.history.exporting import export
from yatzy.history.queries import history_in

EARLIER_RELEASE = "99bec0d"
LEAST_RATIO = 3


def command_of(release: str, folder: Path) -> tuple[str, ...]:
    """`yatzy` as it was at that commit."""
    archive = subprocess.run(["git", "archive", release, "src"], capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as source:
        source.extractall(folder, filter="data")
    start = f"import sys; sys.path.insert(0, {str(folder / 'src')!r}); import yatzy.cli.app as a"
    return sys.executable, "-c", f"{start}; a.main()"


def cpu_seconds(pid: int) -> float:
    """Of a process and its workers, whether or not they have ended."""
    server = psutil.Process(pid)
    total = 0.0
    for worker in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(worker.cpu_times()[:2])
    return total + sum(server.cpu_times()[:4])


def time_import(command: tuple[str, ...], home: Path, record: bytes) -> tuple[float, float]:
    """The milliseconds a game: of CPU time, and by the clock."""
    with ServerProcess(home, command=command) as server:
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
        earlier = time_import(command_of(EARLIER_RELEASE, folder), folder / "earlier", record)
        now = time_import(YATZY, folder / "now", record)
    print(f"{'ms a game':12}{'CPU':>8}{'clock':>8}")
    for label, (cpu, clock) in ((EARLIER_RELEASE, earlier), ("now", now)):
        print(f"{label:12}{cpu:8.1f}{clock:8.1f}")
    print(f"{'ratio':12}{earlier[0] / now[0]:8.1f}{earlier[1] / now[1]:8.1f}")
    if earlier[0] < LEAST_RATIO * now[0]:
        sys.exit(f"Import is less than {LEAST_RATIO} times as fast.")


if __name__ == "__main__":
    main()
