import numpy as np
import pytest

from tests.solver.oracle import SlowTurn
from yatzy import Rules
from yatzy.engine import distinct_rolls
from yatzy.solver.turn import TurnValues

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
        assert turn.roll_values(rolls_left, locked) == pytest.approx(
            [slow.roll(r, rolls_left, locked) if set(locked) <= set(r) else -np.inf for r in ROLLS]
        )
