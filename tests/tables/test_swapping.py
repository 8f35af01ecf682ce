"""Exchanging two entries that were written in each other's place."""

import json
import random
import re

import pytest

from harness.stored import history_of
from tests.games import played
from tests.records.samples import read_record
from tests.servers import ApiTable
from tests.web.devices import Device, host_and_guests
from yatzy.tables.amending import Place, last_swap, likely_swaps


def pads(state):
    return [player["boxes"] for player in state["players"]]


@pytest.fixture
def table(client):
    table = ApiTable.new(client, mode="real")
    for box, points in [("threes", 12), ("sixes", 18), ("fours", 8), ("chance", 24)]:
        table.do("score", box=box, points=points)
    return table


def test_one_players_points_change_boxes_and_one_undo_takes_it_back(site, table):
    before = pads(table.state)
    after = table.do("swap", seat=1, box="sixes", other_box="chance")
    assert pads(after) == [before[0], {"sixes": 24, "chance": 18}]
    assert "Swapped: Bo has 24 in Sixes and 18 in Chance." in Device(site, table).sees()
    assert "Undo the swap" in Device(site, table).sees()
    assert pads(table.do("undo_last")) == before
    assert "swap was taken back: Bo has 18 in Sixes and 24 in Chance." in Device(site, table).sees()


def test_two_players_entries_take_their_boxes_along(site, client, table):
    before = pads(table.state)
    after = table.do("swap", seat=0, box="fours", other_seat=1, other_box="chance")
    assert pads(after) == [{"threes": 12, "chance": 24}, {"sixes": 18, "fours": 8}]
    exported = read_record(client.get("/api/history/export").content)[0]
    assert [player.pad.boxes for player in exported.game.players] == pads(after)
    assert pads(table.do("undo_last", seat=0)) == before
    assert "back: Ida has 8 in Fours, and Bo has 24 in Chance." in Device(site, table).sees()


def test_two_corrections_that_are_taken_back_are_not_called_a_swap(site, table):
    table.do("correct", seat=0, box="fours", points=4)
    table.do("correct", seat=1, box="chance", points=20)
    table.do("undo_last")
    table.do("undo_last")
    assert "The correction was taken back: Ida has 8 in Fours" in Device(site, table).sees()


def test_dice_are_worth_what_their_new_box_gives(client):
    table = ApiTable.new(client, ["Ida"], mode="real")
    table.do("score", box="chance", dice=[6, 6, 6, 2, 1])
    table.do("score", box="sixes", dice=[6, 5, 5, 4, 4])
    swapped = table.do("swap", seat=0, box="chance", other_box="sixes")
    assert pads(swapped) == [{"chance": 24, "sixes": 18}]


@pytest.mark.parametrize(("points", "large"), [(None, 20), (0, 0)])
def test_dice_that_gave_nothing_in_the_wrong_box_count_unless_they_were_struck(
    client, points, large
):
    table = ApiTable.new(client, ["Ida"], mode="real")
    table.do("score", box="chance", dice=[2, 3, 4, 5, 6], points=points)
    table.do("score", box="large_straight", dice=[1, 2, 4, 5, 6])
    swapped = table.do("swap", seat=0, box="chance", other_box="large_straight")
    assert pads(swapped) == [{"chance": 18, "large_straight": large}]


def test_a_swap_is_never_half_undone(table):
    table.do("score", box="ones", points=1)
    table.do("swap", seat=0, box="fours", other_seat=1, other_box="chance")
    table.do("score", box="twos", points=2)
    assert table.refused("undo_last", seat=0) == (422, "swap_stands")
    table.do("correct", seat=1, box="twos", points=4)
    assert table.refused("undo_last", seat=0) == (422, "swap_stands")
    for seat in (1, 1, 0):
        state = table.do("undo_last", seat=seat)
    assert pads(state) == [{"threes": 12, "fours": 8, "ones": 1}, {"sixes": 18, "chance": 24}]


def test_two_corrections_that_move_the_same_points_are_no_swap(client):
    table = ApiTable.new(client, mode="real")
    table.do("score", box="twos", points=6)
    table.do("score", box="threes", points=6)
    table.do("correct", seat=0, box="twos", to="threes", points=6)
    table.do("correct", seat=1, box="threes", to="sixes", points=6)
    assert pads(table.do("undo_last")) == [{"threes": 6}, {"threes": 6}]


def test_a_guest_asks_before_undoing_a_swap_of_an_older_entry(site, client):
    ida, bo = host_and_guests(site, client)
    for box, points in [("ones", 1), ("sixes", 24), ("twos", 2), ("chance", 18)]:
        ida.api.do("score", box=box, points=points)
    ida.api.do("swap", seat=1, box="sixes", other_box="chance")
    assert "May Bo take back the swap?" in bo.tap("undo_last")


def test_a_swap_is_made_whole_or_not_at_all(client, table):
    swap = {"type": "swap", "seat": 0, "box": "fours"}
    assert table.refused(**swap, other_box="threes") == (422, "impossible_points")
    assert table.refused(**swap, other_box="fours") == (422, "nothing_to_swap")
    assert table.refused(**swap, other_box="ones") == (422, "box_empty")
    assert table.refused(**swap, other_seat=7, other_box="ones") == (422, "no_such_seat")
    on_screen = ApiTable.new(client, ["Ida"])
    on_screen.play_out()
    assert on_screen.refused(**swap, other_box="threes") == (422, "real_dice_only")


def test_a_guest_neither_makes_nor_takes_back_a_swap_with_anothers_entry(site, client):
    ida, bo = host_and_guests(site, client)
    ida.tap("score", box="ones", points=2)
    bo.tap("score", box="twos", points=6)
    swap = {"type": "swap", "seat": 1, "box": "twos", "other_seat": 0, "other_box": "ones"}
    assert bo.refused(**swap) == (403, "not_your_seat")
    assert "swap-0-ones" not in bo.html("/correct?seat=1&box=twos&swap=1")
    assert "Bo has 2 in Ones, and Ida has 6 in Twos?" in ida.tap(**swap)
    ida.answer(grant=True)
    assert bo.refused("undo_last") == (403, "not_your_seat")
    assert 'id="undo"' not in bo.html()


def test_a_game_in_the_history_is_swapped_from_its_page(site, client, table):
    game = table.play_out()["game"]
    table.do("rematch")
    url = f"/history/games/{game}/correct"
    offered = client.get(url, params={"seat": 1, "box": "sixes", "swap": 1}).text
    command = re.search('id="swap-1-chance" name="command" value=\'(.*?)\'', offered)[1]
    assert json.loads(command)["other_box"] == "chance"
    assert client.post(url, data={"command": command}).status_code == 303
    assert history_of(site).game(game).game.players[1].pad.boxes["sixes"] == 24


@pytest.mark.parametrize("rules", ["classic", "forced", "yahtzee", "maxi"])
def test_every_swap_that_is_offered_is_known_again_and_undone_whole(rules):
    game, rng = played(rules, 3, "real", turns=30), random.Random(1)
    offered = 0
    for box in game.players[1].pad.boxes:
        for other, after in likely_swaps(game, Place(1, box), [0, 1, 2]).items():
            halves = last_swap(after, rng.choice([1, other.seat]))
            assert [seat for seat, _ in halves] == [1, other.seat]
            undone = after.undo_correction(other.seat).undo_correction(1)
            assert [each.pad for each in undone.players] == [each.pad for each in game.players]
            offered += 1
    assert offered > 10
