import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.referee import measure
from tests.referee.rulesets import BASES
from yatzy import Rules
from yatzy.engine import InvalidInput
from yatzy.i18n import LANGUAGES
from yatzy.referee import MAX_QUESTION_LENGTH, ask, topic_question
from yatzy.referee.matcher import examples
from yatzy.referee.topics import points, topic_of

HERE = Path(__file__).parent
WORDS = sorted({word for _, question in examples() for word in question.split()})


def test_questions_it_was_never_tuned_on():
    results = measure(HERE / "held_out.jsonl")
    assert results.questions >= 150
    assert results.right / results.on_topic >= 0.85
    assert results.declined / results.off_topic >= 0.85
    assert results.wrong / results.questions <= 0.05


def test_questions_it_was_tuned_on():
    results = measure(HERE / "development.jsonl")
    assert results.right / results.on_topic >= 0.97
    assert results.declined / results.off_topic >= 0.95
    assert results.wrong / results.questions <= 0.02


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_understands_its_own_questions(language):
    asked = {point: topic_question(point, language=language) for point in points()}
    assert {point: ask(text).topic for point, text in asked.items()} == {
        point: topic_of(point) for point in points()
    }


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("hvor mange gange må man rafle", "rolls_per_turn"),
        ("RÆKKEFØLGE", "order"),
        ("raekkefoelge", "order"),
        ("rakkefolge", "order"),
        (unicodedata.normalize("NFD", "må man slå om med gemte terninger"), "reroll_kept"),
        ("bonusgrænsen", "bonus"),
        ("hvad giver stor striaght", "straights"),
        ("how many rols do I get", "rolls_per_turn"),
        ("4ens som 2par", "four_as_two_pairs"),
        ("Lars siger, at den yngste starter", "who_starts"),
        ("Vi plejer at spille Meyer, men hvem starter i yatzy?", "who_starts"),
        ("Der er kaffe og kage, og hunden sover. Hvem starter?", "who_starts"),
    ],
)
def test_questions_are_taken_as_typed(question, topic):
    assert ask(question).topic == topic


@pytest.mark.parametrize(
    ("question", "restated"),
    [
        ("kan min 5-årige være med", "How old do you need to be to play?"),
        ("vi fik lige mange point", "Who wins if the totals are equal?"),
        ("må man gemme slag", "May unused rolls be saved for a later turn?"),
        ("can two players share the win", "Who wins if the totals are equal?"),
        ("terningen står på kant", "Does a die count if it does not lie flat?"),
        (
            "Alberte skrev forkert, må hun rette?",
            "May a slip in writing or adding up be put right?",
        ),
        ("hvad giver tårn", "How is the Tower box scored?"),
    ],
)
def test_the_narrower_question_is_the_one_answered(question, restated):
    assert ask(question).question == restated


@pytest.mark.parametrize(
    "question",
    [
        "",
        "???",
        "What is a full house in poker?",
        "Hvem starter i Hanabi?",
        "hvad giver tre enere i 10.000",
        "Hvad koster et hus i Odense?",
        "hvad er sandsynligheden for yatzy",
    ],
)
def test_anything_else_is_declined_with_suggestions(question):
    ruling = ask(question)
    assert (ruling.topic, ruling.verdict) == (None, None)
    assert len(ruling.suggestions) == 3
    assert all(ask(offered).topic == topic for topic, offered in ruling.suggestions)


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ("jeg kom til at slå før det var min tur", "table manners"),
        ("må man hjælpe et barn", "table manners"),
        ("er det snyd at kigge på blokken", "table manners"),
        ("er det smart at bruge chancen tidligt", "the coach"),
        ("how do I delete a game", "the program itself"),
        ("we have a full house this weekend", "not sure"),
    ],
)
def test_what_has_no_ruling_is_declined_with_the_cause(question, why):
    ruling = ask(question)
    assert ruling.topic is None
    assert why in ruling.reason


def test_the_nearest_topic_is_suggested_first():
    assert ask("Hvem starter i Ludo?").suggestions[0].topic == "who_starts"


def test_a_question_past_the_limit_is_refused():
    assert ask("bonus".ljust(MAX_QUESTION_LENGTH)).topic == "bonus"
    with pytest.raises(InvalidInput, match="at most 500 characters"):
        ask("bonus".ljust(MAX_QUESTION_LENGTH + 1))


@given(
    st.one_of(
        st.text(max_size=MAX_QUESTION_LENGTH),
        st.lists(st.sampled_from(WORDS), max_size=20).map(" ".join),
        st.lists(
            st.sampled_from([*"1234567ax+?.", "to", "par", "6s", "555", "som", "hus"]), max_size=12
        ).map(" ".join),
    ),
    st.sampled_from(BASES),
    st.sampled_from(LANGUAGES),
)
def test_any_text_gets_a_ruling_or_suggestions(question, base, language):
    ruling = ask(question, Rules.parse(base), language)
    assert (ruling.topic in points()) != bool(ruling.suggestions)
    assert ruling.reason


def test_the_rule_book_does_not_load_the_matcher():
    code = "import sys, yatzy.referee as r; r.rule_book(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
