import json
import re
from functools import cache

import pytest
from rich.cells import cell_len

from tests.coach.matches import match, play_on
from tests.games import loaded, played
from yatzy import Game, IllegalMove, Rules, Words
from yatzy.cli.review_text import print_review, review_json, review_text
from yatzy.coach.endgame import choice_values
from yatzy.coach.results import Move
from yatzy.coach.review import perfect_games, review
from yatzy.coach.wording import assumptions, mistake_text, past_reason, percentile_text, praise
from yatzy.i18n.catalogue import catalogue
from yatzy.solver import Position, value_table

CLASSIC = Rules()
DA, EN = Words("da"), Words("en")
NAMES = ["Åse", "[red]Bo\x1b[2J", "Dorthe-Marie Kristensen", "小明小明小明小明", "Eva", "Finn"]


@cache
def six_players():
    game = match("classic", *["perfect", "good", "easy"] * 2, seed=5)
    return game, review(game)


def luck_roll_by_roll(pad):
    """How far each roll moved the outlook, summed."""
    solved, luck = value_table(pad.rules), 0
    for entry in pad.entries:
        outlook = solved.outlook(Position.of(pad.before(entry.box)))
        rolls_then = len(entry.turn.rolls) + entry.turn.rolls_left
        for number, roll in enumerate(entry.turn.rolls):
            keep, rolls = tuple(sorted(roll.dice[at] for at in roll.kept)), rolls_then - number
            locked = keep if pad.rules.locked_dice else ()
            luck += max(choice_values(outlook, roll.dice, rolls - 1, locked).values())
            luck -= outlook.keep_values(rolls)[outlook.keeps.number[keep]]
    return luck


@pytest.mark.parametrize("ruleset", ["classic", "yahtzee", "locked-dice", "forced"])
def test_the_luck_is_the_sum_of_what_each_roll_did(ruleset):
    game = played(ruleset, players=1, seed=4)
    player = review(game).players[0]
    split = player.split
    assert split.expected == value_table(game.rules).expected
    assert split.luck == pytest.approx(luck_roll_by_roll(game.players[0].pad), abs=1e-3)
    assert split.expected + split.luck - split.cost == pytest.approx(player.total, abs=1e-9)


def test_the_figures_add_up_as_they_are_shown():
    for player in six_players()[1].players:
        tenths = [round(10 * figure) for figure in vars(player.shown).values()]
        assert tenths[0] + tenths[1] - tenths[2] == 10 * player.total
        assert player.shown.luck == pytest.approx(player.split.luck, abs=0.11)


def test_playing_to_win_is_no_mistake():
    perfect = six_players()[1].players[::3]
    assert [player.mistakes for player in perfect] == [(), ()]
    assert sum(player.cost_to_win for player in perfect) > 0.05
    for player in perfect:
        assert player.split.cost == pytest.approx(player.cost_to_win, abs=0.1)


def test_the_three_costliest_choices_come_worst_first():
    costs = [mistake.cost for mistake in six_players()[1].players[2].mistakes]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)


def test_striking_a_box_that_fits_is_shown_with_the_dice_and_the_better_move():
    game = Game.new(CLASSIC, 1).roll(loaded(6, 6, 6, 6, 6)).strike("yatzy")
    (mistake,) = review(play_on(game, ["perfect"])).players[0].mistakes
    assert (mistake.better, mistake.cost) == (Move(box="yatzy"), pytest.approx(50))
    assert mistake_text(mistake, CLASSIC, DA) == (
        "Runde 1, 6 6 6 6 6 og 2 slag tilbage: det kostede 50,0 point at strege Yatzy. "
        "Bedre var at skrive 50 i Yatzy."
    )
    assert past_reason(mistake.why, DA, mistake.played).startswith(
        "Terningerne gav allerede 50 point, og et slag mere kostede i snit"
    )


@pytest.mark.parametrize(
    ("language", "present"),
    [
        ("da", "du|er|giver|nu|Behold|Skriv|Streg|Slå"),
        ("en", "you|is|are|gives?|now|Keep|Score|Strike|Roll"),
        ("nb", "du|er|gir|nå|Behold|Skriv|Stryk|Kast"),
        ("sv", "du|är|ger|nu|Spara|Skriv|Stryk|Slå"),
    ],
)
def test_a_review_gives_no_orders_and_speaks_of_the_past(language, present):
    _, result = six_players()
    text = review_text(result, list("ABCDEF"), Words(language))
    players = text[: text.index(Words(language)("coach.review.chances"))]
    choices = "\n".join(re.findall(r"(?m)^(?:  \d\. | {5}).*", players))
    assert choices.count("  1. ") > 1
    assert re.findall(rf"\b(?:{present})\b", choices) == []


def test_every_reason_has_a_past_form():
    def keys(section):
        return {key.removeprefix(section) for key in catalogue("en") if key.startswith(section)}

    assert keys("coach.why_then.") == keys("coach.why.")


def test_every_choice_is_there_and_each_costly_one_has_the_hint_for_its_better_move():
    game, result = six_players()
    for player in result.players:
        entries = game.players[player.seat].pad.entries
        assert len(player.choices) == sum(len(entry.turn.rolls) for entry in entries)
        assert sum(choice.cost for choice in player.choices) == pytest.approx(player.split.cost)
        for choice in player.choices:
            assert choice.pad.entries == entries[: choice.round - 1]
            assert (choice.why and choice.why.move) == (choice.better if choice.is_costly else None)


