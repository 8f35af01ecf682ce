"""Games that version 1.0 left under AppData on Windows, in folders laid out as they are there."""

import os
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import pytest

from tests.history.damage import exported, filled, garble, rescued
from tests.history.past import evening
from tests.history.test_fixtures import FIXTURES, GAMES
from tests.servers import ApiTable, client_for, serving
from yatzy import home as homes
from yatzy.cli.app import main
from yatzy.records.json_record import write_record
from yatzy.server import moving
from yatzy.server.moving import games_home
from yatzy.server.site import Settings
from yatzy.store.backup_files import all_backups
from yatzy.store.database import FILE_NAME, Database


class Windows:
    def __init__(self, user, monkeypatch):
        self.user, self.home = user, user / ".yatzy"
        self.plain = user / "AppData" / "Local" / "yatzy"
        monkeypatch.delenv("YATZY_HOME", raising=False)
        monkeypatch.setattr(Path, "home", lambda: user)
        monkeypatch.setattr(homes, "_IS_WINDOWS", True)
        monkeypatch.setattr(homes, "_system_folder", lambda: self.plain)

    def store(self, version="3.12"):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.plain.parent / "Packages" / package / "LocalCache" / "Local" / "yatzy"


class Killed(BaseException):
    pass


@pytest.fixture
def windows(tmp_path, monkeypatch):
    return Windows(tmp_path / "user", monkeypatch)


def games_in(folder):
    """Each game's events, by its id."""
    with closing(Database(folder, read_only=True)) as database, database.reading() as db:
        query = "SELECT event FROM events WHERE game_id = ? ORDER BY number"
        ids = [game_id for (game_id,) in db.execute("SELECT id FROM games")]
        return {one: [event for (event,) in db.execute(query, (one,))] for one in ids}


def contents(folder):
    return {file.read_bytes() for file in folder.rglob("yatzy.*db*")}


def make_oldest(folder):
    os.utime(folder / FILE_NAME, (0, 0))


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["yatzy", *map(str, arguments)])
    with pytest.raises(SystemExit) as end:
        main()
    assert not end.value.code


def test_a_new_user_gets_a_folder_outside_appdata(windows):
    assert Settings().home == windows.home
    assert not windows.user.exists()


def test_yatzy_home_and_other_systems_move_nothing(windows, monkeypatch, tmp_path):
    filled(windows.store(), 1)
    filled(windows.plain, 1)
    monkeypatch.setenv("YATZY_HOME", str(tmp_path / "chosen"))
    assert games_home() == tmp_path / "chosen"
    monkeypatch.delenv("YATZY_HOME")
    monkeypatch.setattr(homes, "_IS_WINDOWS", False)
    assert games_home() == windows.plain
    assert len(games_in(windows.store())) == len(games_in(windows.plain)) == 1


def test_games_backups_key_and_open_tables_outlive_the_stores_python(windows):
    old = windows.store()
    filled(old, 3)
    with serving(old) as site, client_for(site) as client:
        table = ApiTable.new(client)
        state, key = table.do("roll"), site.key
    before, backups = contents(old), [backup.path.name for backup in all_backups(old)]
    assert Settings().home == windows.home
    assert contents(old) == contents(windows.home) == before
    shutil.rmtree(windows.user / "AppData")
    assert [backup.path.name for backup in all_backups(windows.home)] == backups
    with serving(games_home()) as site, client_for(site) as client:
        assert (client.get(table.url).json()["dice"], site.key) == (state["dice"], key)


def test_games_from_every_python_and_schema_become_one_history(windows):
    filled(windows.store("3.12"), 2)
    filled(windows.store("3.13"), 3)
    windows.plain.mkdir()
    shutil.copy(FIXTURES / "version-1.db", windows.plain / FILE_NAME)
    make_oldest(windows.plain)
    wanted = games_in(windows.store("3.12")) | games_in(windows.store("3.13"))
    wanted |= games_in(windows.plain)
    merged = contents(windows.plain) | contents(windows.store("3.12"))
    assert len(wanted) >= 5 + len(GAMES)
    assert games_in(games_home()) == wanted
    assert merged <= contents(windows.home)


def test_the_stores_python_finds_appdatas_own_games_behind_its_packages(windows, monkeypatch):
    """It sees the package's folder in AppData's place, until the games there are renamed."""
    real = windows.user / "real"
    filled(windows.store(), 2)
    filled(real, 1)
    wanted, move = games_in(windows.store()) | games_in(real), moving._move
    windows.plain.symlink_to(windows.store(), target_is_directory=True)

    def move_and_uncover(folder, home):
        move(folder, home)
        windows.plain.unlink()
        windows.plain.symlink_to(real, target_is_directory=True)

    monkeypatch.setattr(moving, "_move", move_and_uncover)
    assert games_in(games_home()) == wanted


@pytest.mark.parametrize("is_further_first", [True, False])
def test_a_game_in_two_folders_counts_once_as_far_as_it_was_played(windows, is_further_first):
    with serving(windows.plain) as site, client_for(site) as client:
        table = ApiTable.new(client)
        table.do("roll")
        windows.store().mkdir(parents=True)
        shutil.copy(windows.plain / FILE_NAME, windows.store())
        table.do("roll")
    make_oldest(windows.store() if is_further_first else windows.plain)
    wanted = games_in(windows.plain)
    assert wanted != games_in(windows.store())
    assert games_in(games_home()) == wanted


