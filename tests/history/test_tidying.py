"""Renaming, merging and undoing a merge, through the pages' forms."""

import pytest

from tests.history.past import add, evening, finish, send, standings, stored, text_of
from tests.history.test_totals import type_in
from tests.records.samples import SCORECARD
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


def merge(client, history, name, into):
    """The address that undoes it, and its form."""
    who = history.named(name)
    client.post(f"{url(history, name)}/merge", data={"into": history.named(into).id})
    return f"{url(history, into)}/unmerge", {"merged": who.id}


def test_a_merge_is_undone_with_names_ids_and_animals(site, client, history):
    add(client, evening({"Mormor": 20, "Bo": 10}))
    finish(ApiTable.new(client, ["Bedste", "Bo"], mode="real"))
    playing = ApiTable.new(client, ["Bedste"], mode="real")
    before = client.get("/api/history/export").json()
    undo, form = merge(client, history, "Bedste", "Mormor")
    said = text_of(client.get(f"{url(history, 'Mormor')}/name?lang=en"))
    assert "Bedste has been merged into Mormor. Undo" in said
    client.post(undo, data=form)
    assert client.get("/api/history/export").json() == before
    assert (names(playing), "Bedste" in before["looks"]) == (["Bedste"], True)
    assert client.post(undo, data=form).status_code == 404


def test_undoing_a_merge_leaves_later_games_and_finds_whoever_has_the_name_now(client, history):
    add(client, evening({"Mormor": 20}), evening({"Bedste": 10}))
    undo, form = merge(client, history, "Bedste", "Mormor")
    finish(ApiTable.new(client, ["Mormor", "Bedste"], mode="real"))
    client.post(undo, data=form)
    assert {name: each.best for name, each in standings(history).items()} == {
        "Mormor": 20,
        "Bedste": 10,
    }
    assert history.everyone() == {"Mormor": 2, "Bedste": 2}


def test_merges_in_a_row_are_undone_one_by_one_also_in_the_bin(client, history):
    binned = evening({"A": 5})
    add(client, binned, evening({"B": 6}), evening({"C": 7}))
    client.post(f"/history/games/{binned.id}/delete")
    first, second = merge(client, history, "A", "B"), merge(client, history, "B", "C")
    for undo, form in (second, first):
        client.post(undo, data=form)
    client.post(f"/history/bin/{binned.id}/restore")
    assert {name: each.best for name, each in standings(history).items()} == {
        "A": 5,
        "B": 6,
        "C": 7,
    }


def test_an_undo_never_seats_one_person_twice(site, client, history):
    add(client, evening({"Mormor": 20}), evening({"Bedste": 10, "Bo": 9}))
    undo, form = merge(client, history, "Bedste", "Mormor")
    client.post(f"{url(history, 'Bo')}/name", data={"name": "Bedste"})
    before = stored(site)
    assert "Rename them first" in text_of(client.post(f"{undo}?lang=en", data=form))
    assert stored(site) == before


def test_an_import_knows_a_person_by_a_former_name(client, history):
    add(client, evening({"Åse": 5}), evening({"Lis": 6}), evening({"Søren": 7}))
    client.post(f"{url(history, 'Søren')}/name", data={"name": "Far"})
    merge(client, history, "Åse", "Lis")
    client.post(f"{url(history, 'Lis')}/name", data={"name": "Mor"})
    notes = send(client, SCORECARD.encode(), lang="en").json()["notes"]
    assert notes == [
        "Søren in the file is Far in the history.",
        "Åse in the file is Mor in the history.",
    ]
    assert history.everyone() == {"Mor": 3, "Far": 2}
    # Two who sat at one table are two people, whatever they were once called.
    assert send(client, b"Dato;Lis;Mor\n1.2.2020;200;201").json()["notes"][1:] == []
    assert history.everyone() == {"Mor": 4, "Far": 2, "Lis": 1}


def test_undoing_a_merge_takes_what_was_corrected_or_imported_under_the_name_since(client, history):
    type_in(client, totals=[("Bo", 200)])
    add(client, evening({"Bob": 5}))
    undo, form = merge(client, history, "Bo", "Bob")
    type_in(client, totals=[("Bob", 210)], replaces=history.finished()[-1].id)
    send(client, b"Dato;Bo\n1.2.2020;100")
    client.post(undo, data=form)
    assert {name: one.mean for name, one in standings(history).items()} == {"Bo": 155, "Bob": 5}


def test_a_name_that_is_typed_is_whoever_has_it_now(client, history):
    add(client, evening({"Anna": 5}))
    client.post(f"{url(history, 'Anna')}/name", data={"name": "Mormor"})
    type_in(client, totals=[("Anna", 200)])
    assert history.everyone() == {"Anna": 1, "Mormor": 1}
