import pickle
import random
import re

import pytest

from tests.games import loaded, played, seeded
from yatzy import Coach, Game, Rules, Words, YatzyError, parse_dice
from yatzy.coach.hints import hint, position_hint
from yatzy.coach.results import Move
from yatzy.coach.wording import cost_text, headline, move_text, reason, worth_text
from yatzy.coach.worth import rule_worth
from yatzy.solver import Position

CLASSIC = Rules()
DA, EN = Words("da"), Words("en")
ALL = " ".join(CLASSIC.box_ids)


def ask(boxes, dice, rolls_left, upper=0, **more):
    position = Position(frozenset(boxes.split()), upper)
    return position_hint(CLASSIC, position, map(int, dice), rolls_left, **more)


def test_four_sixes_are_kept_for_the_yatzy_in_either_language():
    advice = ask("yatzy", "66661", 2)
    assert advice.aim.chance == pytest.approx(11 / 36)
    assert (headline(advice, DA), headline(advice, EN)) == (
        "Behold de fire seksere",
        "Keep the four sixes",
    )
    assert reason(advice, DA) == (
        "Du går efter Yatzy, og chancen er 31\xa0% på de 2 slag, du har tilbage."
    )


@pytest.mark.parametrize(
    ("position", "head", "why"),
    [
        (
            ("large_straight", "23451", 1),
            "Keep 2, 3, 4 and 5",
            "Large straight, and the chance is 17%",
        ),
        ((ALL, "66123", 2), "Keep the two sixes", "at least three sixes, and the chance is 67%"),
        (
            ("sixes yatzy", "66123", 1, 45),
            "Keep the two sixes",
            "42% on the last roll, which would win the",
        ),
        (
            ("sixes", "66661", 1),
            "Keep the four sixes",
            "going for five sixes, and the chance is 17%",
        ),
        (("sixes", "12345", 1), "Roll all the dice", "Nothing here is worth keeping"),
        (("sixes chance", "66612", 0, 45), "Score 18 in Sixes", "wins the bonus of 50"),
        ((ALL, "44441", 0), "Score 16 in Fours", "leaves you 47 short of the bonus"),
        ((ALL, "12456", 0), "Strike Small straight", "Chance gives 18 right now but"),
        (("ones chance yatzy", "11246", 0), "Score 2 in Ones", "worth more saved for later"),
        (("large_straight", "23456", 2), "Score 20 in Large straight", "again loses 13.9 on"),
        (("full_house ones", "66655", 0), "Score 28 in Full house", "no other box gives more"),
        (("yatzy full_house", "12346", 0), "Strike Yatzy", "the box you will miss least"),
        (("yatzy", "12246", 0), "Strike Yatzy", "the only box you can use"),
    ],
)
def test_the_reason_fits_the_position(position, head, why):
    advice = ask(*position)
    assert headline(advice, EN) == head
    assert why in reason(advice, EN)


@pytest.mark.parametrize(
    ("keep", "dice", "text"),
    [
        ("6", "61234", "sekseren"),
        ("6", "66234", "én sekser"),
        ("55", "55513", "to femmere"),
        ("155", "55123", "de to femmere og eneren"),
        ("2345", "23455", "2, 3, 4 og 5"),
    ],
)
def test_kept_dice_are_said_as_at_a_table(keep, dice, text):
    move = Move(parse_dice(keep))
    assert move_text(move, CLASSIC, DA, None, parse_dice(dice)) == f"Behold {text}"


def test_a_bonus_that_the_kept_dice_win_is_not_left_to_chance():
    assert reason(ask("threes yatzy", "33126", 1, upper=59), DA).startswith(
        "Med de to treere er bonussen på 50 allerede sikret"
    )


def test_a_long_shot_is_not_the_main_reason():
    advice = ask("ones yatzy", "11246", 2, upper=70)
    assert (advice.move.keep, advice.aim.box) == ((1, 1), "ones")


def test_a_high_die_is_kept_for_the_points_and_not_for_a_straight_that_will_not_come():
    advice = ask("one_pair large_straight yatzy", "61123", 1, upper=70)
    assert reason(advice, EN).startswith("You are going for 12 in One pair")


