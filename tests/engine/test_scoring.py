import random
from itertools import combinations, combinations_with_replacement, product

import pytest

from tests.conftest import FUZZ
from tests.engine import oracle
from tests.engine.moves import faces, refused
from yatzy import Rules
from yatzy.engine import distinct_rolls, house_rule_behind
from yatzy.engine.boxes import example, picture

SCORING_RULES = ("five-as-house", "four-as-two-pairs", "yatzy-pips")
BASES = list(oracle.PADS)
RULESETS = BASES + [
    "+".join(["classic", *house])
    for count in (1, 2, 3)
    for house in combinations(SCORING_RULES, count)
]


def scores_by_oracle(ruleset):
    """The scores of each sorted roll."""
    base, *house = ruleset.split("+")
    return {
        dice: {box: oracle.score(base, house, box, dice) for box in oracle.PADS[base]}
        for dice in combinations_with_replacement(range(1, 7), oracle.DICE[base])
    }


@pytest.mark.parametrize("ruleset", [*BASES, RULESETS[-1]])
def test_a_roll_in_any_order_scores_as_the_oracle_says(ruleset):
    rules, expected = Rules.parse(ruleset), scores_by_oracle(ruleset)
    rolls = list(product(range(1, 7), repeat=rules.dice))
    # The next test has every roll in one order.
    for dice in rolls if FUZZ else random.Random(ruleset).sample(rolls, 1000):
        assert rules.scores(dice) == expected[tuple(sorted(dice))], dice


@pytest.mark.parametrize("ruleset", RULESETS)
def test_boxes_scores_and_possible_points_are_the_oracles(ruleset):
    rules, expected = Rules.parse(ruleset), scores_by_oracle(ruleset)
    assert list(rules.box_ids) == oracle.PADS[rules.base]
    assert {dice: rules.scores(dice) for dice in expected} == expected
    for box in rules.box_ids:
        possible = sorted({scores[box] for scores in expected.values()} - {0})
        assert list(rules.possible_points(box)) == possible


@pytest.mark.parametrize(
    ("ruleset", "dice", "box", "points"),
    [
        ("classic", "55125", "fives", 15),
        ("classic", "55125", "sixes", 0),
        ("classic", "33556", "one_pair", 10),
        ("classic", "66612", "one_pair", 12),
        ("classic", "12346", "one_pair", 0),
        ("classic", "33556", "two_pairs", 16),
        ("classic", "33555", "two_pairs", 16),
        ("classic", "44442", "two_pairs", 0),
        ("classic", "44426", "three_of_a_kind", 12),
        ("classic", "44446", "three_of_a_kind", 12),
        ("classic", "44444", "four_of_a_kind", 16),
        ("classic", "54321", "small_straight", 15),
        ("classic", "12234", "small_straight", 0),
        ("classic", "23456", "small_straight", 0),
        ("classic", "23456", "large_straight", 20),
        ("classic", "12345", "large_straight", 0),
        ("classic", "33555", "full_house", 21),
        ("classic", "44444", "full_house", 0),
        ("classic", "13466", "chance", 20),
        ("classic", "11111", "yatzy", 50),
        ("five-as-house", "44444", "full_house", 20),
        ("five-as-house", "44442", "full_house", 0),
        ("four-as-two-pairs", "44442", "two_pairs", 16),
        ("four-as-two-pairs", "44444", "two_pairs", 16),
        ("four-as-two-pairs", "44421", "two_pairs", 0),
        ("yatzy-pips", "44444", "yatzy", 70),
        ("yatzy-pips", "44442", "yatzy", 0),
        ("yahtzee", "44426", "three_of_a_kind", 20),
        ("yahtzee", "44446", "four_of_a_kind", 22),
        ("yahtzee", "11222", "full_house", 25),
        ("yahtzee", "22222", "full_house", 0),
        ("yahtzee", "12234", "small_straight", 30),
        ("yahtzee", "12356", "small_straight", 0),
        ("yahtzee", "12345", "large_straight", 40),
        ("six-dice", "114466", "two_pairs", 20),
        ("six-dice", "114466", "three_pairs", 22),
        ("six-dice", "444466", "three_pairs", 0),
        ("six-dice", "222555", "full_house", 19),
        ("six-dice", "222555", "two_triples", 21),
        ("six-dice", "555555", "two_triples", 0),
        ("six-dice", "123456", "small_straight", 15),
        ("six-dice", "123456", "full_straight", 30),
        ("six-dice", "222222", "yatzy", 62),
        ("six-dice", "222221", "yatzy", 0),
        ("maxi", "123456", "full_straight", 21),
        ("maxi", "333333", "five_of_a_kind", 15),
        ("maxi", "333366", "tower", 24),
        ("maxi", "333333", "tower", 0),
        ("maxi", "111111", "yatzy", 100),
    ],
)
def test_dice_in_a_box(ruleset, dice, box, points):
    assert Rules.parse(ruleset).scores(faces(dice))[box] == points


