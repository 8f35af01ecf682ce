import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.moves import assert_worded, refused
from yatzy import InvalidInput
from yatzy.records.names import MAX_NAME_LENGTH, clean_name, clean_names, name_key

WORDS = st.lists(st.text("abcæøåéÆØÅ-'", min_size=1, max_size=7), min_size=1, max_size=3)


@given(st.text(max_size=30))
def test_any_text_is_a_printable_name_or_a_clear_error(typed):
    try:
        name = clean_name(typed)
    except InvalidInput as error:
        assert_worded(error)
        return
    assert 0 < len(name) <= MAX_NAME_LENGTH
    assert name.encode().decode().splitlines() == [name.strip()]
    assert clean_name(name) == name


@given(WORDS, st.sampled_from([" ", "  ", "\t", "\N{NO-BREAK SPACE}"]))
def test_spacing_case_and_composition_do_not_make_another_person(words, space):
    name = " ".join(words)
    typed = unicodedata.normalize("NFD", space + space.join(words) + space)
    assert clean_name(typed) == name
    assert name_key(typed.upper()) == name_key(name)


def test_names_are_kept_as_typed():
    names = ("Søren", "Soren", "Åse", "<b>Bo</b>", "=1+1", "李", "👩‍👧", "x" * MAX_NAME_LENGTH)
    assert clean_names(names) == names


@pytest.mark.parametrize(
    ("names", "code"),
    [
        ([" "], "name_empty"),
        (["\N{ZERO WIDTH SPACE}"], "name_empty"),
        (["x" * (MAX_NAME_LENGTH + 1)], "name_too_long"),
        (["\x1b[31mBo"], "name_unprintable"),
        (["Bo\N{RIGHT-TO-LEFT OVERRIDE}"], "name_unprintable"),
        (["Bo\ud800"], "name_unprintable"),
        (["Åse", "Bo", " åSE"], "name_repeated"),
        (["Bo", "B\N{ZERO WIDTH SPACE}o"], "name_repeated"),
    ],
)
def test_names_that_are_refused(names, code):
    with refused(code):
        clean_names(names)
