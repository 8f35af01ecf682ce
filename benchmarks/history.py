"""The history with 10,000 games: every page must take under 200 ms, and at most three times as
long as with a tenth of the games.

With `--transfer`, it also exports them all and imports them into an empty folder, and times the
moves of a game that is played meanwhile.
"""

import argparse
import json
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks.measuring import seconds
from benchmarks.seeding import seed_history
from harness.server_process import ServerProcess
from yatzy.history.queries import finished_games, history_in
from yatzy.store import occasions, people
from yatzy.store.database import FILE_NAME

LIMIT_MS = 200
LIMIT_GROWTH = 3
REPEATS = 9


@contextmanager
def server(home: Path) -> Iterator[httpx.Client]:
    with (
        ServerProcess(home) as process,
        httpx.Client(base_url=process.local_url, timeout=None, trust_env=False) as client,
    ):
        yield client


def pages(home: Path, games: int) -> dict[str, str]:
    with history_in(home) as history:
        (mormor, _), *_, (rarest, _) = history.database.read(people.everyone, 100)
        game = f"/history/games/{finished_games(history.database, 1)[0].id}"
        event = f"/history/events/{history.database.read(occasions.listed, 1)[0].id}"
    person = f"/history/people/{mormor.id}"
    return {
        "overview": "/history",
        "overview, rare rules": "/history?rules=maxi",
        "games": "/history/games",
        "games, last page": f"/history/games?page={max(1, games // 25)}",
        "a person's games, last page": f"/history/games?person={rarest.id}&page={games // 90 + 1}",
        "people": "/history/people",
        "a person in every game": person,
        "rename and merge": f"{person}/name",
        "a game": game,
        "print": f"{game}/print",
        "delete": f"{game}/delete",
        "unfinished": "/history/unfinished",
        "import": "/history/import",
        "events": "/history/events",
        "an event": event,
        "an event on TV": f"{event}/tv",
        "overview, one year": "/history?from=2020&to=2020",
        "start page": "/",
    }


def milliseconds(ask: Callable[[], httpx.Response]) -> float:
    return 1000 * seconds(lambda: ask().raise_for_status())


def time_pages(home: Path, games: int) -> dict[str, tuple[float, float]]:
    """Each page's median, as it usually is and as it is the first time after a game."""
    seed_history(home, games, games_an_event=20)
    medians = {}
    with server(home) as client, closing(sqlite3.connect(home / FILE_NAME)) as db:
        for name, url in pages(home, games).items():
            fresh, usual = [], []
            for _ in range(REPEATS):
                with db:
                    db.execute("UPDATE results_stamp SET stamp = random()")
                for times in (fresh, usual):
                    times.append(milliseconds(lambda u=url: client.get(u)))
            medians[name] = median(usual), median(fresh)
    return medians


def compare_pages(folder: Path, full: Path, games: int) -> bool:
    few, many = time_pages(folder / "few", games // 10), time_pages(full, games)
    print(f"{'':30}{'ms':>8}{'growth':>8}{'ms, after a game':>18}{'growth':>8}")
    for name, (usual, fresh) in many.items():
        growth = usual / few[name][0], fresh / few[name][1]
        print(f"{name:30}{usual:8.0f}{growth[0]:8.1f}{fresh:18.0f}{growth[1]:8.1f}")
    return all(
        fresh < LIMIT_MS and usual <= LIMIT_GROWTH * few[name][0]
        for name, (usual, fresh) in many.items()
    )


def while_playing(client: httpx.Client, name: str, ask: Callable[[], httpx.Response]) -> bytes:
    """Strike a box and undo it, twenty times a second, for as long as the request takes."""
    table = client.post("/api/tables", json={"players": ["Ida"], "mode": "real"}).json()
    url, token = (
        f"/api/tables/{table['id']}/commands",
        {"Authorization": f"Bearer {table['token']}"},
    )
    moves, waits = ({"type": "strike", "box": "ones"}, {"type": "undo"}), []
    start = time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        request = pool.submit(ask)
        for number in count():
            move = {"id": str(number), "version": table["version"] + number, **moves[number % 2]}
            waits.append(milliseconds(lambda m=move: client.post(url, json=m, headers=token)))
            if request.done() and number:
                break
            time.sleep(0.05)
    slow = quantiles(waits, n=100, method="inclusive")[-1]
    print(
        f"{name}: {time.perf_counter() - start:.1f} s; {len(waits)} moves meanwhile took",
        f"{median(waits):.0f} ms (median), {slow:.0f} ms",
        f"(99th percentile), {max(waits):.0f} ms (worst)",
    )
    return request.result().raise_for_status().content


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--transfer", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        full, empty = Path(folder, "full"), Path(folder, "empty")
        is_quick = compare_pages(Path(folder), full, options.games)
        if options.transfer:
            with server(full) as client:
                record = while_playing(client, "export", lambda: client.get("/api/history/export"))
            with server(empty) as client:
                report = while_playing(
                    client, "import", lambda: client.post("/api/history/import", content=record)
                )
            print(f"{len(json.loads(report)['added'])} games in {len(record) / 1e6:.0f} MB")
    if not is_quick:
        sys.exit(f"A page took {LIMIT_MS} ms or more, or grew more than {LIMIT_GROWTH} times.")


if __name__ == "__main__":
    main()
