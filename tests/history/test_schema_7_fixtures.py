"""What was stored with schema 7 must open whole, in every later release."""

import shutil
from contextlib import closing

from harness.stored import Stored
from tests.history.past import send
from tests.history.test_schema_5_fixtures import FIXTURES
from tests.records.samples import read_record
from yatzy.history.exporting import export
from yatzy.records.model import day_of
from yatzy.store import binning, people
from yatzy.store.database import FILE_NAME, Database

RECORD = (FIXTURES / "schema-7.json").read_bytes()
# The date, the totals, whether it has boxes, whether it was corrected, and its event.
GAMES = [
    ("2027-01", {"Åse": 22, "Lis": 16}, True, True, "Jul hos Åse"),
    ("2019", {"Åse": 200}, False, False, None),
    ("2004-07", {"Søren": 298, "Åse": 164}, True, False, None),
    ("1998-12", {"Bedste": 231, "Søren": 204}, False, False, "Jul"),
]


def check_whole(history):
    found = [
        (
            day_of(game.finished).isoformat()[:7],
            {result.who.name: result.total for result in game.results},
            *(game.has_boxes, game.amended, game.occasion),
        )
        for game in history.finished()
    ]
    assert found == GAMES
    [playing] = history.unfinished()
    assert playing.seats[0].look == ("fox", "blue")
    assert read_record(b"".join(export(history.loader))) == read_record(RECORD)


def test_the_record_imports_whole(client, history):
    assert len(send(client, RECORD).json()["added"]) == len(GAMES) + 1
    check_whole(history)


def test_the_database_opens_whole_and_all_can_be_taken_back(home):
    shutil.copy(FIXTURES / "schema-7.db", home / FILE_NAME)
    with closing(Database(home)) as database:
        history = Stored(database)
        check_whole(history)
        assert database.read(people.known_as, "Mormor").name == "Bedste"
        assert database.read(binning.fate, "game-0000") == ("deleted", None)
        [merged] = database.read(people.merged_into, history.named("Åse").id)
        database.rewrite(people.unmerge, history.named("Åse").id, merged.id)
        database.rewrite(binning.restore, "64c5a813a029ca45bb105552")
        first = [(game.results[0].who.name, game.results[0].total) for game in history.finished()]
    assert first[1:] == [("ÅseÅse", 200), ("Søren", 298), ("Bedste", 213)]
