"""The reply is to the question as it was typed, whichever way round that is."""

import pytest

from harness.referee import game_for
from yatzy import Game, Rules
from yatzy.engine import InvalidInput
from yatzy.referee import ask, disputes, rule_book, ruling_on, sheet, topic_question
from yatzy.referee.classifier import model

FLOORS = ("floor=counts", "floor=reroll", "floor=redo")
# Questions, then the same turned round, then where the first are true and where they are false.
DISPUTES = [
    (
        ["må jeg slå om med en jeg har gemt?", "may I throw a held die again?"],
        ["er en gemt terning låst?", "must kept dice stay where they are?"],
        ["classic", "maxi"],
        ["locked-dice", "yahtzee+locked-dice"],
    ),
    (
        ["kan fem ens skrives som hus?", "is five of a kind a full house?"],
        ["skal et hus have to forskellige tal?", "is it true that a yatzy isn't a full house?"],
        ["five-as-house"],
        ["classic", "four-as-two-pairs", "yahtzee"],
    ),
    (
        ["må de to par være ens?", "can four of a kind go in two pairs?"],
        ["skal parrene være forskellige?", "do the pairs need to be different?"],
        ["four-as-two-pairs"],
        ["classic", "five-as-house", "maxi"],
    ),
    (
        ["må man selv vælge rækkefølgen", "må jeg selv vælge hvor jeg skriver?"],
        ["er der en fast rækkefølge?", "is there a set order for the boxes?"],
        ["classic"],
        ["forced", "upper-first"],
    ),
    (
        ["skal man udfylde oppefra og ned?", "do we have to go top to bottom?"],
        ["må jeg springe enerne over?", "can I do sixes before ones?"],
        ["forced", "maxi+forced"],
        ["classic", "upper-first", "upwards"],
    ),
    (
        ["skal vi udfylde nedefra og op?", "must we fill it from the bottom up?"],
        [],
        ["upwards"],
        ["classic", "forced", "lower-first"],
    ),
    (
        ["skal felterne tages i rækkefølge?", "do the boxes have to be filled in order?"],
        ["can I skip a box and come back later?"],
        ["forced", "upwards"],
        ["classic", "lower-first"],
    ),
    (
        ["må jeg starte med enere?", "may I start with ones?"],
        ["must I finish the lower section first?"],
        ["classic", "forced", "upper-first"],
        ["lower-first", "upwards"],
    ),
    (
        ["får barnet et ekstra slag?", "does the child get an extra roll?"],
        [],
        ["extra-roll"],
        ["classic"],
    ),
    (
        ["skal toppen udfyldes først?", "must I finish the upper section first?"],
        ["må man starte i bunden?", "can I start with the lower section?"],
        ["forced", "upper-first"],
        ["classic", "lower-first", "upwards"],
    ),
    (
        ["tæller en terning på gulvet?", "does a die on the floor count?"],
        ["må jeg slå den om når den er røget på gulvet?", "do I reroll a die that fell off?"],
        FLOORS[:1],
        FLOORS[1:],
    ),
    (
        ["må man gemme slag til næste tur?", "do unused rolls carry over?"],
        ["går ubrugte slag tabt?", "do I lose the rolls I don't use?"],
        ["maxi", "saving"],
        ["classic", "maxi+no-saving"],
    ),
    (
        ["er 50 nok til bonus?", "do I get the bonus with 50 up top?"],
        ["er 50 for lidt til bonus?", "do I miss the bonus with 50?"],
        ["bonus-at=42", "bonus-at=50"],
        ["classic", "bonus-at=51", "bonus-at=42+bonus=0"],
    ),
]


@pytest.mark.parametrize(("straight", "turned", "true_in", "false_in"), DISPUTES)
def test_both_ways_round_under_every_house_rule(straight, turned, true_in, false_in):
    wanted = {
        (question, rules): "yes" if (question in straight) == (rules in true_in) else "no"
        for question in (*straight, *turned)
        for rules in (*true_in, *false_in)
    }
    assert {case: ask(*case).reply for case in wanted} == wanted


