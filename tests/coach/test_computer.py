from statistics import mean

import pytest

from tests.coach.matches import game_with, match
from tests.coach.slow import pad_with
from tests.games import loaded, seeded
from yatzy import Game, InvalidInput, Rules
from yatzy.coach.computer import computer_move, rule_of_thumb_move
from yatzy.coach.results import Move

CLASSIC = Rules()


@pytest.mark.parametrize(
    "ruleset",
    [
        "classic+locked-dice+rolls=5+upper-first",
        "classic+forced+bonus=0+rolls=2",
        "yahtzee+bonus-at=126",
        "six-dice+locked-dice",
        "maxi",
    ],
)
def test_the_players_without_a_value_table_finish_any_game(ruleset):
    assert match(ruleset, "easy", "good").is_over
    game, roller = Game.new(Rules.parse(ruleset), 1), seeded(1)
    while not game.is_over:
        game = rule_of_thumb_move(game).play(game, roller)
    assert game.players[0].pad.total > 60


@pytest.mark.parametrize("level", ["easy", "good", "perfect"])
def test_a_joker_goes_where_it_must(level):
    pad = pad_with(Rules.parse("yahtzee"), ["ones", "large_straight"], yatzy=50)
    game = game_with(pad, mode="virtual")
    for _ in range(3):
        game = game.roll(loaded(1, 1, 1, 1, 1), keep=())
    assert computer_move(game, level, 0) == Move(box="ones")


@pytest.mark.parametrize(("level", "about"), [("easy", 170), ("good", 220)])
def test_the_weaker_levels_score_about_their_means(level, about):
    totals = [match("classic", level, seed=seed).players[0].pad.total for seed in range(50)]
    # Fifty games put the mean within this, 99 times in 100.
    assert mean(totals) == pytest.approx(about, abs=15)


def test_the_easy_player_makes_a_childs_mistakes():
    game = Game.new(CLASSIC, 1).roll(loaded(1, 1, 3, 5, 6))
    assert computer_move(game, "easy", 1) == Move((1, 1))
    game = game.roll(loaded(1, 1, 6), (1, 1)).roll(loaded(6), (1, 1, 1, 1))
    assert computer_move(game, "easy", 1) == Move(box="chance")
    assert computer_move(game, "good", 1) == Move(box="ones")


@pytest.mark.parametrize("level", ["easy", "good"])
def test_a_yatzy_in_plain_sight_is_never_overlooked(level):
    game = Game.new(CLASSIC, 1).roll(loaded(2, 2, 2, 2, 2))
    assert {computer_move(game, level, seed) for seed in range(100)} == {Move(box="yatzy")}


def test_a_move_depends_on_nothing_that_a_restart_loses():
    game = match("classic", "easy", "good", turns=9).roll(seeded(2))
    restored = game.opening().replay(game.events)
    for seed in range(20):
        assert computer_move(restored, "easy", seed) == computer_move(game, "easy", seed)


def test_an_unknown_level_is_refused():
    with pytest.raises(InvalidInput, match="easy, good or perfect"):
        computer_move(Game.new(CLASSIC, 1), "hard", 0)
