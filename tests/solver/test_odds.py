import json
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from yatzy import InvalidInput, Rules, Words, odds
from yatzy.engine import distinct_rolls
from yatzy.solver.odds import box_odds, odds_by_count
from yatzy.solver.odds_text import fraction_text, one_in_text, percent_text, premise_text
from yatzy.solver.turn import TurnValues


def test_chances_that_can_be_worked_out_by_hand():
    one_roll = odds(rolls_left=1)
    assert one_roll["yatzy"] == Fraction(6, 6**5)
    assert one_roll["large_straight"] == Fraction(120, 6**5)
    assert one_roll["full_house"] == Fraction(300, 6**5)
    assert odds("five-as-house", rolls_left=1)["full_house"] == Fraction(306, 6**5)
    assert odds()["sixes"] == 1 - Fraction(5, 6) ** 15
    assert odds()["yatzy"] == Fraction(2_783_176, 6**10)
    assert odds(dice=[6, 6, 6, 6, 1])["yatzy"] == Fraction(11, 36)
    assert odds("locked-dice", [6, 6, 6, 6, 1], 1, locked=[1])["yatzy"] == Fraction(1, 6**4)
    assert set(odds(dice=[2, 3, 4, 5, 6], rolls_left=0).values()) == {0, 1}


@pytest.mark.parametrize("ruleset", ["classic", "yahtzee+rolls=4", "locked-dice", "maxi"])
def test_the_fractions_agree_with_the_solvers_floats(ruleset):
    rules, rng = Rules.parse(ruleset), random.Random(1)
    rolls = distinct_rolls(rules.dice)
    for box in rules.boxes:
        points = rng.choice(rules.possible_points(box.id))
        turn = TurnValues(rules, np.array([box.score(roll) >= points for roll in rolls], float))
        assert float(box_odds(rules, box.id, at_least=points)) == pytest.approx(
            turn.start(rules.rolls)
        )
        for number in rng.sample(range(len(rolls)), 5):
            dice, left = rolls[number], rng.randrange(rules.rolls)
            locked = dice[: rng.randrange(3)] if rules.locked_dice else ()
            exact = box_odds(rules, box.id, dice, left, locked=locked, at_least=points)
            best = max([turn.payoffs[0][number], *turn.options(dice, left, locked).values()])
            assert float(exact) == pytest.approx(best)


def slow_chance(rules, box, points, kept, rolls):
    """Tries every way that the other dice can fall, and then everything that may be kept."""

    @cache
    def falls(count):
        return Counter(tuple(sorted(new)) for new in product(range(1, 7), repeat=count))

    @cache
    def rolling(kept, rolls):
        ways = falls(rules.dice - len(kept))
        return sum(n * landed(kept, new, rolls - 1) for new, n in ways.items()) / ways.total()

    def landed(kept, new, rolls):
        if not rolls:
            return Fraction(box.score(kept + new) >= points)
        fixed, free = (kept, new) if rules.locked_dice else ((), kept + new)
        keeps = {part for size in range(len(free) + 1) for part in combinations(free, size)}
        return max(rolling(tuple(sorted(fixed + part)), rolls) for part in keeps)

    return rolling(kept, rolls)


@pytest.mark.parametrize(
    ("ruleset", "most_rolls"),
    [
        ("classic", 2),
        ("locked-dice+rolls=4", 3),
        ("yahtzee", 2),
        ("maxi+locked-dice", 2),
        ("six-dice", 2),
    ],
)
def test_the_odds_from_kept_dice_agree_with_trying_everything(ruleset, most_rolls):
    rules, rng = Rules.parse(ruleset), random.Random(2)
    for place, box in enumerate(rules.boxes):
        size = 1 + place % (rules.dice - 1)
        kept = tuple(rng.choices([*rng.sample(range(1, 7), 2), box.face or 6], k=size))
        points = 3 * box.face if box.face else 1
        for rolls in (1, most_rolls):
            expected = slow_chance(rules, box, points, kept, rolls)
            assert box_odds(rules, box.id, kept, rolls, at_least=points) == expected, (box, kept)


def test_a_kept_die_may_be_rolled_after_the_next_roll_unless_it_is_locked():
    assert odds("classic", [1], 1)["large_straight"] == 0
    assert odds("classic", [1], 2)["large_straight"] > 0
    assert odds("locked-dice", [1], 2)["large_straight"] == 0

    def said(ruleset, rolls):
        return " / ".join(premise_text(Rules.parse(ruleset), (1,), rolls, Words("en")))

    assert said("maxi", 1) == (
        "You keep 1 and have 1 roll left / "
        "You roll the other 5 dice. Each chance is for that one roll."
    )
    assert "choose freely" in said("classic", 2)
    assert "locked" in said("locked-dice", 2)


def test_whoever_has_enough_for_the_bonus_is_told_the_chance_of_one_more():
    chances = odds_by_count(Rules(), (6, 6, 6), 1, ())
    sixes = {count: chance for (box, count), chance in chances.items() if box == "sixes"}
    assert sixes == {1: 1, 3: 1, 4: Fraction(11, 36)}
    assert [count for box, count in chances if box == "fives"] == [1, 3]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"dice": [1] * 6}, "dice_count"),
        ({"dice": [1, 2, 3], "rolls_left": 0}, "kept_without_roll"),
        ({"dice": [1, 2, 3], "rolls_left": 3}, "rolls_left_range"),
        ({"dice": [1, 7]}, "bad_dice"),
        ({"dice": 66661}, "bad_dice"),
        ({"dice": "12345"}, "bad_dice"),
        ({"dice": [1] * 5, "rolls_left": 3}, "rolls_left_range"),
        ({"rolls_left": 0}, "rolls_in_turn_range"),
        ({"rolls_left": "2"}, "rolls_in_turn_range"),
        ({"dice": [1] * 5, "locked": [1]}, "locked_without_rule"),
        ({"rules": "locked-dice", "locked": [1]}, "locked_without_dice"),
    ],
)
def test_what_cannot_be_is_refused(arguments, code):
    with pytest.raises(InvalidInput) as refusal:
        odds(**arguments)
    assert refusal.value.code == code


def test_a_chance_is_never_rounded_to_a_certainty():
    da = Words("da")
    shown = [percent_text(Fraction(n, 7776), da) for n in (0, 1, 358, 7775, 7776)]
    assert shown == ["0\xa0%", "0,01\xa0%", "4,6\xa0%", "99,99\xa0%", "100\xa0%"]
    assert one_in_text(Fraction(1, 1296), da) == "1 ud af 1.296"


def test_the_command(yatzy):
    answer = json.loads(yatzy("odds", "66661", "--rolls-left", 1, "--json").stdout)
    assert (answer["chances"]["yatzy"], answer["fractions"]["yatzy"]) == (1 / 6, "1/6")
    assert "4,6029\xa0%" in yatzy("odds", "--lang", "da").stdout
    kept = yatzy("odds", "666", "--rolls-left", 1).stdout
    assert "You keep 6 6 6 and have 1 roll left" in kept
    assert "2.7778%" in kept


def test_odds_need_no_numpy():
    script = "import sys, yatzy; yatzy.odds(rolls_left=1); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_fraction_is_shown_only_when_it_is_short():
    short = ["11/36", "91/216", "125/216", "1/46656"]
    unsaid = ["0", "1", "121/1296", "347897/7558272"]
    assert [fraction_text(Fraction(each)) for each in short + unsaid] == short + [""] * len(unsaid)
