"""Two house rules that change the same thing combine rightly, or are refused by name."""

from itertools import combinations

import pytest

from tests.engine.moves import assert_worded
from yatzy import Game, Rules
from yatzy.engine import HOUSE_RULES, PRESETS, InvalidInput, awards


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("tvang", "classic+forced"),
        ("Tvungen+halvtvang+forced", "classic+forced"),
        ("maxi+halvtvang", "maxi+upper-first"),
        ("lower-first+upwards", "classic+upwards"),
        ("yatzy=50", "classic"),
        ("maxi+yatzy=100", "maxi"),
        ("yatzy=100+six-dice", "six-dice+yatzy=100"),
        (
            "upper-only+five-as-house+yatzy=0+lower-first+locked-dice",
            "classic+locked-dice+upper-only",
        ),
        ("yahtzee+free-joker+upper-only+upwards", "yahtzee+upper-only+upwards"),
    ],
)
def test_each_ruleset_has_one_spelling(typed, canonical):
    assert str(Rules.parse(typed)) == canonical


@pytest.mark.parametrize(
    "ruleset",
    [
        "forced+upwards",
        "forced+lower-first",
        "upper-first+upwards",
        "upper-first+lower-first",
        "maxi+saving",
        "classic+free-joker",
        "extra-roll+rolls=5",
        "yatzy=100+yatzy=75",
    ],
)
def test_a_pair_that_cannot_be_played_is_refused_by_name(ruleset):
    with pytest.raises(InvalidInput) as caught:
        Rules.parse(ruleset)
    assert_worded(caught.value)
    assert all(part in str(caught.value) for part in ruleset.split("+"))


@pytest.mark.parametrize("base", PRESETS)
def test_every_other_pair_is_a_game_that_can_be_played_to_its_end(base):
    suited = [rule for rule in HOUSE_RULES.values() if base in rule.bases]
    for pair in combinations(suited, 2):
        if not pair[0].contradicts(pair[1]):
            spelled = (rule.spell(rule.values and rule.values[0]) for rule in pair)
            game = Game.new("+".join([base, *spelled]), 1, "real")
            while not game.is_over:
                dice = [6] * game.rules.dice
                game = game.score(next(iter(game.players[0].pad.awards(dice))), dice=dice)
            assert 0 < game.players[0].pad.total <= game.rules.max_score


@pytest.mark.parametrize(
    ("ruleset", "yatzy"),
    [("yatzy=100", 100), ("yatzy=0+yatzy-pips", 30), ("six-dice+yatzy=100", 136), ("yatzy=0", 0)],
)
def test_the_fixed_points_of_a_yatzy_leave_its_pips_alone(ruleset, yatzy):
    rules = Rules.parse(ruleset)
    assert rules.scores([6] * rules.dice)["yatzy"] == rules.most_points("yatzy") == yatzy


def test_a_free_joker_goes_anywhere_but_stands_in_only_once_its_upper_box_is_filled():
    rules, fours = Rules.parse("yahtzee+free-joker"), (4,) * 5

    def points(*open_ids):
        return {box: award.points for box, award in awards(rules, open_ids, fours).items()}

    assert points("ones", "fours", "full_house") == {"ones": 0, "fours": 20, "full_house": 0}
    assert points("ones", "full_house") == {"ones": 0, "full_house": 25}


@pytest.mark.parametrize(
    "ruleset",
    [
        "upper-only",
        "yahtzee+upper-only",
        "yahtzee+yatzy=0",
        *(
            f"yahtzee+{joker}+{order}"
            for joker in ("", "free-joker")
            for order in ("", "forced", "upper-first", "upwards", "lower-first")
        ),
    ],
)
def test_the_highest_total_is_what_the_best_rolls_give(ruleset):
    """The Yahtzee box is filled as early as it may be, and then the upper boxes."""
    game = Game.new(ruleset, 1, "real")
    rolls = [(face,) * 5 for face in range(1, 7)] + [(2, 3, 4, 5, 6), (5, 5, 6, 6, 6)]
    while not game.is_over:
        pad = game.players[0].pad
        box = min(game.rules.in_order(pad.open), key=lambda box: box.id != "yatzy")
        tried = [game.score(box.id, dice=roll) for roll in rolls if box.id in pad.awards(roll)]
        game = max(tried, key=lambda game: game.players[0].pad.total)
    assert game.players[0].pad.total == game.rules.max_score
