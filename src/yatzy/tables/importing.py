"""Importing a file: all of it or none, while the games at the tables go on."""

import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import date

from yatzy.coach.workers import Worker
from yatzy.engine import InvalidInput, Rules, YatzyError
from yatzy.records.identity import fingerprint, pad_id
from yatzy.records.model import local
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame
from yatzy.records.reading import games_in
from yatzy.store import arrivals
from yatzy.store.arrivals import Arrival
from yatzy.store.errors import StorageError
from yatzy.tables.history import History
from yatzy.tables.service import Tables

# A file this small is read in less time than it takes to start a process.
READ_HERE_BYTES = 200_000
GAMES_AT_A_TIME = 50
_CONFLICTS_NAMED = 3
# Locks are not fair: without a pause, the next batch would get in ahead of a waiting move.
_PAUSE_SECONDS = 0.005
_one_at_a_time = threading.Lock()

_Read = tuple[list[Arrival], list[YatzyError]]


@dataclass
class Report:
    """The ids of the games in the file, by what became of them. `Words.error` words the notes."""

    added: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    notes: list[YatzyError] = field(default_factory=list)
    # How many of the known games have other names in the file.
    renamed: int = 0


def import_file(
    tables: Tables,
    data: bytes,
    *,
    rules: Rules | None = None,
    played: date | None = None,
    skip_conflicts: bool = False,
) -> Report:
    """A changed copy of a known game refuses the file, or with `skip_conflicts` is left out."""
    with _one_at_a_time:
        read = read_arrivals if len(data) <= READ_HERE_BYTES else _read_elsewhere
        found, notes = read(data, rules, played)
        report, history = Report(notes=notes), History(tables.database)
        new = [arrival for arrival in found if _is_new(history, arrival, report)]
        if report.renamed:
            report.notes.append(YatzyError("known_by_other_names", count=report.renamed))
        if report.conflicts:
            _conflict(found, report, skip_conflicts)
        if new:
            _store(tables, new)
        return report


def read_arrivals(data: bytes, rules: Rules | None, played: date | None) -> _Read:
    records, notes = games_in(data, rules, played)
    return [Arrival.of(record) for record in records], notes


def _read_elsewhere(data: bytes, rules: Rules | None, played: date | None) -> _Read:
    """In a process of its own, which neither slows the server nor leaves it swollen."""
    with closing(Worker("import", queue_limit=1, idle=1)) as worker:
        try:
            read: _Read = worker.submit(f"{__name__}:read_arrivals", data, rules, played).result()
        except YatzyError as error:
            raise YatzyError("import_stopped") if error.code == "coach_stopped" else error from None
    return read


def _is_new(history: History, arrival: Arrival, report: Report) -> bool:
    """Also enters the game in the report."""
    game = arrival.game
    if stored := history.packed(game.id):
        is_same = fingerprint(stored) == fingerprint(game) or _is_same_pad(history, arrival, stored)
        (report.known if is_same else report.conflicts).append(game.id)
        report.renamed += is_same and _name_keys(stored) != _name_keys(game)
    elif twin := _twin(history, arrival, report):
        report.known.append(twin)
    else:
        report.added.append(game.id)
        return True
    return False


def _name_keys(game: PackedGame) -> set[str]:
    return {name_key(who.name) for who in game.players}


def _is_same_pad(history: History, arrival: Arrival, stored: PackedGame) -> bool:
    """The columns of a spreadsheet may come in another order."""
    if arrival.scores is None or arrival.pad_id != stored.id or arrival.game.rules != stored.rules:
        return False
    return any(record.id == stored.id for record in history.with_scores(arrival.scores))


def _twin(history: History, arrival: Arrival, report: Report) -> str | None:
    """A played game and its pad from a spreadsheet have different ids, but are one game."""
    if arrival.scores is None or arrival.pad_id is None:
        return None
    if arrival.pad_id != arrival.game.id:
        if history.packed(arrival.pad_id) is None:
            return None
        report.notes.append(YatzyError("known_as_pad", game=_described(arrival.game)))
        return arrival.pad_id
    alike = history.with_scores(arrival.scores)
    for record in alike:
        if pad_id((who.name for who in record.players), record.game) == arrival.pad_id:
            return record.id
    if alike:
        names, day = [who.name for who in alike[0].players], local(alike[0].started)
        report.notes.append(YatzyError("same_scores", names=names, day=day))
    return None


def _conflict(found: list[Arrival], report: Report, skip: bool) -> None:
    ids = set(report.conflicts)
    named = [_described(each.game) for each in found if each.game.id in ids][:_CONFLICTS_NAMED]
    if not skip:
        raise InvalidInput("import_conflict", count=len(ids), games=named)
    report.notes.append(YatzyError("conflicts_skipped", count=len(ids), games=named))


def _described(game: PackedGame) -> YatzyError:
    names = [who.name for who in game.players]
    return YatzyError("which_game", names=names, day=local(game.started), id=game.id)


def _store(tables: Tables, new: list[Arrival]) -> None:
    # In order of id, each batch touches few of the database's pages.
    by_id = sorted(new, key=lambda arrival: arrival.game.id)
    _unstage(tables)
    try:
        for start in range(0, len(by_id), GAMES_AT_A_TIME):
            with tables.database.writing() as db:
                arrivals.stage(db, by_id[start : start + GAMES_AT_A_TIME])
            time.sleep(_PAUSE_SECONDS)
        with tables.rewriting() as db:
            arrivals.reveal(db, new)
    except StorageError:
        # What cannot be removed now stays unseen until the next import removes it.
        with suppress(StorageError):
            _unstage(tables)
        raise


def _unstage(tables: Tables) -> None:
    while True:
        with tables.database.writing() as db:
            if not arrivals.unstage(db, GAMES_AT_A_TIME):
                return
        time.sleep(_PAUSE_SECONDS)
