"""Named events, periods, and the sheet of all results."""

import io
import json
from dataclasses import replace
from datetime import UTC, datetime

import openpyxl
import pytest

from harness.stored import history_of
from tests.history.damage import rescued
from tests.history.past import LEAVES, add, evening, finish, send, standings, text_of
from tests.records.samples import read_record
from tests.servers import ApiTable, client_for, phone_for, serving, tap
from yatzy import Game, InvalidInput, Rules
from yatzy.history.queries import finished_games, history_in
from yatzy.records.json_record import write_record
from yatzy.records.model import GameRecord, Participant
from yatzy.records.names import clean_name
from yatzy.store import statistics
from yatzy.store.occasions import occasion_id

SUMMER = "Sommerhus 2026"
URL = f"/history/events/{occasion_id(SUMMER)}"


def summer(columns, rules="classic", day=0):
    return replace(evening(columns, rules, day), occasion=SUMMER)


def english(client, url, **query):
    return text_of(client.get(url, params={"lang": "en", **query}))


def test_an_event_is_ranked_by_wins_or_points_across_tables(client, run):
    games = [summer({"Ida": 10, "Bo": 9}), summer({"Ida": 11, "Bo": 10, "Computer": 30}, day=1)]
    games += [summer({"Bo": 30, "Lis": 30, "Åse": 30, "Per": LEAVES}, "five-as-house", 2)]
    add(client, *games, evening({"Ida": 30, "Aksel": 5}))
    page = english(client, URL)
    assert "1. Ida 2 2 21 2. Bo 3 1 49 3. Lis 1 1 30 3. Åse 1 1 30 The most wins" in page
    assert "3 games · 1 March 2024 – 3 March 2024" in page
    assert "not all played by the same rules" in page
    assert "Aksel" not in page
    assert "1. Bo 3 1 49 2. Lis" in english(client, f"{URL}/print", by="points")
    [event] = json.loads(run("event", "sommerhus  2026", "--by", "points", "--json")[1])["events"]
    assert [who["points"] for who in event["players"]] == [49, 30, 30, 21]
    assert "1. Ida" in run("event")[1]
    assert run("event", "Jul")[0] == 2


def test_the_host_sets_it_in_the_lobby_and_a_rematch_stays_in_it(home):
    with serving(home, lan=True) as site, client_for(site) as client, phone_for(site) as guest:
        table = ApiTable.new(client, ["Ida", "Bo"], mode="real", lobby=True)
        url = f"/t/{table.id}"
        client.get("/")
        tap(client, url, "become_host")
        assert guest.post(f"{url}/event", data={"name": "Mine"}).status_code == 403
        assert client.post(f"{url}/event", data={"name": "x" * 41}).status_code == 422
        client.post(f"{url}/event", data={"name": SUMMER})
        assert f"Standings in {SUMMER}" in english(guest, url)
        for _ in range(2):
            table.do("start", first=0)
            finish(table, Ida=20)
            table.do("rematch")
        assert "1. Ida 40 points 2 wins" in english(guest, f"{url}/standings")
        assert guest.get(URL).status_code == 403
    (home / "yatzy.db").write_bytes(b"")
    rescued(home)
    with history_in(home) as history:
        assert [game.occasion for game in finished_games(history.database)] == [SUMMER] * 2


def test_it_is_set_renamed_and_taken_off_afterwards(client, history):
    old, new = summer({"Ida": 9}), evening({"Bo": 9}, day=1)
    add(client, old, new)
    client.post(f"/history/games/{new.id}/event", data={"name": " SOMMERHUS  2026"})
    assert [game.occasion for game in history.finished()] == [SUMMER] * 2
    page = client.post(f"{URL}/name", data={"name": "<b>Jul"}, follow_redirects=True)
    assert "<h1>&lt;b&gt;Jul</h1>" in page.text
    assert client.get(URL).status_code == 404
    client.post(f"/history/games/{old.id}/event", data={"name": ""})
    assert [game.occasion for game in history.finished()] == ["<b>Jul", None]


