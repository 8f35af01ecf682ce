"""Undo, coming and going, abandoning, and finished games, through the JSON API."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness.stored import Stored, history_of
from tests.history.past import add, evening
from tests.records.samples import read_record
from tests.servers import ApiTable, client_for, eventually, phone_for, refusal_of, serving, tap
from yatzy.model import results_of
from yatzy.store.database import Database

COMPUTER = {"name": "Robot", "computer": "easy"}


def column(state, key):
    return [player[key] for player in state["players"]]


def people(site):
    return set(history_of(site).everyone())


def exported(client):
    """The history, which must pass the checks of an import."""
    return read_record(client.get("/api/history/export").content)


def test_undo_last_takes_back_a_correction_and_undo_still_reopens_the_entry(client):
    table = ApiTable.new(client, ["Søren", "Mormor"], mode="real")
    table.do("score", box="fives", points=15)
    table.do("score", box="full_house", points=19)
    table.do("correct", seat=0, box="fives", to="chance", points=20)
    assert column(table.do("undo_last"), "boxes") == [{"fives": 15}, {"full_house": 19}]
    assert exported(client)[0].game.players[0].pad.boxes == {"fives": 15}
    table.do("correct", seat=0, box="fives", points=20)
    assert column(table.do("undo"), "boxes") == [{"fives": 20}, {}]
    assert column(table.do("undo_last"), "boxes") == [{"fives": 15}, {}]
    assert column(table.do("undo_last"), "boxes") == [{}, {}]
    assert table.refused("undo_last") == (422, "nothing_to_undo")


def test_after_the_end_only_host_and_household_change_a_game(home):
    with serving(home, lan=True) as site, client_for(site) as client, phone_for(site) as phone:
        host = ApiTable.new(client, ["Ida", "Bo", "Åse"], mode="real", lobby=True)
        host.client = phone
        bo = host.guest("Bo")
        bo.do("join", name="Karla")
        bo.do("agree")
        host.do("start", first=0)
        bo.do("leave", seat=3)
        host.play_out()
        assert not history_of(site).finished()[0].amended
        for command in [
            {"type": "correct", "seat": 1, "box": "ones", "points": 5},
            {"type": "swap", "seat": 1, "box": "ones", "other_box": "yatzy"},
            {"type": "undo"},
            {"type": "undo_last"},
            {"type": "join", "name": "Karla"},
            {"type": "return", "seat": 3},
            {"type": "rename", "seat": 1, "name": "Far"},
        ]:
            assert bo.refused(**command) == (403, "game_closed")
        host.do("hand", seat=2, to="anyone")
        seat = phone.post(f"{host.url}/seats", json={"name": "Åse"})
        assert refusal_of(seat) == (403, "game_closed")
        host.do("correct", seat=1, box="ones", points=3)
        bo.client = client
        bo.do("correct", seat=1, box="ones", points=4)
        assert history_of(site).finished()[0].amended
        assert "corrected afterwards" in client.get("/history").text
        host.do("rematch")
        bo.client = phone
        bo.do("agree")


def test_a_seventh_name_plays_while_six_play_at_once(client):
    table = ApiTable.new(client, list("ABCDEF"), mode="real", rules="upper-only")
    assert table.refused("join", name="G") == (422, "too_many_players")
    table.do("leave", seat=1)
    table.do("join", name="G")
    assert table.refused("return", seat=1) == (422, "too_many_players")
    game = table.play_out()["game"]
    assert len(exported(client)[0].players) == 7
    for path in ("/", f"/t/{table.id}", f"/history/games/{game}"):
        assert client.get(path).status_code == 200
    assert column(table.do("rematch"), "name") == list("ACDEFG")


def test_a_full_pad_wins_though_its_player_has_left(site, client):
    table = ApiTable.new(client, mode="real")
    table.play_out(last_turns=1)
    table.do("correct", seat=0, box="yatzy", points=50)
    table.do("leave", seat=0)
    assert table.play_out()["winners"] == [0]
    assert [score.place for score in history_of(site).finished()[0].results] == [1, 2]


def test_the_migration_ranks_full_pads_that_the_first_release_left_out(home, tmp_path):
    with serving(tmp_path / "new") as site, client_for(site) as client:
        for last_turns in (1, 2, 5):
            table = ApiTable.new(client, ["Ida", "Bo", "Åse"], mode="real")
            table.do("strike", box="ones")
            table.do("undo")
            table.play_out(last_turns)
            table.do("correct", seat=0, box="sixes", points=30)
            table.do("leave", seat=0)
            table.play_out()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "version-1.db", home / "yatzy.db")
    with closing(sqlite3.connect(home / "yatzy.db")) as old, old:
        old.execute("ATTACH ? AS new", (str(tmp_path / "new" / "yatzy.db"),))
        for name in ("games", "events", "seats"):
            wanted = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({name})"))
            old.execute(f"INSERT INTO main.{name} SELECT {wanted} FROM new.{name}")
        # As the first release had it: Ida has no place, and the other two share the win.
        old.execute(
            """UPDATE main.seats SET place = nullif(seat > 0, 0), won = nullif(seat > 0, 0),
               person_id = NULL WHERE game_id IN (SELECT id FROM new.games)"""
        )
    with closing(Database(home)) as database:
        finished, places = Stored(database).finished(), []
        with database.reading() as db:
            for past in finished:
                record = Stored(database).game(past.id).record
                query = "SELECT place, won FROM seats WHERE game_id = ? ORDER BY seat"
                stored = list(map(tuple, db.execute(query, (past.id,))))
                right = results_of(record.game, record.players)
                assert stored == [(result.place, result.won) for result in right]
                places.append([place for place, _ in stored])
    assert (places.count([1, 2, 2]), places.count([None, 1, 1])) == (2, 1)


def test_computers_wait_when_the_last_person_has_left(home):
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client, ["Ida", COMPUTER], mode="real")
        left = table.do("leave", seat=0)
        # A whole game at another table gives this computer all the time that it could want.
        other = ApiTable.new(client, [COMPUTER], rules="upper-only")
        eventually(lambda: other.state["status"] == "finished")
        assert table.state == left
        table.do("return", seat=0)
        eventually(lambda: table.state["players"][1]["boxes"] or table.state["current"] == 0)


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_player_without_entries_is_removed_without_a_trace(site, client, seat):
    table = ApiTable.new(client, ["A", "B", "C"], rules="upper-only")
    table.do("join", name="D")
    for _ in range(seat):
        table.do("roll")
        table.do("strike", box="ones")
    table.do("roll")
    if seat:
        assert table.refused("remove", seat=0) == (422, "has_entries")
    state = table.do("remove", seat=seat)
    names = [name for name in "ABCD" if name != "ABC"[seat]]
    assert (column(state, "name"), state["current"], state["dice"]) == (names, seat, [])
    assert people(site) == set(names)
    table.play_out()
    assert [len(record.players) for record in exported(client)] == [3]


def test_the_only_starter_can_be_removed_once_someone_else_has_joined(client):
    table = ApiTable.new(client, ["Idda"], mode="real")
    assert table.refused("remove", seat=0) == (422, "no_players")
    table.do("join", name="Ida")
    table.do("remove", seat=0)
    assert column(table.do("strike", box="ones"), "name") == ["Ida"]


def test_a_mistyped_name_leaves_nobody_behind_in_the_history(site, client):
    ApiTable.new(client, ["Ida"], mode="real").play_out()
    table = ApiTable.new(client, ["Idda", "bo"], mode="real")
    assert table.refused("rename", seat=0, name="BO") == (422, "name_repeated")
    table.do("rename", seat=0, name=" Ida ")
    table.do("rename", seat=1, name="Bo")
    assert history_of(site).everyone() == {"Ida": 2, "Bo": 1}


def test_an_abandoned_game_is_off_every_list_and_its_table_plays_again(home):
    with serving(home) as site, client_for(site) as client:
        host = ApiTable.new(client, mode="real", lobby=True)
        bo = host.guest("Bo")
        bo.do("agree")
        host.do("start", first=0)
        game = host.do("strike", box="ones")["game"]
        assert bo.refused("abandon") == (403, "host_only")
        assert host.do("abandon")["status"] == "abandoned"
    with serving(home) as site, client_for(site) as client:
        host.client = bo.client = client
        assert client.get("/api/tables").json() == {"tables": []}
        assert (exported(client), people(site)) == ([], set())
        assert client.get(f"/history/games/{game}").status_code == 404
        for command in ({"type": "strike", "box": "ones"}, {"type": "start"}, {"type": "undo"}):
            assert host.refused(**command) == (422, "abandoned")
        assert host.refused("join", name="Åse") == (422, "abandoned")
        host.do("rematch")
        host.do("start", first=1)
        bo.do("strike", box="ones")
        host.play_out()
        assert host.refused("abandon") == (422, "game_over")


def test_a_tap_asks_before_it_reopens_a_game_that_is_history(site, client):
    add(client, evening({"Ida": 20}))
    url = f"/t/{history_of(site).game(history_of(site).finished()[0].id).id}"
    client.get(url)
    tap(client, url, "become_host")
    tap(client, url, "undo_last")
    assert "It may change the result" in client.get(url).text
    assert len(history_of(site).finished()) == 1