@pytest.mark.parametrize(
    ("question", "rules", "reply"),
    [
        ("jeg fik ikke noget i første slag, må jeg slå alle fem om?", "classic", "yes"),
        ("Do I get the 100 bonus if my Yahtzee box has a zero?", "yahtzee", "no"),
        ("Yahtzee is used but sixes is open. Can five sixes go in chance?", "yahtzee", "no"),
        ("My Yahtzee box is filled. Can five sixes go in small straight?", "yahtzee", None),
        ("is sixty four enough for the bonus?", "classic", None),
        ("kan vi være 6?", "classic", "yes"),
        ("kan vi være 7?", "classic", "no"),
        ("can I roll four times?", "classic", "no"),
        ("can I roll four times?", "rolls=4", "yes"),
        ("can I roll four times?", "maxi", None),
        ("is a full house worth 25?", "classic", "no"),
        ("is a full house worth 25?", "yahtzee", "yes"),
        ("is a full house worth 25 in yahtzee?", "classic", "yes"),
        ("er 4 4 otte point i et par", "classic", "yes"),
        ("giver 555 femten i tre ens", "classic", "yes"),
        ("er fire seksere 24 oppe", "classic", "yes"),
        ("giver det 18 i tre ens", "classic", None),
        ("giver et par altid 10", "classic", "no"),
        ("giver en yatzy i enere også 50", "classic", "yes"),
        ("is a yatzy in sixes worth more", "classic", "no"),
        ("is a yatzy in sixes worth more", "yatzy-pips", "yes"),
        ("is 444 555 two triples", "maxi", "yes"),
        ("er der et felt til fem ens", "six-dice", "no"),
        ("må jeg skrive tre ens når jeg har hus", "classic", "yes"),
        ("er fire ens en yatzy", "classic", "no"),
        ("Does 2,3,4,5 make a small straight like in Yahtzee?", "classic", "no"),
        ("får man en ekstra tur efter yatzy?", "classic", "no"),
        ("does a die on the floor count?", "classic", None),
        ("hvornår må man strege?", "classic", None),
        ("må jeg slå igen?", "classic", None),
        ("mister man sin næste tur når man streger", "classic", "no"),
        ("can i still roll the ones i didnt keep", "locked-dice", "yes"),
        ("can I buy a roll with points?", "extra-roll", "no"),
        ("do you get an extra roll in the last round?", "extra-roll", "no"),
        ("is a yatzy worth 100?", "yatzy=100", "yes"),
        ("is a yatzy worth 50?", "yatzy=100", "no"),
        ("is a yatzy worth 50?", "upper-only", "no"),
        ("is a large straight worth 20?", "upper-only", "no"),
        ("can I put 3 3 3 5 5 in full house?", "upper-only", "no"),
        ("can I put anything in chance?", "upper-only", "no"),
        ("may I start with full house?", "upper-only", "no"),
        ("may I start with yatzy?", "upwards", "yes"),
        ("may I start with chance?", "upwards", "no"),
        ("may I strike yatzy?", "upper-only", "no"),
        ("can I put the joker in any box?", "yahtzee+free-joker", "yes"),
        ("can I put the joker in any box?", "yahtzee", "no"),
    ],
)
def test_the_reply_follows_the_rules_and_the_numbers(question, rules, reply):
    ruling = ask(question, rules)
    assert (bool(ruling.topic), ruling.reply) == (True, reply)


@pytest.mark.parametrize(
    ("question", "language", "reply"),
    [
        ("må man bruke alle kastene", "nb", "no"),
        ("må man starte med enere", "nb", "no"),
        ("må man starte med enere", "da", "yes"),
        ("må man stoppe efter første slag", "nb", "yes"),
        ("må man begynne med enere", "da", "no"),
    ],
)
def test_maa_is_may_to_a_dane_and_must_to_a_norwegian(question, language, reply):
    assert ask(question, "classic", language).reply == reply


