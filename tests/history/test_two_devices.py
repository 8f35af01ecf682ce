"""Games that go back and forth between two devices."""

import pytest

from harness.stored import history_of
from tests.history.past import finish, send, standings, stored, text_of, upload
from tests.history.test_preview import MENDED
from tests.history.test_totals import type_in
from tests.records.samples import SCORECARD, read_record
from tests.servers import ApiTable, client_for, serving
from yatzy.history import importing

EXPORT = "/api/history/export"


@pytest.fixture
def there(tmp_path):
    with serving(tmp_path / "other") as other, client_for(other) as client:
        client.history = history_of(other)
        yield client


def begun_here_and_opened_there(client, there):
    here = ApiTable.new(client, mode="real")
    here.do("score", box="sixes", points=24)
    send(there, client.get(EXPORT).content)
    [table] = there.history.unfinished()
    return here, ApiTable(there, there.post(f"/api/tables/{table.id}/hosts"))


def correct(client, game_id, box, points):
    command = f'{{"id":"a","version":0,"type":"correct","seat":0,"box":"{box}","points":{points}}}'
    answer = client.post(f"/history/games/{game_id}/correct", data={"command": command})
    assert answer.status_code == 303, answer.text


def test_a_game_that_was_finished_on_the_other_device_arrives(site, client, history, there):
    here, other = begun_here_and_opened_there(client, there)
    round_one = client.get(EXPORT).content
    other.do("join", name="Lis")
    finish(other, Ida=30)
    copy = there.get(EXPORT).content
    assert "has come further than in the history" in text_of(client.get(upload(client, copy)))
    report = send(client, copy).json()
    assert (report["replaced"], report["conflicts"]) == ([here.state["game"]], [])
    assert standings(history) == standings(there.history)
    assert (here.state["status"], history.unfinished()) == ("finished", [])
    before = stored(site)
    assert "has a newer version" in send(client, round_one, lang="en").json()["notes"][0]
    assert stored(site) == before
    here.do("rematch")


def test_those_at_the_table_play_on_from_where_the_other_device_got(client, there):
    host = ApiTable.new(client, ["Ida"], mode="real", lobby=True)
    guest = host.guest("Bo")
    guest.do("agree")
    seen = host.do("start", first=0)
    send(there, client.get(EXPORT).content)
    other = ApiTable(there, there.post(f"/api/tables/{there.history.unfinished()[0].id}/hosts"))
    other.do("score", box="sixes", points=24)
    send(client, there.get(EXPORT).content)
    assert host.send("strike", box="twos", version=seen["version"]).status_code == 409
    assert guest.do("strike", box="ones")["players"][0]["boxes"] == {"sixes": 24}


def test_a_game_that_was_abandoned_here_comes_back_to_its_table_finished(client, there):
    here, other = begun_here_and_opened_there(client, there)
    here.do("abandon")
    finish(other)
    send(client, there.get(EXPORT).content)
    assert here.state["status"] == "finished"


def test_a_game_that_went_two_ways_is_a_conflict(site, client, there):
    here, other = begun_here_and_opened_there(client, there)
    here.do("strike", box="twos")
    finish(other)
    before = stored(site)
    assert send(client, there.get(EXPORT).content).status_code == 409
    assert stored(site) == before


def test_a_move_made_during_the_import_is_not_written_over(site, client, there, monkeypatch):
    here, other = begun_here_and_opened_there(client, there)
    finish(other)
    unstage = importing.Importer._unstage

    async def move_first(self):
        monkeypatch.setattr(importing.Importer, "_unstage", unstage)
        await site.runner.blocking(here.do, "strike", box="twos")

    monkeypatch.setattr(importing.Importer, "_unstage", move_first)
    assert send(client, there.get(EXPORT).content).json()["error"]["code"] == "import_overtaken"
    assert here.state["players"][1]["boxes"] == {"twos": 0}


def test_animals_and_the_mark_of_a_correction_travel(client, history, there):
    plain, amended = ApiTable.new(client, mode="real"), ApiTable.new(client, mode="real")
    plain.do("score", box="sixes", points=24)
    plain.do("correct", seat=0, box="sixes", points=18)
    for table in (plain, amended):
        finish(table)
    history.database.rewrite(
        lambda db: db.execute("UPDATE looks SET animal = 'mouse' WHERE name_key = 'ida'")
    )
    send(there, client.get(EXPORT).content)
    correct(client, amended.state["game"], "chance", 20)
    assert send(there, client.get(EXPORT).content).status_code == 200
    assert [game.amended for game in there.history.finished()] == [True, False]
    game_id = plain.state["game"]
    looks = [[seat.look for seat in one.game(game_id).seats] for one in (history, there.history)]
    assert (looks[0], looks[0][0].animal) == (looks[1], "mouse")
    assert read_record(there.get(EXPORT).content) == read_record(client.get(EXPORT).content)


def test_a_person_keeps_the_animal_that_they_have_here(client, there):
    finish(ApiTable.new(client, ["Ida"], mode="real"))
    finish(ApiTable.new(there, ["Bo", "Ida"], mode="real"))
    before = client.get(EXPORT).json()["looks"]["Ida"]
    assert before != there.get(EXPORT).json()["looks"]["Ida"]
    send(client, there.get(EXPORT).content)
    assert client.get(EXPORT).json()["looks"]["Ida"] == before


@pytest.mark.parametrize("pad", [SCORECARD, MENDED], ids=["as it was", "mended elsewhere"])
def test_the_preview_never_chooses_to_undo_a_correction(site, client, history, pad):
    [game_id] = send(client, SCORECARD.encode()).json()["added"]
    correct(client, game_id, "chance", 30)
    before, draft = stored(site), upload(client, pad.encode())
    answer = client.get(draft)
    assert 'name="corrected" value="skip" checked' in answer.text
    assert 'id="save"' not in answer.text
    client.post(draft)
    assert stored(site) == before
    client.post(upload(client, pad.encode()), data={"corrected": "replace"})
    assert [game.results[0].total for game in history.finished()] == [298]


def test_a_pad_that_has_the_correction_too_replaces_as_any_other(client, history):
    [game_id] = send(client, SCORECARD.encode()).json()["added"]
    correct(client, game_id, "chance", 30)
    client.post(upload(client, MENDED.replace("Chance;23", "Chance;30").encode()))
    assert [[one.total for one in game.results] for game in history.finished()] == [[305, 169]]


def test_the_version_that_was_replaced_does_not_come_back_unasked(site, client):
    send(client, SCORECARD.encode())
    send(client, MENDED.encode(), replace=True)
    before = stored(site)
    assert send(client, SCORECARD.encode()).json()["added"] == []
    client.post(upload(client, SCORECARD.encode()))
    assert stored(site) == before


def test_a_corrected_result_replaces_the_old_one_on_the_other_device(client, history, there):
    type_in(client)
    first = client.get(EXPORT).content
    send(there, first)
    for day in ("2020", "2021"):
        type_in(client, day, [("Lis", 100)], replaces=history.finished()[0].id)
    for device in (there, client):
        for copy in (client.get(EXPORT).content, first):
            assert send(device, copy).status_code == 200
    assert [game.id for game in there.history.finished()] == [
        game.id for game in history.finished()
    ]
    assert list(standings(there.history)) == ["Lis"]
