import numpy as np
import pytest

from tests.coach.matches import game_with
from tests.coach.slow import pad_with, slow_chances
from tests.games import loaded
from yatzy import Rules, Words, odds
from yatzy.coach.computer import computer_move
from yatzy.coach.distributions import estimated_spreads, exact_spread, play_out
from yatzy.coach.endgame import for_winning
from yatzy.coach.hints import hint, hint_from
from yatzy.coach.results import Move
from yatzy.coach.wording import cost_text, reason
from yatzy.engine import Entry, Turn
from yatzy.solver import Position, value_table

CLASSIC = Rules()
# The best chance of five alike in three rolls, as it is widely published.
ONE_YATZY = 2783176 / 6**10


def test_the_last_box_turns_out_as_the_known_odds_say():
    spread = exact_spread(value_table(CLASSIC), Position(frozenset(["yatzy"]), 0))
    assert spread[[0, 50]] == pytest.approx([1 - ONE_YATZY, ONE_YATZY])


@pytest.mark.parametrize(
    ("ruleset", "saved"),
    [
        *[(ruleset, 0) for ruleset in ("classic", "classic+locked-dice", "yahtzee")],
        *[("classic+saving", saved) for saved in (1, 7, 0)],
        ("yahtzee+saving+locked-dice+rolls=2", 3),
    ],
)
def test_exact_spreads_agree_with_the_value_table_and_with_play(ruleset, saved):
    solved = value_table(Rules.parse(ruleset))
    position = Position(frozenset(["fives", "sixes", "large_straight"]), 30, True, saved)
    spread = exact_spread(solved, position)
    assert spread.sum() == pytest.approx(1)
    assert spread @ np.arange(len(spread)) == pytest.approx(solved.value(position), abs=1e-3)
    gains = play_out(solved, [position], 40_000)[0]
    played = np.bincount(gains, minlength=len(spread)) / len(gains)
    assert played.cumsum() == pytest.approx(spread.cumsum(), abs=0.01)


def test_estimated_spreads_have_the_exact_mean_and_rule_nothing_out():
    solved = value_table(CLASSIC)
    positions = [Position.start(CLASSIC), Position(frozenset(CLASSIC.box_ids[4:9]), 27)]
    for position, spread in zip(positions, estimated_spreads(solved, positions), strict=True):
        assert spread @ np.arange(len(spread)) == pytest.approx(solved.value(position), abs=0.01)
        assert spread.min() > 0


def needing_26_in_chance(mode="real"):
    """Level with the other player's finished pad takes 26."""
    return game_with(pad_with(CLASSIC, ["chance"]), pad_with(CLASSIC, [], chance=26), mode=mode)


def test_the_coach_gives_up_points_for_the_only_chance_and_says_so():
    advice = hint(needing_26_in_chance(), dice=(4, 4, 5, 5, 5), rolls_left=1)
    assert (advice.move, advice.to_win) == (Move((5, 5, 5)), True)
    assert (advice.best.chance, advice.best.cost) == pytest.approx((3 / 36, 1))
    assert reason(advice, Words("en")) == (
        "You are now playing to win (8% chance): you are going for at least 26 in Chance, "
        "and the chance is 8% on the last roll."
    )
    assert (
        cost_text(advice.best, advice, Words("da"))
        == "8\xa0% chance for at vinde, koster 1,0 point"
    )


def test_a_leader_keeps_points_that_would_buy_next_to_nothing():
    mine = pad_with(CLASSIC, ["chance", "large_straight"], yatzy=50, full_house=20)
    race = for_winning(mine, [pad_with(CLASSIC, ["yatzy", "small_straight", "four_of_a_kind"])], 1)
    advice = hint_from(CLASSIC, Position.of(mine), ((2, 3, 4, 5, 5), 1, ()), endgame=race)
    safest = max(advice.alternatives, key=lambda option: option.chance)
    assert safest.chance > advice.best.chance > 0.999
    assert safest.cost > advice.best.cost == 0


def test_the_perfect_computer_plays_to_win():
    game = needing_26_in_chance("virtual").roll(loaded(4, 4, 5, 5, 5)).roll(loaded(4), (4, 5, 5, 5))
    assert computer_move(game, "perfect", 0) == Move((5, 5, 5))


def test_chances_against_two_opponents_match_the_slow_endgame():
    mine = pad_with(CLASSIC, ["large_straight", "twos"], chance=20)
    chasing = pad_with(CLASSIC, ["yatzy"], chance=10)
    done = pad_with(CLASSIC, [], chance=26)

    def prize(gain):
        return (20 + gain >= 26) * (1 if 20 + gain >= 60 else 1 - ONE_YATZY)

    dice = (2, 2, 3, 4, 6)
    advice = hint(game_with(mine, chasing, done), dice=dice, rolls_left=2)
    chances = {each.move.choice: each.chance for each in (advice.best, *advice.alternatives)}
    assert chances == pytest.approx(slow_chances(CLASSIC, Position.of(mine), dice, 2, (), prize))
    assert advice.best.chance == max(chances.values())


def test_the_rolls_that_an_opponent_has_saved_count_against_the_player():
    rules = Rules("classic+saving")
    mine, theirs = pad_with(rules, ["chance"]), pad_with(rules, ["ones", "yatzy"])
    theirs = theirs.with_entry(Entry("ones", 0, turn=Turn(rolls_left=9)))
    advice = hint(game_with(mine, theirs), dice=(1, 1, 1, 1, 1), rolls_left=0)
    race = for_winning(mine, [theirs], 0)
    assert advice.move == Move(box="chance")
    assert race.box_values((1,) * 5, 0)["chance"] == pytest.approx(1 - odds(rules, (), 12)["yatzy"])


@pytest.mark.parametrize("lead", [{}, {"yatzy": 50}])
def test_a_settled_game_is_played_for_the_points(lead):
    game = game_with(pad_with(CLASSIC, ["chance"]), pad_with(CLASSIC, [], **lead))
    advice = hint(game, dice=(4, 4, 5, 5, 5), rolls_left=1)
    assert (advice.move, advice.to_win, advice.best.chance) == (Move(box="chance"), False, None)


def test_a_player_who_left_is_nobody_to_beat():
    assert not hint(needing_26_in_chance().leave(1), dice=(4, 4, 5, 5, 5), rolls_left=1).to_win


@pytest.mark.parametrize(("boxes", "to_win"), [(3, True), (4, False)])
def test_playing_to_win_starts_with_three_boxes_left(boxes, to_win):
    pad = pad_with(CLASSIC, CLASSIC.box_ids[-boxes:])
    assert hint(game_with(pad, pad), dice=(1, 2, 3, 5, 5), rolls_left=2).to_win == to_win
