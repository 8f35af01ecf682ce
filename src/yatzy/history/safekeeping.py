"""When backups are made and a rescue is run. Both hosts leave that to this."""

import asyncio
import logging
from collections.abc import Generator
from contextlib import closing, suppress
from datetime import datetime
from typing import TYPE_CHECKING

from yatzy.history.steps import advance, in_slices
from yatzy.runner import Runner
from yatzy.store.errors import StorageError
from yatzy.store.loading import Loader

# The work itself is imported when it is due, to keep it out of a phone's start.
if TYPE_CHECKING:
    from yatzy.history.rescue import Rescue

SECONDS_AFTER_START = 60
SECONDS_AFTER_CHANGE = 5
_SECONDS_AT_EXIT = 2
# A backup is in no hurry, and leaves most of the time to the tables.
_PAUSE_SECONDS = 0.06


class Safekeeping:
    """Lives on the app's event loop.

    `problem` is why the latest backup or rescue failed, and `report` tells of the latest rescue.
    """

    def __init__(self, loader: Loader, runner: Runner) -> None:
        self.problem: StorageError | None = None
        self.report: Rescue | None = None
        self._loader, self._runner = loader, runner
        self._one_at_a_time = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._steps: Generator[None, None, None] | None = None
        self._backing_up: set[asyncio.Task[None]] = set()
        self._rescuing: asyncio.Task[None] | None = None
        self._is_due = self._is_closed = False

    @property
    def is_rescuing(self) -> bool:
        """Whether a rescue is under way."""
        return self._rescuing is not None and not self._rescuing.done()

    def open(self) -> None:
        """Make up for any backup that was missed, once the start is well over."""
        self._timer = asyncio.get_running_loop().call_later(SECONDS_AFTER_START, self._begin_backup)

    def notice_change(self) -> None:
        """Back up in a moment."""
        if not (self._is_due or self._is_closed):
            self._is_due = True
            if self._timer:
                self._timer.cancel()
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(SECONDS_AFTER_CHANGE, self._begin_backup)

    async def back_up(self) -> None:
        """Back up now. A failure is kept in `problem`, and stops nothing else."""
        async with self._one_at_a_time:
            self._is_due = False
            await self._run(self._backup_steps(), _PAUSE_SECONDS)

    def begin_rescue(self, *, everything: bool = False) -> asyncio.Task[None]:
        """The rescue that is under way, or a new one. It goes on even if nobody waits for it."""
        from yatzy.history.rescue import Rescue

        if self._rescuing is None or self._rescuing.done():
            self.report = Rescue()
            self._rescuing = asyncio.create_task(self._rescue(self.report, everything))
        return self._rescuing

    def close(self) -> None:
        """Begin nothing more."""
        self._is_closed = True
        if self._timer:
            self._timer.cancel()

    def finish(self) -> None:
        """Once the event loop has ended: give a backup that is due a last moment."""
        # A step that a thread has not yet finished cannot be closed, and raises `ValueError`.
        with suppress(StorageError, ValueError):
            if self._steps:
                self._steps.close()
            if self._is_due or self._steps:
                with closing(self._backup_steps()) as steps:
                    advance(steps, _SECONDS_AT_EXIT)

    def _backup_steps(self) -> Generator[None, None, None]:
        from yatzy.history.backups import back_up

        return back_up(self._loader, datetime.now().astimezone())

    def _begin_backup(self) -> None:
        task = asyncio.create_task(self.back_up())
        self._backing_up.add(task)
        task.add_done_callback(self._backing_up.discard)

    async def _rescue(self, report: "Rescue", everything: bool) -> None:
        from yatzy.history.rescue import rescue

        async with self._one_at_a_time:
            await self._run(rescue(self._loader, report, everything=everything))
            if self.problem:
                self.report = None

    async def _run(self, steps: Generator[None, None, None], pause: float = 0) -> None:
        self._steps = steps
        try:
            # Someone is waiting for a rescue, so a backup that is ahead of it hurries.
            await in_slices(self._runner, steps, lambda: 0 if self.is_rescuing else pause)
            self.problem = None
        except StorageError as error:
            self.problem = error
            logging.getLogger(__name__).info("a backup or rescue failed: %s", error.code)
        self._steps = None
