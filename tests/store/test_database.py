"""Migrations, and what the disk can do to us."""

import ctypes
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.servers import ApiTable, client_for, following, refusal_of, serving
from yatzy.i18n import Words
from yatzy.store.database import Database, migrations
from yatzy.store.errors import StorageError

A_NEW_COLUMN = "ALTER TABLE people ADD COLUMN colour TEXT;"


@pytest.fixture
def table(home):
    """A game under way, with its server stopped."""
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client, mode="real")
        table.last_seen = table.do("score", box="sixes", points=24)
    return table


def assert_it_plays_on(home, table):
    with serving(home) as site, client_for(site) as table.client:
        assert table.state == table.last_seen
        table.do("strike", box="ones")


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def refusal_to_start(home):
    """The code of a refusal that must leave the database as it was, and say where it is."""
    before = (home / "yatzy.db").read_bytes()
    with pytest.raises(StorageError) as refused, serving(home, command="play"):
        pass
    assert (home / "yatzy.db").read_bytes() == before
    assert str(home) in Words("da").error(refused.value)
    return refused.value.code


def damage(home, table_name):
    with closing(sqlite3.connect(home / "yatzy.db")) as db:
        query = "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size"
        [start] = db.execute(f"{query} WHERE name = ?", (table_name,)).fetchone()
    with (home / "yatzy.db").open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 100)


def test_commits_go_through_the_rollback_journal_and_wait_for_the_disk(home):
    with closing(Database(home)) as database, database.reading() as db:
        settings = [
            db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("journal_mode", "synchronous")
        ]
    assert settings == ["delete", 3]
    assert [file.name for file in home.glob("yatzy*")] == ["yatzy.db"]


def test_a_migration_is_backed_up_first_and_its_result_refused_by_an_older_yatzy(home, table):
    version, _ = before = contents(home / "yatzy.db")
    Database(home, [*migrations(), A_NEW_COLUMN]).close()
    assert contents(home / "yatzy.db")[0] == version + 1
    backup = home / f"yatzy.v{version}.backup.db"
    assert contents(backup) == before
    assert refusal_to_start(home) == "data_too_new"
    backup.replace(home / "yatzy.db")
    assert_it_plays_on(home, table)


def test_a_migration_that_fails_halfway_changes_nothing(home, table):
    before = contents(home / "yatzy.db")
    with pytest.raises(sqlite3.OperationalError):
        Database(home, [*migrations(), f"DELETE FROM events; {A_NEW_COLUMN} {A_NEW_COLUMN}"])
    assert contents(home / "yatzy.db") == before


def test_a_damaged_database_is_neither_served_nor_migrated(home, table):
    damage(home, "events")
    assert refusal_to_start(home) == "data_damaged"
    before = (home / "yatzy.db").read_bytes()
    with pytest.raises(StorageError, match="damaged"):
        Database(home, [*migrations(), A_NEW_COLUMN])
    assert (home / "yatzy.db").read_bytes() == before
    assert list(home.glob("yatzy.v*")) == []


def test_a_file_that_is_cut_short_or_is_not_ours_is_left_alone(home, table):
    path = home / "yatzy.db"
    for content in (path.read_bytes()[:-6000], b"Mormors opskrifter\n" * 100):
        path.write_bytes(content)
        assert refusal_to_start(home) == "data_damaged"
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")
    assert refusal_to_start(home) == "data_damaged"


def test_one_garbled_game_does_not_stop_the_others(home, table):
    path = home / "yatzy.db"
    for garbled in (b"12345678", b'"sco\xffed"', b'"scored '):
        whole = path.read_bytes()
        path.write_bytes(whole.replace(b'"scored"', garbled))
        with serving(home) as site, client_for(site) as client:
            assert refusal_of(client.get(table.url)) == (503, "data_damaged")
            assert client.get("/").status_code == 200
            ApiTable.new(client).do("roll")
        path.write_bytes(whole)


