"""Export and import, through the server."""

import asyncio
import json
from dataclasses import replace
from http.client import HTTPConnection

from harness.stored import history_of
from tests.games import played
from tests.history.past import (
    add,
    evening,
    finish,
    send,
    standings,
    stored,
    text_of,
    upload,
)
from tests.records.samples import (
    RULESETS,
    SCORECARD,
    as_csv,
    as_xlsx,
    cells,
    eventful,
    read_record,
    record_of,
)
from tests.servers import ApiTable, client_for, serving
from yatzy.history import importing
from yatzy.records.json_record import write_record
from yatzy.records.limits import MAX_RECORD_BYTES
from yatzy.records.model import Participant
from yatzy.store import saving

EXPORT = "/api/history/export"


def test_a_history_moves_to_another_computer_unchanged(site, client, tmp_path):
    games = [eventful(rules, ("real", "virtual")[n % 2], n) for n, rules in enumerate(RULESETS)]
    add(client, *(record_of(game, game_id=f"g{n}") for n, game in enumerate(games)))
    add(client, evening({"Ida": 9, "Computer": 10}))
    ApiTable.new(client).do("roll")
    ApiTable.new(client, lobby=True)
    exported = client.get(EXPORT).content
    assert {record.id: record.game for record in read_record(exported)}.items() >= {
        f"g{n}": game for n, game in enumerate(games)
    }.items()
    with serving(tmp_path / "other") as other, client_for(other) as there:
        assert len(send(there, exported).json()["added"]) == len(games) + 2
        assert read_record(there.get(EXPORT).content) == read_record(exported)
        assert standings(history_of(other)) == standings(history_of(site))
    before = stored(site)
    again = send(client, exported).json()
    assert (again["added"], len(again["known"]), again["notes"]) == ([], len(games) + 2, [])
    assert stored(site) == before


def test_an_empty_history_exports_and_imports(client):
    assert send(client, client.get(EXPORT).content).json()["added"] == []


def test_one_impossible_game_keeps_all_out(site, client):
    before = stored(site)
    data = write_record([evening({"Ida": 20}), evening({"Bo": 29})])
    answer = send(client, data.replace(b'"points":29', b'"points":31'))
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, "record_game")
    assert stored(site) == before


def test_a_changed_copy_is_a_conflict(site, client, history):
    known, new = evening({"Ida": 20}), evening({"Bo": 9})
    add(client, known)
    before = stored(site)
    data = write_record([new, replace(evening({"Ida": 21}), id=known.id)])
    answer = send(client, data, lang="en")
    assert answer.status_code == 409
    assert f"Ida on 1 March 2024 ({known.id})" in answer.json()["error"]["message"]
    draft = upload(client, data)
    assert "whose version will be kept" in text_of(client.get(draft))
    assert stored(site) == before
    report = text_of(client.post(draft, follow_redirects=True))
    assert ("version was kept" in report, known.id in report) == (True, False)
    assert {name: each.best for name, each in standings(history).items()} == {"Ida": 20, "Bo": 9}


def test_an_old_backup_finds_people_who_were_renamed_since(client, history):
    lost = evening({"Mormor": 20}, day=1)
    add(client, evening({"Mormor": 10}), lost)
    backup = client.get(EXPORT).content
    client.post(f"/history/games/{lost.id}/delete")
    client.post(f"/history/people/{history.named('Mormor').id}/name", data={"name": "Bedste"})
    report = send(client, backup, lang="en").json()
    assert report["added"] == [lost.id]
    assert "other names in the file" in report["notes"][1]
    assert {name: each.games for name, each in standings(history).items()} == {"Bedste": 2}


def test_two_players_never_become_one_person(client, history):
    add(client, evening({"Bo": 10}))
    players = (Participant("Ida", history.named("Bo").id), Participant("Bo", "stranger"))
    add(client, replace(evening({"Ida": 20, "Bo": 5}), players=players))
    assert {name: each.best for name, each in standings(history).items()} == {"Ida": 20, "Bo": 10}


def test_an_unfinished_game_can_be_played_on(client, history):
    add(client, record_of(played(mode="real", turns=29)))
    [waiting] = history.unfinished()
    table = ApiTable(client, client.post(f"/api/tables/{waiting.id}/hosts"))
    finish(table)
    assert [game.id for game in history.finished()] == ["a1"]


def test_a_computer_that_could_not_play_on_is_refused(client):
    record = record_of(played(mode="real", turns=1))
    record = replace(record, players=(Participant("Ida"), Participant("PC", computer="easy")))
    assert "players.1.virtual" in send(client, write_record([record])).json()["error"]["message"]


