import random
from dataclasses import replace

import numpy as np
import pytest

from tests.games import seeded
from tests.solver.oracle import SlowSolver, random_position
from yatzy import Coach, Game, Rules
from yatzy.engine import HOUSE_RULES, awards, distinct_rolls
from yatzy.solver import Position, value_table
from yatzy.solver.arguments import most_saved
from yatzy.solver.layout import tabulate_jokers
from yatzy.solver.position import SETTLED

# From yatzy-solver 1.0.0 and an independent float64 solver.
REFERENCE_MEANS = {
    "classic": 248.439989,
    "classic+five-as-house": 248.468091,
    "classic+four-as-two-pairs": 248.644059,
    "classic+locked-dice": 246.842262,
    "classic+forced": 122.558527,
    # From an independent float32 solver.
    "classic+saving": 280.4110,
    "yahtzee": 254.587729,
    # Verhoeff, 1999.
    "yahtzee+free-joker": 254.5896,
}

# A low threshold, or an order, keeps the larger games' value tables small.
RULESETS = [
    "classic",
    "classic+locked-dice",
    "classic+five-as-house+four-as-two-pairs+yatzy-pips+rolls=2+bonus-at=90+bonus=200",
    "classic+forced+bonus-at=42+rolls=5",
    "classic+upper-first+locked-dice+rolls=4",
    "classic+bonus-at=126+floor=redo",
    "yahtzee",
    "yahtzee+forced",
    "yahtzee+upper-first+locked-dice+rolls=2",
    "yahtzee+bonus=0",
    "six-dice+bonus-at=2",
    "six-dice+forced+locked-dice",
    "maxi+no-saving+upper-first",
    "classic+upwards+yatzy=0+saving+extra-roll",
    "classic+lower-first+yatzy=100",
    "classic+saving",
    "yahtzee+saving+lower-first+locked-dice+rolls=2",
    "maxi+upper-first+rolls=2",
    "yahtzee+free-joker",
    "yahtzee+lower-first",
    "yahtzee+upwards+free-joker+bonus=0",
    "yahtzee+upper-only+bonus-at=42",
]


@pytest.mark.parametrize(("ruleset", "mean"), REFERENCE_MEANS.items())
def test_the_mean_is_the_published_one(ruleset, mean):
    assert value_table(Rules.parse(ruleset)).expected == pytest.approx(mean, abs=1e-4)


def test_every_house_rule_is_among_those_checked():
    checked = {rule.name for text in RULESETS for rule in Rules.parse(text).house_rules}
    assert checked == set(HOUSE_RULES)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_values_and_advice_follow_from_the_next_turn(ruleset):
    """Since a full pad is worth nothing, this makes the whole value table right."""
    rules, rng = Rules.parse(ruleset), random.Random(ruleset)
    coach = Coach(rules)
    slow = SlowSolver(rules, later=coach.value_table.value)
    boxes = len(rules.boxes)
    slow_rules = rules.locked_dice or rules.dice > 5 or rules.saves_rolls
    for open_count in (boxes - 2, 2) if slow_rules else (boxes, boxes - 3, 8, 5, 3, 1):
        saved = rng.randint(0, min(most_saved(rules, open_count), 4)) if rules.saves_rolls else 0
        position = replace(random_position(rules, rng, open_count), saved=saved)
        assert coach.value_table.value(position) == pytest.approx(slow.value(position), abs=2e-4)
        rolls = [*rng.sample(distinct_rolls(rules.dice), 6), (rng.randint(1, 6),) * rules.dice]
        for dice in rolls:
            rolls_left = rng.randrange(rules.rolls + saved)
            locked = tuple(sorted(rng.sample(dice, rng.randrange(3) * rules.locked_dice)))
            advice = coach.advise_at(position, dice, rolls_left, locked=locked)
            right = slow.turn(replace(position, saved=0)).options(dice, rolls_left, locked)
            right |= slow.boxes(position, dice, rolls_left)
            assert {o.box or o.keep: o.value for o in advice.options} == pytest.approx(
                right, abs=1e-6
            )
            assert advice.value == pytest.approx(max(right.values()), abs=1e-6)