def test_the_most_that_each_classic_box_gives():
    rules = Rules()
    most = [rules.possible_points(box)[-1] for box in rules.box_ids]
    assert most == [5, 10, 15, 20, 25, 30, 12, 22, 18, 24, 15, 20, 28, 30, 50]


@pytest.mark.parametrize(
    ("ruleset", "total"),
    [
        ("classic", 374),
        ("five-as-house", 376),
        ("four-as-two-pairs", 376),
        ("five-as-house+four-as-two-pairs", 378),
        ("locked-dice", 374),
        ("forced", 374),
        ("yatzy-pips", 404),
        ("bonus=0", 324),
        ("bonus-at=105", 374),
        ("bonus-at=106", 324),
        ("yahtzee", 1575),
        # Only Chance, or only the other six lower boxes, can follow the Yahtzee box.
        ("yahtzee+forced", 475),
        ("yahtzee+upper-first", 975),
    ],
)
def test_highest_total(ruleset, total):
    assert Rules.parse(ruleset).max_score == total


@pytest.mark.parametrize("base", ["six-dice", "maxi"])
def test_highest_total_with_six_dice_is_the_best_of_every_box(base):
    rolls = scores_by_oracle(base).values()
    best = {box: max(scores[box] for scores in rolls) for box in oracle.PADS[base]}
    assert Rules.parse(base).max_score == oracle.total(base, [], best)


@pytest.mark.parametrize(
    ("box", "points", "dice", "name"),
    [
        ("full_house", 20, "44444", "five-as-house"),
        ("full_house", 30, "", "five-as-house"),
        ("full_house", 21, "33555", None),
        ("full_house", 0, "44444", None),
        ("two_pairs", 16, "44442", "four-as-two-pairs"),
        ("two_pairs", 16, "", None),
        ("yatzy", 70, "44444", "yatzy-pips"),
        ("chance", 20, "44444", None),
    ],
)
def test_a_house_rule_is_named_only_where_it_changed_the_score(box, points, dice, name):
    rules = Rules.parse(RULESETS[-1])
    rule = house_rule_behind(rules, rules.box(box), points, faces(dice) or None)
    assert (rule and rule.name) == name


@pytest.mark.parametrize(
    ("dice", "code"),
    [
        ([1, 2, 3, 4], "dice_count"),
        ([1, 2, 3, 4, 5, 6], "dice_count"),
        ([1, 2, 3, 4, 7], "bad_dice"),
        ([0, 2, 3, 4, 5], "bad_dice"),
        ([True, 2, 3, 4, 5], "bad_dice"),
        ([None, 2, 3, 4, 5], "bad_dice"),
    ],
)
def test_only_a_whole_roll_is_scored(dice, code):
    with refused(code):
        Rules().scores(dice)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_examples_fit_their_boxes(ruleset):
    base, *house = ruleset.split("+")
    rules = Rules.parse(ruleset)
    for box in rules.boxes:
        used, rest = example(box, rules.dice)
        assert len(used + rest) == rules.dice
        assert set(sum(picture(box, rules.dice), ())) == set(used)
        points = oracle.score(base, house, box.id, used + rest)
        assert points > 0
        if box.counts == "used":
            assert points == box.fixed + sum(used)
        best = oracle.score(base, house, box.id, max(distinct_rolls(rules.dice), key=box.score))
        assert best == rules.possible_points(box.id)[-1]
