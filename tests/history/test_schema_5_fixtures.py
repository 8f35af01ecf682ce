"""What was stored with schema 5 must open whole, in every later release."""

import shutil
from pathlib import Path

import pytest

from harness.stored import history_of
from tests.history.past import send
from tests.records.samples import read_record
from tests.servers import ApiTable, client_for, serving
from yatzy.engine.events import Uncorrected
from yatzy.history.queries import find_record
from yatzy.store.database import FILE_NAME

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORD = (FIXTURES / "schema-5.json").read_bytes()
FOR_IDA = "classic+upper-only+saving+extra-roll"
# The start of each id: rules, number of events, totals and named event.
GAMES = {
    "2d9c96a9": (FOR_IDA, 56, {"Ida": 36, "Mormor": 26}, "Sommerhus 2026"),
    "a894920a": (FOR_IDA, 19, {"Ida": 12, "Mormor": 24}, "Sommerhus 2026"),
    "a52e86f4": ("yahtzee+upwards+yatzy=75+free-joker", 29, {"Søren": 71, "Åse": 64}, None),
    "6ce5b3c8": ("six-dice+lower-first+yatzy=100", 18, {"Åse": 102}, None),
}
REMATCH, LOBBY = "7620b66a78cdb2c61c55a827", "30294da72715b16ea829cf83"
ABANDONED = "021bca819d4117d7105b6f9e"


def check_whole(history):
    records = {start: find_record(history.loader, start) for start in GAMES}
    for start, record in records.items():
        game, names = record.game, [who.name for who in record.players]
        totals = dict(zip(names, (player.pad.total for player in game.players), strict=True))
        assert (str(game.rules), len(game.events), totals, record.occasion) == GAMES[start]
    assert Uncorrected(0) in records["a52e86f4"].game.events
    assert records["2d9c96a9"].game.extra_rolls == (0,)
    seat, ida = records["a894920a"].game.in_turn()
    assert (seat, ida.turn.dice, ida.turn.rolls_left) == (0, (2, 5, 1, 3, 1), 4)


@pytest.fixture
def old_site(home):
    shutil.copy(FIXTURES / "schema-5.db", home / FILE_NAME)
    with serving(home) as site:
        yield site


def test_the_record_imports_whole(client, history):
    assert len(send(client, RECORD).json()["added"]) == len(GAMES)
    check_whole(history)


def test_the_database_opens_whole_and_its_tables_play_on(old_site):
    history = history_of(old_site)
    check_whole(history)
    assert [game.id[:8] for game in history.finished() if game.amended] == ["a52e86f4"]
    rematch, lobby = map(old_site.tables.get, (REMATCH, LOBBY))
    assert (rematch.hides_totals, rematch.seats[0].look) == (True, ("mouse", "yellow"))
    assert [game_id[:8] for game_id in rematch.earlier_games] == ["2d9c96a9"]
    assert (lobby.set_aside, lobby.seats[2].added_by_guest) == ("floor=counts", True)
    assert old_site.tables.get(ABANDONED).status == "abandoned"
    with client_for(old_site) as client:
        assert read_record(client.get("/api/history/export").content) == read_record(RECORD)
        playing = ApiTable(client, client.post(f"/api/tables/{REMATCH}/hosts"))
        assert playing.do("roll", id="not among those stored")["rolls_left"] == 3
