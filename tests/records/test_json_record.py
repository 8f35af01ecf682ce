import json
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.games import loaded, played
from tests.records.samples import RULESETS, eventful, read, read_record, record_of, refusal
from yatzy import Game, Rules
from yatzy.records import json_record
from yatzy.records.codec import EVENT_TYPES, encode_event
from yatzy.records.identity import is_same_game
from yatzy.records.json_record import write_record
from yatzy.records.model import Participant
from yatzy.records.packed import pack

RECORD = record_of(played())
TEXT = write_record([RECORD]).decode()


def tampered(change):
    document = json.loads(TEXT)
    change(document["games"][0])
    return json.dumps(document)


def first(game, kind):
    return next(event for event in game["events"] if event["type"] == kind)


def test_every_kind_of_game_and_event_comes_back_the_same():
    games = [
        eventful(ruleset, mode, seed)
        for seed, ruleset in enumerate(RULESETS)
        for mode in ("real", "virtual")
    ]
    games += [played(turns=0), played(turns=3), played("classic+floor=redo", mode="real")]
    records = [record_of(game, game_id=f"g{number}") for number, game in enumerate(games)]
    assert {encode_event(e)["type"] for game in games for e in game.events} == set(EVENT_TYPES)
    assert read_record(write_record(records)) == records


def test_people_computers_and_hints_come_back():
    players = (Participant("Åse 🎲", "p1", None, True, 3), Participant("Robot", computer="good"))
    record = replace(RECORD, players=players)
    assert read_record(write_record([record])) == [record]


def test_dice_kept_by_face_or_by_place_come_back():
    game = Game.new(Rules(), 1).roll(loaded(2, 2, 3, 4, 5)).hold([1]).roll(loaded(2, 1, 1, 1))
    record = record_of(game.roll(loaded(6, 6, 6), keep=[1, 1]))
    assert read_record(write_record([record])) == [record]


def test_an_empty_history_is_a_record():
    assert read(write_record([])).records == []


def test_a_clock_set_back_does_not_spoil_the_export():
    record = replace(RECORD, finished=RECORD.started - timedelta(hours=1))
    [copy] = read_record(write_record([record]))
    assert copy.finished == RECORD.started
    assert is_same_game(pack(copy), pack(record))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_survives_an_editor(encoding):
    text = json.dumps(json.loads(TEXT), indent=2, sort_keys=True, ensure_ascii=False)
    assert read(f"\n{text}\n".replace("\n", "\r\n").encode(encoding)).records == [RECORD]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda g: first(g, "scored").update(points=99), "Søren, event"),
        (lambda g: first(g, "scored").update(extra=100), "does not agree"),
        (lambda g: first(g, "scored").update(dice=[6] * 5), "Søren, event"),
        (lambda g: first(g, "scored").update(box="tower"), "no box called “tower”"),
        (lambda g: first(g, "rolled").update(dice=[7] * 5), "is not dice"),
        (lambda g: first(g, "rolled").update(seat=1), "Åse, event 1: It is someone else's"),
        (lambda g: first(g, "rolled").update(seat=5), "no seat 5"),
        (lambda g: first(g, "rolled").update(seat=False), "events.0.rolled.seat"),
        (lambda g: g.update(events=g["events"][:1] * 4), "event 4: There are no rolls left"),
        (lambda g: g.update(events=g["events"][:1] * 20_001), "longer than the format allows"),
        (lambda g: g["events"].append(g["events"][0]), "The game is over."),
        (lambda g: g["events"].pop(), "not played to its end"),
        (lambda g: g.update(finished=None), "no finishing time"),
        (lambda g: g.update(finished="2001-01-01T00:00:00Z"), "before it starts"),
        (lambda g: g.update(started="2024-12-24T12:00:00"), "“started” has an invalid"),
        (lambda g: g.update(started="0001-01-01T00:00:00+10:00"), "“started” has an invalid"),
        (lambda g: g.update(id="../x"), "“id” has an invalid"),
        (lambda g: g.update(first=2), "no seat 2"),
        (lambda g: g.update(winner=0), "“winner” is not part"),
        (lambda g: g["rules"].pop("base"), "“rules.base” is missing"),
        (lambda g: g["rules"].update(rolls="3"), "“rules.rolls” has an invalid"),
        (lambda g: g["players"][1].update(name=" søren"), "Two players are called"),
        (lambda g: g["players"][1].update(name="\x1b[2J"), "cannot be shown"),
        (lambda g: g["players"][1].update(virtual=False), "players.1.virtual"),
        (lambda g: [player.update(person="p") for player in g["players"]], "shares it"),
    ],
)
def test_a_tampered_game_is_refused_with_the_cause(change, cause):
    message = refusal(tampered(change))
    assert message.startswith("Game 1 in the file: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace('"version":1', '"version":3,"new":0'), "format version 3"),
        (TEXT.replace('"version":1', '"version":true'), "“version” has an invalid"),
        (TEXT.replace('"version":1', '"version":1,"version":1'), "given twice"),
        (TEXT[:-20], "not valid JSON"),
        (f"// Jul\n{TEXT}", "not valid JSON: it goes wrong at line 1"),
        (TEXT.encode("cp1252"), "Save it again as UTF-8"),
        ('{"games": []}', "not a Yatzy game record"),
        ("[" * 100_000, "not a Yatzy game record"),
        (write_record([RECORD, RECORD]), "Game 2 in the file: An earlier game"),
    ],
    ids=range(9),
)
def test_a_broken_record_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


def test_a_record_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(json_record, "MAX_RECORD_BYTES", 1_000_000)
    assert "1 MB at most" in refusal(TEXT + " " * 1_000_000)


def test_a_copy_is_known_by_the_game_and_not_by_the_names():
    renamed = replace(RECORD, players=(Participant("Far", "p7"), Participant("Mor", "p8")))
    assert is_same_game(pack(renamed), pack(RECORD))
    respaced = json.dumps(json.loads(pack(RECORD).events), sort_keys=True)
    assert is_same_game(replace(pack(RECORD), events=respaced), pack(RECORD))
    changed = [
        record_of(played(seed=1)),
        record_of(played("classic+bonus=100")),
        record_of(RECORD.game.undo()),
        replace(RECORD, started=RECORD.started - timedelta(days=1)),
        replace(RECORD, players=(Participant("Søren", hints_used=1), RECORD.players[1])),
    ]
    assert not any(is_same_game(pack(record), pack(RECORD)) for record in changed)


def test_a_record_from_before_a_house_rule_existed_still_opens():
    older = tampered(lambda game: game.update(rules={"base": "classic"}))
    assert read_record(older.encode()) == [RECORD]