@pytest.mark.parametrize(
    ("boxes", "dice", "head", "aim", "given_up"),
    [
        (
            set(ALL.split()) - {"threes", "one_pair", "two_pairs", "small_straight", "chance"},
            "11333",
            "Behold de tre treere",
            "Fire ens, og chancen er 52",
            "; til gengæld opgiver du 11 i Hus",
        ),
        (
            ["three_of_a_kind"],
            "22226",
            "Behold sekseren",
            "18 i Tre ens, og chancen er 36",
            "; til gengæld opgiver du 6 i Tre ens",
        ),
        (
            ["ones", "four_of_a_kind", "large_straight", "full_house", "yatzy"],
            "33466",
            "Behold de to seksere",
            "Fire ens, og chancen er 23",
            "",
        ),
    ],
)
def test_the_aim_is_neither_in_hand_nor_better_served_by_another_keep(
    boxes, dice, head, aim, given_up
):
    advice = ask(" ".join(boxes), dice, 2)
    assert headline(advice, DA) == head
    assert reason(advice, DA) == (
        f"Du går efter {aim}\xa0% på de 2 slag, du har tilbage{given_up}."
    )


def test_a_keep_that_protects_points_says_so_before_its_hope():
    assert reason(ask("one_pair", "12556", 1), EN).startswith(
        "You are sure of 10 in One pair, and this way the chance of 12 in One pair is 31%"
    )


def test_a_hint_says_when_it_stops_for_the_sake_of_the_rolls():
    advice = position_hint("saving", Position(frozenset(["ones", "yatzy"]), 0), [1, 2, 3, 4, 6], 2)
    assert (headline(advice, DA), reason(advice, DA)) == (
        "Skriv 1 i Enere, og gem 2 slag",
        "Et slag gør mere gavn i en senere tur, så slår du igen nu, mister du i snit 2,7 point.",
    )


def test_a_yatzy_that_is_passed_over_for_the_bonus_is_mentioned():
    advice = position_hint("classic", Position(frozenset(["sixes", "yatzy"]), 33), [6] * 5, 0)
    assert reason(advice, DA).endswith("bonussen på 50 hjemme; Yatzy giver 50 nu, men kan vente.")


def test_a_further_yahtzee_is_an_aim_only_when_it_earns_extra():
    def said(yatzy_scored):
        position = Position(frozenset(["twos", "large_straight"]), 0, yatzy_scored)
        return reason(position_hint("yahtzee", position, [2, 2, 2, 2, 4], 2), EN)

    assert said(True).startswith("You are going for another Yahtzee, and the chance is 31%")
    assert said(False).startswith("You are going for five twos")


def test_an_entry_that_earns_a_yahtzee_bonus_says_so():
    def said(yatzy_scored):
        position = Position(frozenset(["fours", "chance"]), 0, yatzy_scored)
        return reason(position_hint("yahtzee", position, [4] * 5, 0), EN)

    assert said(True) == said(False)[:-1] + "; you also get a Yahtzee bonus of 100."


def test_the_aim_is_no_higher_than_the_target_asks():
    assert ask("three_of_a_kind", "12246", 2, target=12).aim.points == 12


def test_the_reason_speaks_of_the_box_that_tempted():
    advice = ask("sixes chance yatzy", "66123", 0, upper=45)
    assert reason(advice, EN, Move(box="sixes")).startswith("Sixes gives only 12 now, and you will")
    pair = reason(ask(ALL, "22256", 0), EN, Move(box="chance"))
    assert pair.endswith("short of the bonus; Chance gives 17 now, but can wait.")


def test_the_aim_is_as_many_as_the_bonus_asks():
    assert ask("threes chance", "33126", 2, upper=51).aim.points == 12
    assert ask("threes chance", "31246", 2, upper=57).aim.points == 6


def test_a_bonus_that_is_lost_is_no_reason():
    assert "bonus" not in reason(ask("sixes ones", "66612", 0, upper=10), EN)


def test_alternatives_cost_what_the_advice_says():
    advice = ask(ALL, "11346", 2)
    options = Coach(CLASSIC).advise((1, 1, 3, 4, 6), 2).options
    ranked = (advice.best, *advice.alternatives)
    assert [each.move for each in ranked] == [Move(o.keep or (), o.box) for o in options]
    costs = [options[0].value - option.value for option in options]
    assert [each.cost for each in ranked] == pytest.approx(costs, abs=1e-6)


