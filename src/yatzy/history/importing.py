"""Importing a file: all of it or none, while the games at the tables go on."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from yatzy.engine import InvalidInput, YatzyError
from yatzy.history.comparing import Comparison, compare, described
from yatzy.history.contents import Contents, read_contents
from yatzy.history.import_plan import Plan, Report, Wishes, plan
from yatzy.records.identity import continues
from yatzy.records.reading import is_record
from yatzy.records.scorecard import ScorecardOptions
from yatzy.runner import Runner, Value
from yatzy.store import binning, games, looks, occasions, saving
from yatzy.store.errors import NotFound, StorageError
from yatzy.store.loading import Loader, packed_game

# A file this small is read in less time than it takes to start a process.
READ_HERE_BYTES = 200_000
READ_HERE_SHEET_BYTES = 15_000
GAMES_AT_A_TIME = 50
READING_SHARE = 0.65

Batch = TypeVar("Batch")


class Importer:
    """Lives on the app's event loop, and takes one file at a time.

    `share` says how far that has come, from 0 to 1, reading and saving together.
    """

    def __init__(self, loader: Loader, runner: Runner) -> None:
        self.share = 0.0
        self._loader = loader
        self._database = loader.database
        self._runner = runner
        self._one_at_a_time = asyncio.Lock()

    async def read(self, data: bytes, options: ScorecardOptions) -> Contents:
        """Check a file without saving anything. Raises `InvalidInput` if it is refused."""
        read = partial(read_contents, data, options)
        async with self._one_at_a_time:
            self.share = 0
            if len(data) <= (READ_HERE_BYTES if is_record(data) else READ_HERE_SHEET_BYTES):
                return await self._runner.blocking(read)
            try:
                return await self._runner.job("imports", read, self._on_reading)
            except YatzyError as error:
                stopped = error.code == "coach_stopped"
                raise YatzyError("import_stopped") if stopped else error from None

    async def compare(self, contents: Contents) -> Comparison:
        """How the games stand to the history just now."""
        return await self._runner.blocking(compare, self._loader, contents)

    async def save(self, contents: Contents, wishes: Wishes) -> Report:
        """Make the changes that `plan` comes to, unless it is a dry run. Raises as that does."""
        async with self._one_at_a_time:
            self.share = READING_SHARE
            changes = plan(contents, await self.compare(contents), wishes)
            if not wishes.dry_run:
                await self._store(changes)
            return changes.report

    def _on_reading(self, done: float) -> None:
        self.share = done * READING_SHARE

    async def _store(self, changes: Plan) -> None:
        # Sorted by id, each batch touches few of the database's pages.
        by_id = sorted(changes.fresh, key=lambda each: each.game.id)
        await self._unstage()
        try:
            for start in range(0, len(by_id), GAMES_AT_A_TIME):
                self.share = READING_SHARE + (1 - READING_SHARE) * start / len(by_id)
                await self._write(saving.stage, by_id[start : start + GAMES_AT_A_TIME])
            await self._runner.blocking(self._database.rewrite, _finish, changes)
        except YatzyError:
            # What cannot be removed now stays unseen until the next import removes it.
            with suppress(StorageError):
                await self._unstage()
            raise

    async def _unstage(self) -> None:
        while await self._write(saving.unstage, GAMES_AT_A_TIME):
            pass

    async def _write(self, step: Callable[[Connection, Batch], Value], batch: Batch) -> Value:
        """One short transaction. Moves get their turn between two of these."""

        def write() -> Value:
            with self._database.writing() as db:
                return step(db, batch)

        return await self._runner.blocking(write)


def _finish(db: Connection, changes: Plan) -> None:
    """Everything that anyone can see happens here, in one transaction."""
    found = changes.found
    inherited = {new: occasions.name_of(db, old) for old, new in changes.replacing.items()}
    for old_id, game_id in changes.replacing.items():
        with suppress(NotFound):
            binning.put(db, old_id, "replaced", game_id)
    for game_id in changes.restoring:
        binning.restore(db, game_id)
    for each in changes.over_others:
        game = each.game
        if game.id in found.continuing:
            # Someone may have played on here while the rest of the file was stored.
            stored = packed_game(db, game.id)
            if not (stored and continues(game, stored)):
                raise InvalidInput("import_overtaken", game=described(game))
        elif game.id not in found.mending:
            with suppress(NotFound):
                binning.make_way(db, game.id)
        saving.stage_over(db, each)
    saving.reveal(db, changes.new)
    for game_id, name in (found.joining | inherited).items():
        if not occasions.name_of(db, game_id):
            occasions.assign(db, game_id, name)
    for game_id, day in found.redating.items():
        with suppress(NotFound):
            games.set_day(db, game_id, day)
    looks.adopt(db, changes.looks)
