"""Changes that wait for the disk together."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from tests.servers import eventually
from yatzy import Rules
from yatzy.engine import IllegalMove
from yatzy.records.model import Participant
from yatzy.store.database import Database
from yatzy.store.errors import StorageError
from yatzy.tables.seating import new_table, start_game
from yatzy.tables.service import Tables


@pytest.fixture
def tables(home):
    with closing(Database(home)) as database:
        yield Tables(database)


def open_tables(tables, count):
    new = (new_table([Participant("Ida")], Rules(), "real", "host") for _ in range(count))
    return [tables.add(start_game(table, first=0)).id for table in new]


def together(tables, strikes):
    """Futures for strikes that all came while the writer was busy, and the statements run."""
    is_busy, go_on, statements = threading.Event(), threading.Event(), []
    with tables.database.reading() as db:
        db.set_trace_callback(statements.append)

    def keep_busy(table):
        is_busy.set()
        go_on.wait()
        return table

    def strike(table_id, box):
        return tables.change(table_id, lambda table: replace(table, game=table.game.strike(box)))

    with ThreadPoolExecutor(len(strikes) + 1) as pool:
        pool.submit(tables.change, strikes[0][0], keep_busy)
        is_busy.wait()
        futures = []
        for table_id, box in strikes:
            futures.append(pool.submit(strike, table_id, box))
            eventually(lambda: len(tables._commits._waiting) == len(futures))
        go_on.set()
    return futures, statements


def on_disk(tables, table_id):
    return list(Tables(tables.database).get(table_id).game.players[0].pad.boxes)


def test_tables_share_a_commit_and_a_refusal_stops_nobody_else(tables):
    one, two, three = open_tables(tables, 3)
    futures, statements = together(tables, [(one, "ones"), (two, "sevens"), (three, "twos")])
    assert futures[1].exception().code == "unknown_box"
    assert statements.count("COMMIT") == 1
    assert [on_disk(tables, table) for table in (one, two, three)] == [["ones"], [], ["twos"]]


def test_changes_to_one_table_are_judged_one_after_another(tables):
    [one] = open_tables(tables, 1)
    futures, _ = together(tables, [(one, "ones"), (one, "ones"), (one, "twos")])
    assert isinstance(futures[1].exception(), IllegalMove)
    assert [futures[0].result().version, futures[2].result().version] == [1, 2]
    assert on_disk(tables, one) == ["ones", "twos"]


def test_a_commit_that_fails_is_refused_to_all_and_shown_to_none(tables):
    one, two = open_tables(tables, 2)
    shown = []
    tables.listeners.append(lambda _, table: shown.append(table.version))
    with tables.database.reading() as db:
        db.execute("PRAGMA query_only = ON")
    futures, _ = together(tables, [(one, "ones"), (two, "ones")])
    assert [type(future.exception()) for future in futures] == [StorageError] * 2
    assert [tables.get(one).version, tables.get(two).version] == [0, 0]
    assert not any(shown)


def test_a_move_is_on_disk_before_anyone_hears_of_it(tables, home):
    [one] = open_tables(tables, 1)
    stored = []

    def look(table_id, _):
        with closing(Database(home)) as other:
            stored.append(on_disk(Tables(other), table_id))

    tables.listeners.append(look)
    tables.change(one, lambda table: replace(table, game=table.game.strike("ones")))
    assert stored == [["ones"]]