def test_a_deleted_game_stays_deleted(windows):
    filled(windows.store(), 2)
    with closing(Database(games_home())) as database, database.writing() as db:
        db.execute("DELETE FROM games")
    assert games_in(games_home()) == {}


def test_a_move_that_is_killed_at_any_step_is_finished_by_the_next_start(tmp_path, monkeypatch):
    first = Windows(tmp_path / "first", monkeypatch)
    filled(first.store(), 2)
    filled(first.plain, 2)
    make_oldest(first.plain)
    wanted, files = games_in(first.store()) | games_in(first.plain), contents(first.user)
    steps = [(os, "fsync"), (Path, "replace"), (Path, "rename"), (moving, "copy_game")]
    for last in count():
        windows = Windows(shutil.copytree(first.user, tmp_path / str(last)), monkeypatch)
        calls = count()

        def dying(step, calls=calls, last=last):
            def call(*arguments):
                if next(calls) == last:
                    raise Killed
                return step(*arguments)

            return call

        with monkeypatch.context() as patch, suppress(Killed):
            for owner, name in steps:
                patch.setattr(owner, name, dying(getattr(owner, name)))
            games_home()
            break
        assert games_in(games_home()) == wanted, last
        assert len(all_backups(windows.home)) == 1
        assert contents(windows.user / "AppData") == files
    assert last >= 14


def test_a_commit_that_was_cut_short_is_taken_back(windows):
    live = windows.user / "live"
    filled(live, 30, backed_up=False)
    wanted = games_in(live)
    with closing(sqlite3.connect(live / FILE_NAME)) as db:
        # With no cache to speak of, the change reaches the file before it is committed.
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE events SET event = 'half'")
        shutil.copytree(live, windows.store())
    assert b"half" in (windows.store() / FILE_NAME).read_bytes()
    assert games_in(games_home()) == wanted


def test_a_rescue_that_was_cut_short_is_finished(windows):
    filled(windows.store(), 2)
    wanted = games_in(windows.store())
    (windows.store() / FILE_NAME).rename(windows.store() / "yatzy.rescued")
    Database(games_home()).close()
    assert games_in(windows.home) == wanted


def test_two_starts_at_once_both_find_every_game(windows):
    filled(windows.store(), 5)
    filled(windows.plain, 5)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: len(games_in(games_home())), range(4))) == [10] * 4


def test_commands_use_a_yatzy_that_runs_on_the_old_folder(windows, monkeypatch, tmp_path):
    filled(windows.store(), 1)
    (tmp_path / "in.json").write_bytes(write_record([evening({"Ida": 30, "Bo": 29})]))
    with serving(windows.store()):
        run(monkeypatch, "import", tmp_path / "in.json")
        run(monkeypatch, "export", "--output", tmp_path / "out.json")
        assert not (windows.home / FILE_NAME).exists()
    assert len(games_in(games_home())) == 2
    assert (tmp_path / "out.json").read_bytes() == exported(windows.home)


def test_nothing_is_moved_into_a_folder_that_a_server_has(windows):
    filled(windows.store(), 1)
    with serving(windows.home):
        assert games_in(games_home()) == {}
    assert len(games_in(games_home())) == 1


def test_a_command_that_only_reads_finds_the_games_of_every_folder(windows, monkeypatch, tmp_path):
    records = filled(windows.store(), 1) + filled(windows.plain, 1)
    run(monkeypatch, "export", "--output", tmp_path / "out.json")
    assert all(record.id in (tmp_path / "out.json").read_text("utf-8") for record in records)


def test_games_that_cannot_be_moved_are_played_where_they_are(windows, capsys):
    filled(windows.store(), 1)
    windows.home.touch()
    assert games_home() == windows.store()
    assert str(windows.store()) in capsys.readouterr().err


def test_a_damaged_game_comes_from_its_own_folders_backup(windows):
    filled(windows.store(), 1)
    [record] = filled(windows.plain, 1)
    wanted = games_in(windows.store()) | games_in(windows.plain)
    with closing(Database(windows.plain)) as database:
        garble(database, record.id)
    make_oldest(windows.plain)
    assert games_in(games_home()) == wanted


def test_other_folders_wait_until_a_damaged_database_is_rescued(windows, capsys):
    filled(windows.store(), 2)
    filled(windows.plain, 1)
    make_oldest(windows.plain)
    wanted = games_in(windows.store()) | games_in(windows.plain)
    (windows.store() / FILE_NAME).write_bytes(b"no database" * 500)
    rescued(games_home())
    assert str(windows.plain) in capsys.readouterr().err
    assert games_in(games_home()) == wanted


def test_a_newer_versions_games_are_not_merged(windows, capsys):
    filled(windows.home, 1)
    filled(windows.store(), 1)
    with closing(sqlite3.connect(windows.store() / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 999")
    assert len(games_in(games_home())) == 1
    assert (windows.store() / FILE_NAME).exists()
    assert "newer version" in capsys.readouterr().err
