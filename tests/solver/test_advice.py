import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy import Coach, InvalidInput, Rules, Words, YatzyError
from yatzy.solver import Position, cached_table


def coach(ruleset="classic"):
    return Coach(Rules.parse(ruleset))


def choices(advice):
    return [option.box or option.keep for option in advice.options]


def test_four_sixes_are_kept_for_yatzy():
    advice = coach().advise([6, 6, 6, 6, 1], 2, ["yatzy"])
    assert advice.options[0].keep == (6, 6, 6, 6)
    assert advice.value == pytest.approx(50 * 11 / 36)


def test_every_legal_choice_is_ranked_once():
    advice = coach().advise([6, 1, 4, 3, 2], 2)
    values = [option.value for option in advice.options]
    assert len(set(choices(advice))) == len(values) == 31 + 15
    assert values == sorted(values, reverse=True)
    assert (advice.value, advice.chance, advice.approximate) == (values[0], None, False)


def test_with_no_rolls_left_only_boxes_remain():
    assert choices(coach().advise([1, 2, 2, 4, 6], 0, ["yatzy"])) == ["yatzy"]


def test_on_a_tie_writing_comes_first_and_then_keeping_more():
    sure = choices(coach().advise([6, 6, 2, 3, 4], 2, ["one_pair"]))[:8]
    assert sure[0] == "one_pair"
    assert [len(keep) for keep in sure[1:]] == [4, 4, 4, 3, 3, 3, 2]


def test_a_bonus_counts_until_it_is_earned():
    assert coach().advise([1, 1, 1, 4, 5], 0, ["ones"], upper=60).value == 53
    assert coach().advise([1, 1, 1, 4, 5], 0, ["ones"], upper=63).value == 3
    assert coach().advise([1, 1, 1, 4, 5], 0, ["ones"], upper=59).value == 3


def test_locked_dice_are_in_every_keep():
    advice = coach("locked-dice").advise([6, 6, 6, 2, 1], 1, ["yatzy"], locked=[1, 6])
    assert set(choices(advice)) == {
        "yatzy",
        (1, 6),
        (1, 6, 6),
        (1, 2, 6),
        (1, 6, 6, 6),
        (1, 2, 6, 6),
    }
    assert advice.value == 0


@pytest.mark.parametrize(("held", "value"), [(50, 140), (0, 40), (None, 40)])
def test_a_joker_earns_extra_only_after_a_scored_yahtzee(held, value):
    assert coach("yahtzee").advise([4] * 5, 0, ["large_straight"], yahtzee_box=held).value == value


def test_a_joker_must_go_in_its_own_upper_box():
    assert choices(coach("yahtzee").advise([4] * 5, 0, ["fours", "chance"])) == ["fours"]


def test_saved_rolls_are_all_spent_on_the_last_box():
    advice = coach("maxi+forced").advise([6, 6, 6, 6, 6, 1], 9, ["yatzy"])
    assert advice.value == pytest.approx(100 * (1 - (5 / 6) ** 9))


def test_a_cheap_box_is_filled_at_once_to_save_the_rolls_for_a_yatzy():
    advice = coach("classic+saving").advise([1, 2, 3, 4, 6], 2, ["ones", "yatzy"])
    assert (advice.options[0].box, round(advice.value, 2)) == ("ones", 9.53)
    assert not advice.approximate


def test_more_rolls_than_the_filled_boxes_can_have_saved_are_refused():
    rules = Rules("classic+saving")
    assert coach("classic+saving").advise([1, 2, 3, 4, 6], 6, rules.box_ids[2:]).options
    with pytest.raises(InvalidInput, match="With 2 boxes used, at most 6 rolls can be left"):
        coach("classic+saving").advise([1, 2, 3, 4, 6], 7, rules.box_ids[2:])
    for ruleset, saved in (rules, 5), (rules, -1), ("classic", 1):
        with pytest.raises(InvalidInput, match="number of saved rolls can be from 0 to"):
            coach(str(ruleset)).value_table.value(Position(rules.box_ids[2:], 0, saved=saved))


