"""Scorecards whose players are not simply the names on top."""

import pytest

from tests.history.past import FIRST_DAY, evening
from yatzy import Game, InvalidInput, Rules
from yatzy.records.json_record import write_record
from yatzy.records.model import GameRecord, Participant
from yatzy.records.reading import read_games
from yatzy.records.scorecard_export import write_scorecard_csv


def rows_of(columns):
    return write_scorecard_csv(evening(columns), "en").decode("utf-8-sig").splitlines()[1:]


def test_stacked_scorecards_take_the_names_over_the_first_and_say_so():
    rows = [*rows_of({"Ida": 20, "Bo": 9}), "", *rows_of({"Ida": 7, "Bo": 8})[1:]]
    reading = read_games("\n".join(rows).encode())
    assert [[who.name for who in one.players] for one in reading.records] == [["Ida", "Bo"]] * 2
    assert [note.code for note in reading.notes] == ["pad_names_carried"]


def test_a_stacked_scorecard_with_other_columns_filled_needs_its_own_names():
    second = [f"{row};" for row in rows_of({"Ida": 7})[1:]]
    with pytest.raises(InvalidInput) as refused:
        read_games("\n".join(rows_of({"Ida": 20, "Bo": 9}) + second).encode())
    assert refused.value.code == "pad_no_name"


def test_the_scorecard_of_a_game_with_twelve_names_imports():
    game = Game.new(Rules(), 6, "real")
    for seat in range(6):
        game = game.score("chance", points=10 + seat)
    for seat in range(6):
        game = game.leave(seat).join()
    while not game.is_over:
        game = game.score(game.in_turn()[1].pad.open[0], points=0)
    players = tuple(Participant(f"Guest{letter}") for letter in "ABCDEFGHIJKL")
    record = GameRecord("big", players, game, FIRST_DAY, FIRST_DAY)
    [read] = read_games(write_scorecard_csv(record, "en")).records
    assert read.players == players
    assert [one.pad.boxes for one in read.game.players] == [one.pad.boxes for one in game.players]
    assert read_games(write_record([read])).records == [read]
