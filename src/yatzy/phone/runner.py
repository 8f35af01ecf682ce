"""Slow work on a phone. Long jobs go to a worker of their own, pickled, and both ends are here."""

import asyncio
import logging
import pickle
from collections.abc import Awaitable, Callable
from importlib import invalidate_caches
from traceback import format_exc
from typing import Any

from pyodide.ffi import JsException, create_proxy, to_js

from yatzy.engine import IllegalMove, YatzyError
from yatzy.runner import Given, Pack, Progress, Queue, Value

# The coach's worker takes a third of the app's memory, and seconds to start again. So it is kept
# through a short pause, and through a long one in a game that uses it.
_IDLE_SECONDS = 30
_IDLE_SECONDS_IN_A_GAME = 600


class WorkerRunner:
    """A `Runner` with a worker for the coach and one for imports. More would not fit in memory.

    `new_runner` and `add_pack` are the functions in `scripts/app_worker.js`. `is_coaching` says
    whether a game uses the coach.
    """

    def __init__(
        self,
        new_runner: Callable[[str], Any],
        add_pack: Callable[[Pack], Awaitable[None]],
        is_coaching: Callable[[], bool],
    ) -> None:
        self._runners = {name: (new_runner(name), asyncio.Lock()) for name in ("coach", "imports")}
        self._add_pack = add_pack
        self._is_coaching = is_coaching
        self._loaded: set[Pack] = set()
        self._idling: asyncio.Task[None] | None = None

    async def blocking(
        self, work: Callable[Given, Value], /, *args: Given.args, **kwargs: Given.kwargs
    ) -> Value:
        """As `Runner.blocking`, on the spot."""
        return work(*args, **kwargs)

    async def load(self, pack: Pack) -> None:
        """As `Runner.load`."""
        if pack in self._loaded:
            return
        if pack != "rest":
            await self.load("rest")
        try:
            await self._add_pack(pack)
        except JsException:
            raise IllegalMove("not_downloaded") from None
        invalidate_caches()
        self._loaded.add(pack)

    async def job(
        self, queue: Queue, work: Callable[..., Value], progress: Progress | None = None
    ) -> Value:
        """As `Runner.job`."""
        reply = await self._reply(queue, work, progress)
        if getattr(reply, "failure", None) == "storage_closed":
            # A new worker opens it again.
            reply = await self._reply(queue, work, progress)
        if not hasattr(reply, "answer"):
            if reply.failure == "not_downloaded":
                raise IllegalMove("not_downloaded")
            logging.getLogger(__name__).error("a job's worker failed: %s", reply.failure)
            raise IllegalMove("coach_stopped")
        result: Value | Exception = pickle.loads(reply.answer.to_bytes())
        if isinstance(result, Exception):
            raise result
        return result

    async def _reply(self, queue: Queue, work: object, progress: Progress | None) -> Any:
        runner, lock = self._runners["imports" if queue == "imports" else "coach"]
        async with lock:
            if queue != "imports" and self._idling:
                self._idling.cancel()
            report = create_proxy(progress or print)
            job = to_js(pickle.dumps((work, progress is not None)))
            reply = None
            try:
                reply = await runner.run(job, report)
            finally:
                # Stopping a worker is the only way to free its memory or to end its job.
                if queue == "imports" or not hasattr(reply, "answer"):
                    runner.stop()
                else:
                    self._idling = asyncio.ensure_future(self._stop_when_idle(runner))
                report.destroy()
        return reply

    async def _stop_when_idle(self, runner: Any) -> None:
        for _ in range(_IDLE_SECONDS_IN_A_GAME // _IDLE_SECONDS):
            await asyncio.sleep(_IDLE_SECONDS)
            if not self._is_coaching():
                break
        runner.stop()


def run_pickled(job: Any, report: Progress) -> Any:
    """The worker's end: the job's result or its error, pickled."""
    work, reports = pickle.loads(job.to_bytes())
    try:
        result = work(report) if reports else work()
    except YatzyError as error:
        result = error
    except Exception:
        result = RuntimeError(f"a job failed in its worker:\n{format_exc()}")
    return to_js(pickle.dumps(result))