def test_a_target_is_named_and_so_is_one_out_of_reach():
    assert reason(ask("chance", "44555", 1, target=26), EN).startswith(
        "This way the chance of 26 more points is 8%"
    )
    assert reason(ask("chance", "44555", 1, target=31), EN).startswith("31 more points are out of")


@pytest.mark.parametrize("ruleset", ["classic", "yahtzee", "locked-dice", "maxi+forced"])
def test_every_hint_in_a_game_is_legal_and_one_sentence(ruleset):
    game, roller, rng = Game.new(Rules.parse(ruleset), 2), seeded(3), random.Random(3)
    while not game.is_over:
        if not game.in_turn()[1].turn.dice:
            game = game.roll(roller)
        advice = hint(game)
        assert pickle.loads(pickle.dumps(advice)) == advice
        assert not advice.approximate
        other = rng.choice([advice.best, *advice.alternatives])
        for words in (DA, EN):
            sentence = reason(advice, words)
            assert re.fullmatch(r"[A-Z]([^.{}]|\.\d)+\.", sentence)
            assert "{" not in cost_text(other, advice, words)
        game = (other if rng.random() < 0.2 else advice.best).move.play(game, roller)


def test_locked_dice_stay_in_every_keep():
    game = Game.new(Rules.parse("locked-dice"), 1).roll(loaded(1, 2, 3, 4, 6))
    advice = hint(game.roll(loaded(6, 6, 6, 6), keep=[1]))
    moves = [each.move for each in (advice.best, *advice.alternatives)]
    assert {move.keep[0] for move in moves if move.box is None} == {1}


def test_real_dice_are_tapped_in():
    advice = hint(Game.new(CLASSIC, 2, "real"), dice=[5, 5, 5, 5, 5], rolls_left=2)
    assert headline(advice, DA) == "Skriv 50 i Yatzy"


@pytest.mark.parametrize(
    ("game", "given", "code"),
    [
        (Game.new(CLASSIC, 1), {}, "roll_first"),
        (Game.new(CLASSIC, 1), {"dice": [1] * 5, "rolls_left": 1}, "real_dice_only"),
        (Game.new(CLASSIC, 1, "real"), {"dice": [1] * 5}, "hint_needs_dice"),
        (Game.new(CLASSIC, 1, "real"), {"dice": [1] * 4, "rolls_left": 1}, "dice_count"),
        (Game.new(CLASSIC, 1, "real"), {"dice": [1] * 5, "rolls_left": 3}, "rolls_left_range"),
        (played(players=1), {}, "game_over"),
    ],
)
def test_a_hint_that_makes_no_sense_is_refused(game, given, code):
    with pytest.raises(YatzyError) as refusal:
        hint(game, **given)
    assert refusal.value.code == code
    assert DA.error(refusal.value)


@pytest.mark.parametrize(
    ("ruleset", "text"),
    [
        ("locked-dice", "Låste terninger: 1,6 point sværere"),
        ("five-as-house", "Fem ens som hus: under 0,1 point lettere"),
        ("forced", "Tvungen Yatzy: 125,9 point sværere"),
        ("floor=counts", "Terning på gulvet tæller: hverken lettere eller sværere"),
        ("yahtzee", "En perfekt spiller får i snit 254,6 point"),
    ],
)
def test_what_a_house_rule_is_worth(ruleset, text):
    assert worth_text(rule_worth(Rules.parse(ruleset)), DA) == text


def test_six_dice_rules_are_not_priced():
    with pytest.raises(YatzyError, match="five dice"):
        rule_worth(Rules.parse("six-dice+forced"))


@pytest.mark.parametrize(
    ("straights", "aim"),
    [
        (
            ["small_straight", "large_straight"],
            "Small straight or Large straight, and the chance is 33%",
        ),
        (["large_straight"], "going for Large straight, and the chance is 17%"),
    ],
)
def test_both_straights_are_named_where_either_would_do(straights, aim):
    advice = position_hint("classic", Position([*straights, "yatzy"], 0), [2, 3, 4, 5, 5], 1)
    assert aim.lower() in reason(advice, Words("en")).lower()


def test_the_worth_of_rules_counts_saved_rolls_and_calls_no_short_game_harder():
    def said(rules):
        return worth_text(rule_worth(rules), Words("en"))

    assert said("saving").endswith(": 32.0 points easier")
    assert said("upper-only").startswith("A perfect player averages")
    assert rule_worth("upper-only+extra-roll").expected > rule_worth("upper-only").expected
