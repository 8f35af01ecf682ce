"""The rescue, of files that are damaged in every place, missing, or from the last release."""

import json
import os
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from harness.stored import Stored, history_of
from tests.history.damage import (
    DAY,
    PAGE,
    exported,
    filled,
    rescued,
    root_page,
    rows,
    said,
    store,
    zero_page,
)
from tests.history.past import add, evening, send, text_of
from tests.history.test_exports import HTML
from tests.history.test_newer_games import make_newer
from tests.history.test_preview import MENDED
from tests.history.test_schema_5_fixtures import FIXTURES, check_whole
from tests.history.test_totals import type_in
from tests.history.test_two_devices import correct
from tests.records.samples import SCORECARD, read_record
from tests.servers import ApiTable, arrange, client_for, phone_for, refusal_of, serving
from yatzy.history.backups import back_up
from yatzy.history.queries import history_in, in_bin
from yatzy.history.rescue import rescue
from yatzy.history.rescue_report import Rescue
from yatzy.records.json_record import write_record
from yatzy.store import people
from yatzy.store.backup_files import dated_backups
from yatzy.store.database import Database
from yatzy.store.errors import StorageError
from yatzy.store.loading import Loader

# What the report calls each SQL table, where it does not name the games themselves.
NAMED_AS = {
    "game_occasions": "the events",
    "tables": "the links to the tables",
    "earlier_games": "the links to the tables",
    "table_details": "the tables’ settings",
    "hidden_totals": "the tables’ settings",
    "amended_games": "corrected afterwards",
    "looks": "the players’ animals",
    "former_names": "former names",
    "merges": "former names",
}


def live_a_little(site, client, one, other):
    """Something in every SQL table, about two people with these names."""
    history = history_of(site)
    table = ApiTable.new(client, [one, other], mode="real", rules="upper-only")
    first = table.play_out()["game"]
    client.post(f"/history/games/{first}/event", data={"name": f"Jul hos {one}"})
    correct(client, first, "sixes", 12)
    table.do("rematch")
    table.do("rename", seat=1, name=f"{other} B")
    table.do("set_rules", rules="upper-only+floor=counts")
    table.do("set_rules", rules="upper-only", mode="virtual")
    table.do("start")
    table.do("roll")
    arrange(site.tables, table.id, lambda now: replace(now, hides_totals=True))
    ApiTable.new(client, [one], lobby=True)
    type_in(client, "2019", [(f"{one}{one}", 200)])
    into = {"into": history.named(one).id}
    client.post(f"/history/people/{history.named(one * 2).id}/merge", data=into)
    gone, binned = evening({one: 5}), evening({other: 6})
    add(client, gone, binned)
    for game in (gone, binned):
        client.post(f"/history/games/{game.id}/delete")
    client.post("/api/history/bin/empty", params={"game": gone.id})
    return table


