"""An export never loses games, and says which it lacks."""

import io
import json
from contextlib import closing

import pytest
from openpyxl import load_workbook

from harness.stored import history_of
from tests.history.damage import GARBLES, filled, garble
from tests.history.past import add, evening, send, text_of
from tests.records.samples import read, read_record, totals
from yatzy.history.exporting import export
from yatzy.history.queries import history_in
from yatzy.records import json_game
from yatzy.records.json_record import write_record
from yatzy.store import games
from yatzy.store.database import Database
from yatzy.store.loading import Loader

HTML = {"Accept": "text/html", "Accept-Language": "en"}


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


@pytest.mark.parametrize("how", GARBLES)
def test_a_later_export_plays_through_only_the_games_that_have_changed(home, monkeypatch, how):
    first, second = filled(home, 2)
    with history_in(home) as history:
        b"".join(export(history))
    with closing(Database(home)) as database:
        garble(database, first.id, how)
        played, checked = [], json_game.checked
        monkeypatch.setattr(json_game, "checked", lambda g: played.append(g.id) or checked(g))
        record = json.loads(b"".join(export(Loader(database))))
    assert [game["id"] for game in record["left_out"]] == [first.id]
    assert [game["id"] for game in record["games"]] == [second.id]
    assert second.id not in played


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


def test_any_name_gives_workbooks_that_open(client):
    game = evening({"Ida\uffff": 20, "Bo\ufffe": 9})
    add(client, game)
    client.post(f"/history/games/{game.id}/event", data={"name": "Jul\uffff"})
    [copy] = read(client.get(f"/history/games/{game.id}/export.xlsx").content).records
    assert totals(copy) == {"Ida\ufffd": 20, "Bo\ufffd": 9}
    sheet = load_workbook(io.BytesIO(client.get("/history/export.xlsx").content)).active
    assert (sheet["B2"].value, sheet["D2"].value) == ("Jul\ufffd", "Ida\ufffd")
