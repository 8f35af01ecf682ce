"""Ways to fill, damage and rescue a data folder, and to compare all that it holds."""

import itertools
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from harness.stored import rewrite
from tests.history.past import evening
from yatzy.history.backups import back_up
from yatzy.history.exporting import export
from yatzy.history.queries import history_in
from yatzy.history.rescue import rescue
from yatzy.history.rescue_report import Rescue
from yatzy.store import saving
from yatzy.store.database import Database
from yatzy.store.loading import Loader

PAGE = 4096
DAY = datetime(2025, 3, 20, 12, tzinfo=UTC)
_days = itertools.count()
GARBLES = {
    "cut short": "substr(event, 1, 20)",
    "unknown box": "replace(event, 'ones', 'onez')",
    "impossible points": "replace(event, '\"points\":0', '\"points\":9')",
    "no such seat": "replace(event, '\"seat\":0', '\"seat\":7')",
    "not text": "CAST(x'fffe' AS TEXT)",
    "not an event": "'7'",
}


def store(database, count):
    """Games that are like no others."""
    records = [evening({"Ida": 5 + n % 25, "Bo": 9}, day=next(_days)) for n in range(count)]
    imported = list(map(saving.ImportedGame.of, records))
    with database.writing() as db:
        saving.add(db, imported)
    return records


def filled(home, count, *, backed_up=True):
    with closing(Database(home)) as database:
        records = store(database, count)
        if backed_up:
            list(back_up(Loader(database), DAY))
    return records


def garble(database, game_id, how="cut short"):
    query = f"UPDATE events SET event = {GARBLES[how]} WHERE game_id = ? AND number = 0"
    rewrite(database, query, game_id)


def exported(home):
    with history_in(home) as history:
        return b"".join(export(history))


def rescued(home, everything=False):
    report = Rescue()
    with closing(Database(home, allow_damage=True)) as database:
        list(rescue(Loader(database), report, everything=everything))
        database.check()
    return report


def zero_page(home, number):
    with (home / "yatzy.db").open("r+b") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))


def rows(home):
    """Every row of every SQL table, by the table's name."""
    with closing(sqlite3.connect(home / "yatzy.db")) as db:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'results_stamp'"
        names = [name for (name,) in db.execute(query).fetchall()]
        return {name: set(db.execute(f"SELECT * FROM {name}")) for name in names}


def root_page(home, name):
    with closing(sqlite3.connect(home / "yatzy.db")) as db:
        query = "SELECT rootpage - 1 FROM sqlite_master WHERE name = ?"
        return db.execute(query, (name,)).fetchone()[0]


def said(report):
    return " ".join(map(str, report.notes))
