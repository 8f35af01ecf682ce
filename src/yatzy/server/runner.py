"""Slow work on a computer: threads for the disk, and processes for long jobs."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from traceback import format_exc
from typing import Any

import psutil
from anyio import to_thread

from yatzy.engine import IllegalMove, YatzyError
from yatzy.runner import Given, Pack, Progress, Queue, Value

_SPAWN = multiprocessing.get_context("spawn")
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
# A job that finds its worker dead gets a new one, but one that kills it must not do so for ever.
_ATTEMPTS = 2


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
        self, work: Callable[Given, Value], /, *args: Given.args, **kwargs: Given.kwargs
    ) -> Value:
        """As `Runner.blocking`, on a thread."""
        return await to_thread.run_sync(partial(work, *args, **kwargs))

    async def job(
        self, queue: Queue, work: Callable[..., Value], progress: Progress | None = None
    ) -> Value:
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


@dataclass
class _Job:
    work: Callable[..., Any]
    progress: Progress | None
    future: Future[Any]
    is_wanted: bool = True


class Worker:
    """Starts with its first job, and gives its memory back after `idle` seconds without one."""

    def __init__(
        self, name: str, *, queue_limit: int, idle: float | None = None, low_priority: bool = False
    ) -> None:
        self._name = f"yatzy-{name}"
        self._queue_limit = queue_limit
        self._idle = idle
        self._low_priority = low_priority
        self._changed = threading.Condition()
        self._jobs: deque[_Job] = deque()
        self._closed = False
        self._running = False
        self._current: _Job | None = None
        self._child: tuple[BaseProcess, Connection] | None = None

    @property
    def pid(self) -> int | None:
        """The id of the process, while there is one."""
        child = self._child
        return child[0].pid if child else None

    def submit(self, work: Callable[..., Value], progress: Progress | None = None) -> Future[Value]:
        """Run `work`, which must pickle. Given `progress`, it is called with it."""
        job = _Job(work, progress, Future())
        with self._changed:
            if self._closed:
                return _failed(IllegalMove("coach_stopped"))
            self._jobs = deque(other for other in self._jobs if not other.future.cancelled())
            if len(self._jobs) >= self._queue_limit:
                return _failed(IllegalMove("coach_busy"))
            self._jobs.append(job)
            self._changed.notify()
            if not self._running:
                self._running = True
                threading.Thread(target=self._dispatch, name=self._name, daemon=True).start()
        return job.future

    def stop(self, future: Future[Any]) -> None:
        """Give up a job. If it is under way, that takes its process with it."""
        with self._changed:
            if not future.cancel() and self._current and self._current.future is future:
                self._current.is_wanted = False
                if self._child and not future.done():
                    self._child[0].kill()

    def close(self) -> None:
        """Return at once. Jobs under way or waiting fail with `coach_stopped`."""
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._child:
                self._child[0].kill()

    def _dispatch(self) -> None:
        while job := self._next_job():
            if job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(self._run(job))
                except Exception as error:
                    job.future.set_exception(error)

    def _next_job(self) -> _Job | None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed, self._idle)
                if self._jobs:
                    self._current = self._jobs.popleft()
                    return self._current
                if self._child is None:
                    self._running = False
                    return None
            self._stop_child()

    def _run(self, job: _Job) -> Any:
        for _ in range(_ATTEMPTS):
            if self._closed or not job.is_wanted:
                break
            try:
                return _send_and_wait(self._child[1] if self._child else self._start_child(), job)
            except (EOFError, OSError):
                self._stop_child()
        raise IllegalMove("coach_stopped")

    def _start_child(self) -> Connection:
        ours, theirs = _SPAWN.Pipe()
        process = _SPAWN.Process(
            target=_serve, args=(theirs, self._low_priority), name=self._name, daemon=True
        )
        with theirs:
            _start_ignoring_ctrl_c(process)
        with self._changed:
            self._child = process, ours
            if self._closed or (self._current and not self._current.is_wanted):
                process.kill()
        return ours

    def _stop_child(self) -> None:
        with self._changed:
            child, self._child = self._child, None
        if child:
            process, connection = child
            process.kill()
            process.join()
            connection.close()


def _failed(error: Exception) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_exception(error)
    return future


def _send_and_wait(connection: Connection, job: _Job) -> Any:
    connection.send((job.work, job.progress is not None))
    while True:
        kind, content = connection.recv()
        if kind == "result":
            return content
        if kind == "error":
            raise content
        if job.progress:
            job.progress(content)


def _start_ignoring_ctrl_c(process: BaseProcess) -> None:
    """Where a child inherits this thread's blocked signals, that holds even while it loads."""
    if hasattr(signal, "pthread_sigmask"):
        from multiprocessing import resource_tracker

        # Starting the tracker unblocks the signal, so that must come first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    process.start()


def _serve(connection: Connection, low_priority: bool) -> None:
    """The worker's side: answer jobs until the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # The coach's matrices are small, and a library's spinning threads would rob the server.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if low_priority:
        with suppress(psutil.Error):
            psutil.Process().nice(_LOW_PRIORITY)
    with suppress(EOFError, OSError):
        while True:
            connection.send(_answer(connection, *connection.recv()))


def _answer(connection: Connection, work: Callable[..., Any], reports: bool) -> tuple[str, Any]:
    def report(done: float) -> None:
        connection.send(("progress", done))

    try:
        return "result", work(report) if reports else work()
    except YatzyError as error:
        return "error", error
    except Exception:
        return "error", RuntimeError(f"a job failed in its worker:\n{format_exc()}")


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
