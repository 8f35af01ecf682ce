import json

import pytest

from tests.coach.slow import slow_chances
from yatzy import InvalidInput, Rules
from yatzy.coach.endgame import MAX_TARGET_BOXES, target_chances
from yatzy.solver import Position

CLASSIC = Rules()


def at(boxes, upper=0, yatzy_scored=False):
    return Position(frozenset(boxes.split()), upper, yatzy_scored)


@pytest.mark.parametrize(
    ("ruleset", "position", "dice", "rolls_left", "locked", "target"),
    [
        ("classic", at("chance"), (1, 3, 4, 5, 6), 2, (), 23),
        ("classic", at("sixes large_straight", 45), (2, 3, 6, 6, 5), 2, (), 80),
        ("classic+rolls=2", at("ones yatzy small_straight", 60), (1, 1, 2, 3, 4), 1, (), 66),
        ("classic+rolls=2+bonus-at=20+bonus=7", at("twos threes", 5), (2, 2, 3, 3, 3), 0, (), 22),
        ("classic+locked-dice+rolls=4", at("full_house"), (2, 2, 5, 6, 6), 3, (2,), 20),
        ("classic+locked-dice", at("small_straight yatzy"), (1, 2, 2, 4, 4), 2, (), 15),
        ("classic+forced+yatzy-pips", at("chance yatzy"), (6, 6, 6, 5, 1), 1, (), 95),
        ("classic+upper-first", at("yatzy large_straight"), (6, 6, 6, 5, 4), 2, (), 20),
        ("yahtzee", at("fours large_straight", 50, True), (4, 4, 4, 4, 4), 1, (), 190),
        ("yahtzee", at("yatzy large_straight"), (3, 3, 3, 3, 2), 2, (), 150),
        ("yahtzee", at("twos full_house"), (5, 5, 5, 5, 5), 0, (), 29),
        ("six-dice+rolls=2", at("full_straight fives", 70), (1, 2, 3, 5, 5, 5), 1, (), 90),
        ("maxi", at("tower"), (1, 1, 4, 4, 4, 6), 5, (), 24),
        ("maxi+rolls=2", at("sixes full_straight", 60), (1, 2, 3, 6, 6, 6), 2, (), 145),
        ("classic+saving", at("ones yatzy"), (1, 2, 3, 4, 6), 3, (), 51),
        ("classic+saving+rolls=2", at("ones yatzy small_straight", 60), (1, 1, 2, 3, 4), 0, (), 66),
        ("classic+saving+locked-dice+rolls=2", at("yatzy twos"), (1, 2, 2, 4, 4), 2, (2,), 54),
        ("yahtzee+saving", at("yatzy large_straight"), (3, 3, 3, 3, 2), 2, (), 150),
    ],
)
def test_every_chance_matches_the_slow_endgame(ruleset, position, dice, rolls_left, locked, target):
    rules = Rules.parse(ruleset)
    slow = slow_chances(rules, position, dice, rolls_left, locked, lambda gain: gain >= target)
    assert 0 < max(slow.values()) < 1
    fast = target_chances(rules, position, dice, rolls_left, locked, target)
    assert fast == pytest.approx(slow, abs=1e-12)


def test_four_sixes_need_one_more_in_two_rolls():
    chances = target_chances(CLASSIC, at("yatzy"), (6, 6, 6, 6, 1), 2, (), 50)
    assert chances[6, 6, 6, 6] == pytest.approx(11 / 36)
    assert chances["yatzy"] == 0


@pytest.mark.parametrize(("target", "chance"), [(-5, 1), (0, 1), (81, 0), (10**30, 0)])
def test_targets_that_are_certain_or_impossible(target, chance):
    chances = target_chances(CLASSIC, at("chance yatzy"), (1, 2, 3, 4, 6), 2, (), target)
    assert list(chances.values()) == pytest.approx([chance] * 33)


def test_too_many_boxes_are_refused_with_the_limit():
    position = Position(frozenset(CLASSIC.box_ids[-MAX_TARGET_BOXES - 1 :]), 0)
    with pytest.raises(InvalidInput, match=f"at most {MAX_TARGET_BOXES} open boxes"):
        target_chances(CLASSIC, position, (1, 2, 3, 4, 6), 2, (), 50)


@pytest.mark.parametrize("target", [22.5, "23", True])
def test_a_target_is_a_whole_number(target):
    with pytest.raises(InvalidInput, match="whole number"):
        target_chances(CLASSIC, at("chance"), (1, 2, 3, 4, 6), 2, (), target)


def test_the_command_ranks_by_the_chance(yatzy):
    done = yatzy("advise", "44555", "--rolls-left", 1, "--open", "chance", "--target", 26, "--json")
    best = json.loads(done.stdout)["options"][0]
    assert (best["keep"], best["chance"]) == ([5, 5, 5], pytest.approx(3 / 36))
