from dataclasses import replace
from statistics import fmean

import pytest

from harness.stored import history_of
from tests.coach.matches import match
from tests.games import played
from tests.history.past import add, evening, text_of
from tests.records.samples import record_of
from tests.servers import eventually
from yatzy import Rules
from yatzy.coach.learning import OWN_EXERCISES, exercise, track_record
from yatzy.coach.review import review
from yatzy.history.queries import latest_of_person
from yatzy.records.packed import pack
from yatzy.solver import value_table
from yatzy.solver.simulation import box_means
from yatzy.store.statistics import best_before

CLASSIC = Rules()


def seated(*games):
    return [(pack(record_of(game, game_id=f"g{at}")), 0) for at, game in enumerate(games)]


@pytest.mark.parametrize("ruleset", ["classic", "forced", "locked-dice"])
def test_the_means_of_the_boxes_add_up_to_perfect_play(ruleset):
    boxes, bonus = box_means(Rules.parse(ruleset))
    assert sum(boxes.values()) + bonus == pytest.approx(value_table(ruleset).expected, abs=1.2)


def test_the_means_are_in_the_right_boxes():
    forced, _ = box_means(Rules.parse("forced"))
    assert forced["chance"] == pytest.approx(70 / 3, abs=0.15)
    assert forced["yatzy"] == pytest.approx(50 * 0.046029, abs=0.35)
    assert box_means(CLASSIC)[1] == pytest.approx(50 * 0.898, abs=0.5)


def test_a_track_record_agrees_with_the_reviews_and_skips_a_damaged_game():
    games = [match("classic", "easy", "good", seed=seed) for seed in (1, 2)] + [played(mode="real")]
    stored = seated(*games)
    record = track_record([*stored, (replace(stored[0][0], events="[{"), 0)])
    reviews = [review(game).players[0] for game in games[:2]]
    assert record.games == 3
    assert [game.cost for game in record.costs] == pytest.approx(
        [player.split.cost - player.cost_to_win for player in reviews]
    )
    assert sum(own for own, _ in record.means.values()) == pytest.approx(
        fmean(game.players[0].pad.total for game in games)
    )


def test_practice_begins_with_the_costliest_of_ones_own_choices_and_never_runs_out():
    game = played(players=1, seed=3)
    series = [exercise(CLASSIC, seated(game), 7, number) for number in range(OWN_EXERCISES + 3)]
    assert [each.is_own for each in series] == [True] * OWN_EXERCISES + [False] * 3
    costs = sorted(choice.cost for choice in review(game).players[0].choices)
    assert sorted(each.choice.cost for each in series[:-3]) == costs[-OWN_EXERCISES:]
    assert (
        len({(each.choice.pad, each.choice.dice, each.choice.rolls_left) for each in series}) == 13
    )
    assert all(
        each.choice.cost >= 1 and each.choice.why.move == each.choice.better for each in series
    )
    assert exercise(CLASSIC, [], 7, 12) == series[12] != exercise(CLASSIC, [], 8, 12)


def test_only_the_latest_games_and_earlier_records_under_the_same_rules_count(site, client):
    games = [
        evening({"Ida": points, "Bo": 6}, day=day) for day, points in enumerate([9, 20, 12, 30])
    ]
    add(client, *games, evening({"Ida": 29}, rules="five-as-house", day=1))
    ida = history_of(site).named("Ida")
    found = latest_of_person(site.loader, ida.id, CLASSIC, 2)
    assert [(game.id, seat) for game, seat in found] == [(games[2].id, 0), (games[3].id, 0)]
    assert site.database.read(best_before, games[0].id) == {}
    assert site.database.read(best_before, games[2].id) == {0: 20, 1: 6}
    url = f"/history/games/{games[3].id}/review?lang=en"
    eventually(lambda: "A new personal best! The old one was 20." in text_of(client.get(url)))
