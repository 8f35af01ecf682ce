"""Renaming, merging and deleting, through the pages' forms."""

import pytest

from tests.history.past import add, evening, finish, standings, stored, text_of
from tests.servers import ApiTable
from yatzy.store import people


def url(history, name):
    return f"/history/people/{history.named(name).id}"


def names(table):
    return [player["name"] for player in table.state["players"]]


def test_a_new_name_reaches_old_pads_games_in_play_and_lobbies(client, history):
    old = evening({"Mormor": 20, "Bo": 10})
    add(client, old)
    playing = ApiTable.new(client, ["mormor", "Bo"], mode="real")
    lobby = ApiTable.new(client, ["Mormor"], mode="real", lobby=True)
    client.post(f"{url(history, 'Mormor')}/name", data={"name": " Bedste "})
    assert (names(playing), names(lobby)) == (["Bedste", "Bo"], ["Bedste"])
    assert "Bedste" in client.get(f"/history/games/{old.id}/pad.csv").text
    finish(playing, Bedste=30)
    lobby.do("start")
    assert history.named("Mormor") is None
    assert standings(history)["Bedste"].wins == 2


def test_a_lobby_never_gets_two_of_one_name(client, history):
    add(client, evening({"Mormor": 20}))
    lobby = ApiTable.new(client, ["Mormor", "Bedste"], lobby=True)
    client.post(f"{url(history, 'Mormor')}/name", data={"name": "Bedste"})
    assert names(lobby) == ["Mormor", "Bedste"]


def test_a_name_can_change_its_case(client, history):
    add(client, evening({"mormor": 20}))
    client.post(f"{url(history, 'mormor')}/name", data={"name": "Mormor"})
    assert list(standings(history)) == ["Mormor"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "empty"), ("x" * 25, "too long"), ("a\x1bb", "cannot be shown"), ("BO", "same game")],
)
def test_a_bad_name_is_refused_with_the_cause(site, client, history, name, cause):
    add(client, evening({"Ida": 20, "Bo": 10}))
    before = stored(site)
    answer = client.post(f"{url(history, 'Ida')}/name?lang=en", data={"name": name})
    assert (answer.status_code, cause in text_of(answer)) == (422, True)
    assert stored(site) == before


def test_taking_anothers_name_asks_before_it_merges(client, history):
    add(client, evening({"Mormor": 20, "Bo": 10}), evening({"Bedste": 10, "Bo": 20}))
    playing = ApiTable.new(client, ["Bedste"], mode="real")
    bedste, mormor = url(history, "Bedste"), history.named("Mormor")
    asked = client.post(f"{bedste}/name?lang=en", data={"name": "mormor"}, follow_redirects=True)
    assert "Are Bedste and Mormor the same person?" in text_of(asked)
    assert len(standings(history)) == 3
    client.post(f"{bedste}/merge", data={"into": mormor.id})
    finish(playing, Mormor=30)
    assert {name: each.games for name, each in standings(history).items()} == {"Mormor": 3, "Bo": 2}
    assert client.get(bedste).status_code == 404


@pytest.mark.parametrize(
    ("other", "code"),
    [("Bo", "merge_shared_game"), ("Åse", "merge_shared_game"), ("Ida", "merge_self")],
)
def test_two_who_shared_a_game_even_an_unfinished_one_are_two(site, client, history, other, code):
    add(client, evening({"Ida": 20, "Bo": 10}), evening({"Lis": 5}))
    ApiTable.new(client, ["Ida", "Åse"], lobby=True).do("start")
    assert [who.name for who in history.read(people.never_met, history.named("Ida"), 9)] == ["Lis"]
    before = stored(site)
    answer = client.post(f"{url(history, 'Ida')}/merge", data={"into": history.named(other).id})
    assert answer.json()["error"]["code"] == code
    assert stored(site) == before


def test_deleting_asks_first_and_leaves_no_trace(site, client):
    add(client, evening({"Ida": 20, "Bo": 10}))
    before = stored(site)
    table = ApiTable.new(client, ["Ida", "Lis"], mode="real")
    finish(table)
    delete = f"/history/games/{site.tables.get(table.id).game_id}/delete"
    assert "cannot be undone" in text_of(client.get(delete, params={"lang": "en"}))
    assert client.get(table.url).status_code == 200
    assert "has been deleted" in text_of(client.post(delete, follow_redirects=True))
    # Ida is still in the history, and keeps the animal that she got at the table.
    assert [row for row in stored(site) if "looks\" VALUES('ida'" not in row] == before
    assert (client.get(table.url).status_code, client.post(delete).status_code) == (404, 404)


def test_deleting_the_game_before_a_rematch_leaves_the_table(client, history):
    table = ApiTable.new(client, ["Ida"], mode="real")
    finish(table)
    table.do("rematch")
    client.post(f"/history/games/{history.finished()[0].id}/delete")
    table.do("start")
    finish(table, Ida=9)
    assert standings(history)["Ida"].mean == 9