@pytest.mark.parametrize(
    ("ruleset", "open_ids", "upper", "yatzy_scored"),
    [
        ("classic", "fours full_house", 51, False),
        ("classic", "ones sixes", 27, False),
        ("classic+locked-dice", "two_pairs large_straight", 63, False),
        ("yahtzee", "yatzy large_straight threes", 54, False),
        ("yahtzee", "twos fives", 50, True),
        ("six-dice+bonus-at=2", "twos three_pairs", 1, False),
        ("maxi+no-saving+upper-first", "tower full_straight", 84, True),
        ("classic+saving", "ones yatzy", 0, False),
        ("classic+saving", "fours full_house", 51, False),
        ("yahtzee+saving+lower-first+locked-dice+rolls=2", "twos fives", 50, True),
    ],
)
def test_endgames_match_a_solver_that_has_no_value_table(ruleset, open_ids, upper, yatzy_scored):
    rules = Rules.parse(ruleset)
    position = Position(frozenset(open_ids.split()), upper, yatzy_scored)
    assert value_table(rules).value(position) == pytest.approx(
        SlowSolver(rules).value(position), abs=1e-4
    )


def test_every_roll_that_can_be_saved_counts():
    """All thirteen turns so far ended on their first roll."""
    position = Position(frozenset(["yatzy", "large_straight"]), 0, saved=26)
    assert value_table("classic+saving").value(position) == pytest.approx(
        SlowSolver(Rules("classic+saving")).value(position), abs=1e-4
    )


@pytest.mark.parametrize(
    ("ruleset", "lower_open"),
    [("classic", "chance"), ("yahtzee", "chance"), ("classic+upper-only+bonus-at=42", "")],
)
def test_every_upper_sum_has_its_own_worth_though_some_are_copies(ruleset, lower_open):
    solved = value_table(ruleset)
    positions = [
        Position(frozenset(solved.layout.upper.ids(mask) | set(lower_open.split())), total)
        for mask, total in solved.layout.columns
        if total != SETTLED
    ]
    turns = [float(solved.outlook(position).start(solved.rules.rolls)) for position in positions]
    assert list(map(solved.value, positions)) == pytest.approx(turns, abs=1e-4)


def test_the_tabulated_jokers_say_what_the_engine_says_for_every_set_of_open_boxes():
    rules = Rules.parse("yahtzee")
    layout = value_table(rules).layout
    jokers, rolls = tabulate_jokers(layout), distinct_rolls(5)
    column_with = {mask: column for column, (mask, _) in enumerate(layout.columns)}
    assert len(column_with) == 2**6
    for row, (lower, scored) in enumerate(layout.rows):
        for upper, column in column_with.items():
            open_ids = layout.lower.ids(lower) | layout.upper.ids(upper)
            by_joker = jokers.points_at(np.array(row), np.array(column)).tolist()
            for roll, points in zip(jokers.rolls, by_joker, strict=True):
                allowed = awards(rules, open_ids, rolls[roll], yatzy_scored=scored)
                by_box = zip(rules.box_ids, points, strict=True)
                ours = {box: n for box, n in by_box if box in open_ids and n >= 0}
                assert ours == {box: award.points + award.extra for box, award in allowed.items()}


def test_the_value_table_does_not_depend_on_the_threads():
    rules = Rules.parse("yahtzee+bonus-at=10")
    one, five = (value_table(rules, fresh=True, threads=threads) for threads in (1, 5))
    assert (one.values == five.values).all()


def play_on_advice(coach, roller):
    """The total of a game through the real engine. Each entry must be worth what was promised."""
    game = Game.new(coach.rules, 1)
    while not game.is_over:
        game = game.roll(roller)
        while not (best := best_option(coach, game.players[0])).box:
            game = game.roll(roller, best.keep)
        promised = game.players[0].pad.total + best.value
        game = game.score(best.box)
        pad = game.players[0].pad
        assert abs(pad.total + coach.value_table.value(Position.of(pad)) - promised) < 1e-6
    return pad.total


def best_option(coach, player):
    turn, position = player.turn, Position.of(player.pad)
    locked = [turn.dice[place] for place in turn.locked]
    return coach.advise_at(position, turn.dice, turn.rolls_left, locked=locked).options[0]


@pytest.mark.parametrize(
    ("ruleset", "games", "sd"),
    [
        ("classic", 250, 39),
        ("classic+locked-dice", 80, 39),
        ("yahtzee", 80, 60),
        ("saving", 80, 37),
    ],
)
def test_games_played_through_the_engine_average_what_the_value_table_predicts(ruleset, games, sd):
    coach, roller = Coach(Rules.parse(ruleset)), seeded(ruleset)
    mean = sum(play_on_advice(coach, roller) for _ in range(games)) / games
    assert mean == pytest.approx(coach.value_table.expected, abs=3 * sd / games**0.5)
