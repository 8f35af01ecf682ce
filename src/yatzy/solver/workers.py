"""Running compiled work on every core."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

# Told the share of the work that is done, from 0 to 1, on the thread that asked for the work.
Progress = Callable[[float], None]


def thread_count(wanted: int | None) -> int:
    """As many threads as wanted, or one for each core that this process may use."""
    if wanted is not None:
        return wanted
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    """A pool that drops its waiting tasks when left early, so that Ctrl-C acts at once."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="solver")
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
