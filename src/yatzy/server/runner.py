"""Slow work on a computer: threads for the disk, and processes for long jobs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from anyio import to_thread

from yatzy.runner import Given, Pack, Progress, Queue, Result
from yatzy.server.processes import Worker


class ProcessRunner:
    """A `Runner` with a process for each queue. None starts before its first job."""

    def __init__(self) -> None:
        self._workers: dict[Queue, Worker] = {
            "hints-5": Worker("hints-5", queue_limit=1000),
            "hints-6": Worker("hints-6", queue_limit=1000),
            "solves-5": Worker("solves-5", queue_limit=32, idle=5, low_priority=True),
            "solves-6": Worker("solves-6", queue_limit=32, idle=5, low_priority=True),
            "reviews": Worker("reviews", queue_limit=32, idle=300),
            "imports": Worker("imports", queue_limit=1, idle=1),
        }

    async def blocking(
        self, work: Callable[Given, Result], /, *args: Given.args, **kwargs: Given.kwargs
    ) -> Result:
        """As `Runner.blocking`, on a thread."""
        return await to_thread.run_sync(partial(work, *args, **kwargs))

    async def job(
        self, queue: Queue, work: Callable[..., Result], progress: Progress | None = None
    ) -> Result:
        """As `Runner.job`. Raises `coach_busy` if the queue is full."""
        loop, worker = asyncio.get_running_loop(), self._workers[queue]

        def report(done: float) -> None:
            # A job can outlast the loop by a moment.
            with suppress(RuntimeError):
                if progress:
                    loop.call_soon_threadsafe(progress, done)

        future = worker.submit(work, report if progress else None)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            worker.stop(future)
            raise

    async def load(self, pack: Pack) -> None:
        """As `Runner.load`. A computer has everything installed."""

    def close(self) -> None:
        """End the processes without waiting. Jobs under way fail with `coach_stopped`."""
        for worker in self._workers.values():
            worker.close()
