"""Importing a file: all of it or none, while the games at the tables go on."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from yatzy.engine import InvalidInput, YatzyError
from yatzy.history.comparing import Comparison, compare, described
from yatzy.history.contents import Contents, read_contents
from yatzy.i18n import Note
from yatzy.records.reading import is_record
from yatzy.records.scorecard_import import ScorecardOptions, shortened
from yatzy.runner import Runner, Value
from yatzy.store import games, occasions, saving
from yatzy.store.errors import NotFound, StorageError
from yatzy.store.loading import Loader
from yatzy.store.saving import ImportedGame

# A file this small is read in less time than it takes to start a process.
READ_HERE_BYTES = 200_000
READ_HERE_SHEET_BYTES = 15_000
GAMES_AT_A_TIME = 50
_CONFLICTS_NAMED = 3
READING_SHARE = 0.65

Batch = TypeVar("Batch")


@dataclass
class Report:
    """Ids of games, by what became of them. `Words.note` words the notes.

    `near_copies` and `replaced` are games of the history's: those that stayed and those that went.
    """

    added: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    near_copies: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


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

    async def save(
        self,
        contents: Contents,
        *,
        skip_conflicts: bool = False,
        replace: bool = False,
        dry_run: bool = False,
    ) -> Report:
        """Add the new games. With `replace`, each scorecard takes the place of its near copy.

        Raises `InvalidInput` if a date is in doubt, or for a changed copy of a known game unless
        `skip_conflicts` is set. A dry run saves nothing, and has notes on those instead.
        """
        if contents.doubts and not dry_run:
            raise _date_needed(contents)
        async with self._one_at_a_time:
            self.share = READING_SHARE
            found = await self.compare(contents)
            report = _report(contents, found, replace, dry_run)
            if report.conflicts:
                report.notes.append(_conflict(contents, report, skip_conflicts, dry_run))
            if not dry_run and (report.added or report.replaced):
                by_id = {each.game.id: each for each in contents.games}
                by_id |= {game_id: near.new for game_id, near in found.near.items() if replace}
                new = [by_id[game_id] for game_id in report.added]
                await self._store(new, [*report.replaced, *found.mending])
            if found.joining and not dry_run:
                await self._runner.blocking(self._database.rewrite, _join, found.joining)
            return report

    def _on_reading(self, done: float) -> None:
        self.share = done * READING_SHARE

    async def _store(self, new: list[ImportedGame], replaced: list[str]) -> None:
        taken = set(replaced)
        # Sorted by id, each batch touches few of the database's pages.
        by_id = sorted((each for each in new if each.game.id not in taken), key=lambda e: e.game.id)
        await self._unstage()
        try:
            for start in range(0, len(by_id), GAMES_AT_A_TIME):
                self.share = READING_SHARE + (1 - READING_SHARE) * start / len(by_id)
                await self._write(saving.stage, by_id[start : start + GAMES_AT_A_TIME])
            await self._runner.blocking(self._database.rewrite, _reveal, new, taken)
        except StorageError:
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


def _join(db: Connection, joining: dict[str, str]) -> None:
    for game_id, name in joining.items():
        occasions.assign(db, game_id, name)


def _reveal(db: Connection, new: list[ImportedGame], replaced: set[str]) -> None:
    for game_id in replaced:
        with suppress(NotFound):
            games.delete(db, game_id)
    saving.stage(db, (each for each in new if each.game.id in replaced))
    saving.reveal(db, new)


def _report(contents: Contents, found: Comparison, replace: bool, dry_run: bool) -> Report:
    near = [copy.old for copy in found.near.values()]
    report = Report(found.new, list(found.known.values()), found.conflicts)
    if replace:
        report.replaced = [old.id for old in near]
        report.added = [*found.new, *(one for one in found.conflicts if one in found.near)]
        report.conflicts = [one for one in found.conflicts if one not in found.near]
    else:
        report.near_copies = [old.id for old in near]
    are_gone = replace and not dry_run
    remarks = [Note("replaced" if are_gone else "near_copy", game=described(old)) for old in near]
    if found.joining:
        remarks.insert(0, Note("will_join" if dry_run else "joined", count=len(found.joining)))
    if found.mending:
        remarks.insert(0, Note("will_mend" if dry_run else "mended", count=len(found.mending)))
    report.notes = [*shortened([*contents.doubts, *remarks, *found.notes]), *contents.notes]
    return report


def _date_needed(contents: Contents) -> InvalidInput:
    is_order = contents.order_matters and len(contents.doubts) > 1
    return InvalidInput(
        "date_order_needed" if is_order else "date_needed", cause=contents.doubts[0]
    )


def _conflict(contents: Contents, report: Report, skip: bool, dry_run: bool) -> Note:
    ids = set(report.conflicts)
    first = [each.game for each in contents.games if each.game.id in ids][:_CONFLICTS_NAMED]
    if skip and not dry_run:
        return Note("conflicts_skipped", count=len(ids), games=list(map(described, first)))
    if dry_run:
        return Note("conflicts_found", count=len(ids), games=list(map(described, first)))
    named = [Note("with_id", game=described(game), id=game.id) for game in first]
    raise InvalidInput("import_conflict", count=len(ids), games=named)
