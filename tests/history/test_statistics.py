import pytest

from tests.games import played
from tests.history.past import LEAVES, UPPER, add, evening, finish, standings
from tests.records.samples import record_of
from tests.servers import ApiTable
from yatzy import Rules
from yatzy.history.queries import career_of
from yatzy.store import statistics
from yatzy.store.statistics import Figures
from yatzy.web.views.charts import by_year, score_chart


def duels(history, name):
    career = career_of(history.database, history.named(name))
    return {duel.opponent.name: (duel.won, duel.tied, duel.lost) for duel in career.duels}


def test_each_persons_figures(client, history):
    add(
        client,
        evening({"Mormor": {**UPPER, "yatzy": 50}, "Ida": 20, "Bo": 21}),
        evening({" mormor": 10, "Ida": 30}, day=1),
        evening({"MORMOR": 25, "Ida": 25}, day=2),
    )
    assert list(standings(history).items()) == [
        ("Mormor", Figures(3, 2, 3, mean=66, best=163, bonus_rate=1 / 3, yatzys=1, with_boxes=3)),
        ("Ida", Figures(3, 2, 3, mean=25, best=30, bonus_rate=0, yatzys=0, with_boxes=3)),
        ("Bo", Figures(1, 0, 1, mean=21, best=21, bonus_rate=0, yatzys=0, with_boxes=1)),
    ]
    assert duels(history, "Ida") == {"Mormor": (1, 1, 1), "Bo": (0, 0, 1)}
    career = career_of(history.database, history.named("mormor"))
    assert [total for _, total in career.totals] == [163, 10, 25]
    best = history.read(statistics.best_scores, Rules(), 2)
    assert [(result.who.name, result.total) for _, result in best] == [("Mormor", 163), ("Ida", 30)]
    assert [score.who.name for score in history.finished(1)[0].results] == ["Mormor", "Ida"]


def test_rulesets_are_kept_apart(client, history):
    add(
        client,
        evening({"Ida": 10, "Bo": 20}),
        evening({"Ida": 30, "Bo": 5}, "classic+forced"),
        evening({"Ida": 12, "Bo": 11}, "classic+forced"),
    )
    assert history.rulesets() == {"classic+forced": 2, "classic": 1}
    assert standings(history)["Ida"].best == 10
    assert standings(history, "classic+forced")["Ida"].mean == 21
    assert duels(history, "Ida") == {"Bo": (2, 0, 0)}
    assert standings(history, "maxi") == {}


def test_a_computer_neither_holds_a_record_nor_takes_a_win(client, history):
    add(client, evening({"Ida": 20, "Computer": 30, "Bo": 10}))
    assert {name: each.wins for name, each in standings(history).items()} == {"Ida": 1, "Bo": 0}
    assert history.read(statistics.best_scores, Rules(), 1)[0][1].who.name == "Ida"
    assert history.named("Computer") is None
    assert duels(history, "Ida") == {"Bo": (1, 0, 0)}
    assert history.finished()[0].ranked[0].who.name == "Computer"


@pytest.mark.parametrize("others", [{}, {"Computer": 5}, {"Bo": LEAVES}])
def test_with_nobody_to_beat_the_points_count_but_there_is_no_win(client, history, others):
    add(client, evening({"Ida": 20, **others}))
    assert standings(history) == {"Ida": Figures(1, 0, 0, 20, 20, 0, 0, 1)}
    assert duels(history, "Ida") == {}


def test_a_game_counts_while_it_is_finished_and_follows_corrections(client, history):
    table = ApiTable.new(client, mode="real")
    table.do("score", box="yatzy", points=50)
    assert standings(history) == {}
    finish(table, Ida=5, Bo=30)
    assert standings(history)["Ida"] == Figures(1, 1, 1, 55, 55, 0, 1, 1)
    table.do("correct", seat=0, box="yatzy", points=0)
    assert standings(history)["Ida"] == Figures(1, 0, 1, 5, 5, 0, 0, 1)
    table.do("undo")
    assert (standings(history), history.finished()) == ({}, [])


@pytest.mark.parametrize("ruleset", ["classic", "yahtzee", "six-dice", "maxi"])
def test_the_figures_agree_with_the_pads(client, history, ruleset):
    games = [played(ruleset, 2, "real", seed) for seed in range(3)]
    add(client, *(record_of(game, game_id=f"g{n}") for n, game in enumerate(games)))
    totals = [game.players[0].pad.total for game in games]
    figures = standings(history, ruleset)["Søren"]
    assert (figures.best, figures.mean) == (max(totals), pytest.approx(sum(totals) / 3))
    assert figures.wins == sum(0 in game.winners for game in games)


def test_the_chart_and_the_years(client, history):
    add(
        client,
        *(evening({"Ida": points}, day=day) for day, points in [(0, 10), (9, 25), (400, 15)]),
    )
    totals = career_of(history.database, history.named("Ida")).totals
    chart = score_chart(totals)
    assert chart.levels == {10: 140, 20: 70, 30: 0}
    assert chart.dots == [(0, 140), (150, 35), (300, 105)]
    assert by_year(totals) == [(2025, 1, 15, 15), (2024, 2, 17.5, 25)]
    assert score_chart(totals[:1]) is None
    assert len({y for _, y in score_chart(totals[:1] * 2).dots}) == 1
    crowded = score_chart(totals * 1000)
    assert (len(crowded.dots), crowded.games_per_dot) == (60, 50)


def test_a_long_list_is_read_in_parts(client, history, monkeypatch):
    monkeypatch.setattr("yatzy.history.queries._GAMES_AT_A_TIME", 2)
    games = [evening({"Ida": 9}, day=-day) for day in range(5)]
    add(client, *games)
    ids = [game.id for game in games]
    assert [game.id for game in history.finished()] == ids
    assert [game.id for game in history.finished(3, 1)] == ids[1:4]
