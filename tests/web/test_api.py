"""The routes that scripts rely on."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import ApiTable, client_for, eventually, following, refusal_of, serving
from yatzy import Rules


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as running:
        yield running


def test_a_new_table_is_playing_in_the_order_given(client):
    wish = {"players": ["Ida", "Bo"], "rules": "Forced+classic", "mode": "virtual"}
    answer = client.post("/api/tables", json=wish)
    assert answer.status_code == 201
    state = answer.json()
    expected = {
        "version": 0,
        "status": "playing",
        "rules": "classic+forced",
        "mode": "virtual",
        "order": [0, 1],
        "current": 0,
        "dice": [],
        "held": [],
        "locked": [],
        "rolls_left": 3,
        "winners": [],
    }
    assert state.items() >= expected.items()
    assert (
        state["players"][1].items() >= {"name": "Bo", "boxes": {}, "bonus": 0, "total": 0}.items()
    )
    assert state.pop("token")
    assert client.get(f"/api/tables/{state['id']}").json() == state
    assert "Ida" in client.get(f"/t/{state['id']}").text


@pytest.mark.parametrize(
    ("wish", "code", "culprit"),
    [
        ({"players": []}, "no_players", ""),
        ({"players": ["Ida"], "rules": "classic+forsed"}, "unknown_rule", "forsed"),
        ({"players": ["Ida"], "rules": "floor=redo"}, "rule_needs_real_dice", ""),
        ({"players": ["Ida"], "mode": "psychic"}, "bad_request", "mode"),
        ({"players": [7]}, "bad_request", "players"),
        ({"players": [{"name": "Ida", "computer": "hard"}]}, "bad_request", "computer"),
        ({"players": ["Ida"], "ruels": "forced"}, "bad_request", "ruels"),
        ({}, "bad_request", "players"),
    ],
)
def test_a_table_that_cannot_be_is_refused_by_name(client, wish, code, culprit):
    answer = client.post("/api/tables", json=wish)
    assert refusal_of(answer) == (422, code)
    assert culprit in answer.json()["error"]["message"]


def test_every_refusal_has_the_same_shape(client):
    table = ApiTable.new(client)
    roll = {"id": "a", "version": 0, "type": "roll"}

    def send(url=table.url, token=table.token, **request):
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        return refusal_of(client.post(f"{url}/commands", headers=headers, **request))

    assert send(token=None, json=roll) == (401, "no_token")
    assert send(token="wrong", json=roll) == (403, "not_at_table")
    assert send(token=ApiTable.new(client).token, json=roll) == (403, "not_at_table")
    assert send(url="/api/tables/nowhere", json=roll) == (404, "no_such_table")
    assert send(json={**roll, "version": 1}) == (409, "stale_version")
    assert send(json={**roll, "type": "cheat"}) == (422, "bad_request")
    assert send(json={**roll, "id": ""}) == (422, "bad_request")
    assert send(content=json.dumps({**roll, "id": "\ud800"})) == (422, "bad_request")
    assert send(content="{") == (422, "bad_request")
    for unreadable in (b"\xff\xfe\xfd", "[" * 20_000, "9" * 5000):
        assert send(content=unreadable) == (400, "unreadable_request")
    assert refusal_of(client.get("/api/tables/nowhere/events")) == (404, "no_such_table")
    assert refusal_of(client.get("/api/nowhere")) == (404, "no_such_page")
    assert refusal_of(client.delete(table.url)) == (405, "wrong_method")
    assert table.state["version"] == 0


def test_a_fault_is_logged_and_answered_in_the_same_shape(site, client, monkeypatch, caplog):
    table = ApiTable.new(client)
    with monkeypatch.context() as patch:
        patch.setattr(site.tables, "roller", lambda count: 1 / 0)
        assert table.refused("roll") == (500, "server_fault")
    eventually(lambda: "ZeroDivisionError" in caplog.text)
    assert table.do("roll")["version"] == 1


def test_refusals_speak_the_callers_language(client):
    danish = client.get("/api/tables/nowhere", headers={"Accept-Language": "da-DK,en;q=0.5"})
    assert danish.json()["error"]["message"].startswith("Det bord findes ikke")
    assert "no such table" in client.get("/api/tables/nowhere?lang=en").text


def test_a_repeated_id_changes_nothing_even_after_a_restart(home):
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client)
        table.do("roll", id="first", version=0)
        state = table.do("hold", places=[1, 3])
        assert table.do("roll", id="first", version=0) == state
    with serving(home) as site, client_for(site) as table.client:
        assert table.state == state
        assert table.do("roll", id="first", version=0) == state
        assert table.do("strike", id="first", box="ones") == state
        table.token = "wrong"
        assert table.refused("roll", id="first", version=0) == (403, "not_at_table")


def test_ids_belong_to_one_table_and_a_refusal_does_not_use_one_up(client):
    one, other = ApiTable.new(client), ApiTable.new(client)
    assert one.refused("strike", id="same", box="ones") == (422, "roll_first")
    assert one.do("roll", id="same")["version"] == other.do("roll", id="same")["version"] == 1


def test_of_racing_commands_one_wins_and_the_others_get_the_fresh_state(client):
    table = ApiTable.new(client, mode="real")
    with ThreadPoolExecutor(15) as pool:
        answers = list(
            pool.map(lambda box: table.send("strike", box=box, version=0), Rules().box_ids)
        )
    winner, *losers = sorted(answers, key=lambda answer: answer.status_code)
    assert winner.json() == table.state
    assert [len(player["boxes"]) for player in table.state["players"]] == [1, 0]
    assert {refusal_of(loser) for loser in losers} == {(409, "stale_version")}
    assert all(loser.json()["state"] == winner.json() for loser in losers)


def test_a_command_sent_many_times_at_once_is_applied_once(client):
    table = ApiTable.new(client)
    with ThreadPoolExecutor(10) as pool:
        states = list(pool.map(lambda _: table.do("roll", id="tap", version=0), range(10)))
    assert states == [table.state] * 10
    assert (states[0]["version"], states[0]["rolls_left"]) == (1, 2)


def test_the_stream_gives_the_state_at_once_and_after_each_change(client):
    table, elsewhere = ApiTable.new(client), ApiTable.new(client)
    with following(client, f"{table.url}/events") as states:
        assert next(states) == table.state
        rolled = table.do("roll", id="once")
        assert next(states) == rolled
        table.do("roll", id="once")
        table.refused("undo")
        elsewhere.do("roll")
        held = table.do("hold", places=[0])
        assert next(states) == held


def test_a_quiet_stream_beats_with_a_named_event(home):
    with serving(home, heartbeat_seconds=0.01) as site, client_for(site) as client:
        table = ApiTable.new(client)
        with client.stream("GET", f"{table.url}/events") as answer:
            assert answer.headers["content-type"] == "text/event-stream"
            lines = answer.iter_lines()
            assert [next(lines) for _ in range(5)][1:] == ["", "event: heartbeat", "data: {}", ""]


@pytest.mark.parametrize("mode", ["real", "virtual"])
def test_a_whole_game_adds_up_and_is_there_after_a_restart(home, mode):
    rng, rules, pads = random.Random(5), Rules(), [{}, {}]
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client, mode=mode)
        for turn in range(30):
            pad = pads[turn % 2]
            if mode == "virtual":
                state = table.do("roll", keep=table.do("roll")["dice"][:2])
            dice = state["dice"] if mode == "virtual" else rng.choices(range(1, 7), k=5)
            offers = {box: points for box, points in rules.scores(dice).items() if box not in pad}
            box = max(offers, key=offers.get)
            pad[box] = offers[box]
            told = rng.choice([{"dice": dice}, {"points": pad[box]}]) if mode == "real" else {}
            state = table.do("score", box=box, **told)
        assert table.refused("roll") == (422, "game_over")
    totals = [sum(pad.values()) + 50 * (sum(map(pad.get, rules.box_ids[:6])) > 62) for pad in pads]
    assert [player["boxes"] for player in state["players"]] == pads
    assert [player["total"] for player in state["players"]] == totals
    assert state["winners"] == [totals.index(max(totals))]
    assert (state["status"], state["current"], state["rolls_left"]) == ("finished", None, 0)
    with serving(home) as site, client_for(site) as table.client:
        assert table.state == state


def test_the_description_is_served_but_no_page_that_needs_the_internet(client):
    assert "/api/tables/{table_id}/commands" in client.get("/openapi.json").json()["paths"]
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
