import sqlite3
from contextlib import closing

import pytest

from harness import kills
from tests import warm


@pytest.fixture(autouse=True)
def _shared_warm_parent():
    warm.start_parent()


def test_no_acknowledged_move_is_lost_or_doubled_when_the_server_is_killed(home):
    assert kills.run(home, kills=3)["moves"] >= 3 * len(kills.MODES)


def test_the_fault_test_notices_a_move_that_is_gone(home):
    def lose_the_moves():
        with closing(sqlite3.connect(home / "yatzy.db")) as db, db:
            db.execute("UPDATE tables SET version = -1")
            db.execute("DELETE FROM events")

    with pytest.raises(kills.Fault, match="every acknowledged move is there"):
        kills.run(home, kills=1, after_kill=lose_the_moves)
