"""Results without boxes: typed in, imported, counted and exported."""

import io
import json
import re
import subprocess
import sys
import zipfile
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from tests.history.past import UPPER, add, evening, finish, send, standings, stored, text_of, upload
from tests.records.samples import SCORECARD, read_record
from tests.servers import ApiTable
from yatzy.records.json_record import write_record
from yatzy.records.model import new_id
from yatzy.store import occasions
from yatzy.store.statistics import Figures

FORM, EXPORT = "/history/results/new?lang=en", "/api/history/export"
TWO_GAMES = (Path(__file__).parents[1] / "records/scorecards/totals-only.csv").read_bytes()


def type_in(client, day="24.12.2019", totals=(("Ida", 231), ("Bo", 204)), **more):
    names, numbers = zip(*totals, strict=True)
    form = {"id": new_id(), "day": day, "name": names, "total": numbers, **more}
    return client.post(FORM, data=form, follow_redirects=True)


def listed(history):
    return [[(one.who.name, one.total) for one in game.results] for game in history.finished()]


def test_they_count_in_wins_means_records_and_events_and_not_where_boxes_are_needed(
    client, history
):
    add(client, evening({"Ida": {**UPPER, "yatzy": 50}, "Bo": 20}))
    type_in(
        client,
        totals=[("ida", 231), ("Bo", 231), ("Lis", 100), ("Åse", ""), ("", "")],
        occasion="Jul",
    )
    found = standings(history)
    assert found["Ida"] == Figures(2, 2, 2, 197, 231, bonus_rate=1, yatzys=1, with_boxes=1)
    assert found["Lis"] == Figures(1, 0, 1, 100, 100, None, None, with_boxes=0)
    assert "Records 231 Ida 24 December 2019" in text_of(client.get("/history"))
    event = history.read(occasions.standings, occasions.occasion_id("Jul"), "wins")
    assert [(place, one.who.name) for place, one in event.rows] == [
        (1, "Bo"),
        (1, "Ida"),
        (3, "Lis"),
    ]
    ida, lis = (
        text_of(client.get(f"/history/people/{history.named(n).id}")) for n in ("Ida", "Lis")
    )
    assert "Bonus 100% Yatzys 1 One game has only totals" in ida
    assert ("Won Tied Lost Bo 1 1 0" in ida, "Bonus – Yatzys –" in lis) == (True, True)


