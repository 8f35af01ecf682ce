"""When backups are made, and which are kept."""

from contextlib import closing
from datetime import timedelta
from threading import RLock

import pytest

from harness.stored import history_of
from tests.history.damage import DAY, PAGE, filled, garble, rescued, store, zero_page
from tests.history.past import finish, text_of
from tests.history.test_exports import HTML
from tests.history.test_two_devices import correct
from tests.servers import ApiTable, client_for, eventually, serving
from yatzy.history import backup_service, backups
from yatzy.history.backups import back_up, is_behind
from yatzy.store.backup_files import dated_backups
from yatzy.store.database import Database
from yatzy.store.errors import StorageError
from yatzy.store.loading import Loader


def test_every_kind_of_change_is_backed_up_while_the_server_runs(home, monkeypatch):
    monkeypatch.setattr(backup_service, "SECONDS_AFTER_CHANGE", 0)
    monkeypatch.setattr(backup_service, "_SECONDS_A_MEGABYTE", 0)
    with serving(home) as site, client_for(site) as client:
        table, history = ApiTable.new(client, mode="real"), history_of(site)
        game_id = table.state["game"]

        def person(name):
            return f"/history/people/{history.named(name).id}"

        for change in (
            lambda: table.do("score", box="sixes", points=24),
            lambda: (finish(table), table.do("rematch")),
            lambda: correct(client, game_id, "chance", 20),
            lambda: client.post(f"{person('Ida')}/name", data={"name": "Mor"}),
            lambda: ApiTable.new(client, ["Lis"]),
            lambda: client.post(f"{person('Lis')}/merge", data={"into": history.named("Bo").id}),
            lambda: client.post(f"/history/games/{game_id}/delete"),
        ):
            before = (home / "yatzy.db").read_bytes()
            change()
            assert (home / "yatzy.db").read_bytes() != before
            eventually(lambda: not is_behind(site.database))
            assert dated_backups(home)[0].path.read_bytes() == (home / "yatzy.db").read_bytes()


def test_one_is_made_at_the_end_but_not_of_nothing_nor_twice_of_the_same(home):
    for plays, count in ((False, 0), (True, 1), (False, 1)):
        with serving(home) as site, client_for(site) as client:
            if plays:
                ApiTable.new(client).do("roll")
        assert len(dated_backups(home)) == count


def test_a_clock_that_was_a_year_ahead_hides_no_later_backup(home):
    with closing(Database(home)) as database:
        for days in (365, 1, 2):
            store(database, 2)
            list(back_up(Loader(database), DAY + timedelta(days=days)))
    (home / "yatzy.db").write_bytes(b"")
    assert rescued(home).from_backups == 6


def test_few_are_kept_and_none_of_them_loses_a_garbled_game(home):
    [first] = filled(home, 1)
    with closing(Database(home)) as database:
        garble(database, first.id)
        loader = Loader(database)
        for day in range(1, 16):
            for _ in range(3):
                store(database, 1)
                list(back_up(loader, DAY + timedelta(days=day)))
        found = {game.id for game in loader.damaged()}
    days = [f"{backup.made:%m-%d}" for backup in dated_backups(home)]
    assert (days, found) == (["04-04", "04-04", "04-03", "04-02", "03-31"], {first.id})
    report = rescued(home)
    assert (report.from_file, report.from_backups, report.lost) == (45, 1, 0)


def test_a_damaged_backup_stops_no_other_and_is_not_blamed_on_the_database(home):
    filled(home, 3)
    [old] = dated_backups(home)
    whole = old.path.read_bytes()
    for number in range(0, len(whole) // PAGE, 3):
        for backup in dated_backups(home):
            backup.path.unlink()
        old.path.write_bytes(whole[: number * PAGE] + bytes(PAGE) + whole[(number + 1) * PAGE :])
        with closing(Database(home)) as database:
            loader = Loader(database)
            list(back_up(loader, DAY))
            assert loader.damaged() == []
        assert dated_backups(home)[0].path.read_bytes() == whole


def test_no_damaged_page_gets_into_a_backup(home):
    with serving(home) as site, client_for(site) as client:
        store(site.database, 6)
        finish(ApiTable.new(client, mode="real"))
    path, kept = home / "yatzy.db", dated_backups(home)
    whole = path.read_bytes()
    for number in range(len(whole) // PAGE):
        path.write_bytes(whole)
        with closing(Database(home)) as database:
            zero_page(home, number)
            with pytest.raises(StorageError, match="damaged"):
                list(back_up(Loader(database), DAY))
        assert (dated_backups(home), list(home.glob("*partial*"))) == (kept, []), number


@pytest.mark.parametrize("lock", [None, RLock()], ids=["one thread", "threads"])
def test_a_backup_is_of_one_moment_however_often_the_file_changes(home, monkeypatch, lock):
    monkeypatch.setattr(backups, "_PIECE", PAGE)
    monkeypatch.setattr(backups, "_PIECE_ON_ONE_THREAD", PAGE)
    with closing(Database(home, lock=lock)) as database:
        states = []
        for _ in back_up(Loader(database), DAY):
            store(database, 1)
            states.append((home / "yatzy.db").read_bytes())
    made = [backup.path.read_bytes() in states for backup in dated_backups(home)]
    assert (made, list(home.glob("*partial*"))) == ([True] * bool(lock), [])


def test_a_backup_that_fails_is_told_of_and_tried_again(home, monkeypatch):
    def full(_):
        raise OSError(28, "full")

    monkeypatch.setattr(backup_service, "SECONDS_AFTER_CHANGE", 0)
    monkeypatch.setattr(backup_service, "_SECONDS_A_MEGABYTE", 0)
    with serving(home) as site, client_for(site, headers=HTML) as client:
        with monkeypatch.context() as patch:
            patch.setattr(backups.os, "fsync", full)
            table = ApiTable.new(client)
            eventually(lambda: "backup could not be made" in text_of(client.get("/")))
        table.do("roll")
        eventually(lambda: "backup could not be made" not in text_of(client.get("/")))
        assert dated_backups(home)