def test_it_travels_in_a_record_and_only_in_the_games_that_have_one(client, history):
    known, new = evening({"Ida": 9}), summer({"Bo": 9}, day=1)
    add(client, known)
    assert b"occasion" not in client.get("/api/history/export").content
    report = send(client, write_record([replace(known, occasion="Jul"), new]), lang="en").json()
    assert report["notes"] == ["One game was put in its event."]
    add(client, known, replace(new, occasion="Påske"))
    copy = read_record(client.get("/api/history/export").content)
    assert [game.occasion for game in copy] == ["Jul", SUMMER]


def test_everyone_is_in_the_standings_and_gets_a_turn_on_the_tv(client, monkeypatch):
    names = [f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    add(client, *(summer({name: 20, "Mormor": 5}) for name in names))
    assert "Mormor 20 0 5 5" in english(client, "/history")
    screens = ""
    for seconds in (0, 10):
        monkeypatch.setattr("yatzy.web.pages.occasions.time", lambda at=seconds: at)
        screens += english(client, f"{URL}/tv")
    assert [screens.count(name) for name in (*names, "Mormor")] == [1] * 21


def test_standings_keep_to_a_period_with_both_its_days(client, run):
    add(client, *(evening({"Ida": 10 + day, "Bo": 9}, day=day) for day in range(4)))
    period = {"from": "2024-03-02", "to": "2024-03-03"}
    assert "Ida 2 2 12 12" in english(client, "/history", **period)
    assert "in that period" in english(client, "/history", to="2023")
    assert "ends before it begins" in english(client, "/history", **period | {"to": "2023"})
    found = json.loads(run("history", "--from", "2024-03-04", "--player", "Bo", "--json")[1])
    assert (len(found["games"]), found["standings"][0]["head_to_head"][0]["lost"]) == (1, 1)
    assert run("history", "--from", "0001", "--to", "9999")[0] == 0
    assert run("history", "--from", "jul")[0] == 2


def test_remembered_figures_follow_every_change(site, client):
    game, history = evening({"Ida": 20}), history_of(site)
    add(client, game)
    assert standings(history)["Ida"].games == 1
    finish(ApiTable.new(client, ["Ida"], mode="real"))
    assert standings(history)["Ida"].games == 2
    client.post(f"/history/people/{history.named('Ida').id}/name", data={"name": "Lis"})
    assert list(standings(history)) == ["Lis"]
    client.post(f"/history/games/{game.id}/delete")
    assert (standings(history)["Lis"].games, history.read(statistics.count_finished)) == (1, 1)


def test_one_sheet_holds_all_results_with_names_as_text(client, run):
    add(client, summer({"=1+1": 20, "Computer": 30}), evening({"Ida": 9, "Bo": 8}, day=1))
    book = openpyxl.load_workbook(io.BytesIO(client.get("/history/export.xlsx?lang=en").content))
    rows = list(book.active.values)
    assert [row[3:7] for row in rows[2:]] == [
        ("=1+1", 20, 2, None),
        ("Ida", 9, 1, 1),
        ("Bo", 8, 2, 0),
    ]
    assert (rows[1][0].day, rows[1][1], book.active["D3"].data_type) == (1, SUMMER, "s")
    lines = run("export", "--results")[1].splitlines()
    assert (len(lines), lines[2].split(";")[3]) == (5, "'=1+1")


@pytest.mark.parametrize("name", ["\ufe0f", "\u034f \u17b4", "\u0301", "\U000e0100", "\U0001d159"])
def test_an_invisible_name_is_refused_but_an_old_game_with_one_still_imports(name):
    with pytest.raises(InvalidInput) as refused:
        clean_name(name)
    assert refused.value.code == "name_empty"
    assert read_record(write_record([evening({name: 9})]))[0].players[0].name == name


def test_a_very_long_game_is_listed_at_its_true_round_without_being_replayed(client, history):
    game = Game.new(Rules(), 2, "real")
    for box in ("yatzy", "yatzy", "chance", "chance"):
        game = game.score(box, points=0)
    for _ in range(1100):
        game = game.score("ones", points=1).undo(0)
    game = game.join(virtual=False).leave(1)
    players = tuple(map(Participant, ("Ida", "Bo", "Lis")))
    add(client, GameRecord("long", players, game, datetime(2024, 1, 1, tzinfo=UTC)))
    assert history.unfinished()[0].game == game
    assert f"Round {game.round} of 15" in english(client, "/")