def test_an_extra_roll_is_only_for_the_player_who_has_it():
    game = Game.new("classic", ["Ida", "Bo"], extra_rolls=[0])
    for question in ("do I have an extra roll in this game?", "can I roll four times?"):
        assert [ask(question, game, seats=[seat]).reply for seat in (0, 1)] == ["yes", "no"]
    assert ask("does Ida get an extra roll?", game, seats=[1]).reply == "yes"
    assert ask("does the child get an extra roll?", game, seats=[1]).reply == "yes"


def test_a_joker_is_scored_from_what_is_said_of_the_pad():
    question = "My Yahtzee box and Sixes are filled. Can five sixes go in small straight?"
    answer = ask(question, "yahtzee").answer
    assert answer.startswith("Yes. As a joker, 6 6 6 6 6 scores 30 in Small straight.")
    again = ask("jeg fik yahtzee igen hvad nu", "yahtzee")
    assert again.topic in ("yatzy", "joker")
    assert "the roll is a joker" in again.answer


@pytest.mark.parametrize(("opposite", "reply"), [(0.03, "yes"), (0.2, None)])
def test_doubt_withholds_the_reply_but_not_the_rule(monkeypatch, opposite, reply):
    chances = {"reroll_kept+": 1 - opposite, "reroll_kept-": opposite}
    monkeypatch.setattr(model(), "chances", lambda _: chances)
    ruling = ask("kept dice")
    assert (ruling.topic, ruling.reply) == ("reroll_kept", reply)


def test_no_yes_or_no_is_shown_for_another_question():
    turned = ask("skal parrene være forskellige?", language="da")
    assert (turned.reply, turned.verdict) == ("yes", "no")
    assert turned.answer.startswith("Ja. De to par skal være forskellige")
    assert "Nej" not in turned.answer
    plain = ask("what happens to kept dice?")
    assert (plain.reply, plain.verdict) == (None, "yes")
    assert plain.answer.startswith(plain.lead)
    assert plain.lead.startswith("Before each new roll")
    assert "Yes" not in plain.answer


ROLLED = {"dice": [2, 2, 5, 5, 5]}
JOKER = {"dice": [4] * 5, "filled": {"yatzy": 50}}


@pytest.mark.parametrize(
    ("question", "rules", "table", "reply", "said"),
    [
        ("må jeg slå igen", "locked-dice", ROLLED, "yes", "Ida has 2 rolls left"),
        ("må jeg slå igen", "classic", {**ROLLED, "rolls_left": 0}, "no", "no rolls left"),
        ("må jeg slå igen", "classic", {**ROLLED, "my_turn": False}, "no", "Bo’s turn"),
        ("må jeg skrive i chancen nu", "classic", ROLLED, "yes", "19 in Chance"),
        ("må jeg skrive i chancen nu", "classic", {}, "no", "Roll the dice first"),
        ("må jeg skrive i chancen nu", "forced", ROLLED, "no", "must use Ones"),
        ("can I take chance now", "classic", {**ROLLED, "filled": {"chance": 9}}, "no", "used"),
        ("is this a large straight", "classic", ROLLED, "no", "scores 0"),
        ("can I put this in large straight", "yahtzee", JOKER, "no", "must go in Fours"),
        ("can I put this in fours", "yahtzee", JOKER, "yes", "joker, 4 4 4 4 4 scores 20"),
        ("hvad mangler jeg til bonus", "classic", {"filled": {"sixes": 24}}, None, "39 more"),
        ("can I still get the bonus", "classic", {"filled": {"sixes": 0, "fives": 0}}, "no", "63"),
        ("is it 25 for a full house with these", "yahtzee", {"dice": [1, 2, 4, 4, 6]}, None, "25"),
        ("kan jeg fortryde", "classic", {}, "no", "nothing to undo"),
        ("kan jeg fortryde", "classic", {"filled": {"ones": 3}}, "yes", "Ida’s entry in Ones"),
        ("hvad kan jeg skrive", "forced", {}, None, "from the top down"),
        ("hvis tur er det", "classic", {"my_turn": False}, None, "Bo’s turn"),
        ("hvem fører", "classic", {"filled": {"ones": 3}}, None, "Ida has 3 and Bo has 3"),
    ],
)
def test_it_sees_the_table(question, rules, table, reply, said):
    ruling = ask(question, game_for(Rules.parse(rules), table), seats=[0], names=["Ida", "Bo"])
    assert ruling.reply == reply
    assert said in ruling.answer.split("\n")[0]


