import numpy as np
import pytest

from tests.solver.oracle import SlowTurn
from yatzy import Rules
from yatzy.engine import distinct_rolls
from yatzy.solver.turn import TurnValues, turn_worths

ROLLS = distinct_rolls(5)


def test_the_chance_of_a_yatzy_in_three_rolls_is_the_known_one():
    five_alike = np.array([len(set(roll)) == 1 for roll in ROLLS])
    assert TurnValues(Rules(), five_alike).start(3) == pytest.approx(347_897 / 7_558_272, abs=1e-14)


@pytest.mark.parametrize("ruleset", ["classic", "locked-dice"])
def test_any_payoff_with_any_number_of_rolls(ruleset):
    rules, payoff = Rules.parse(ruleset), np.random.default_rng(1).normal(size=len(ROLLS))
    turn = TurnValues(rules, payoff)
    slow = SlowTurn(rules, dict(zip(ROLLS, payoff.tolist(), strict=True)).get)
    locked = (2, 5) if rules.locked_dice else ()
    for rolls_left in range(4):
        assert turn.start(rolls_left + 1) == pytest.approx(slow.keep((), rolls_left + 1))
        right = slow.options((2, 2, 3, 5, 6), rolls_left, locked)
        assert turn.options([5, 2, 6, 2, 3], rolls_left, locked) == pytest.approx(right)


@pytest.mark.parametrize(
    "ruleset", ["rolls=2", "rolls=5", "locked-dice+rolls=5", "maxi+locked-dice"]
)
def test_many_payoffs_at_once_are_worth_what_they_are_alone(ruleset):
    rules = Rules.parse(ruleset)
    payoffs = np.random.default_rng(1).random((len(distinct_rolls(rules.dice)), 140)) ** 8
    alone = [TurnValues(rules, payoffs[:, column]).start(rules.rolls) for column in (0, 77, 139)]
    assert turn_worths(rules, payoffs)[[0, 77, 139]] == pytest.approx(np.array(alone), abs=1e-12)
