"""Rolling, keeping and saving rolls."""

import pytest

from tests.engine.moves import faces, pad, real, refused, roll, turn, virtual
from yatzy import Game, Rules


def test_the_first_roll_uses_every_die():
    with refused("roll_first"):
        virtual().hold([0])
    with refused("roll_first"):
        roll(virtual(), "1234", keep="5")
    with refused("roll_first"):
        virtual().strike("chance")
    assert turn(roll(virtual(), "61524")).dice == faces("61524")


@pytest.mark.parametrize(("ruleset", "rolls"), [("classic", 3), ("rolls=2", 2), ("rolls=5", 5)])
def test_a_turn_has_only_so_many_rolls(ruleset, rolls):
    game = virtual(ruleset)
    for _ in range(rolls):
        game = roll(game, "12346")
    with refused("no_rolls_left"):
        roll(game, "12346")
    with refused("no_rolls_left"):
        game.hold([0])


def test_a_turn_may_end_after_one_roll():
    game = roll(virtual(players=2), "23456").score("large_straight")
    assert (pad(game).boxes, game.current) == ({"large_straight": 20}, 1)


def test_kept_dice_stay_in_their_places_and_stay_held():
    game = roll(roll(virtual(), "16263").hold([3, 1]), "455")
    assert (turn(game).dice, turn(game).held) == (faces("46565"), (1, 3))


def test_faces_are_kept_from_the_left():
    assert turn(roll(roll(virtual(), "16663"), "222", keep="66")).dice == faces("26622")


def test_a_kept_die_may_be_rolled_again():
    game = roll(roll(virtual(), "66123"), "555", keep="66")
    assert turn(roll(game, "55", keep="555")).dice == faces("55555")


def test_a_locked_die_stays_until_the_turn_ends():
    game = roll(roll(virtual("locked-dice"), "66123"), "555", keep="66")
    with refused("die_locked") as caught:
        roll(game, "55", keep="555")
    assert caught.value.details["rule"].name == "locked-dice"
    with refused("die_locked"):
        game.hold([0])
    assert turn(game.score("full_house")).locked == ()


def test_a_die_is_locked_by_the_roll_and_not_by_the_hold():
    game = roll(virtual("locked-dice"), "66123").hold([0, 1]).hold([4])
    assert turn(roll(game, "1111")).locked == (4,)


def test_locked_dice_are_kept_before_others_of_their_face():
    game = roll(roll(virtual("locked-dice"), "12346"), "6611", keep="6")
    assert turn(roll(game, "222", keep="66")).dice == faces("62226")


def test_what_cannot_be_kept():
    game = roll(virtual(), "12346")
    with refused("all_kept"):
        roll(game, "", keep="12346")
    with refused("keep_not_rolled"):
        roll(game, "111", keep="66")
    for place in (-1, 5):
        with refused("bad_place"):
            game.hold([place])


def test_a_roller_cannot_give_a_seventh_face():
    with refused("bad_dice"):
        roll(virtual(), "12347")


def test_virtual_dice_cannot_be_overruled():
    game = roll(virtual(), "12346")
    with refused("real_dice_only"):
        game.score("yatzy", dice=faces("66666"))
    with refused("points_differ"):
        game.score("yatzy", points=50)


def test_real_dice_are_not_rolled_by_the_game_but_a_virtual_seat_among_them_is():
    game = real(players=2, virtual_seats=[1])
    with refused("virtual_dice_only"):
        roll(game, "12346")
    assert turn(roll(game.strike("ones"), "12346"), 1).dice == faces("12346")


def test_maxi_saves_unused_rolls_for_that_players_later_turns():
    game = roll(virtual("maxi", players=2), "123456").score("full_straight")
    assert (turn(game, 0).rolls_left, turn(game, 1).rolls_left) == (5, 3)
    game = roll(game, "123456").score("chance")
    for _ in range(4):
        game = roll(game, "123456")
    assert turn(game.score("chance")).rolls_left == 4


@pytest.mark.parametrize("ruleset", ["six-dice", "maxi+no-saving"])
def test_unused_rolls_are_otherwise_lost(ruleset):
    assert turn(roll(virtual(ruleset), "123456").score("chance")).rolls_left == 3


@pytest.mark.parametrize(
    ("ruleset", "players", "mode", "code"),
    [
        ("classic", 0, "real", "no_players"),
        ("classic", 7, "real", "too_many_players"),
        ("classic", 2, "paper", "bad_mode"),
        ("floor=counts", 2, "virtual", "rule_needs_real_dice"),
    ],
)
def test_tables_that_cannot_play(ruleset, players, mode, code):
    with refused(code):
        Game.new(Rules.parse(ruleset), players, mode)
