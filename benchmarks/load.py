"""A club night against the real server, on loopback.

python -m benchmarks.load             50 tables, four phones each, 25 moves a second
python -m benchmarks.load saturate    the same tables at a rising rate, until they fall behind
python -m benchmarks.load stored      a move's cost with 10 and with 10,000 finished games
python -m benchmarks.load beside      the first of these, in turn with an earlier commit
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from benchmarks.earlier import HERE, checked_out, run_module
from benchmarks.seeding import seed_history
from harness.load import Run, club, play, spread
from yatzy.server.network import raise_file_limit

TARGET_MS = 50
TARGET_MB = 150
TARGET_STOP_SECONDS = 2


def sync_times(folder):
    """Writing one page and waiting for the disk. A commit waits like this several times."""
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(300):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(1000 * (time.perf_counter() - began))
    return times


@asynccontextmanager
async def new_club(options, finished_games=0):
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        if finished_games:
            seed_history(Path(folder), finished_games)
        async with club(Path(folder), options.tables, options.seed) as running:
            yield running


async def steady(options, rng):
    async with new_club(options) as (server, tables):
        run = await play(server, tables, options.rate, options.seconds or 60, rng)
        stop_seconds = await asyncio.to_thread(server.interrupt)
        stopped_cleanly = server.process.returncode == 0 and not server.errors
    print(run)
    print(f"Ctrl-C with every stream open: {stop_seconds:.2f} s")
    return {
        f"99% of moves on every phone within {TARGET_MS} ms": run.p99 <= TARGET_MS,
        f"the server under {TARGET_MB} MB": run.megabytes < TARGET_MB,
        "no errors": not run.errors,
        f"a clean stop within {TARGET_STOP_SECONDS} s": (
            stopped_cleanly and stop_seconds <= TARGET_STOP_SECONDS
        ),
    }


async def saturate(options, rng):
    rate, within_target, most = options.rate, 0, 0
    async with new_club(options) as (server, tables):
        while True:
            run = await play(server, tables, rate, options.seconds or 10, rng)
            print(f"offered {rate} a second: {run}", flush=True)
            most = max(most, len(run.waits) / run.seconds)
            if run.errors or statistics.median(run.waits) > 10 * TARGET_MS:
                break
            if run.p99 <= TARGET_MS:
                within_target = rate
            rate += 25
    print(f"Highest rate with p99 within {TARGET_MS} ms: {within_target} moves a second")
    print(f"Saturates at about {most:.0f} moves a second")
    return {}


async def stored(options, rng):
    """Both servers run throughout and take turns, so that other load slows them alike."""
    totals = {10: Run(), options.games: Run()}
    async with AsyncExitStack() as stack:
        clubs = {
            games: await stack.enter_async_context(new_club(options, games)) for games in totals
        }
        for _ in range(5):
            for games, total in totals.items():
                run = await play(*clubs[games], options.rate, (options.seconds or 20) / 5, rng)
                total.waits += run.waits
                total.errors += run.errors
                total.seconds += run.seconds
                total.cpu_seconds += run.cpu_seconds
                total.megabytes = max(total.megabytes, run.megabytes)
    for games, total in totals.items():
        print(f"{games:,} finished games stored: {total}")
    few, many = totals.values()
    wait = statistics.median(many.waits) / statistics.median(few.waits)
    cpu = (many.cpu_seconds / len(many.waits)) / (few.cpu_seconds / len(few.waits))
    print(f"{options.games:,} games against 10: {wait:.2f}× the median wait, {cpu:.2f}× the CPU")
    return {"no errors": not few.errors and not many.errors}


async def beside(options, _):
    """Each runs its own copy of this benchmark, since the two store and send in their own ways."""
    with checked_out(options.commit) as earlier:
        found = {earlier: [], HERE: []}
        for seed in range(options.rounds):
            for tree, runs in found.items():
                run = ["--seconds", options.seconds or 15, "--seed", seed]
                report = run_module(tree, "benchmarks.load", *run)
                figures = re.search(r"p99 ([\d.]+) ms.* ([\d.]+) ms of server CPU", report)
                runs.append(map(float, figures.groups()))
    (old_p99, old_cpu), (p99, cpu) = (
        map(statistics.median, zip(*runs, strict=True)) for runs in found.values()
    )
    print(f"CPU a move: {cpu:.2f} ms, {cpu / old_cpu:.2f}× {options.commit}'s {old_cpu:.2f}")
    print(f"p99: {p99:.1f} ms, {p99 / old_p99:.2f}× {options.commit}'s {old_p99:.1f}")
    return {}


def main():
    modes = {mode.__name__: mode for mode in (steady, saturate, stored, beside)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", nargs="?", choices=modes, default="steady")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--rate", type=int, default=25, help="moves a second")
    parser.add_argument("--seconds", type=float, help="for each rate or server")
    parser.add_argument("--games", type=int, default=10_000, help="for `stored`")
    parser.add_argument("--commit", default="754fcf9", help="for `beside`")
    parser.add_argument("--rounds", type=int, default=5, help="for `beside`")
    parser.add_argument("--folder", help="on the disk to measure; by default the temporary one")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    raise_file_limit()
    print(f"{options.tables} tables with four live phones each, {os.cpu_count()} cores")
    print(f"The disk's sync time: {spread(sync_times(options.folder))}", flush=True)
    targets = asyncio.run(modes[options.mode](options, random.Random(options.seed)))
    for target, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {target}")
    sys.exit(not all(targets.values()))


if __name__ == "__main__":
    main()