@pytest.mark.parametrize(
    ("garbling", "list_status", "game_status"),
    [
        ("games SET started = started || 'x'", 200, 200),
        ("games SET finished = finished || 'x'", 200, 200),
        ("games SET ruleset = CAST(x'ff' AS TEXT)", 503, 200),
        ("games SET mode = CAST(x'ff' AS TEXT)", 503, 200),
        ("games SET roll_off = '{'", 200, 503),
        ("people SET name = CAST(x'ff' AS TEXT)", 503, 503),
    ],
)
def test_damage_to_an_earlier_game_does_not_stop_the_evening(
    home, garbling, list_status, game_status
):
    with serving(home) as site, client_for(site) as client:
        earlier = ApiTable.new(client, mode="real").play_out()["game"]
        table = ApiTable.new(client, mode="real")
    with closing(sqlite3.connect(home / "yatzy.db")) as db, db:
        only_earlier = " WHERE status = 'finished'" if garbling.startswith("games") else ""
        db.execute(f"UPDATE {garbling}{only_earlier}")
    with serving(home) as site, client_for(site) as table.client:
        table.do("strike", box="ones")
        ApiTable.new(table.client).do("roll")
        assert table.client.get("/history/games").status_code == list_status
        assert table.client.get(f"/history/games/{earlier}").status_code == game_status


def test_a_full_disk_refuses_the_move_and_takes_it_once_there_is_room(home, table):
    with serving(home) as site, client_for(site) as table.client:

        def allow_pages(count):
            with site.database.reading() as db:
                db.execute(f"PRAGMA max_page_count = {count}")

        # SQLite reads this as "no more than now", and fails as it does on a full disk.
        allow_pages(1)
        moves = (
            {"type": "correct", "id": f"{n:0200}", "seat": 0, "box": "sixes", "points": n % 5 * 6}
            for n in range(100)
        )
        move = next(move for move in moves if table.send(**move).is_error)
        with following(table.client, f"{table.url}/events") as states:
            version = next(states)["version"]
            assert table.refused(**move) == (503, "disk_full")
            allow_pages(1_000_000)
            table.last_seen = table.do(**move)
            assert next(states) == table.last_seen
        assert table.last_seen["version"] == version + 1
    assert_it_plays_on(home, table)


def test_a_database_that_another_program_has_locked_says_so(home, table):
    with serving(home) as site, client_for(site) as table.client:
        with site.database.reading() as db:
            db.execute("PRAGMA busy_timeout = 10")
        with closing(sqlite3.connect(home / "yatzy.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert table.refused("strike", box="ones") == (503, "data_busy")
        assert table.do("strike", box="ones")["current"] == 0


def obey_file_modes():
    """Root may write anywhere, unless it gives up that one capability before it runs a program."""
    drop_capability, override_file_modes = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_file_modes, 0, 0, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no POSIX file modes")
@pytest.mark.parametrize("locked", [".", "yatzy.db"])
def test_a_read_only_folder_or_file_is_refused_in_one_line(home, table, locked):
    (home / locked).chmod(0o555)
    try:
        done = subprocess.run(
            [sys.executable, "-m", "yatzy", "--no-browser", "--port", "0", "--lang", "en"],
            preexec_fn=obey_file_modes if os.geteuid() == 0 else None,
            capture_output=True,
            text=True,
            timeout=60,
        )
    finally:
        (home / locked).chmod(0o755)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.startswith(f"Yatzy is not allowed to write in {home}")
    assert_it_plays_on(home, table)


def test_a_data_folder_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(StorageError, match="not a folder"), serving(tmp_path / "file"):
        pass
    assert (tmp_path / "file").read_text() == "mine"


def test_a_second_server_points_to_the_first_which_plays_on(site, client, yatzy):
    table = ApiTable.new(client)
    second = yatzy("serve", "--no-browser", "--port", "0", "--lang", "da")
    [line] = second.stderr.splitlines()
    assert second.returncode == 2
    assert line.startswith(f"Yatzy kører allerede med de samme spil på {site.local_url}")
    assert table.do("roll")["version"] == 1


def test_reading_an_older_database_leaves_it_as_it_is(tmp_path):
    Database(tmp_path).close()
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    newer = [*migrations(), "CREATE TABLE later (id)"]
    with closing(Database(tmp_path, newer, read_only=True)) as database, database.reading() as db:
        assert db.execute("SELECT count(*) FROM later").fetchone()[0] == 0
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