def test_a_target_ranks_by_chance_and_then_by_value():
    advice = coach().advise([6, 6, 6, 6, 5], 1, ["chance"], target=30)
    assert (advice.options[0].keep, advice.chance) == ((6, 6, 6, 6), pytest.approx(1 / 6))
    assert advice.value == pytest.approx(27.5)
    order = [(option.chance, option.value) for option in advice.options]
    assert order == sorted(order, reverse=True)
    assert choices(advice)[5] == "chance"


@pytest.mark.parametrize(
    ("ruleset", "wrong", "code"),
    [
        ("classic", {"dice": [1, 2, 3]}, "dice_count"),
        ("classic", {"dice": [1, 2, 3, 4, 7]}, "bad_dice"),
        ("classic", {"rolls_left": 3}, "rolls_left_range"),
        ("classic", {"rolls_left": -1}, "rolls_left_range"),
        ("classic", {"rolls_left": 1.0}, "rolls_left_range"),
        ("maxi", {"dice": [1] * 6, "rolls_left": 3}, "rolls_left_on_pad"),
        ("classic", {"open": []}, "no_open_box"),
        ("classic", {"open": ["tower"]}, "unknown_box"),
        ("classic", {"upper": 5}, "upper_without_boxes"),
        ("classic", {"open": ["ones", "threes", "fives"], "upper": 7}, "impossible_upper"),
        ("classic", {"open": ["chance"], "upper": 106}, "impossible_upper"),
        ("classic", {"open": ["chance"], "upper": -1}, "impossible_upper"),
        ("forced", {"open": ["chance"]}, "impossible_order"),
        ("upper-first", {"open": ["sixes"]}, "impossible_order"),
        ("classic", {"locked": [1]}, "locked_without_rule"),
        ("locked-dice", {"locked": [1, 1]}, "locked_not_rolled"),
        ("yahtzee", {"yahtzee_box": 0}, "yatzy_box_open"),
        ("yahtzee", {"open": ["ones"], "yahtzee_box": 25}, "impossible_points"),
        ("classic", {"target": 200}, "target_too_many_boxes"),
    ],
)
def test_what_cannot_occur_is_refused_before_any_solving(ruleset, wrong, code):
    unsolved = coach(f"{ruleset}+bonus=17")
    with pytest.raises(InvalidInput) as refusal:
        unsolved.advise(**{"dice": [1, 2, 3, 4, 6], "rolls_left": 1, **wrong})
    assert refusal.value.code == code
    assert Words("da").error(refusal.value) != Words("en").error(refusal.value)
    assert cached_table(unsolved.rules) is None


@given(
    ruleset=st.sampled_from(["classic", "yahtzee", "locked-dice", "forced"]),
    dice=st.lists(st.integers(1, 6), min_size=5, max_size=5),
    rolls_left=st.integers(-1, 3),
    open_ids=st.none() | st.lists(st.sampled_from(Rules().box_ids), max_size=4),
    upper=st.sampled_from([0, 0, 1, 12, 30, 62, 63, 105, -3, 10**30]),
    locked=st.just([]) | st.lists(st.integers(0, 7), max_size=2),
    held=st.sampled_from([None, None, 0, 50, 3]),
)
def test_any_question_gets_advice_or_a_refusal(
    ruleset, dice, rolls_left, open_ids, upper, locked, held
):
    asked = coach(ruleset)
    try:
        advice = asked.advise(dice, rolls_left, open_ids, upper, locked=locked, yahtzee_box=held)
    except YatzyError as error:
        reason = Words("da").error(error)
    else:
        assert all(0 <= o.value <= advice.value <= asked.rules.max_score for o in advice.options)
        return
    assert reason.endswith((".", "?"))
