"""An extra roll for chosen players, from the lobby to the history."""

import random
from dataclasses import replace

import pytest

from harness.stored import history_of
from tests.games import play_turn, seeded
from tests.records.samples import read_record, record_of
from tests.servers import ApiTable, client_for, eventually, serving
from yatzy import Coach, Game, Rules, Words, ask
from yatzy.cli.review_text import review_text
from yatzy.coach.hints import hint
from yatzy.coach.review import review
from yatzy.engine import InvalidInput
from yatzy.records.json_record import write_record
from yatzy.records.reading import read_games
from yatzy.records.scorecard_export import write_scorecard_csv
from yatzy.solver import value_table
from yatzy.web.pages.review import verdict

CHILD = {"name": "Ida", "extra_roll": True}
SHORT = "classic+upper-only"


def finished(ruleset=SHORT):
    game, rng = Game.new(ruleset, ["Ida", "Bo"], extra_rolls=[0]), random.Random(1)
    while not game.is_over:
        game = play_turn(game, rng)
    return game


def test_it_is_agreed_like_a_rule_and_fixed_at_the_start(client):
    table = ApiTable.new(client, lobby=True)
    bo = table.guest("Bo")
    bo.do("agree")
    assert bo.refused("set_extra_roll", seat=1, allowed=True)[0] == 403
    assert table.do("set_extra_roll", seat=0, allowed=True)["rules"] == "classic+extra-roll"
    assert table.refused("start") == (422, "not_agreed")
    assert table.refused("set_rules", rules="rolls=5") == (422, "extra_roll_too_many")
    assert table.do("set_rules", rules="rolls=2")["rules"] == "classic+rolls=2+extra-roll"
    bo.do("agree")
    assert table.do("start", first=0)["rolls_left"] == 3
    table.do("roll")
    assert table.do("score", box="chance")["rolls_left"] == 2
    assert table.refused("set_extra_roll", seat=1, allowed=True) == (422, "already_started")
    assert table.refused("join", name="Åse", extra_roll=True) == (422, "already_started")


def test_the_game_is_an_ordinary_one_again_once_the_child_is_removed(client):
    table = ApiTable.new(client, ["Bo", CHILD, {**CHILD, "name": "Åse"}])
    state = table.do("remove", seat=1)
    assert [player["extra_roll"] for player in state["players"]] == [False, True]
    table.do("roll")
    assert table.do("score", box="chance")["rolls_left"] == 4
    assert table.do("remove", seat=1)["rules"] == "classic"


def test_it_outlasts_a_restart_and_a_rematch_and_stays_out_of_ordinary_records(home):
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client, [CHILD, "Bo"], rules=SHORT)
    with serving(home) as site, client_for(site) as table.client:
        assert table.state["rolls_left"] == 4
        game_id = table.play_out()["game"]
        assert list(history_of(site).rulesets()) == [f"{SHORT}+extra-roll"]
        assert "extra roll</small>" in table.client.get(f"/history/games/{game_id}").text
        for page in (f"/history/games/{game_id}/print", f"/t/{table.id}/sheet"):
            assert "Ida may roll 4 times in each turn." in table.client.get(page).text
        assert table.do("rematch")["players"][0]["extra_roll"]


def test_the_table_gives_hints_for_the_childs_own_rolls(client):
    table = ApiTable.new(client, [{**CHILD, "hints": True}, "Bo"], rules=SHORT, mode="real")
    asked = {"dice": [1, 1, 3, 6, 6], "rolls_left": 3}
    headers = {"Authorization": f"Bearer {table.token}"}
    options = eventually(
        lambda: client.post(f"{table.url}/hint", json=asked, headers=headers).json()["options"]
    )
    best, second = Coach(f"{SHORT}+rolls=4").advise(**asked).options[:2]
    assert options[0]["keep"] == list(best.keep)
    assert options[1]["cost"] == pytest.approx(best.value - second.value)


def test_hints_and_the_review_measure_each_player_by_their_own_rolls():
    plain, more = (value_table(rules).expected for rules in (SHORT, f"{SHORT}+rolls=4"))
    game = Game.new(SHORT, 2, extra_rolls=[0]).roll(seeded(1))
    assert hint(game).rules == Rules.parse(f"{SHORT}+rolls=4")
    looked_back = review(finished())
    assert [player.split.expected for player in looked_back.players] == [more, plain]
    assert review_text(looked_back, ["Ida", "Bo"], Words("en")).count("Had 4 rolls") == 1
    child, adult = looked_back.standings[0].chances
    assert child > 0.6 > 0.4 > adult


def test_the_review_says_when_the_extra_roll_decided():
    record = record_of(finished())
    looked_back = review(record.game)
    even = tuple(
        replace(player, split=replace(player.split, luck=0, cost=0))
        for player in looked_back.players
    )
    assert record.game.winners == (0,)
    said = verdict(replace(looked_back, players=even), record, Words("en"))
    assert said.startswith("Mostly the extra roll.")


def test_records_and_spreadsheets_say_who_had_it():
    record = record_of(finished())
    [again] = read_record(write_record([record]))
    assert again.game == record.game
    [from_pad] = read_games(write_scorecard_csv(record, "da")).records
    for found in (again, from_pad):
        assert found.game.extra_rolls == (0,)
        assert [who.extra_roll for who in found.players] == [True, False]
    assert b"extra_roll" not in write_record([record_of(Game.new(SHORT, 2))])


@pytest.mark.parametrize(("seat", "reply"), [(0, "yes"), (1, "no")])
def test_the_referee_counts_the_askers_own_rolls(seat, reply):
    game = Game.new("classic", ["Ida", "Bo"], "real", extra_rolls=[0])
    ruling = ask("do I have four rolls", game, seats=[seat])
    assert ruling.reply == reply


def test_the_command_line_asks_who_is_to_have_it(yatzy):
    assert "--extra-roll" in yatzy("play", "Ida", "--rules", "extra-roll").stderr
    shown = yatzy("play", "Ida", "Bo", "--extra-roll", "ida", "--first", "Ida", stdin="r\n").stdout
    assert "Ida may roll 4 times in each turn." in shown
    assert "3 rolls left" in shown


def test_only_a_seat_at_the_table_can_have_it():
    with pytest.raises(InvalidInput, match="no seat 2"):
        Game.new("classic", 2, extra_rolls=[2])
