"""What the first release stored must open whole, in every release."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from harness.stored import Stored
from tests.history.past import send, standings
from tests.records.samples import read_record
from tests.servers import ApiTable, client_for, serving
from yatzy.engine.events import Corrected, Joined, Left, Returned, Undone
from yatzy.history.exporting import export
from yatzy.history.queries import find_record
from yatzy.store.database import FILE_NAME, Database
from yatzy.store.loading import Loader
from yatzy.store.statistics import Figures

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORD = (FIXTURES / "version-1.json").read_bytes()
# The start of each id: rules, dice, number of events, and totals.
GAMES = {
    "pad70da9": ("classic", "real", 30, {"Søren": 298, "Åse": 164}),
    "cbf71773": ("classic", "virtual", 218, {"Mormor": 107, "Ida": 141, "Let computer": 218}),
    "e794978a": (
        "classic+five-as-house+floor=reroll",
        "real",
        53,
        {"Mormor": 153, "Søren": 147, "Åse": 117, "Bo": 186},
    ),
    "3383dc8d": ("yahtzee", "real", 26, {"Søren": 387, "Ida": 177}),
    "30663e02": ("six-dice+locked-dice", "virtual", 94, {"Åse": 122}),
    "31c00b5f": ("maxi", "virtual", 208, {"Mormor": 237, "Bo": 204}),
    "dd048434": ("classic+forced+bonus-at=42", "virtual", 30, {"Ida": 2, "Bo": 0}),
}


@pytest.fixture
def old_home(home):
    shutil.copy(FIXTURES / "version-1.db", home / FILE_NAME)
    return home


def check_whole(history):
    records = {start: find_record(history.loader, start) for start in GAMES}
    for start, record in records.items():
        game = record.game
        totals = {
            who.name: player.pad.total
            for who, player in zip(record.players, game.players, strict=True)
        }
        assert (str(game.rules), game.mode, len(game.events), totals) == GAMES[start]
    kinds = {type(event) for record in records.values() for event in record.game.events}
    assert kinds >= {Corrected, Joined, Left, Returned, Undone}
    _, ida, computer = records["cbf71773"].players
    assert (ida.hints_allowed, ida.hints_used, computer.computer) == (True, 2, "easy")
    assert records["3383dc8d"].game.players[0].pad.extra == 200
    assert records["pad70da9"].finished.isoformat() == "1998-12-24T12:00:00+00:00"
    seat, bo = records["dd048434"].game.in_turn()
    assert (seat, bo.turn.dice, bo.turn.held, bo.turn.rolls_left) == (1, (1, 5, 4, 5, 3), (0, 3), 2)
    assert len(history.finished()) == 6
    assert standings(history, "yahtzee")["Søren"] == Figures(1, 1, 1, 387, 387, 0, 3, 1)
    assert list(standings(history)) == ["Søren", "Ida", "Åse", "Mormor"]


def test_the_database_opens_whole(old_home):
    with closing(Database(old_home)) as database:
        check_whole(Stored(database))
        assert read_record(b"".join(export(Loader(database)))) == read_record(RECORD)


def test_the_record_imports_whole(client, history):
    assert len(send(client, RECORD).json()["added"]) == len(GAMES)
    check_whole(history)


def test_the_databases_tables_play_on_and_know_the_record(old_home):
    with serving(old_home) as site, client_for(site) as client:
        report = send(client, RECORD).json()
        assert (len(report["known"]), report["added"], report["notes"]) == (len(GAMES), [], [])
        playing = ApiTable(client, client.post("/api/tables/c3c18e3be62f5f178c3ab52e/hosts"))
        assert playing.do("score", box="threes")["players"][1]["boxes"]["threes"] == 3
        lobby = ApiTable(client, client.post("/api/tables/b48205a573cba52151d852a9/hosts"))
        state = lobby.do("start", first=1)
        assert [player["name"] for player in state["players"]] == ["Mormor", "Karla"]
        assert (state["rules"], state["mode"]) == ("maxi+no-saving", "real")
