"""Rulesets and dice as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.moves import assert_worded, refused
from yatzy import InvalidInput, Rules, parse_dice
from yatzy.engine import HOUSE_RULES, PRESETS

NAMES = [*PRESETS, *HOUSE_RULES]
PIECES = st.sampled_from([*NAMES, "+", "+", "=", " ", "0", "42", "-1", "redo", "²", "٣", "\n"])


def attempt(parse, text):
    """The result, or None after a refusal that has words."""
    try:
        return parse(text)
    except InvalidInput as error:
        refusal = error
    assert_worded(refusal)
    return None


@st.composite
def valid_rulesets(draw):
    base = draw(st.sampled_from(list(PRESETS)))
    suitable = [rule for rule in HOUSE_RULES.values() if base in rule.bases]
    chosen = draw(st.lists(st.sampled_from(suitable), unique=True))
    chosen = [r for n, r in enumerate(chosen) if not any(map(r.contradicts, chosen[:n]))]
    settings = {rule: draw(st.sampled_from(rule.values or [True])) for rule in chosen}
    if settings.get(HOUSE_RULES["rolls"]) == 5:
        settings.pop(HOUSE_RULES["extra-roll"], None)
    parts = draw(st.permutations([base, *(rule.spell(to) for rule, to in settings.items())]))
    text = "+".join(draw(st.sampled_from([part, part.upper(), part.title()])) for part in parts)
    return text, Rules(base=base, **{rule.field_name: to for rule, to in settings.items()})


@given(valid_rulesets())
def test_a_ruleset_reads_in_any_order_and_case(ruleset):
    text, rules = ruleset
    assert Rules.parse(text) == Rules.parse(str(rules)) == rules


@given(st.text() | st.lists(PIECES, max_size=6).map("".join))
def test_any_text_is_a_ruleset_or_a_clear_error(text):
    if rules := attempt(Rules.parse, text):
        assert Rules.parse(str(rules)) == rules


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("", "classic"),
        ("Bonus-At=42+FORCED", "classic+forced+bonus-at=42"),
        ("classic forced bonus-at = 42", "classic+forced+bonus-at=42"),
        ("upper-first+forced+forced", "classic+forced"),
        ("rolls=3+bonus=50+bonus-at=63", "classic"),
        ("bonus=50+yahtzee", "yahtzee+bonus=50"),
        ("bonus=0+bonus-at=126+rolls=5", "classic+rolls=5+bonus-at=126+bonus=0"),
        ("no_saving+maxi", "maxi+no-saving"),
    ],
)
def test_a_ruleset_has_one_spelling(text, canonical):
    assert str(Rules.parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("forsed", "unknown_rule", "Did you mean forced?"),
        ("yatzee", "unknown_rule", "Did you mean yahtzee?"),
        ("maxi=6", "unknown_rule", "“maxi=6”. Did you mean maxi?"),
        ("maxi+yahtzee", "two_bases", "maxi or yahtzee"),
        ("yahtzee+five-as-house", "rule_wrong_base", "five-as-house"),
        ("maxi+four-as-two-pairs", "rule_wrong_base", "four-as-two-pairs"),
        ("six-dice+yatzy-pips", "rule_wrong_base", "yatzy-pips"),
        ("no-saving", "rule_wrong_base", "no-saving"),
        ("bonus=35+bonus=50", "rule_twice", "bonus=35 and bonus=50"),
        ("forced=yes", "rule_takes_no_value", "forced"),
        ("floor=rerol", "rule_choice", "floor=reroll"),
        ("floor", "rule_choice", "reroll, counts or redo"),
        ("rolls=1", "rule_range", "2 to 5"),
        ("rolls=6", "rule_range", "2 to 5"),
        ("bonus-at=0", "rule_range", "1 to 126"),
        ("bonus-at=127", "rule_range", "1 to 126"),
        ("bonus=201", "rule_range", "0 to 200"),
        ("bonus=-1", "rule_range", "0 to 200"),
        ("bonus=many", "rule_range", "0 to 200"),
        pytest.param("forced+" * 50, "ruleset_too_long", "300", id="long"),
    ],
)
def test_a_bad_ruleset_is_refused_by_name(text, code, named):
    with refused(code) as caught:
        Rules.parse(text)
    assert named in str(caught.value)


@pytest.mark.parametrize(
    "text", ["kniffel", "maxi+saving", "unlocked-dice", "maxi+five-as-hose", "floor=cat", "floor"]
)
def test_nothing_is_suggested_that_is_far_off_opposite_or_of_another_game(text):
    with pytest.raises(ValueError, match=r"\.$"):
        Rules.parse(text)


@given(st.lists(st.integers(1, 6), max_size=6), st.sampled_from(["", " ", ",", ", ", "\t"]))
def test_dice_read_with_or_without_separators(dice, separator):
    assert parse_dice(separator.join(map(str, dice))) == tuple(dice)


@given(st.text() | st.text("0123456789 ,.-x²٣\n"))
def test_any_text_is_dice_or_a_clear_error(text):
    marks = [char for char in text if not char.isspace() and char not in ",;"]
    expected = tuple(map(int, marks)) if set(marks) <= set("123456") else None
    assert attempt(parse_dice, text) == expected
