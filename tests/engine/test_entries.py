"""Filling boxes: order, strikes, the bonus and the Yahtzee joker."""

import pytest

from tests.engine import oracle
from tests.engine.moves import enter, faces, only_open, pad, real, refused, roll, virtual
from yatzy import Pad, Rules
from yatzy.engine import Entry


def offered(game, dice):
    return {box: award.points for box, award in pad(game).awards(faces(dice)).items()}


def test_boxes_are_filled_in_any_order_and_once():
    game = enter(real(), yatzy="33333", ones="11234", chance=17)
    assert pad(game).boxes == {"yatzy": 50, "ones": 2, "chance": 17}
    with refused("box_taken"):
        enter(game, ones="11111")


def test_five_alike_need_not_go_in_the_yatzy_box():
    assert pad(enter(real(), twos="22222")).boxes == {"twos": 10}


def test_a_box_may_be_struck_even_when_the_dice_fit():
    assert pad(roll(virtual(), "66666").strike("yatzy")).boxes == {"yatzy": 0}


def test_the_last_box_takes_a_zero_and_ends_the_game():
    game = enter(only_open(real(), "yatzy"), yatzy="12246")
    assert (pad(game).boxes["yatzy"], game.is_over) == (0, True)
    with refused("game_over"):
        game.strike("yatzy")


@pytest.mark.parametrize(
    ("box", "given", "code"),
    [
        ("", {"points": 5}, "unknown_box"),
        (None, {"points": 5}, "unknown_box"),
        ("tower", {"points": 0}, "unknown_box"),
        ("chance", {}, "points_or_dice"),
        ("fives", {"points": 12}, "impossible_points"),
        ("ones", {"points": -1}, "impossible_points"),
        ("full_house", {"points": 30}, "impossible_points"),
        ("chance", {"points": 30, "dice": faces("12346")}, "points_differ"),
        ("chance", {"dice": faces("1234")}, "dice_count"),
    ],
)
def test_entries_that_are_refused(box, given, code):
    with refused(code):
        real().score(box, **given)


def test_forced_goes_down_the_pad():
    game = enter(real("forced"), ones=3)
    assert offered(game, "66666") == {"twos": 0}
    with refused("out_of_order") as caught:
        game.strike("threes")
    assert caught.value.details["rule"].name == "forced"


def test_upper_first_frees_the_lower_boxes_after_all_six():
    game = enter(real("upper-first"), sixes=18, ones=3, fours=8, twos=2, fives=5)
    with refused("out_of_order") as caught:
        enter(game, chance=20)
    assert caught.value.details["rule"].name == "upper-first"
    assert list(offered(enter(game, threes=9), "12346")) == oracle.PADS["classic"][6:]


@pytest.mark.parametrize(
    ("ruleset", "upper", "bonus"),
    [
        ("classic", 62, 0),
        ("classic", 63, 50),
        ("forced", 62, 0),
        ("forced+bonus-at=42", 42, 50),
        ("bonus=200", 63, 200),
        ("yahtzee", 62, 0),
        ("yahtzee", 63, 35),
        ("six-dice", 83, 0),
        ("six-dice", 84, 50),
        ("maxi", 83, 0),
        ("maxi", 84, 100),
    ],
)
def test_the_bonus_comes_at_its_threshold(ruleset, upper, bonus):
    column = Pad(Rules.parse(ruleset), (Entry("sixes", upper), Entry("chance", 30)))
    assert (column.bonus, column.total) == (bonus, upper + 30 + bonus)


def test_a_fourth_die_makes_up_for_a_missing_one():
    game = enter(real(), ones=3, twos=4, threes=9)
    assert (pad(game).pace, pad(game).bonus_status) == (-2, "open")
    game = enter(game, fours=16, fives=15, sixes=18)
    assert (pad(game).pace, pad(game).bonus_status) == (2, "won")


def test_the_bonus_is_lost_only_when_out_of_reach():
    game = enter(real(), sixes=0, fives=15)
    assert pad(enter(game, ones=3)).bonus_status == "open"
    assert pad(enter(game, ones=2)).bonus_status == "lost"


@pytest.mark.parametrize(
    ("ruleset", "par"),
    [
        ("classic", 3),
        ("bonus-at=42", 2),
        ("maxi", 4),
        ("bonus-at=75", None),
        ("bonus-at=126", None),
    ],
)
def test_how_many_of_each_face_earn_the_bonus(ruleset, par):
    assert Rules.parse(ruleset).par == par


def test_a_second_classic_yatzy_is_no_joker_and_earns_nothing_extra():
    game = enter(real(), yatzy="44444", large_straight="44444")
    assert pad(game).total == 50


@pytest.mark.parametrize(("yahtzee_box", "extra"), [(50, 100), (0, 0)])
class TestJoker:
    def test_it_must_go_in_the_upper_box_of_its_face(self, yahtzee_box, extra):
        game = enter(real("yahtzee"), yatzy=yahtzee_box)
        with refused("joker_box"):
            enter(game, large_straight="44444")
        assert pad(enter(game, fours="44444")).total == yahtzee_box + 20 + extra

    def test_or_else_in_a_lower_box_which_pays_in_full(self, yahtzee_box, extra):
        game = enter(real("yahtzee"), yatzy=yahtzee_box, fours=0)
        assert offered(game, "44444") == {
            "three_of_a_kind": 20,
            "four_of_a_kind": 20,
            "full_house": 25,
            "small_straight": 30,
            "large_straight": 40,
            "chance": 20,
        }
        assert pad(enter(game, chance="44444")).extra == extra

    def test_or_else_as_zero_in_an_upper_box(self, yahtzee_box, extra):
        game = only_open(enter(real("yahtzee"), yatzy=yahtzee_box), "ones", "sixes")
        assert offered(game, "44444") == {"ones": 0, "sixes": 0}
        assert pad(enter(game, ones="44444")).total == yahtzee_box + extra

    def test_a_strike_does_not_escape_it(self, yahtzee_box, extra):
        game = roll(virtual("yahtzee"), "44444").score("yatzy", points=yahtzee_box)
        game = roll(game, "44444")
        with refused("joker_box"):
            game.strike("ones")
        assert pad(game.strike("fours")).total == yahtzee_box + extra


def test_five_alike_are_no_joker_while_the_yahtzee_box_is_open():
    assert pad(enter(real("yahtzee"), fours=0, full_house="44444")).total == 0


def test_bare_points_are_never_a_joker():
    assert pad(enter(real("yahtzee"), yatzy=50, fours=20)).extra == 0


def test_forced_yahtzee_leaves_only_chance_for_a_joker():
    game = enter(only_open(real("yahtzee+forced"), "yatzy", "chance"), yatzy=50, chance="44444")
    assert pad(game).total == 170


def test_a_perfect_classic_game_ends_on_374():
    upper = {box: str(face) * 5 for face, box in enumerate(oracle.UPPER, start=1)}
    sixes = dict.fromkeys(["one_pair", "three_of_a_kind", "four_of_a_kind", "chance"], "66666")
    game = enter(real(), **upper, **sixes, yatzy="66666", two_pairs="66551", full_house="66655")
    game = enter(game, small_straight="12345", large_straight="23456")
    assert (game.is_over, pad(game).total) == (True, 374)


def test_thirteen_yahtzees_end_on_1575():
    upper = {box: str(face) * 5 for face, box in enumerate(oracle.UPPER, start=1)}
    game = enter(real("yahtzee"), yatzy="66666", **upper)
    game = enter(game, **dict.fromkeys(pad(game).open, "66666"))
    assert (game.is_over, pad(game).total) == (True, 1575)