def test_all_that_needs_a_pad_says_so_and_the_rest_works(client, history, run):
    played = ApiTable.new(client, ["Åse", "Ida"], mode="real")
    finish(played)
    type_in(client, str(datetime.now(UTC).astimezone().date()))
    [game_id] = [game.id for game in history.finished() if not game.has_boxes]
    url = f"/history/games/{game_id}"
    for part in ("review", "print", "correct", "pad.csv", "export.xlsx"):
        assert client.get(f"{url}/{part}").json()["error"]["code"] == "no_boxes"
    for part in ("", "/date", "/event", "/delete", "/record.json"):
        assert client.get(url + part).status_code == 200
    assert "has no pad" in run("review", game_id)[2]
    assert "Åse;Ida" in run("export", "--csv")[1]
    assert "Bo 204" in run("history")[1]
    assert re.search(r"Bo;204;2;0;;;", run("export", "--results")[1])
    # It is no part of tonight's games.
    assert 'value="Åse"' in client.get("/").text
    assert [game.id for game in history.game(played.do("rematch")["game"]).latest_games] != [
        game_id
    ]
    assert client.get(f"/history/people/{history.named('Bo').id}/choices").status_code == 200


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"totals": [("Ida", 375)]},
            "Ida cannot have got 375. The highest in Classic Yatzy is 374.",
        ),
        ({"totals": [("Ida", "2o4")]}, "Ida has “2o4” as the total"),
        ({"totals": [("Ida", -4)]}, "Ida has “-4” as the total"),
        ({"totals": [("Ida", "")]}, "at least one player"),
        ({"totals": [("", 200)]}, "a total without a name"),
        ({"totals": [("Ida", 200), ("IDA", 201)]}, "IDA"),
        ({"totals": [(f"P{n}", 200) for n in range(13)]}, "12 players at most"),
        ({"day": "2099"}, "has not come yet"),
        ({"day": "in the summer"}, "is not a date"),
        ({"rules": "clasic"}, "Did you mean classic"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(site, client, fields, cause):
    before, answer = stored(site), type_in(client, occasion="Jul <b>", **fields)
    assert (answer.status_code, cause in text_of(answer), stored(site)) == (422, True, before)
    assert 'value="Jul &lt;b&gt;"' in answer.text


def test_the_highest_total_is_that_of_the_rules(client, history):
    type_in(client, totals=[("Ida", 374)])
    type_in(client, totals=[("Ida", 375)], rules="maxi")
    assert len(history.finished()) == 2


def test_a_second_tap_adds_nothing_and_the_next_form_has_the_names_and_the_date(client, history):
    once = new_id()
    for _ in range(2):
        answer = type_in(client, "July 2019", id=once)
    assert "Saved. You can go on with the next. Ida 231 Bo 204 July 2019" in text_of(answer)
    assert re.findall(r'name="(?:day|name|total)" value="([^"]+)"', answer.text) == [
        "July 2019",
        "Ida",
        "Bo",
    ]
    # As after the back button.
    type_in(client, "July 2019", [("Ida", 1)], id=once)
    assert listed(history) == [[("Ida", 1)], [("Ida", 231), ("Bo", 204)]]


def test_a_result_is_corrected_and_the_old_one_lies_in_the_bin(client, history, run):
    type_in(client)
    [old] = history.finished()
    assert 'value="204"' in client.get(f"/history/results/new?change={old.id}").text
    type_in(client, totals=[("Ida", 213), ("Bo", 204)], replaces=old.id)
    assert listed(history) == [[("Ida", 213), ("Bo", 204)]]
    assert json.loads(run("bin", "--json")[1])["games"][0]["reason"] == "replaced"
    pad = evening({"Ida": 5})
    add(client, pad)
    assert type_in(client, replaces=pad.id).status_code == 404


@pytest.mark.parametrize(
    ("typed", "shown", "short"),
    [
        ("2019", "2019", "2019"),
        ("juli 2019", "July 2019", "2019-07"),
        ("1.1.2019", "1 January 2019", "2019-01-01"),
    ],
)
def test_a_year_or_a_month_is_date_enough_wherever_it_goes(
    client, history, run, typed, shown, short
):
    send(client, f"{typed}\n{SCORECARD}".encode())
    type_in(client, typed)
    for _ in range(2):
        games = json.loads(run("history", "--from", "2019", "--to", "2019", "--json")[1])["games"]
        assert [game["date"] for game in games] == [short] * 2
        assert text_of(client.get("/history/games")).count(f"4 {shown} · Classic") == 2
        copy = client.get(EXPORT).content
        for game in games:
            client.post(f"/history/games/{game['id']}/delete")
        run("bin", "empty")
        send(client, copy)
    assert f"· {shown} (classic)" in run("export", "--csv")[1]
    url = f"/history/games/{games[0]['id']}"
    for typed_now, shown_now in (("2019-01-01", "1 January 2019"), ("1998", "1998")):
        client.post(f"{url}/date", data={"day": typed_now})
        assert f"<h1>{shown_now}</h1>" in client.get(url).text


def test_a_list_is_two_games_once_however_they_come_again(site, client, history):
    assert "231 Bo 204 Classic Yatzy · totals only" in text_of(
        client.get(upload(client, TWO_GAMES))
    )
    type_in(client, "2024-12-24")
    assert len(send(client, TWO_GAMES).json()["added"]) == 1
    before = stored(site)
    down = b"Dato,Navn,Point\n25.12.2024,Bo,260\n,Ida,188\n24.12.2024,Ida,231\n,Bo,204"
    for again in (TWO_GAMES, down, client.get(EXPORT).content):
        assert len(send(client, again).json()["known"]) == 2
    assert stored(site) == before
    assert len(send(client, TWO_GAMES.replace(b"2024", b"2023")).json()["added"]) == 2


def test_a_mended_total_or_other_rules_replace_and_dates_can_be_added(client, history):
    send(client, b"Ida;Bo\n231;204\n188;260")
    assert send(client, TWO_GAMES).json()["added"] == []
    assert [game.finished.date() for game in history.finished()] == [
        date(2024, 12, 25),
        date(2024, 12, 24),
    ]
    client.post(upload(client, TWO_GAMES.replace(b"231", b"213")))
    assert listed(history) == [[("Ida", 188), ("Bo", 260)], [("Ida", 213), ("Bo", 204)]]
    mended = b"Date;Ida;Bo\n2024-12-24;213;204"
    assert send(client, mended, rules="maxi").status_code == 409
    send(client, mended, rules="maxi", replace=True)
    assert history.rulesets() == {"classic": 1, "maxi": 1}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TWO_GAMES, TWO_GAMES.replace(b"188", b"288")),
        (SCORECARD.encode(), SCORECARD.replace("Hus;28", "Hus;27").encode()),
    ],
    ids=["a list", "a pad"],
)
def test_replacing_still_works_once_both_versions_are_in(client, history, run, old, new):
    count = len(send(client, old).json()["added"])
    assert send(client, new).json()["near_copies"]
    send(client, new, replace=True)
    assert (len(history.finished()), len(json.loads(run("bin", "--json")[1])["games"])) == (
        count,
        1,
    )
    assert send(client, new).json()["near_copies"] == []


