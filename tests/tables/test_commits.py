"""A change is on disk before it is shown, or else it is refused."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from tests.servers import arrange
from yatzy import Rules
from yatzy.engine import IllegalMove
from yatzy.records.model import Participant
from yatzy.store.database import Database
from yatzy.store.errors import StorageError
from yatzy.store.loading import Loader
from yatzy.tables.lobby import new_table, start_game
from yatzy.tables.service import Tables


@pytest.fixture
def tables(home):
    with closing(Database(home, lock=threading.RLock())) as database:
        yield Tables(Loader(database))


def open_tables(tables, count):
    new = (new_table([Participant("Ida")], Rules(), "real", "host") for _ in range(count))
    return [tables.add(start_game(table, first=0)).id for table in new]


def strike(tables, table_id, box):
    return arrange(tables, table_id, lambda table: replace(table, game=table.game.strike(box)))


def on_disk(tables, table_id):
    return list(Tables(Loader(tables.database)).get(table_id).game.players[0].pad.boxes)


def test_changes_to_one_table_are_judged_one_after_another(tables):
    [one] = open_tables(tables, 1)
    with ThreadPoolExecutor(8) as pool:
        futures = [pool.submit(strike, tables, one, box) for box in ["ones", "twos"] * 4]
    refusals = [future.exception() for future in futures if future.exception()]
    assert [type(refusal) for refusal in refusals] == [IllegalMove] * 6
    assert sorted(on_disk(tables, one)) == ["ones", "twos"]


def test_a_commit_that_fails_is_refused_and_shown_to_none(tables):
    [one] = open_tables(tables, 1)
    shown = []
    tables.listeners.append(lambda _, table: shown.append(table.version))
    with tables.database.reading() as db:
        db.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageError):
        strike(tables, one, "ones")
    assert tables.get(one).version == 0
    assert not any(shown)


def test_after_a_commit_that_fails_but_is_there_the_disk_is_believed(tables, monkeypatch):
    [one] = open_tables(tables, 1)
    writing = tables.database.writing

    @contextmanager
    def failing_in_its_last_sync():
        with writing() as db:
            yield db
        raise StorageError("disk_failed", path="")

    with monkeypatch.context() as patch:
        patch.setattr(tables.database, "writing", failing_in_its_last_sync)
        with pytest.raises(StorageError):
            strike(tables, one, "ones")
    strike(tables, one, "twos")
    assert on_disk(tables, one) == ["ones", "twos"]


def test_a_move_is_on_disk_before_anyone_hears_of_it(tables, home):
    [one] = open_tables(tables, 1)
    stored = []

    def look(table_id, _):
        with closing(Database(home)) as other:
            stored.append(on_disk(Tables(Loader(other)), table_id))

    tables.listeners.append(look)
    strike(tables, one, "ones")
    assert stored == [["ones"]]
