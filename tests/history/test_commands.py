import asyncio
import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import httpx
import pytest

from harness.stored import history_of
from tests.games import played
from tests.history.damage import exported
from tests.history.past import add, evening
from tests.records.samples import SCORECARD, as_xlsx, cells, read_record, record_of
from tests.servers import ApiTable, client_for, serving
from yatzy import InvalidInput
from yatzy.cli.files import read_file
from yatzy.history import importing
from yatzy.records.json_record import write_record
from yatzy.records.limits import MAX_RECORD_BYTES, MEGABYTE
from yatzy.store import saving


def answer(run, *arguments):
    code, out, error = run(*arguments, "--json")
    assert code == 0, error
    return json.loads(out)


def test_reading_needs_no_database_and_makes_none(run, home):
    assert answer(run, "history") == {"games": [], "standings": []}
    assert run("history")[1] == "There are no finished games to show.\n"
    assert read_record(run("export")[1].encode()) == []
    assert [path.name for path in home.iterdir()] == ["value-tables"]


def test_a_pad_from_a_pipe_with_no_server_running(yatzy, run):
    done = yatzy(
        "import", "-", "--date", "24.12.1998", "--lang", "da", stdin=SCORECARD.replace("164", "1")
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Ét spil er importeret.\nÅse har 1")
    [game] = answer(run, "history")["games"]
    assert [(who["name"], who["total"]) for who in game["players"]] == [
        ("Søren", 298),
        ("Åse", 164),
    ]
    assert game["finished"].startswith("1998-12-24")


def test_import_goes_through_the_running_server(run, site, tmp_path):
    (tmp_path / "jul.xlsx").write_bytes(as_xlsx(Jul=cells()))
    added = answer(run, "import", "jul.xlsx", "--rules", "classic+forced")["added"]
    assert [(game.id, str(game.rules)) for game in history_of(site).finished()] == [
        (*added, "classic+forced")
    ]
    again = run("import", "jul.xlsx", "--rules", "classic+forced")[1]
    assert again == "There were no new games in the file.\nOne game was already in the history.\n"
    code, _, error = run("import", "jul.xlsx")
    assert (code, error.startswith("Conflict: the game of Søren and Åse")) == (2, True)
    assert answer(run, "import", "jul.xlsx", "--skip-conflicts")["conflicts"] == added


def test_the_history_as_text_and_json(run, client):
    add(client, evening({"[red]Ida": 20, "Bo": 10}), evening({"Bo": 30}, "maxi", day=1))
    lines = [" ".join(line.split()) for line in run("history")[1].splitlines()]
    assert lines[0].endswith("maxi Bo 30")
    assert lines[1].endswith("classic [red]Ida 20, Bo 10")
    assert "[red]Ida 1 1/1 20.0 20 0% 0" in lines
    assert "There are more games" in run("history", "--limit", 1)[1]
    assert "Against [red]Ida: 0 won, 0 tied, 1 lost" in run("history", "--player", "bo")[1]
    bo = answer(run, "history", "--player", "Bo", "--rules", "classic")
    assert len(bo["games"]) == 1
    assert bo["standings"][0]["head_to_head"] == [
        {"opponent": "[red]Ida", "won": 0, "tied": 0, "lost": 1}
    ]


def test_export_of_everything_one_game_or_a_pad(run, client, tmp_path):
    old, latest = record_of(played(), game_id="abcdef"), evening({"=Ida": 20}, day=999)
    add(client, old, latest)
    table = ApiTable.new(client)
    (tmp_path / "all.json").write_text("an older backup")
    assert run("export", "-o", "all.json") == (0, "", "Saved in all.json.\n")
    assert len(read_record((tmp_path / "all.json").read_bytes())) == 3
    assert [game["id"] for game in answer(run, "export", "abcd")["games"]] == ["abcdef"]
    assert answer(run, "export", table.id)["games"][0]["finished"] is None
    run("export", "-o", "pad.CSV")
    assert "Box;'=Ida\n" in (tmp_path / "pad.CSV").read_text(encoding="utf-8-sig")
    assert "Box;Søren;Åse" in run("export", "abcdef", "--csv")[1]


def test_bad_input_gets_one_line(run, site, client, tmp_path):
    assert "no finished game" in run("review")[2]
    unfinished = record_of(played(turns=2), game_id="abcd-2")
    add(client, record_of(played(mode="real"), game_id="abcd-1"), unfinished)
    (tmp_path / "bad.csv").write_text(SCORECARD.replace("Toere;6", "Toere;7"), encoding="utf-8")
    (tmp_path / "on.json").write_bytes(write_record([unfinished]))
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(600_000_000)
    for arguments, cause in [
        (["import", "bad.csv"], "Søren: Twos cannot score 7. It can score 0, 2, 4, 6, 8 or 10."),
        (["import", "gone.csv"], "There is no file gone.csv."),
        (["import", "."], "is a folder"),
        (["import", "huge.json"], "500 MB at most"),
        (["import", "bad.csv", "--date", "soon"], "not a date"),
        (["export", "abcd"], "Several games"),
        (["export", "\udcff"], "No game has the id"),
        (["export", "-o", "gone/all.json"], "cannot be saved"),
        (["export", "-o", site.database.path], "own database"),
        (["export", "-o", "pad.xls"], "end in .xlsx or .csv"),
        (["history", "--player", "Lis"], "Nobody in the history"),
        (["review", "abcd-2"], "not over"),
        (["review", "on.json"], "not over"),
        (["review", "gone.json"], "There is no file"),
    ]:
        code, out, error = run(*arguments)
        assert (code, out, error.count("\n")) == (2, "", 1), arguments
        assert cause in error


def test_review_of_the_latest_game_an_id_or_a_file(run, client, tmp_path):
    old = evening({"Ida": 20})
    latest = record_of(played(players=1, seed=3))
    add(client, old, latest)
    (tmp_path / "all.json").write_bytes(write_record([latest, old]))
    reviewed = answer(run, "review")
    [player] = reviewed["players"]
    assert (reviewed["id"], player["total"]) == (latest.id, latest.game.players[0].pad.total)
    assert player["expected"] + player["luck"] - player["cost"] == pytest.approx(player["total"])
    assert answer(run, "review", "all.json") == reviewed
    assert "Ida: 20 points" in run("review", old.id)[1]


def test_a_file_is_read_a_little_at_a_time_and_no_further_than_the_limit(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_bytes(b"x" * 300)
    asked = []

    class Endless(io.RawIOBase):
        def read(self, size):
            asked.append(size)
            return bytes(size)

    assert read_file(tmp_path / "a.csv", MAX_RECORD_BYTES) == b"x" * 300
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=Endless()))
    with pytest.raises(InvalidInput, match="3 MB at most"):
        read_file(Path("-"), 3 * MEGABYTE)
    assert asked == [MEGABYTE] * 4


def test_a_server_that_stops_in_mid_import_logs_nothing_and_adds_nothing(home, monkeypatch, caplog):
    staged, write = Event(), importing.Importer._write

    async def write_and_hang(self, step, batch):
        done = await write(self, step, batch)
        if step is saving.stage:
            staged.set()
            await asyncio.Future()
        return done

    monkeypatch.setattr(importing.Importer, "_write", write_and_hang)
    monkeypatch.setattr("yatzy.server.serving._SECONDS_TO_FINISH", 0)
    with ThreadPoolExecutor() as pool:
        with serving(home) as site:
            sending = pool.submit(add, client := client_for(site), evening({"Ida": 9}))
            assert staged.wait(60)
        assert isinstance(sending.exception(), httpx.TransportError)
        client.close()
    assert caplog.messages == []
    assert read_record(exported(home)) == []
