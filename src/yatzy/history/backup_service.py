"""When backups are made, the bin is swept and a rescue is run. Both hosts leave that to this."""

import asyncio
import logging
import time
from collections.abc import Generator
from contextlib import closing, suppress
from datetime import datetime
from typing import TYPE_CHECKING

from yatzy.history.slices import in_slices
from yatzy.runner import Runner
from yatzy.store.errors import StorageError, storage_errors
from yatzy.store.loading import Loader

# The work itself is imported when it is due, to keep it out of a phone's start.
if TYPE_CHECKING:
    from yatzy.history.rescue_report import Rescue

SECONDS_AFTER_START = 60
SECONDS_AFTER_CHANGE = 5
# While a game is on, a large file is copied less often, to spare a phone's storage and battery.
_SECONDS_A_MEGABYTE = 5
# A backup is in no hurry, and leaves time between its slices to the tables.
_PAUSE_SECONDS = 0.01


class BackupService:
    """Lives on the app's event loop.

    `problem` is why the latest backup or rescue failed, and `report` tells of the latest rescue.
    """

    def __init__(self, loader: Loader, runner: Runner) -> None:
        self.problem: StorageError | None = None
        self.report: Rescue | None = None
        self._loader, self._runner = loader, runner
        self._one_at_a_time = asyncio.Lock()
        # Pyodide's timers cannot say when they are due.
        self._timer: asyncio.Handle | None = None
        self._begins_at = 0.0
        self._steps: Generator[None, None, None] | None = None
        self._backing_up: set[asyncio.Task[None]] = set()
        self._rescuing: asyncio.Task[None] | None = None
        self._rests_until = 0.0
        self._is_due = self._is_closed = False

    @property
    def is_rescuing(self) -> bool:
        """Whether a rescue is under way."""
        return self._rescuing is not None and not self._rescuing.done()

    def open(self) -> None:
        """Make up for any backup that was missed, once the start is well over."""
        self._begin_within(SECONDS_AFTER_START)

    def notice_commit(self, *, is_urgent: bool = False) -> None:
        """Back up in a moment, or after a rest if the last backup was large and is recent."""
        self._is_due = True
        rest = 0 if is_urgent else self._rests_until - time.monotonic()
        self._begin_within(max(SECONDS_AFTER_CHANGE, rest))

    async def back_up(self) -> None:
        """Back up now, if anything has changed. A failure is kept in `problem`."""
        async with self._one_at_a_time:
            await self._run(self._backup_steps(), _PAUSE_SECONDS)

    def begin_rescue(self, *, everything: bool = False) -> asyncio.Task[None]:
        """The rescue that is under way, or a new one. It goes on even if nobody waits for it."""
        from yatzy.history.rescue_report import Rescue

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
        """Once the event loop has ended: make the backup that is due."""
        # A step that a thread has not yet finished cannot be closed, and raises `ValueError`.
        with suppress(StorageError, ValueError):
            if self._steps:
                self._steps.close()
            with closing(self._backup_steps()) as steps:
                list(steps)

    def _backup_steps(self) -> Generator[None, None, None]:
        from yatzy.history import backups

        database, was_due, self._is_due = self._loader.database, self._is_due, False
        yield from backups.sweep_bin(database)
        if was_due or self.problem or backups.is_behind(database):
            with storage_errors(database.path):
                megabytes = database.path.stat().st_size / 1e6
            self._rests_until = time.monotonic() + megabytes * _SECONDS_A_MEGABYTE
            yield from backups.back_up(self._loader, datetime.now().astimezone())

    def _begin_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        begins_at = loop.time() + seconds
        if self._is_closed or (self._timer and self._begins_at <= begins_at):
            return
        if self._timer:
            self._timer.cancel()
        self._timer, self._begins_at = loop.call_later(seconds, self._begin_backup), begins_at

    def _begin_backup(self) -> None:
        self._timer = None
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