def test_a_played_game_and_its_spreadsheet_count_once(client, history):
    table = ApiTable.new(client, ["=Ida", "Søren"], mode="real", rules="maxi+no-saving")
    finish(table, **{"=Ida": 30, "Søren": 20})
    game_id = history.finished()[0].id
    sheet = client.get(f"/t/{table.id}/pad.csv").content
    record = client.get(EXPORT, params={"game": table.id}).content
    assert send(client, sheet).json()["known"] == [game_id]
    client.post(f"/history/games/{game_id}/delete")
    added = send(client, sheet).json()["added"]
    assert send(client, record).json()["known"] == added
    assert [game.id for game in history.finished()] == added


def test_a_pad_is_the_same_however_it_is_saved_and_whoever_was_renamed(client, history):
    added = send(client, SCORECARD.encode()).json()["added"]
    swapped = [[label, second, first] for label, first, second in cells()]
    assert send(client, as_xlsx(Jul=swapped)).json()["known"] == added
    client.post(f"/history/people/{history.named('Åse').id}/name", data={"name": "Aase"})
    for data in (as_csv(cells(), ",", "cp1252"), SCORECARD.replace("Åse", "Aase").encode()):
        assert send(client, data).json()["known"] == added
    assert send(client, SCORECARD.encode(), rules="classic+forced").status_code == 409


def test_the_same_points_under_other_names_are_pointed_out(client):
    send(client, SCORECARD.encode())
    report = send(client, SCORECARD.replace("Åse", "Lis").encode(), lang="en").json()
    assert len(report["added"]) == 1
    assert "nearly the same game, of Søren and Åse" in report["notes"][0]
    played_here = evening({"Ida": 20, "Bo": 9})
    add(client, played_here)
    sheet = client.get(f"/history/games/{played_here.id}/pad.csv").content.replace(b"Ida", b"Lis")
    report = send(client, sheet, lang="en", replace=True).json()
    assert report["replaced"] == []
    assert "same points as the game of Ida and Bo" in report["notes"][0]


def test_a_file_past_the_limit_is_refused_before_it_is_sent(site):
    connection = HTTPConnection(site.local_url.removeprefix("http://"))
    connection.request(
        "POST", "/api/history/import", headers={"Content-Length": str(MAX_RECORD_BYTES + 1)}
    )
    assert json.load(connection.getresponse())["error"]["code"] == "body_too_large"
    connection.close()


def test_a_large_file_is_read_in_a_process_of_its_own(client):
    padding = b" " * importing.READ_HERE_BYTES
    record = evening({"Ida": 29})
    data = write_record([record]) + padding
    refused = send(client, data.replace(b'"points":29', b'"points":31'), lang="en")
    assert "Chance cannot score 31" in refused.json()["error"]["message"]
    assert send(client, data).json()["added"] == [record.id]


def test_moves_go_on_during_an_import_which_shows_all_at_once(client, history, monkeypatch):
    table, seen = ApiTable.new(client, mode="real"), []
    records = [evening({"Lis": 5 + n}) for n in range(3)]

    write = importing.Importer._write

    def move_and_look():
        table.do("strike", box=("ones", "ones", "twos")[len(seen)])
        page = client.get(f"/history/games/{records[0].id}")
        seen.append((history.finished(), history.named("Lis"), page.status_code))

    async def write_then_pause(self, step, batch):
        result = await write(self, step, batch)
        if step is saving.stage:
            await asyncio.to_thread(move_and_look)
        return result

    monkeypatch.setattr(importing, "GAMES_AT_A_TIME", 1)
    monkeypatch.setattr(importing.Importer, "_write", write_then_pause)
    add(client, *records)
    assert seen == [([], None, 404)] * 3
    assert len(history.finished()) == 3


def test_a_disk_that_fills_up_halfway_leaves_nothing(site, client, monkeypatch):
    records = [record_of(played(seed=n), game_id=f"g{n}") for n in range(8)]
    before = stored(site)
    monkeypatch.setattr(importing, "GAMES_AT_A_TIME", 1)
    with site.database.reading() as db:
        db.execute("VACUUM")
        pages = db.execute("PRAGMA page_count").fetchone()[0]
        db.execute(f"PRAGMA max_page_count = {pages + 8}")
    answer = send(client, write_record(records))
    with site.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1000000")
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "disk_full")
    assert stored(site) == before


def test_what_a_killed_import_left_is_unseen_and_gives_way(site, client, history):
    record = evening({"Ida": 20})
    with site.database.writing() as db:
        saving.stage(db, map(saving.ImportedGame.of, [record, evening({"Bo": 9})]))
    assert read_record(client.get(EXPORT).content) == []
    assert add(client, record)["added"] == [record.id]
    assert [game.id for game in history.finished()] == [record.id]
