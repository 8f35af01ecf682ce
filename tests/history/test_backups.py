"""Backups, exports and the rescue, in the cases that they exist for."""

import json
import os
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from harness.stored import Stored, history_of, rewrite
from tests.history.past import add, evening, finish, send, text_of
from tests.history.test_newer_games import make_newer
from tests.records.samples import read_record
from tests.servers import ApiTable, client_for, eventually, phone_for, refusal_of, serving
from yatzy.history import safekeeping
from yatzy.history.backups import back_up
from yatzy.history.exporting import export
from yatzy.history.queries import history_in
from yatzy.history.rescue import Rescue, rescue
from yatzy.records.json_record import records_in, write_record
from yatzy.store import games, saving
from yatzy.store.backup_files import dated_backups
from yatzy.store.database import Database
from yatzy.store.errors import StorageError
from yatzy.store.loading import Loader

PAGE = 4096
HTML = {"Accept": "text/html", "Accept-Language": "en"}
DAY = datetime(2025, 3, 20, 12, tzinfo=UTC)
GARBLES = {
    "cut short": "substr(event, 1, 20)",
    "unknown box": "replace(event, 'ones', 'onez')",
    "impossible points": "replace(event, '\"points\":0', '\"points\":9')",
    "no such seat": "replace(event, '\"seat\":0', '\"seat\":7')",
    "not text": "CAST(x'fffe' AS TEXT)",
    "not an event": "'7'",
}


def store(database, count):
    records = [evening({"Ida": 5 + n % 25, "Bo": 9}, day=n) for n in range(count)]
    imported = list(map(saving.ImportedGame.of, records))
    with database.writing() as db:
        saving.stage(db, imported)
        saving.reveal(db, imported)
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


def test_an_empty_export_never_replaces_games(home, run, tmp_path):
    copy = tmp_path / "backup.json"
    record = write_record([evening({"Ida": 9})])
    for old in (record, record[:-50], record.decode().encode("utf-16")):
        copy.write_bytes(old)
        code, _, said = run("export", "-o", copy)
        assert (code, copy.read_bytes()) == (2, old)
        assert "no games to save" in said
    assert "There are no games" in run("export", "-o", "new.json")[2]


def test_an_export_that_lacks_games_keeps_the_old_file_beside_it(home, run, tmp_path):
    first, _ = filled(home, 2)
    run("export", "-o", "all.json")
    assert "kept" not in run("export", "-o", "all.json")[2]
    whole = (tmp_path / "all.json").read_bytes()
    for times, options in enumerate(([first.id], ["--csv"]), start=1):
        (tmp_path / "all.json").write_bytes(whole)
        assert "the old one is kept as" in run("export", *options, "-o", "all.json")[2]
        assert [file.read_bytes() for file in tmp_path.glob("all.*.json")] == [whole] * times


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


@pytest.mark.parametrize("how", GARBLES)
def test_a_damaged_game_is_named_left_out_mended_and_deleted(site, client, run, how):
    bad, good = evening({"Ida": 20, "Bo": 5}), evening({"Lis": 9}, day=1)
    add(client, bad, good)
    garble(site.database, bad.id, how)
    _, record, said = run("export")
    assert "Ida and Bo on 1 March 2024" in said
    assert [game.id for game in read_record(record.encode())] == [good.id]
    assert json.loads(record)["left_out"][0]["players"] == ["Ida", "Bo"]
    assert "lacks one game" in send(client, record, lang="en").json()["notes"][0]
    assert "Ida and Bo" in text_of(client.get("/history/export", headers=HTML))
    assert client.get("/history/export?anyway=1").text == record
    assert "One game is damaged" in text_of(client.get("/history", headers=HTML))
    assert client.get(f"/history/games/{bad.id}").status_code == 200

    report = send(client, write_record([bad, good]), lang="en").json()
    assert (report["added"], report["notes"]) == ([bad.id], ["One damaged game was mended."])
    assert history_of(site).game(bad.id).game == bad.game
    assert "damaged" not in text_of(client.get("/history", headers=HTML))

    garble(site.database, bad.id, how)
    assert "Bo 5" in text_of(client.get(f"/history/games/{bad.id}/delete"))
    client.post(f"/history/games/{bad.id}/delete")
    assert site.database.read(games.begun) == [good.id]


def test_whichever_page_is_zeroed_every_game_comes_back_and_the_file_is_kept(home):
    # Six games are enough to spread the events over several pages.
    filled(home, 14 if os.environ.get("FUZZ") else 6)
    path, before = home / "yatzy.db", exported(home)
    whole = path.read_bytes()
    for number in range(len(whole) // PAGE):
        path.write_bytes(whole)
        zero_page(home, number)
        damaged = path.read_bytes()
        report = rescued(home)
        assert (exported(home), report.lost) == (before, 0), number
        assert report.old_file.read_bytes() == damaged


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
        assert len(list(records_in(exported(home), []))) >= 6, turn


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


def test_a_finished_game_is_backed_up_while_the_server_runs(home, monkeypatch):
    monkeypatch.setattr(safekeeping, "SECONDS_AFTER_CHANGE", 0)
    with serving(home) as site, client_for(site) as client:
        finish(ApiTable.new(client, mode="real"))
        eventually(lambda: dated_backups(home))
    with closing(Database(home, name=dated_backups(home)[0].path.name)) as backup:
        assert len(Stored(backup).finished()) == 1


def test_few_backups_are_kept_and_none_of_them_loses_a_damaged_game(home):
    [first] = filled(home, 1)
    with closing(Database(home)) as database:
        garble(database, first.id)
        loader = Loader(database)
        for day in range(1, 16):
            for _ in range(2):
                store(database, 1)
                list(back_up(loader, DAY + timedelta(days=day)))
        list(back_up(loader, DAY + timedelta(days=30)))
        found = {game.id for game in loader.damaged()}
    days = [f"{backup.made:%m-%d}" for backup in dated_backups(home)]
    assert (days, found) == (["04-04", "04-03", "04-02", "03-31"], {first.id})
    report = rescued(home)
    assert (report.from_file, report.from_backups, report.lost) == (30, 1, 0)


def test_a_history_that_went_missing_outlasts_the_backups_of_the_new_one(home):
    filled(home, 30)
    (home / "yatzy.db").unlink()
    with closing(Database(home)) as database:
        for day in range(1, 7):
            store(database, 1)
            list(back_up(Loader(database), DAY + timedelta(days=day)))
    assert rescued(home).from_backups == 0
    assert rescued(home, everything=True).from_backups == 30
    with history_in(home) as history:
        assert Stored(history.database).everyone() == {"Ida": 36, "Bo": 36}


def test_a_backup_that_is_broken_off_has_no_name_and_goes_on(home):
    filled(home, 30, backed_up=False)
    with closing(Database(home)) as database:
        with closing(back_up(Loader(database), DAY)) as steps:
            for _ in range(29):
                next(steps)
        assert dated_backups(home) == []
        assert len(list(back_up(Loader(database), DAY))) < 10
    (home / "yatzy.db").write_bytes(b"")
    assert rescued(home).from_backups == 30


def test_a_rescue_that_fails_changes_nothing(home, monkeypatch):
    def full(*_):
        raise OSError(28, "full")

    filled(home, 2)
    files = {path: path.read_bytes() for path in home.glob("yatzy*")}
    monkeypatch.setattr("yatzy.history.salvage.write_game", full)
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
