"""Looks, the evening's score, starting without the lobby, and pairing a TV."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from harness.stored import history_of
from tests.history.past import add, evening
from tests.servers import ApiTable, client_for, phone_for, refusal_of, serving, tap
from yatzy.store import games, people
from yatzy.tables.amending import Correct
from yatzy.tables.evening import evening_score


def open_table(site, client, names, **fields):
    url = client.post("/", data={"name": names, "mode": "real", **fields}).headers["location"]
    return site.tables.get(url.removeprefix("/t/"))


def send(client, table, type, **fields):
    tap(client, f"/t/{table.id}", type, **fields).raise_for_status()


def test_everyone_gets_a_look_of_their_own_and_keeps_it_under_a_new_name(home):
    with serving(home) as site, client_for(site) as client:
        table = open_table(site, client, list("ABCDE"), computer="easy")
        assert len({part for seat in table.seats for part in seat.look}) == 12
        choose = partial(tap, client, f"/t/{table.id}", "choose_look", colour="yellow")
        choose(seat=1, animal="mouse")
        assert refusal_of(choose(seat=0, animal="mouse")) == (422, "look_taken")
        assert choose(seat=1, animal="<b>").status_code == 400
        send(client, table, "start", first=0)
        site.database.rewrite(people.rename, history_of(site).named("B").id, "Bo")
    with serving(home) as site, client_for(site) as client:
        looks = [seat.look for seat in open_table(site, client, ["bo", "A"]).seats]
        assert looks == [("mouse", "yellow"), table.seats[0].look]


def test_two_who_chose_alike_differ_when_they_meet_and_lose_nothing(site, client):
    for name in ("Ida", "Bo"):
        table = open_table(site, client, [name])
        send(client, table, "choose_look", seat=0, animal="cat", colour="red")
    table = open_table(site, client, ["Ida", "Bo"])
    send(client, table, "start", first=0)
    assert not set(table.seats[0].look) & set(table.seats[1].look)
    assert open_table(site, client, ["Bo"]).seats[0].look == ("cat", "red")


def test_only_last_times_players_and_rules_skip_the_lobby_and_hints_come_along(site, client):
    table = open_table(site, client, ["Far", "Alma"])
    send(client, table, "set_hints", seat=1, allowed=True)
    send(client, table, "start", first=0)
    assert open_table(site, client, ["Far", "Alma", "Mor"]).status == "lobby"
    assert open_table(site, client, ["Far", "Alma"], rules="forced").status == "lobby"
    again = open_table(site, client, ["Alma", "Far"])
    assert again.status == "playing"
    assert [seat.who.hints_allowed for seat in again.seats] == [True, False]
    send(client, again, "strike", box="ones")
    for type, fields in (("back_to_lobby", {}), ("choose_first", {"seat": 1})):
        refused = tap(client, f"/t/{again.id}", type, **fields)
        assert refusal_of(refused) == (422, "already_started")


def test_a_table_with_phones_keeps_its_lobby(site, client):
    table = ApiTable.new(client, ["Far", "Ida"], mode="real", lobby=True)
    table.guest("Ida").do("agree")
    table.do("start")
    assert open_table(site, client, ["Far", "Ida"]).status == "lobby"


def test_the_evening_counts_each_game_follows_a_correction_and_ends_with_a_long_pause(site, client):
    table = ApiTable.new(client, mode="real")
    first = table.play_out()
    points = first["players"][0]["total"]
    assert evening_score(site.tables.get(table.id)) == []
    table.do("rematch")
    table.do("start", first=0)
    table.play_out()
    assert evening_score(site.tables.get(table.id)) == [(0, 2, 2 * points), (1, 2, 2 * points)]
    site.tables.amend(
        first["game"],
        Correct.at(history_of(site).game(first["game"]), seat=1, box="yatzy", points=50),
    )
    now = site.tables.get(table.id)
    assert evening_score(now) == [(1, 2, 2 * points + 50), (0, 1, 2 * points)]
    assert evening_score(replace(now, started=now.started + timedelta(hours=7))) == []


def tonight(site, table):
    table = site.tables.get(table.id)
    return {table.names[seat]: wins for seat, wins, _ in evening_score(table)}


def won_by(seat, table):
    table.play_out(last_turns=1)
    table.do("correct", seat=seat, box="chance", points=30)
    return table.play_out()["game"]


def test_the_evening_follows_its_people_to_other_tables(site, client):
    now = datetime.now(UTC)
    add(client, replace(evening({"Ida": 20, "Bo": 10}), started=now, finished=now))
    ApiTable.new(client, ["Ida"], mode="real").play_out()
    first = ApiTable.new(client, mode="real")
    assert tonight(site, first) == {}
    game = won_by(0, first)
    second = open_table(site, client, ["bo", "Åse", "Ida"])
    assert tonight(site, second) == {"Ida": 1, "bo": 0, "Åse": 0}
    assert tonight(site, open_table(site, client, ["Karla", "Åse"])) == {}
    first.do("correct", seat=1, box="yatzy", points=50)
    assert tonight(site, second) == {"Ida": 0, "bo": 1, "Åse": 0}
    site.database.rewrite(games.delete, game)
    assert tonight(site, second) == {}


@pytest.mark.parametrize("stage", ["lobby", "playing", "finished"])
def test_a_new_name_keeps_its_evening(home, stage):
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client, ["Idda", "Bo"], mode="real")
        won_by(0, table)
        table.do("rematch")
        if stage != "lobby":
            table.do("start", first=0)
        if stage == "finished":
            won_by(1, table)
        for name in ("Ide", "Ida"):
            table.do("rename", seat=0, name=name)
        score = {"Ida": 1, "Bo": int(stage == "finished")}
        assert tonight(site, table) == score
    with serving(home) as site, client_for(site) as client:
        assert tonight(site, table) == score
        other = ApiTable.new(client, ["Ida", "Åse"], mode="real")
        site.database.rewrite(people.rename, history_of(site).named("Ida").id, "Ida Marie")
        assert tonight(site, other) == {"Ida Marie": 1, "Åse": 0}


def test_a_newcomer_who_takes_the_old_name_gets_none_of_its_evening(site, client):
    table = ApiTable.new(client, ["Bedstemor", "Bo"], mode="real")
    won_by(0, table)
    table.do("rematch")
    table.do("rename", seat=0, name="Mormor")
    table.do("join", name="Bedstemor")
    assert tonight(site, table) == {"Mormor": 1, "Bo": 0, "Bedstemor": 0}


def test_a_game_that_is_reopened_during_the_next_still_counts(site, client):
    first = ApiTable.new(client, mode="real")
    won_by(0, first)
    second = ApiTable.new(client, mode="real")
    first.do("undo")
    first.play_out()
    won_by(0, second)
    assert tonight(site, second) == {"Ida": 2, "Bo": 0}


def test_a_seat_that_is_renamed_to_an_earlier_opponent_takes_no_wins_along(site, client):
    table = ApiTable.new(client, ["Ida", "Bo", "Åse"], mode="real")
    won_by(0, table)
    table.do("rematch")
    table.do("remove", seat=2)
    table.do("rename", seat=0, name="Åse")
    assert tonight(site, table) == {"Åse": 0, "Bo": 0}


def test_a_tv_gets_a_table_only_when_its_own_code_is_typed_there(site, client):
    table = open_table(site, client, ["Ida"])
    with phone_for(site, headers={"Host": "localhost", "X-Real-IP": "a guest"}) as tv:
        code = re.search(r'id="code">([\d ]+)', tv.get("/tv").text)[1]
        for other in range(49):
            site.screens.ask(str(other))
        assert refusal_of(client.get("/tv")) == (429, "too_many_streams")
        assert tv.get("/tv", params={"code": code}).status_code == 200
        assert client.post(f"/t/{table.id}/screen", json={"code": code}).status_code == 200
        assert tv.get("/tv").headers["location"] == f"/t/{table.id}?tv=1"
        assert tv.get("/tv").status_code == 200