def test_a_result_that_is_there_already_is_pointed_out(client):
    assert "already" not in text_of(type_in(client))
    assert "already" in text_of(type_in(client))
    send(client, TWO_GAMES)
    assert (
        "same points"
        in send(client, TWO_GAMES.replace(b"2024-12-25", b"2023-12-25"), lang="en").json()["notes"][
            0
        ]
    )


def test_a_date_can_be_given_after_the_import(site, history, run, tmp_path):
    (tmp_path / "a.csv").write_text(SCORECARD, encoding="utf-8")
    assert "again with --date" in run("import", "a.csv")[1]
    for day in ("2015-02-03", "2016-01-01"):
        run("import", "a.csv", "--date", day)
    assert history.finished()[0].finished.date() == date(2015, 2, 3)


def test_another_game_of_that_day_with_one_equal_total_is_another_game(client, history):
    send(client, b"Dato;Ida;Bo\n1.2.2020;222;233")
    client.post(upload(client, b"Dato;Ida;Bo\n1.2.2020;222;158"))
    assert len(history.finished()) == 2


def test_a_pad_takes_the_place_of_its_totals_and_is_not_added_to_by_them(client, history):
    totals = [("Søren", 298), ("Åse", 164)]
    type_in(client, "2019", totals, occasion="Jul")
    notes = send(client, f"24.12.2019\n{SCORECARD}".encode(), lang="en").json()["notes"]
    assert notes == ["One game that had only totals now has its pad."]
    assert send(client, "Dato;Søren;Åse\n24.12.2019;298;164".encode()).json()["added"] == []
    [game] = history.finished()
    assert (game.has_boxes, game.occasion) == (True, "Jul")


def test_our_own_list_of_results_is_not_taken_for_new_games(client, run):
    add(client, evening({"Ida": {**UPPER, "yatzy": 50}, "Computer": UPPER}))
    for data in (
        client.get("/history/export.xlsx").content,
        run("export", "--results")[1].encode(),
    ):
        assert "own list of results" in send(client, data, lang="en").json()["error"]["message"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"points":231', b'"points":375', "cannot have got 375"),
        (b'"seat":1', b'"seat":0', "one total for each player"),
        (b'"total","seat":1,"points":204', b'"left","seat":1', "one total for each player"),
    ],
)
def test_a_record_with_impossible_totals_is_refused(client, old, new, cause):
    type_in(client)
    data = client.get(EXPORT).content
    assert write_record(read_record(data)) == data
    assert cause in send(client, data.replace(old, new), lang="en").json()["error"]["message"]


@pytest.mark.slow
def test_the_last_release_says_what_needs_a_newer_yatzy(client, tmp_path):
    command = ["git", "archive", "--format=zip", "754fcf9", "src"]
    archive = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, check=False
    )
    if archive.returncode:
        pytest.skip("this copy has no git history to take the earlier release from")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(tmp_path)

    def read_there():
        script = """import sys, yatzy.records.reading as old
found = old.read_games(sys.stdin.buffer.read())
print(len(found.records), *found.notes)"""
        done = subprocess.run(
            [sys.executable, "-c", script],
            cwd=tmp_path / "src",
            input=client.get(EXPORT).content,
            capture_output=True,
            check=False,
        )
        return (done.stdout or done.stderr).decode().splitlines()[-1]

    type_in(client)
    assert "This game needs a newer Yatzy" in read_there()
    send(client, f"2019\n{SCORECARD}".encode())
    assert read_there().startswith("1 One game in the file needs a newer Yatzy")
    finish(ApiTable.new(client, mode="real"))
    assert "Update Yatzy and try again" in read_there()
