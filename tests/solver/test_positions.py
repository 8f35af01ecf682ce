from dataclasses import replace
from itertools import combinations

import pytest

from tests.games import played
from yatzy import InvalidInput, Pad, Rules, YatzyError
from yatzy.solver import Position, check_solvable, limits, table_key, value_table


def can_occur(position, rules):
    try:
        position.check(rules)
    except InvalidInput:
        return False
    return True


@pytest.mark.parametrize("ruleset", ["classic", "yahtzee", "forced", "maxi+upper-first"])
def test_every_position_of_a_real_game_has_a_value(ruleset):
    rules = Rules.parse(ruleset)
    solved, pad, position = value_table(rules), Pad(rules), Position.start(rules)
    for entry in played(ruleset, players=1, seed=3).players[0].pad.entries:
        assert solved.value(position) > 0
        pad, position = pad.with_entry(entry), position.after(rules, entry.box, entry.points)
        assert position == replace(Position.of(pad), saved=0)
        assert Position.of(pad).saved == entry.turn.rolls_left * rules.saves_rolls
    assert solved.value(position) == 0


def test_just_the_sums_that_the_filled_boxes_can_make_pass():
    rules = Rules()
    open_ids = frozenset(rules.box_ids) - {"fours", "sixes"}
    passing = {upper for upper in range(-5, 130) if can_occur(Position(open_ids, upper), rules)}
    assert passing == {4 * fours + 6 * sixes for fours in range(6) for sixes in range(6)}


@pytest.mark.parametrize("ruleset", ["yahtzee+forced", "yahtzee+upper-first"])
def test_just_the_sets_of_boxes_that_the_order_can_leave_pass(ruleset):
    rules = Rules.parse(ruleset)
    reached, layer = set(), {frozenset(rules.box_ids)}
    while layer:
        reached |= layer
        layer = {open_ids - {box.id} for open_ids in layer for box in rules.in_order(open_ids)}
    every = (frozenset(ids) for size in range(14) for ids in combinations(rules.box_ids, size))
    assert {open_ids for open_ids in every if can_occur(Position(open_ids, 0), rules)} == reached


def test_the_value_table_refuses_a_position_that_cannot_occur():
    with pytest.raises(InvalidInput, match="Twos cannot be filled while Ones is open"):
        value_table(Rules.parse("forced")).value(Position(frozenset(["ones"]), 0))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("classic", "classic+floor=redo"),
        ("maxi", "maxi+extra-roll"),
        ("bonus=0", "bonus=0+bonus-at=42"),
        ("bonus=0", "bonus-at=106"),
        ("forced", "forced+upper-first"),
    ],
)
def test_rules_that_play_alike_share_a_value_table(first, second):
    assert table_key(Rules.parse(first)) == table_key(Rules.parse(second))


def test_rules_that_play_differently_do_not():
    rulesets = (
        "classic yahtzee six-dice maxi locked-dice five-as-house four-as-two-pairs forced "
        "upper-first yatzy-pips rolls=4 bonus=49 bonus=0 bonus-at=105 six-dice+bonus-at=126 "
        "saving maxi+no-saving"
    )
    keys = [table_key(Rules.parse(ruleset)) for ruleset in rulesets.split()]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("ruleset", ["classic", "yahtzee", "saving", "maxi+upper-first"])
def test_the_estimate_counts_the_values_of_the_value_table(ruleset):
    solved = value_table(Rules.parse(ruleset))
    assert limits.estimate(solved.rules).values == len(solved.values)


@pytest.mark.parametrize(
    "ruleset", ["locked-dice+rolls=5", "six-dice+locked-dice", "maxi+rolls=5", "maxi+locked-dice"]
)
def test_large_games_are_within_the_limits(ruleset):
    assert check_solvable(Rules.parse(ruleset)) is None


def test_rules_that_would_take_too_long_are_refused_but_can_be_played():
    ruleset = "maxi+locked-dice+rolls=5"
    with pytest.raises(YatzyError, match=r"about \d+ minutes, and the limit is 3"):
        value_table(Rules.parse(ruleset))
    assert played(ruleset, players=1).is_over


def test_a_small_computer_is_spared_a_large_value_table(monkeypatch):
    import psutil

    small = psutil.virtual_memory()._replace(total=500_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: small)
    check_solvable(Rules())
    with pytest.raises(YatzyError, match="the limit on this computer is 250 MB"):
        check_solvable(Rules.parse("maxi"))
