"""Reading what players type."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy import Rules, Words
from yatzy.cli.terminal.typed import (
    VERBS,
    Typed,
    names_of,
    read_level,
    read_line,
    read_seat,
    split_name,
    split_verb,
    typed_words,
    words_in,
)
from yatzy.engine import FACES, PRESETS, InvalidInput
from yatzy.i18n import LANGUAGES

CLASSIC = Rules.parse("classic")
ALL_RULES = [Rules.parse(base) for base in PRESETS]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("  ", Typed("enter")),
        ("5, 5", Typed("numbers", text="5, 5")),
        ("behold 5 5", Typed("keep", dice=(5, 5))),
        ("k55", Typed("keep", dice=(5, 5))),
        ("keep none", Typed("keep", dice=())),
        ("+5", Typed("keep_more", dice=(5,))),
        ("SLAA om", Typed("roll")),
        ("slå 1 og 2 om", Typed("roll", dice=(1, 2))),
        ("Slå med alle terningerne", Typed("keep", dice=())),
        ("Roll all the dice", Typed("keep", dice=())),
        ("fuldt hus", Typed("score", "full_house")),
        ("5'ere", Typed("score", "fives")),
        ("sto", Typed("score", "large_straight")),
        ("2 par", Typed("score", "two_pairs")),
        ("12 par", Typed("score", "one_pair", points=12)),
        ("18 2 par", Typed("score", "two_pairs", points=18)),
        ("3 ens 12", Typed("score", "three_of_a_kind", points=12)),
        ("3 tre ens", Typed("score", "three_of_a_kind", points=3)),
        ("6 6 1 4 2 par", Typed("score", "one_pair", dice=(6, 6, 1, 4, 2))),
        ("hus23", Typed("score", "full_house", points=23)),
        ("Skriv 23 i Hus", Typed("score", "full_house", points=23)),
        ("hus (23 point)", Typed("score", "full_house", points=23)),
        ("yatzy 1-2-3-4-5", Typed("score", "yatzy", dice=(1, 2, 3, 4, 5))),
        ("3,3,5,5,5 house", Typed("score", "full_house", dice=(3, 3, 5, 5, 5))),
        ("streg yatsy", Typed("score", "yatzy", points=0)),
        ("chance -", Typed("score", "chance", points=0)),
        ("hjaelp", Typed("help")),
        ("?", Typed("help")),
        ("tilføj Far til 4", Typed("join", text="Far til 4")),
        ("dommer: hvad giver hus?", Typed("referee", text="hvad giver hus?")),
        ("slå man om ved gulv?", Typed("referee", text="slå man om ved gulv?")),
        ("spara 5 och 5", Typed("keep", dice=(5, 5))),
        ("Slå om alla tärningarna", Typed("keep", dice=())),
        ("Skriv 23 på Kåk", Typed("score", "full_house", points=23)),
        ("stryk liten stege", Typed("score", "small_straight", points=0)),
        ("tvaor 6", Typed("score", "twos", points=6)),
        ("HJALP", Typed("help")),
        ("lägg  till Lars Åke", Typed("join", text="Lars Åke")),
        ("trill 1 og 2", Typed("roll", dice=(1, 2))),
        ("gi opp", Typed("abandon")),
    ],
)
def test_lines_are_read_as_people_mean_them(line, wanted):
    assert read_line(line, CLASSIC) == wanted


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("tre", "which_box"),
        ("straight", "which_box"),
        ("chanse", "did_you_mean"),
        ("fortyrd", "did_you_mean"),
        ("tårn", "box_not_in_game"),
        ("i", "not_understood"),
        ("stop med det", "not_understood"),
        ("yatzy -50", "did_you_mean"),
        ("behold", "which_dice"),
        ("behold 7", "bad_dice"),
        ("hus 3355", "dice_count"),
        ("5" * 601, "line_too_long"),
    ],
)
def test_what_is_unclear_is_refused_and_never_guessed(line, code):
    with pytest.raises(InvalidInput) as refused:
        read_line(line, CLASSIC)
    assert refused.value.code == code


def test_a_beginning_is_enough_when_only_one_such_box_is_open():
    assert read_line("tre", CLASSIC, ["three_of_a_kind", "chance"]).box == "three_of_a_kind"


@pytest.mark.parametrize("rules", ALL_RULES, ids=PRESETS)
def test_every_name_and_id_means_its_box_whatever_is_open(rules):
    for box in rules.boxes:
        others = set(rules.box_ids) - {box.id}
        for name in (box.id, *names_of(box)):
            assert read_line(name, rules, others) == Typed("score", box.id)


@pytest.mark.parametrize(
    ("line", "shown", "box"),
    [("et", "da", "one_pair"), ("ett", "nb", "one_pair"), ("fi", "en", "fives")],
)
def test_a_beginning_that_languages_share_means_what_the_screen_shows(line, shown, box):
    assert read_line(line, CLASSIC, shown=shown).box == box


@pytest.mark.parametrize(("shown", "nearest"), [("sv", "hjälp"), ("nb", "hjelp"), ("da", "hjælp")])
def test_a_near_miss_is_met_with_a_word_in_the_language_shown(shown, nearest):
    with pytest.raises(InvalidInput) as refused:
        read_line("hjlp", CLASSIC, shown=shown)
    assert refused.value.details["nearest"] == nearest


@pytest.mark.parametrize("verb", VERBS)
def test_no_word_is_two_verbs(verb):
    assert {split_verb(word) for word in typed_words(f"verb.{verb}")} == {(verb, "")}


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_help_says_to_type_does_that(language):
    def examples(topic):
        return re.split(", | \\w+ (?=\\w+ 5 5)", Words(language)(f"play.help.{topic}.type"))

    wanted = {verb: [verb] for verb in ("roll", "undo", "correct", "hint", "pad", "rules")}
    wanted |= {"referee": ["referee"], "computer": ["computer"], "keep": ["numbers", "keep"]}
    wanted |= {
        "join": ["join", "rename"],
        "leave": ["leave", "remove"],
        "quit": ["quit", "abandon"],
    }
    wanted |= {"box": ["score"] * 3, "points": ["score"], "strike": ["score"]}
    for topic, verbs in wanted.items():
        assert [read_line(line, CLASSIC, (), language).verb for line in examples(topic)] == verbs
    assert words_in("verb.rematch", language)[0] in Words(language)("play.now.over")


def test_players_go_by_their_names_or_a_beginning():
    names = ["Ida", "Ida Marie", "Mormor"]
    assert [read_seat(text, names) for text in ("IDA", "ida m", "mo")] == [0, 1, 2]
    assert split_name("ida marie hus 23", names) == (1, "hus 23")
    assert split_name("hus 23", names) == (None, "hus 23")
    with pytest.raises(InvalidInput, match="Ida or Ida Marie"):
        read_seat("i", names)


@pytest.mark.parametrize("levels", ["let Good perfekt", "lätt bra perfect", "lett god Perfekt"])
def test_levels_go_by_any_language(levels):
    assert list(map(read_level, levels.split())) == ["easy", "good", "perfect"]


@given(st.data(), st.sampled_from(ALL_RULES), st.sampled_from(["", " ", ","]), st.booleans())
def test_a_box_with_its_dice_or_points_is_read_back(data, rules, comma, name_first):
    box = data.draw(st.sampled_from(rules.boxes))
    name = data.draw(st.sampled_from([str.lower, str.upper]))(
        data.draw(st.sampled_from(names_of(box)))
    )
    dice = data.draw(st.tuples(*[st.sampled_from(FACES)] * rules.dice))
    points = data.draw(st.sampled_from(rules.possible_points(box.id)))
    faces = comma.join(map(str, dice))
    line = f"{name} {faces}" if name_first else f"{faces} {name}"
    assert read_line(line, rules) == Typed("score", box.id, dice=dice)
    line = f"{name} {points}" if name_first else f"{points} {name}"
    assert read_line(line, rules) == Typed("score", box.id, points=points)


PIECES = st.one_of(
    st.sampled_from(sorted(word for verb in VERBS for word in typed_words(f"verb.{verb}"))),
    st.sampled_from([name for box in ALL_RULES[-1].boxes for name in names_of(box)]),
    st.text("0123456789²٣ ,-+x?:()", max_size=7),
    st.text(max_size=8),
)


@given(st.lists(PIECES, max_size=4), st.sampled_from(["", " "]), st.sampled_from(ALL_RULES))
def test_any_line_gives_a_sound_result_or_a_clear_error(pieces, space, rules):
    typed, messages = None, []
    try:
        typed = read_line(space.join(pieces), rules, rules.box_ids)
    except InvalidInput as error:
        messages = [Words(language).error(error) for language in LANGUAGES]
    if typed is None:
        assert len(set(messages)) == len(LANGUAGES)
    else:
        assert typed.verb in {*VERBS, "enter", "numbers", "keep_more"}
        assert typed.box in (None, *rules.box_ids)
        assert set(typed.dice or ()) <= set(FACES)
        assert typed.points is None or 0 <= typed.points < 1000


@pytest.mark.parametrize(
    ("text", "seat"), [("god", 0), ("Good computer", 1), ("good computer 2", 2), ("perf", 3)]
)
def test_a_computer_answers_to_its_level_unless_a_person_does(text, seat):
    assert read_seat(text, ["Godfred", "Probot", "Probot 2", "Masterbot"]) == seat
