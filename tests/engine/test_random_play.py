import json
import os
from collections import Counter
from functools import cache

import pytest

from tests.engine.harness import Harness
from yatzy.engine import HOUSE_RULES, PRESETS, Rules
from yatzy.records.codec import (
    EVENT_TYPES,
    decode_event,
    decode_rules,
    encode_event,
    encode_rules,
)

SEEDS = range(1 + int(os.environ.get("FUZZ", "0")) // 1000)
RULESETS = [
    *(
        base + house
        for base in PRESETS
        for house in ("", "+forced+bonus-at=42", "+upper-first+rolls=2", "+locked-dice+rolls=5")
    ),
    "classic+five-as-house+bonus=0",
    "classic+four-as-two-pairs+bonus-at=1",
    "classic+locked-dice+five-as-house+four-as-two-pairs+forced+upper-first+yatzy-pips",
    "yahtzee+bonus-at=30+bonus=200",
    "maxi+no-saving+bonus-at=75+bonus=50",
    "classic+upwards+saving+yatzy=0",
    "yahtzee+free-joker+yatzy=75",
    "yahtzee+lower-first",
    "yahtzee+upwards+free-joker",
    "yahtzee+upper-only+saving",
    "six-dice+yatzy=100+lower-first",
]
TABLES = [
    *((ruleset, mode) for ruleset in RULESETS for mode in ("real", "virtual")),
    ("classic+floor=redo", "real"),
]


@cache
def finished(ruleset, mode, seed):
    harness = Harness(ruleset, mode, seed)
    harness.play()
    return harness


def through_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("ruleset", "mode"), TABLES)
def test_a_random_game_keeps_the_rules_and_replays_from_what_is_stored(ruleset, mode, seed):
    game = finished(ruleset, mode, seed).game
    events = [decode_event(through_json(encode_event(event))) for event in game.events]
    assert game.opening().replay(events) == game
    assert decode_rules(through_json(encode_rules(game.rules))) == game.rules


def test_the_random_games_reach_every_rule_move_and_event():
    harnesses = [finished(ruleset, mode, 0) for ruleset, mode in TABLES]
    outcomes = sum((harness.outcomes for harness in harnesses), Counter())
    for move in ("roll", "hold", "score", "strike", "undo", "correct", "leave", "come_back"):
        assert outcomes[move, True], move
        assert outcomes[move, False], move
    games = [harness.game for harness in harnesses]
    assert {type(event) for game in games for event in game.events} == {*EVENT_TYPES.values()}
    used = {rule.name for ruleset, _ in TABLES for rule in Rules.parse(ruleset).house_rules}
    assert used == {name for name, rule in HOUSE_RULES.items() if not rule.is_per_player}
    pads = [player.pad for game in games for player in game.players]
    assert any(pad.extra for pad in pads)
    assert {bool(pad.bonus) for pad in pads} == {True, False}
