"""Long work on the database, done a little at a time so that taps get in between."""

import asyncio
import time
from collections.abc import Callable, Iterator

from yatzy.runner import Runner

_SLICE_SECONDS = 0.008


def _advance(steps: Iterator[object]) -> bool:
    """Take steps for a slice of time, and say whether there may be more."""
    end = time.monotonic() + _SLICE_SECONDS
    return any(time.monotonic() >= end for _ in steps)


async def in_slices(
    runner: Runner, steps: Iterator[object], pause: Callable[[], float] = lambda: 0
) -> None:
    """Take all the steps, with `pause` seconds between slices. Raises what they raise."""
    while await runner.blocking(_advance, steps):
        await asyncio.sleep(pause())
