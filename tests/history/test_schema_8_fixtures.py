"""What was stored with schema 8 must open whole, in every later release."""

import shutil

import pytest

from harness.stored import history_of
from tests.history.past import send, standings
from tests.history.test_schema_5_fixtures import FIXTURES
from tests.records.samples import read_record
from tests.servers import ApiTable, client_for, serving
from yatzy.history.exporting import export
from yatzy.store.database import FILE_NAME

RECORD = (FIXTURES / "schema-8.json").read_bytes()
SPELLED_OUT = "game:5d40f78c8547fc1770a9e32e:56566/34122/15223/11414/43214/24536"
# The deal and the totals of each finished game, the latest first.
GAMES = [(SPELLED_OUT, {"Åse": 20}), ("jul", {"Ida": 13, "Bo": 13}), ("jul", {"Ida": 23})]
CHALLENGE, DAILY = "0e8b95033727bb4b25b324fb", "19e60ded2f57c33dcd34fe34"


def check_whole(history):
    found = [
        (history.game(game.id).deal, {result.who.name: result.total for result in game.results})
        for game in history.finished()
    ]
    assert found == GAMES
    # Ida's second go does not count.
    counted = {name: figures.games for name, figures in standings(history, "upper-only").items()}
    assert counted == {"Bo": 1, "Ida": 1, "Åse": 1}
    assert read_record(b"".join(export(history.loader))) == read_record(RECORD)


def check_the_dice_go_on_as_dealt(client, table_id):
    daily = ApiTable(client, client.post(f"/api/tables/{table_id}/hosts"))
    assert (daily.state["deal"], daily.state["dice"]) == ("2027-01-05", [6, 6, 3, 2, 1])
    assert daily.do("roll")["dice"] == [5, 4, 2, 2, 1]


@pytest.fixture
def old_site(home):
    shutil.copy(FIXTURES / "schema-8.db", home / FILE_NAME)
    with serving(home) as site:
        yield site


def test_the_record_imports_whole_and_its_deal_plays_on(client, history):
    assert len(send(client, RECORD).json()["added"]) == len(GAMES) + 1
    check_whole(history)
    [playing] = history.unfinished()
    check_the_dice_go_on_as_dealt(client, playing.id)


def test_the_database_opens_whole_and_its_deal_plays_on(old_site):
    check_whole(history_of(old_site))
    name, look, pad = old_site.tables.get(CHALLENGE).rival
    assert (name, look) == ("Søren", ("fox", "blue"))
    assert [entry.points for entry in pad.entries] == [0, 4, 3, 8, 0, 6]
    with client_for(old_site) as client:
        check_the_dice_go_on_as_dealt(client, DAILY)
