"""The library takes what people will type, and refuses the rest as `InvalidInput`."""

import numpy as np
import pytest

from yatzy import Game, InvalidInput, Rules, Words, parse_dice

REAL = Game.new("classic", ["Ida", "Bo"], "real")
ROLLED = Game.new("classic", 1).roll()


def test_a_game_from_text_and_names():
    assert Game.new(Rules(), 2, "real") == REAL
    assert REAL.strike("ones").names == ("Ida", "Bo")


def test_roll_has_fair_dice_of_its_own():
    start = Game.new("classic", 1)
    faces = {face for _ in range(100) for face in start.roll().players[0].turn.dice}
    assert faces == {1, 2, 3, 4, 5, 6}


def test_numpy_integers_are_numbers_too():
    assert Game.new("classic", np.int64(2), "real") == REAL
    assert ROLLED.hold(np.array([0, 2])).players[0].turn.held == (0, 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game.new(None, 2),
        lambda: Game.new("classic", "Ida"),
        lambda: Game.new("classic", 2.0),
        lambda: Game.new("classic", []),
        lambda: Game.new("classic", 2, "paper"),
        lambda: Game.new("classic", 2, first="Ida"),
        lambda: Game.new("classic", 2, virtual_seats=1),
        lambda: ROLLED.roll([1, 2]),
        lambda: ROLLED.roll(keep=6),
        lambda: ROLLED.hold("12"),
        lambda: ROLLED.score("chance", dice=5),
        lambda: REAL.score(None, points=0),
        lambda: REAL.score(["ones"], points=0),
        lambda: REAL.score("ones", dice=11111),
        lambda: REAL.undo("Ida"),
        lambda: REAL.leave(1.0),
        lambda: REAL.correct(0, ["ones"], points=0),
        lambda: Rules.parse(5),
        lambda: Rules("clasic"),
        lambda: Rules(base=["classic"]),
        lambda: Rules().scores(None),
        lambda: Rules().possible_points("sevens"),
        lambda: parse_dice(33555),
        lambda: Words("klingon"),
    ],
)
def test_wrong_arguments_are_invalid_input(call):
    with pytest.raises(InvalidInput) as refusal:
        call()
    assert Words("da").error(refusal.value)


def test_rules_are_made_from_a_ruleset_as_text():
    assert Rules("classic") == Rules()
    assert Rules("Maxi + forced") == Rules("maxi", forced=True) == Rules.parse("maxi+forced")
