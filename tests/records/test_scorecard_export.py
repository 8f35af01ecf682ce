import csv
import io
from dataclasses import replace

import openpyxl
import pytest

from tests.games import played
from tests.records.samples import RULESETS, eventful, read, record_of, refusal
from yatzy import Game, Rules
from yatzy.i18n import LANGUAGES
from yatzy.records.identity import scorecard_id
from yatzy.records.model import Participant
from yatzy.records.scorecard_export import write_scorecard_csv, write_scorecard_xlsx


def columns(record):
    return [
        (player.name, player.computer, seat.pad.boxes, seat.pad.extra, seat.active)
        for player, seat in zip(record.players, record.game.players, strict=True)
    ]


def assert_reads_back(record, language="da"):
    for write in (write_scorecard_csv, write_scorecard_xlsx):
        assert_is_read_as(record, read(write(record, language)))


def assert_is_read_as(record, reading):
    [copy] = reading.records
    assert (columns(copy), copy.game.rules) == (columns(record), record.game.rules)
    assert copy.id == scorecard_id([player.name for player in record.players], record.game)
    assert copy.started.date() == record.started.astimezone().date()
    assert reading.notes == []


def test_danish_excel_gets_a_mark_semicolons_and_crlf():
    data = write_scorecard_csv(record_of(played()), "da")
    assert data.startswith(b"\xef\xbb\xbfKlassisk Yatzy")
    assert "(classic);;\r\nRubrik;Søren;Åse\r\nEnere;".encode() in data


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_scorecard_with_leavers_and_latecomers_reads_back(ruleset, language):
    assert_reads_back(record_of(eventful(ruleset, "real", len(ruleset + language))), language)


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        '="a"',
        "+45",
        "-",
        "@Bo",
        "007",
        "1/2",
        "maj 12",
        "SAND",
        "'Bo",
        "Sum",
        "＝1",
        "Dato",
        "Spil 1",
    ],
)
def test_a_name_that_a_spreadsheet_would_change_stays_text(name):
    record = record_of(played(), names=(name, "Bo"))
    lines = write_scorecard_csv(record, "da").decode().splitlines()
    assert list(csv.reader(lines, delimiter=";"))[1] == ["Rubrik", f"'{name}", "Bo"]
    cell = openpyxl.load_workbook(io.BytesIO(write_scorecard_xlsx(record, "da"))).active["B2"]
    assert (cell.value, cell.data_type) == (name, "s")
    assert_reads_back(record)


@pytest.mark.parametrize("name", ["Max", "Maj", "Sumaya", "Bonusmor", "Yatzy", "🎲", "x"])
def test_an_ordinary_name_is_left_alone(name):
    record = record_of(played(), names=(name, 'A;"B", C'))
    assert f"Rubrik;{name};".encode() in write_scorecard_csv(record, "da")
    assert_reads_back(record)


@pytest.mark.parametrize("ruleset", ["yahtzee", "yahtzee+forced", "yahtzee+upper-first"])
def test_the_most_yahtzee_bonus_reads_back(ruleset):
    game = Game.new(Rules.parse(ruleset), 1, "real")
    while not game.is_over:
        pad = game.players[0].pad
        allowed = game.rules.in_order(pad.open)
        box = next((box for box in allowed if box.id == "yatzy"), allowed[0])
        game = game.score(box.id, dice=[box.face or 6] * 5)
    assert game.players[0].pad.extra >= 100
    assert_reads_back(record_of(game))


def test_those_who_left_with_an_empty_or_a_full_column_read_back():
    game = played(players=2, mode="real", turns=29).leave(0).join().leave(2)
    assert_reads_back(record_of(game.strike(game.players[1].pad.open[0])))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_computer_stays_a_computer(language):
    players = (Participant("Bo"), Participant("Robot", computer="perfect"))
    assert_reads_back(replace(record_of(played()), players=players), language)


def test_the_scorecard_of_an_unfinished_game_is_not_taken_for_a_finished_one():
    data = write_scorecard_csv(record_of(played(turns=20)), "en")
    assert "Nobody has filled the whole pad" in refusal(data)
