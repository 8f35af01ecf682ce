"""Six dice with saved rolls. The method is held to an exact table in a game that has both."""

import random
from dataclasses import replace
from statistics import fmean

import pytest

from harness.coach_errors import misjudgements, solved
from tests.coach.matches import match
from tests.solver.oracle import SlowSolver, random_position
from yatzy import Coach, Rules, Words
from yatzy.cli.review_text import review_text
from yatzy.coach.choices import choices_made
from yatzy.coach.review import review
from yatzy.coach.wording import feedback
from yatzy.solver import Position, limits, simulate, value_table
from yatzy.solver.limits import is_exact, move_error

CLASSIC, MAXI = Rules("classic+saving"), Rules("maxi")
# The smallest game that is estimated.
SMALL = Rules("six-dice+saving+rolls=2+bonus-at=30")
EN = Words("en")


@pytest.fixture(scope="module")
def near():
    return solved(CLASSIC, is_exact=False)


@pytest.fixture
def as_if_estimated(monkeypatch):
    monkeypatch.setattr(limits, "is_exact", lambda _: False)


@pytest.mark.usefixtures("as_if_estimated")
@pytest.mark.parametrize("level", ["easy", "good", "perfect"])
def test_the_best_move_is_never_said_to_cost_more_than_the_error_allowed_for(near, level):
    games = [list(misjudgements(near, value_table(CLASSIC), level, seed)) for seed in range(30)]
    choices = [choice for game in games for choice in game]
    assert any(choice.charged > 0.01 for choice in choices)
    assert all(each.charged <= move_error(CLASSIC, each.position) + 1e-4 for each in choices)
    if level == "perfect":
        assert fmean(sum(each.lost for each in game) for game in games) < limits.game_error(CLASSIC)


@pytest.mark.usefixtures("as_if_estimated")
def test_a_turn_is_exact_wherever_no_error_is_allowed_for(near):
    exact, rng, kinds = value_table(CLASSIC), random.Random(0), set()
    for _ in range(300):
        position = random_position(CLASSIC, rng, rng.randint(1, 15))
        pairs = zip(near.outlook(position).payoffs, exact.outlook(position).payoffs, strict=True)
        is_same = all((ours == theirs).all() for ours, theirs in pairs)
        assert is_same or move_error(CLASSIC, position)
        kinds.add((is_same, len(position.open) > 5))
    assert kinds == {(True, False), (True, True), (False, True)}


@pytest.mark.parametrize(
    ("ruleset", "expected"),
    [
        ("maxi", False),
        ("six-dice+saving", False),
        ("maxi+locked-dice+extra-roll", False),
        ("yahtzee+saving+rolls=5+locked-dice", True),
        ("maxi+no-saving", True),
        ("maxi+forced", True),
        ("maxi+upper-only", True),
        ("maxi+bonus=0", True),
    ],
)
def test_only_six_dice_in_any_order_with_a_bonus_and_saved_rolls_are_estimated(ruleset, expected):
    assert is_exact(Rules(ruleset)) == expected


def test_maxi_takes_no_more_room_than_without_saved_rolls():
    assert limits.estimate(MAXI).values <= limits.estimate(Rules("maxi+no-saving")).values


def test_advice_is_called_approximate_only_where_it_is():
    def is_approximate(open_count, upper):
        boxes = SMALL.box_ids[5:][:open_count]
        return Coach(SMALL).advise([1, 2, 3, 4, 6, 6], 1, boxes, upper).approximate

    assert [is_approximate(*at) for at in ((6, 18), (5, 18), (6, 30))] == [True, False, False]


def test_a_review_calls_nothing_a_mistake_that_is_within_the_error_and_nothing_perfect():
    result = review(match(str(SMALL), "easy", "good", "perfect"))
    choices = [choice for player in result.players for choice in player.choices]
    assert {choice.doubt for choice in choices} == {0, move_error(SMALL, Position.start(SMALL))}
    assert all(each.cost > each.doubt for each in choices if each.is_costly or each.why)
    assert any(choice.is_in_doubt for choice in choices)
    text = " ".join(review_text(result, ["Ida", "Bo", "Ea"], EN).split())
    assert "less than 0.5 points from the best possible" in text
    assert "a mistake only if its cost is over 3." in text
    assert "perfect" not in text.lower()


def test_feedback_neither_praises_nor_blames_a_choice_within_the_error():
    first = choices_made(match(str(SMALL), "good"), 0)[0]
    costs = 0, first.doubt, first.doubt + 0.1
    best, close, costly = (feedback(replace(first, cost=cost), SMALL, EN) for cost in costs)
    assert best.startswith("It was right")
    assert close.endswith("the gap of 3.0 points is within its margin of error.")
    assert costly.startswith("It would have been 3.1 points better")


@pytest.mark.parametrize(
    "command", ["solve", "simulate --games 10", "advise 123466 --rolls-left 1"]
)
def test_the_commands_say_how_close_the_coach_is(yatzy, command):
    value_table(SMALL)
    said = " ".join(yatzy(*command.split(), "--rules", str(SMALL), "--lang", "en").stdout.split())
    assert "less than 0.5 points from the best possible" in said
    assert "perfect" not in said.lower()


@pytest.mark.slow
def test_maxi_averages_what_perfect_play_does_and_its_last_boxes_are_exact():
    """`benchmarks/saved_rolls.py` finds 496.63 for perfect play."""
    played = simulate(MAXI, 10_000, seed=1)
    assert played.mean == pytest.approx(496.63, abs=3 * played.sd / 100)
    assert value_table(MAXI).expected == pytest.approx(496.63, abs=limits.game_error(MAXI))
    position = Position(frozenset(["sixes", "yatzy"]), 60, saved=2)
    assert value_table(MAXI).value(position) == pytest.approx(SlowSolver(MAXI).value(position))