def each_page_zeroed(home):
    """Its number, and what the rescue then says. The damaged file must be kept."""
    path = home / "yatzy.db"
    whole = path.read_bytes()
    for number in range(len(whole) // PAGE):
        path.write_bytes(whole)
        zero_page(home, number)
        damaged = path.read_bytes()
        report = rescued(home)
        assert report.old_file.read_bytes() == damaged
        report.old_file.unlink()
        yield number, report


def test_whichever_page_is_zeroed_everything_comes_back(home):
    filled(home, 14 if os.environ.get("FUZZ") else 4)
    with serving(home) as site, client_for(site) as client:
        live_a_little(site, client, "Åse", "Lis")
    before = rows(home)
    assert [name for name, found in before.items() if not found] == ["inherited_backups"]
    for number, report in each_page_zeroed(home):
        assert rows(home) == before, number
        assert ("Nothing was lost" in said(report)) == (number > 0), number


def test_what_is_newer_than_the_backup_comes_back_or_is_named(home):
    with serving(home) as site, client_for(site) as client:
        old = live_a_little(site, client, "Åse", "Lis")
    with serving(home) as site, client_for(site) as old.client:
        old.do("roll")
        person = f"/history/people/{history_of(site).named('Åse').id}"
        old.client.post(f"{person}/name", data={"name": "Mor"})
        live_a_little(site, old.client, "Per", "Ulla")
    dated_backups(home)[0].path.unlink()
    before, whole = rows(home), 0
    for number, report in each_page_zeroed(home):
        after, text = rows(home), said(report)
        changed = {name for name in before if after[name] != before[name]}
        # Nobody would miss these.
        changed -= {"commands", "later_names", "emptied_games"}
        whole += not changed
        assert not (changed and "Nothing was lost" in text), (number, changed)
        if changed & {"games", "seats", "events", "people"}:
            assert report.lost or report.unsure or "the game of" in text, (number, text)
        elif "tables" in changed:
            assert NAMED_AS["tables"] in text, (number, text)
        else:
            assert all(NAMED_AS[name] in text for name in changed), (number, text)
        assert len(read_record(exported(home))) >= 3, number
    assert whole > len(before)


def test_a_lost_event_is_named_with_its_game_and_the_backup_keeps_the_old_ones(home):
    with serving(home) as site, client_for(site) as client:
        type_in(client, occasion="Jul")
    with serving(home) as site, client_for(site) as client:
        type_in(client, "2020", [("Lis", 200)], occasion="Påske")
    dated_backups(home)[0].path.unlink()
    zero_page(home, root_page(home, "game_occasions"))
    with closing(Database(home)) as database, pytest.raises(StorageError, match="damaged"):
        list(back_up(Loader(database), DAY))
    text = said(rescued(home))
    assert "came the events. What was played or changed in them after that" in text
    assert "the events, and no backup has them for the game of Lis in 2020" in text
    assert [name for _, _, name in rows(home)["game_occasions"]] == ["Jul"]


def test_a_game_that_cannot_be_rescued_is_named(home):
    filled(home, 1, backed_up=False)
    zero_page(home, root_page(home, "events"))
    assert "Not rescued: the game of Ida and Bo on " in said(rescued(home))


def test_an_empty_file_is_damage_to_scripts_and_the_command_rescues(home, run, tmp_path):
    records = filled(home, 3)
    before = exported(home)
    (home / "yatzy.db").write_bytes(b"")
    (tmp_path / "one.json").write_bytes(write_record(records[:1]))
    for command in (["export"], ["history"], ["import", "one.json"]):
        code, _, said = run(*command)
        assert (code, "yatzy rescue" in said) == (2, True)
    report = json.loads(run("rescue", "--json")[1])
    assert (report["from_backups"], report["unsure"]) == (3, True)
    assert exported(home) == before


def test_without_a_backup_the_readable_games_are_rescued_and_the_rest_counted(home):
    filled(home, 30, backed_up=False)
    content = (home / "yatzy.db").read_bytes()
    zero_page(home, content.rindex(b'"box":"chance"') // PAGE)
    report = rescued(home)
    assert 1 <= report.lost <= 4
    assert len(read_record(exported(home))) == report.from_file == 30 - report.lost


def test_a_file_that_is_garbled_or_cut_anywhere_gives_a_database_that_exports(home):
    filled(home, 6)
    path, rng = home / "yatzy.db", random.Random((os.environ.get("FUZZ") and os.urandom(8)) or 1)
    whole = path.read_bytes()
    for turn in range(int(os.environ.get("FUZZ", "20"))):
        content = bytearray(whole)
        for _ in range(100):
            content[rng.randrange(100, len(content))] = rng.randrange(256)
        path.write_bytes(content if turn % 3 else whole[: rng.randrange(len(whole))])
        rescued(home, everything=True).old_file.unlink()
        assert len(read_record(exported(home))) >= 6, turn


def test_the_server_comes_up_on_the_rescue_and_a_table_keeps_its_link(home):
    with serving(home) as site, client_for(site) as client:
        newer, deleted = evening({"Ida": 9}), evening({"Bo": 7})
        add(client, newer, deleted)
        make_newer(site, newer.id, "lucky-seven")
        client.post(f"/history/games/{deleted.id}/delete")
        table = ApiTable.new(client, mode="real")
        state = table.do("score", box="sixes", points=24)
    before = exported(home)
    zero_page(home, 0)
    with (
        serving(home, lan=True) as site,
        client_for(site) as table.client,
        phone_for(site) as guest,
    ):
        assert refusal_of(table.client.get(table.url)) == (503, "data_damaged")
        assert "Rescue the games" in text_of(table.client.get("/", headers=HTML))
        assert guest.post("/history/backups").status_code == 403
        assert guest.post("/api/history/rescue").status_code == 403
        assert table.client.post("/api/history/rescue").json()["from_backups"] == 2
        assert exported(home) == before
        assert table.state == state
        table.do("strike", box="ones")


def test_a_missing_database_is_offered_its_games_until_they_are_back(home, run):
    with serving(home) as site, client_for(site) as client:
        live_a_little(site, client, "Åse", "Lis")
    before = rows(home)
    (home / "yatzy.db").unlink()
    assert "a backup has 3 games" in run("history")[2]
    with serving(home) as site, client_for(site) as client:
        assert "a backup with 3 games" in text_of(client.get("/", headers=HTML))
    assert "3 games came from the backups" in run("rescue")[1]
    assert (rows(home), run("history")[2]) == (before, "")


def test_what_was_entered_again_counts_once_and_former_names_follow(home):
    with serving(home) as site, client_for(site) as client:
        game_id = live_a_little(site, client, "Åse", "Lis").state["game"]
        game_id = history_of(site).game(game_id).earlier_games[0]
        sheet = client.get(f"/history/games/{game_id}/pad.csv").content
        before = [game.id for game in history_of(site).finished()]
    (home / "yatzy.db").unlink()
    with serving(home) as site, client_for(site) as client:
        send(client, sheet)
        client.post("/api/history/rescue")
        history = history_of(site)
        assert [game.id for game in history.finished()] == before
        assert history.read(people.known_as, "ÅseÅse") == history.named("Åse")


def test_a_file_that_goes_missing_twice_gets_both_histories_back(home, run):
    for count in (3, 1):
        filled(home, count)
        (home / "yatzy.db").unlink()
    assert "a backup has 4 games" in run("history")[2]
    assert rescued(home).from_backups == 4


@pytest.mark.parametrize("is_declined", [False, True])
def test_those_games_outlast_the_backups_of_the_new_history(home, is_declined):
    filled(home, 3)
    (home / "yatzy.db").unlink()
    with serving(home) as site, client_for(site) as client:
        for day in range(1, 7):
            store(site.database, 2)
            list(back_up(site.loader, DAY + timedelta(days=20 * day)))
        if is_declined:
            client.post("/history/backups/decline")
        assert ('id="offer"' in client.get("/").text) != is_declined
    assert rescued(home).from_backups == (0 if is_declined else 3)
    assert rescued(home, everything=True).from_backups == (3 if is_declined else 0)
    with history_in(home) as history:
        assert Stored(history.database).everyone() == {"Ida": 15, "Bo": 15}


def test_bringing_back_everything_doubles_no_pad_and_undoes_no_deletion(home, run):
    deleted = evening({"Ida": 9})
    with serving(home) as site, client_for(site) as client:
        send(client, SCORECARD.encode())
        add(client, deleted)
    with serving(home) as site, client_for(site) as client:
        send(client, MENDED.encode(), replace=True)
        client.post(f"/history/games/{deleted.id}/delete")
        client.post("/api/history/bin/empty")
    before = exported(home)
    assert "2 games that had been deleted or replaced are in the bin" in run("rescue", "--all")[1]
    with history_in(home) as history:
        assert sorted(one.reason for one, _ in in_bin(history.database)) == ["deleted", "replaced"]
    assert exported(home) == before


@pytest.fixture
def old_backup(home):
    """The last release made it. It has the games of `schema-5.db`, and a pad."""
    shutil.copy(FIXTURES / "schema-5.backup.db", home / "yatzy.2026-12-24-193000.backup.db")


@pytest.mark.usefixtures("old_backup")
@pytest.mark.parametrize("is_missing", [False, True])
def test_a_backup_from_the_last_release_is_used(home, is_missing):
    # One that is dated in the future is older all the same.
    shutil.copy(FIXTURES / "version-1.db", home / "yatzy.2099-01-01-120000.backup.db")
    if not is_missing:
        (home / "yatzy.db").write_bytes(b"")
    assert rescued(home).from_backups == 5
    with history_in(home) as history:
        check_whole(Stored(history.database))
    assert ("ida", "mouse", "yellow") in rows(home)["looks"]


@pytest.mark.usefixtures("old_backup")
def test_a_pad_that_the_last_release_replaced_is_not_doubled_either(home):
    shutil.copy(FIXTURES / "schema-5.db", home / "yatzy.db")
    with serving(home) as site, client_for(site) as client:
        send(client, f"24.12.2019\n{MENDED}".encode())
    before = exported(home)
    assert "One game that had been deleted or replaced" in said(rescued(home, everything=True))
    assert exported(home) == before


def test_a_rescue_that_fails_changes_nothing(home, monkeypatch):
    def full(*_):
        raise OSError(28, "full")

    filled(home, 2)
    files = {path: path.read_bytes() for path in home.glob("yatzy*")}
    monkeypatch.setattr("yatzy.history.rescue.copy_game", full)
    with closing(Database(home)) as database:
        with pytest.raises(StorageError, match="disk is full"):
            list(rescue(Loader(database), Rescue(), everything=False))
        assert len(Stored(database).finished()) == 2
    assert {path: path.read_bytes() for path in home.glob("yatzy*")} == files


def test_a_kill_between_the_two_moves_of_a_rescue_loses_nothing(home):
    filled(home, 2)
    (home / "yatzy.db").rename(home / "yatzy.rescued")
    Database(home).close()
    with closing(sqlite3.connect(home / "yatzy.db")) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (2,)
