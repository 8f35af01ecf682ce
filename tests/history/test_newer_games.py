"""Games that a later release wrote, with rules and events that this one does not know."""

import json
from dataclasses import dataclass, replace

import pytest

from harness.stored import rewrite
from tests.history.past import add, evening, send, standings, text_of
from tests.records.samples import read_record
from tests.servers import ApiTable
from yatzy import Rules
from yatzy.engine import HOUSE_RULES, HouseRule
from yatzy.records import codec
from yatzy.records.json_record import write_record

EXPORT = "/api/history/export"
# What each adds to the rules and to the first event, and the ruleset's spelling.
NOVELTIES = {
    "lucky-seven": ({"lucky_seven": True}, {}, "classic+lucky-seven"),
    "giant": ({"base": "giant"}, {}, "giant"),
    "floor=cat": ({"floor": "cat"}, {}, "classic+floor=cat"),
    "rolls=9": ({"rolls": 9}, {}, "classic+rolls=9"),
    "cheered": ({}, {"type": "cheered"}, "classic"),
    "scored.luck": ({}, {"luck": 3}, "classic"),
}


def make_newer(site, game_id, name):
    rules, event, ruleset = NOVELTIES[name]
    query = "UPDATE games SET rules = json_patch(rules, ?), ruleset = ? WHERE id = ?"
    rewrite(site.database, query, json.dumps(rules), ruleset, game_id)
    rewrite(site.database, "UPDATE seats SET ruleset = ? WHERE game_id = ?", ruleset, game_id)
    query = "UPDATE events SET event = json_patch(event, ?) WHERE game_id = ? AND number = 0"
    rewrite(site.database, query, json.dumps(event), game_id)


@pytest.mark.parametrize("name", NOVELTIES)
def test_a_newer_game_says_so_and_the_rest_opens(site, client, history, run, name):
    plain, newer = evening({"Ida": 20}), evening({"Ida": 9, "Bo": 8}, day=1)
    add(client, plain, newer)
    make_newer(site, newer.id, name)
    refused = client.get(f"/history/games/{newer.id}?lang=en").json()["error"]
    assert refused["code"] == "needs_newer_yatzy"
    assert f"needs a newer Yatzy: it uses “{name}”" in refused["message"]
    people = [f"/history/people/{history.named(who).id}" for who in ("Ida", "Bo")]
    for path in ("/", "/history", "/history/import", f"/history/games/{plain.id}", *people):
        assert client.get(path).status_code == 200, path
    is_marked = "needs a newer Yatzy" in text_of(client.get("/history/games?lang=en"))
    assert is_marked == bool(NOVELTIES[name][0])
    assert standings(history)["Ida"].best == 20
    assert len(json.loads(run("history", "--json")[1])["games"]) == 2
    assert "Ida 9, Bo 8" in run("history")[1]
    assert "needs a newer Yatzy" in run("review", newer.id)[2]


@pytest.mark.parametrize("name", NOVELTIES)
def test_a_newer_game_is_exported_whole_and_the_rest_is_imported(site, client, name):
    plain, newer = evening({"Ida": 20}), evening({"Bo": 9}, day=1)
    add(client, plain, newer)
    make_newer(site, newer.id, name)
    exported, alone = client.get(EXPORT), client.get(EXPORT, params={"game": newer.id})
    rules, event, _ = NOVELTIES[name]
    expected = json.loads(write_record([newer]))["games"][0]
    [_, game] = exported.json()["games"]
    assert game["rules"] == expected["rules"] | rules
    assert game["events"] == [expected["events"][0] | event, *expected["events"][1:]]
    assert alone.json()["games"] == [game]
    client.post(f"/history/games/{plain.id}/delete")
    report = send(client, exported.content, lang="en").json()
    assert report["added"] == [plain.id]
    assert report["notes"][-1].startswith("One game in the file needs a newer Yatzy")
    assert send(client, alone.content).json()["error"]["code"] == "needs_newer_yatzy"


def test_an_unfinished_newer_game_is_named_and_is_not_called_damaged(site, client, history):
    table = ApiTable.new(client, mode="real")
    table.do("strike", box="ones")
    make_newer(site, history.unfinished()[0].game_id, "cheered")
    assert client.get(f"/api/tables/{table.id}").json()["error"]["code"] == "needs_newer_yatzy"
    assert "One unfinished game needs a newer" in text_of(client.get("/history/unfinished?lang=en"))
    assert client.get("/").status_code == 200


def test_a_rule_added_later_is_written_only_when_it_is_on(monkeypatch):
    @dataclass(frozen=True, kw_only=True, repr=False)
    class LaterRules(Rules):
        lucky_seven: bool = False

    record = evening({"Ida": 20})
    with monkeypatch.context() as later:
        later.setitem(HOUSE_RULES, "lucky-seven", HouseRule("lucky-seven"))
        later.setattr(codec, "Rules", LaterRules)
        choices = [LaterRules(), LaterRules(lucky_seven=True)]
        assert [codec.decode_rules(codec.encode_rules(rules)) for rules in choices] == choices
        games = [replace(record.game, rules=rules) for rules in choices]
        off, on = (write_record([replace(record, game=game)]) for game in games)
    assert off == write_record([record])
    assert b'"locked_dice":false' in off
    with pytest.raises(codec.NeedsNewer, match="lucky-seven"):
        read_record(on)
