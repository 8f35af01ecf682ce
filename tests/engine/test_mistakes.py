"""Undo and correction."""

from tests.engine.moves import (
    enter,
    faces,
    pad,
    real,
    refused,
    roll,
    strike_turns,
    turn,
    virtual,
)


def test_undo_restores_the_player_dice_locks_and_rolls():
    before = roll(roll(virtual("locked-dice", players=2), "66123"), "655", keep="66")
    game = before.score("ones").undo()
    assert (game.current, game.players) == (0, before.players)
    assert pad(game.score("full_house")).boxes == {"full_house": 28}


def test_undo_is_an_event_and_erases_none():
    scored = enter(real(), chance=20)
    assert scored.undo().events[:-1] == scored.events


def test_undo_leaves_the_next_players_roll_waiting():
    game = roll(virtual(players=2), "66655").score("ones")
    waiting = roll(game, "12344").hold([3, 4])
    game = waiting.undo()
    assert game.current == 0
    game = game.score("full_house")
    assert (game.current, turn(game, 1)) == (1, turn(waiting, 1))


def test_undo_is_too_late_once_that_player_has_rolled_again():
    game = roll(roll(virtual(), "66655").score("ones"), "12346")
    with refused("undo_too_late"):
        game.undo()


def test_undo_after_the_last_box_reopens_the_game():
    game = strike_turns(real(players=2), 30).undo()
    assert (game.current, game.winners, pad(game, 1).open) == (1, (), ("yatzy",))


def test_undo_of_an_earlier_player_disturbs_nobody_else():
    before = strike_turns(real(players=3), 5)
    game = before.undo(0)
    assert (game.current, game.players[1:]) == (0, before.players[1:])
    assert strike_turns(game, 1).current == 2


def test_real_dice_can_be_undone_back_to_the_start():
    game = strike_turns(real(players=2), 3).undo().undo().undo()
    assert game.players == real(players=2).players
    with refused("nothing_to_undo"):
        game.undo()


def test_undo_takes_back_the_bonus_that_the_entry_earned():
    game = enter(real(), sixes=30, fives=25, fours=8)
    assert (pad(game).total, pad(game.undo()).total) == (113, 55)


def test_undo_takes_back_one_extra_yahtzee_and_leaves_earlier_ones():
    game = enter(real("yahtzee"), yatzy=50, ones="11111", twos="22222")
    assert (pad(game).extra, pad(game.undo()).extra) == (200, 100)


def test_undo_takes_back_saved_rolls():
    game = roll(virtual("maxi"), "123456").score("ones").undo()
    assert turn(game).rolls_left == 2
    assert turn(game.score("full_straight")).rolls_left == 5


def test_a_correction_replaces_the_entry_in_place():
    game = enter(real(), fours=12, chance=20).correct(0, "fours", box="threes", points=9)
    assert list(pad(game).boxes.items()) == [("threes", 9), ("chance", 20)]
    assert pad(game.undo()).boxes == {"threes": 9}


def test_a_correction_leaves_the_turn_where_it_is():
    game = enter(real(players=2), fours=12).correct(0, "fours", dice=faces("44441"))
    assert (game.current, pad(game).total) == (1, 16)


def test_a_correction_after_the_end_can_change_the_winner():
    game = strike_turns(real(players=2), 30)
    assert game.correct(1, "chance", points=5).winners == (1,)


def test_corrections_that_are_refused():
    game = enter(real(), fours=12, chance=20)
    with refused("box_empty"):
        game.correct(0, "ones", points=1)
    with refused("box_taken"):
        game.correct(0, "fours", box="chance", points=12)
    with refused("impossible_points"):
        game.correct(0, "fours", points=13)
    with refused("no_such_seat"):
        game.correct(1, "fours", points=8)
    with refused("real_dice_only"):
        roll(virtual(), "12346").score("ones").correct(0, "ones", points=5)


def test_a_correction_keeps_to_the_order_of_its_own_turn():
    with refused("out_of_order"):
        enter(real("forced"), ones=3, twos=6).correct(0, "ones", box="threes", points=3)


def test_a_correction_may_not_pull_the_ground_from_under_a_later_joker():
    game = enter(real("yahtzee"), yatzy=50, fours=8, large_straight="44444")
    with refused("correction_breaks_later"):
        game.correct(0, "yatzy", points=0)
    with refused("correction_breaks_later"):
        game.correct(0, "fours", box="twos", points=8)
    assert pad(game.correct(0, "fours", points=12)).total == 202
