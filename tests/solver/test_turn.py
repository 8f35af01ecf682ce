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


@pytest.mark.parametrize("ruleset", ["classic", "locked-dice", "saving", "saving+locked-dice"])
def test_any_payoff_with_any_number_of_rolls(ruleset):
    rules, random = Rules.parse(ruleset), np.random.default_rng(1)
    # A saved roll never makes an ending worse.
    payoffs = random.random((4 if rules.saves_rolls else 1, len(ROLLS))).cumsum(axis=0) - 0.5
    turn = TurnValues(rules, *payoffs)
    slow = SlowTurn(rules, lambda dice, saved: payoffs[saved, ROLLS.index(dice)])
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
    rolls = len(distinct_rolls(rules.dice))
    payoffs = (np.random.default_rng(1).random((3, rolls, 140)) ** 8).cumsum(axis=0)
    turns = [TurnValues(rules, *payoffs[..., column]) for column in (0, 77, 139)]
    alone = [[turn.start(rules.rolls + saved) for turn in turns] for saved in (0, 1)]
    together = turn_worths(rules, payoffs, np.arange(rolls)[None], up_to=1)
    assert together[:, [0, 77, 139]] == pytest.approx(np.array(alone), abs=1e-12)
