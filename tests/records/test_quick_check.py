"""The short cut through a game must agree with the engine."""

import json
import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from yatzy.store.imports import ImportedGame

from tests.games import played
from tests.records.samples import RULESETS, eventful, record_of
from yatzy import Game, Rules
from yatzy.engine import YatzyError
from yatzy.history.contents import read_contents
from yatzy.records.json_record import read_record, write_record
from yatzy.records.packed import pack
from yatzy.records.pad_import import PadOptions
from yatzy.records.quick_check import quick_ending

PLAIN = [ruleset for ruleset in RULESETS if "locked" not in ruleset] + ["five-as-house+yatzy-pips"]


@cache
def game_of(ruleset, mode, seed):
    """With holding, rerolling, striking, and so few faces that five alike are common."""
    rng = random.Random(seed)

    def roller(count):
        return rng.choices([2, 5, 6], [1, 1, 6], k=count)

    game = Game.new(Rules.parse(ruleset), 2, mode, first=seed % 2)
    while not game.is_over:
        dice = roller(game.rules.dice)
        if mode == "virtual":
            game = game.roll(roller)
            while (turn := game.in_turn()[1].turn).rolls_left and rng.random() < 0.6:
                places = rng.sample(range(game.rules.dice), rng.randrange(game.rules.dice))
                if rng.random() < 0.5:
                    game = game.hold(places).roll(roller)
                else:
                    game = game.roll(roller, turn.faces_at(places))
            dice = turn.dice
        awards = game.in_turn()[1].pad.awards(dice)
        box = rng.choice(list(awards))
        if mode == "real" and len(set(dice)) > 1 and rng.random() < 0.5:
            game = game.score(box, points=awards[box].points)
        else:
            game = game.score(box, dice=dice)
    return game


def outcome(read):
    try:
        return read()
    except YatzyError as error:
        return str(error)


def assert_agrees(data):
    quick = outcome(lambda: read_contents(data, PadOptions()).games)
    assert quick == outcome(lambda: list(map(ImportedGame.of, read_record(data))))


@pytest.mark.parametrize("mode", ["real", "virtual"])
@pytest.mark.parametrize("ruleset", PLAIN)
def test_a_plain_game_takes_the_short_cut(ruleset, mode):
    game = game_of(ruleset, mode, 0)
    ending = quick_ending(game.opening(), pack(record_of(game)).events)
    assert [one.pad.total for one in ending.players] == [one.pad.total for one in game.players]


def test_any_other_game_is_left_to_the_engine():
    for game in (eventful("classic", "real", 1), played("locked-dice"), played(turns=9)):
        assert quick_ending(game.opening(), pack(record_of(game)).events) is None
        assert_agrees(write_record([record_of(game)]))


@given(st.sampled_from(PLAIN), st.sampled_from(["real", "virtual"]), st.integers(0, 10**9))
def test_a_game_with_an_event_changed_gets_the_engines_verdict(ruleset, mode, seed):
    rng = random.Random(seed)
    game = game_of(ruleset, mode, seed % 4)
    document = json.loads(write_record([record_of(game)]))
    events = document["games"][0]["events"]
    place = rng.randrange(len(events))
    event, other = events[place], rng.choice(events)
    field = rng.choice([name for name in event if name != "type"])
    match rng.randrange(6), event[field]:
        case 0, _:
            events.insert(place, rng.choice([event, other]))
        case 1, _:
            del events[place]
        case 2, _:
            twin = next((one for one in events[place + 1 :] if one["type"] == "scored"), other)
            event[field], twin[field] = twin.get(field, event[field]), event[field]
        case _, list() as values:
            spot = rng.randint(0, len(values))
            values[spot : spot + rng.randrange(2)] = rng.choice([[], [rng.choice([*range(8), 12])]])
        case _, int():
            event[field] = rng.choice([0, 1, 100, event[field] + 1, float(event[field])])
        case _:
            event[field] = rng.choice(game.rules.box_ids)
    assert_agrees(json.dumps(document).encode())