def test_a_low_score_with_real_dice_still_hears_something_good():
    game = Game.new(CLASSIC, 1, "real").score("full_house", points=22)
    for box in game.players[0].pad.open:
        game = game.strike(box)
    (player,) = review(game).players
    assert percentile_text(player, DA) == ""
    assert praise(player, DA, best_before=22) == "Bedste tur: 22 i Hus."
    assert praise(player, DA, best_before=21).startswith("Ny personlig rekord! Den gamle var 21.")


def test_an_entry_that_was_undone_costs_nothing():
    game = Game.new(CLASSIC, 1).roll(loaded(6, 6, 6, 6, 6)).score("ones").undo()
    result = review(play_on(game, ["perfect"]))
    assert result.players[0].split.cost == pytest.approx(0, abs=1e-3)
    assert len(result.standings) == 16


def test_the_percentile_rises_with_the_total_and_is_near_half_at_the_mean():
    players = sorted(six_players()[1].players, key=lambda player: player.total)
    assert [each.percentile for each in players] == sorted(each.percentile for each in players)
    game = Game.new(CLASSIC, 1, "real")
    for box, points in zip(
        CLASSIC.box_ids, [3, 6, 9, 12, 15, 18, 12, 22, 18, 24, 15, 20, 0, 24, 0], strict=True
    ):
        game = game.score(box, points=points)
    (player,) = review(game).players
    assert (player.total, player.percentile) == (248, pytest.approx(50, abs=3))


def test_perfect_games_with_the_same_total_count_half_in_the_percentile():
    counts = perfect_games(CLASSIC).counts
    player = six_players()[1].players[0]
    lower, equal = counts[: player.total].sum(), counts[player.total]
    assert equal > 0
    assert player.percentile == pytest.approx(100 * (lower + equal / 2) / counts.sum())


def test_the_chances_start_even_and_end_on_the_winner():
    game, result = six_players()
    assert len(result.standings) == 91
    assert result.standings[0].chances == pytest.approx([1 / 6] * 6)
    assert result.standings[-1].chances == pytest.approx([int(s in game.winners) for s in range(6)])
    assert all(sum(standing.chances) == pytest.approx(1) for standing in result.standings)
    assert review(game) == result


def test_points_alone_give_exact_chances_at_the_end_and_a_tie_is_shared():
    game = Game.new(CLASSIC, 2, "real")
    for box in CLASSIC.box_ids:
        game = game.strike(box).strike(box)
    result = review(game)
    assert [player.split for player in result.players] == [None, None]
    # The second player wins with a Yatzy, and shares the win without one.
    assert result.standings[-2].chances[1] == pytest.approx(0.5 + 0.046029 / 2, abs=1e-6)
    assert result.standings[-1].chances == pytest.approx((0.5, 0.5))


def test_a_leaver_and_a_latecomer_are_in_the_race_only_while_they_play():
    levels = ["good"] * 3
    game = play_on(match("classic", "good", "good", turns=6).join(), levels, turns=9).leave(0)
    result = review(play_on(game, levels))
    assert [chance is None for chance in result.standings[6].chances] == [False, False, True]
    assert None not in result.standings[7].chances
    assert result.standings[-1].chances[0] is None
    leaver = result.players[0]
    assert (leaver.turns, leaver.percentile) == (5, None)
    assert leaver.split.luck == pytest.approx(luck_roll_by_roll(game.players[0].pad), abs=1e-3)
    assert "Left after 5 turns." in review_text(result, NAMES[:3], EN)


def test_a_game_that_ends_by_someone_leaving_ends_on_the_winner():
    result = review(match("classic", "easy", "perfect", turns=29).leave(1))
    assert result.standings[-1].chances == (1, None)


def test_saved_rolls_are_part_of_the_outlook_so_the_coach_loses_nothing():
    game = match("classic+saving", "good", "perfect")
    result = review(game)
    good, perfect = result.players
    assert (result.approximate, round(result.expected, 3)) == (False, 280.411)
    assert good.split.luck == pytest.approx(luck_roll_by_roll(game.players[0].pad), abs=1e-3)
    assert perfect.split.cost == pytest.approx(perfect.cost_to_win, abs=1e-3)
    assert "saved" not in assumptions(result, EN)


def test_the_chances_say_that_real_dice_hide_the_saved_rolls():
    assert "not known" in assumptions(review(played("classic+saving", mode="real")), EN)


def test_a_game_in_progress_is_refused():
    with pytest.raises(IllegalMove, match="not over"):
        review(played(turns=29))


@pytest.mark.parametrize("words", [DA, EN])
def test_the_text_fits_80_columns_and_names_stay_text(words, capsys):
    print_review(six_players()[1], NAMES, words)
    text = capsys.readouterr().out
    assert max(map(cell_len, text.splitlines())) <= 80
    assert "[red]Bo" in text
    assert "\x1b" not in text


def test_the_json_holds_the_whole_review():
    answer = json.loads(json.dumps(review_json(six_players()[1], NAMES, EN)))
    easy = answer["players"][2]
    assert easy["name"] == NAMES[2]
    assert easy["expected"] + easy["luck"] - easy["cost"] == pytest.approx(easy["total"])
    assert len(easy["mistakes"][0]["dice"]) == 5
    assert answer["win_chances"][1]["seat"] == 0
    assert "as the coach would" in answer["assumes"]


def test_a_player_who_leaves_with_a_full_pad_keeps_the_win_in_the_chart():
    game = Game.new("classic", 2, "real").score("yatzy", points=50)
    while not game.players[0].pad.is_full:
        game = game.strike(game.in_turn()[1].pad.open[0])
    game = game.leave(0).strike("yatzy")
    assert review(game).standings[-1].chances == pytest.approx((1, 0))