def test_locked_dice_may_be_rolled_on_but_not_all_again():
    game = Game.new("locked-dice", ["Ida"]).roll().hold([0]).roll()
    assert ask("can I roll again?", game).reply == "yes"
    assert ask("can I reroll all five dice?", game).reply == "no"


def test_real_rolls_are_not_guessed_at():
    ruling = ask("må jeg slå igen", Game.new("classic", 2, "real"))
    assert ruling.reply is None
    assert "cannot see" in ruling.answer


def test_only_boxes_that_may_be_used_are_offered():
    game = game_for(Rules(), {**ROLLED, "filled": {"full_house": 0, "chance": 20}})
    assert [name for name, _ in ask("what can I score?", game).scores][:2] == [
        "Fives",
        "Three of a kind",
    ]


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("jeg kom til at slå en fjerde gang", "extra_roll"),
        ("dad rolled when it was my turn", "out_of_turn"),
        ("vi glemte at skrive mormors point", "forgotten_entry"),
        ("I knocked over a die I had kept", "knocked_die"),
        ("den ene terning ligger oven på den anden", "stacked_dice"),
        ("she only rolled four dice by mistake", "too_few_dice"),
        ("Bo tog en ekstra tur efter sin yatzy, hvad nu?", "extra_turn"),
    ],
)
def test_a_mishap_gets_a_suggestion_that_is_marked_as_one(question, topic):
    ruling = ask(question)
    assert (ruling.topic, ruling.reply) == (topic, None)
    assert "official rules do not say" in ruling.answer
    assert "\nA suggestion, not a rule: " in ruling.answer


def test_tvang_and_halvtvang_are_explained():
    assert "Med halvtvang udfylder man først" in ask("hvad er halvtvang?", language="da").answer


@pytest.mark.parametrize("question", ["hvor tit får man bonus i yatzy", "what should I keep?"])
def test_odds_and_strategy_are_sent_to_the_coach(question):
    ruling = ask(question)
    assert (ruling.link, ruling.reply, ruling.source) == ("/coach", None, "")


@pytest.mark.parametrize("function", [sheet, rule_book, disputes])
def test_a_ruleset_may_be_text(function):
    assert function("maxi+forced") == function(Rules.parse("maxi+forced")) != function()


@pytest.mark.parametrize(
    "call",
    [
        lambda: ask(None),
        lambda: ask(b"bonus"),
        lambda: ask("bonus", 5),
        lambda: ask("bonus", "clasic"),
        lambda: ask("bonus", "classic", "xx"),
        lambda: ask("bonus", "classic", ["da"]),
        lambda: ask("bonus", Game.new("classic", 2), seats=[2]),
        lambda: ask("bonus", Game.new("classic", 2), seats=0),
        lambda: ruling_on(["bonus"]),
        lambda: topic_question("bonus", [], "en"),
        lambda: sheet(None),
        lambda: rule_book("classic", None),
        lambda: disputes({}),
    ],
)
def test_wrong_arguments_are_invalid_input(call):
    with pytest.raises(InvalidInput):
        call()
