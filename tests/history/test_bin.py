"""The bin, on the pages and in the terminal."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from harness.stored import rewrite
from tests.history.past import add, evening, finish, send, standings, stored, text_of, upload
from tests.history.test_preview import MENDED
from tests.records.samples import SCORECARD, read_record
from tests.servers import ApiTable, phone_for, serving
from yatzy.history.backups import sweep_bin
from yatzy.records.json_record import write_record
from yatzy.store import occasions

EN = {"lang": "en"}


def in_bin(run):
    return json.loads(run("bin", "--json")[1])["games"]


def delete(client, game_id):
    return client.post(f"/history/games/{game_id}/delete", params=EN, follow_redirects=True)


def empty(client, **which):
    asked = client.get("/history/bin/empty", params=which).text
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', asked))
    return lambda: client.post("/history/bin/empty", data=form)


def test_a_deleted_game_is_in_no_list_or_figure_and_comes_back_whole(site, client, history):
    add(client, evening({"Ida": 20, "Bo": 10}))
    pages = ["/", "/history", "/history/people", "/history/events", "/history/games"]
    pages.append(f"/history/people/{history.named('Ida').id}")
    without = [text_of(client.get(page, params=EN)) for page in pages]
    table = ApiTable.new(client, ["Ida", "Lis"], mode="real")
    finish(table, Ida=30)
    game_id = table.state["game"]
    client.post(f"/history/games/{game_id}/event", data={"name": "Jul"})
    before, state = stored(site), table.state
    assert "For 30 days" in text_of(client.get(f"/history/games/{game_id}/delete", params=EN))
    assert "The game is in the bin. Undo" in text_of(delete(client, game_id))
    shown = [text_of(client.get(page, params=EN)) for page in pages]
    assert [text.replace(" The bin Bring back a deleted game", "") for text in shown] == without
    assert len(read_record(client.get("/api/history/export").content)) == 1
    assert (client.get(table.url).status_code, delete(client, game_id).status_code) == (404, 404)
    assert "Ida 30 Lis 6 Deleted on" in text_of(client.get("/history/bin"))
    for _ in range(2):
        answer = client.post(f"/history/bin/{game_id}/restore", follow_redirects=True)
        assert "The game is back" in text_of(answer)
    assert (stored(site), table.state) == (before, state)


def test_an_event_counts_without_the_deleted_game(client, history):
    games = [evening({"Ida": 20, "Bo": 10}), evening({"Ida": 5, "Bo": 30})]
    add(client, *games)
    for game in games:
        client.post(f"/history/games/{game.id}/event", data={"name": "Jul"})
    delete(client, games[1].id)
    found = history.read(occasions.standings, occasions.occasion_id("Jul"), "points")
    assert (found.occasion.games, [one.points for _, one in found.rows]) == (1, [20, 10])


def test_an_emptied_game_leaves_only_its_id(site, client, run):
    add(client, evening({"Ida": 20, "Bo": 10}))
    before = stored(site)
    first, later = evening({"Lis": 9}), evening({"Åse": 8})
    add(client, first, later)
    delete(client, first.id)
    confirm = empty(client)
    delete(client, later.id)
    confirm()
    assert [game["id"] for game in in_bin(run)] == [later.id]
    empty(client, game=later.id)()
    assert [row for row in stored(site) if 'INTO "emptied_games"' not in row] == before
    assert "The bin is empty" in text_of(client.get("/history/bin", params=EN))


@pytest.mark.parametrize(("days", "left"), [(29.9, 1), (30.1, 0)])
def test_a_game_lies_there_for_thirty_days(site, client, history, run, days, left):
    game = evening({"Ida": 20})
    add(client, game)
    delete(client, game.id)
    then = datetime.now(UTC) - timedelta(days=days)
    rewrite(site.database, "UPDATE games SET binned = ?", then.isoformat())
    assert len(in_bin(run)) == left
    list(sweep_bin(site.database))
    assert run("bin", "restore", game.id)[0] == (0 if left else 2)
    assert (len(history.finished()), bool(history.named("Ida"))) == (left, bool(left))


def test_an_abandoned_game_comes_back_to_its_table_and_its_guests(client, run):
    host = ApiTable.new(client, ["Ida"], mode="real", lobby=True)
    guest = host.guest("Bo")
    guest.do("agree")
    host.do("start", first=0)
    state = host.do("score", box="sixes", points=24)
    host.do("abandon")
    [binned] = in_bin(run)
    assert (binned["id"], binned["reason"]) == (state["game"], "abandoned")
    assert "The game is back" in run("bin", "restore", state["game"][:6])[1]
    assert host.state | {"version": 0} == state | {"version": 0}
    guest.do("strike", box="ones")


def test_an_abandoned_game_gets_a_table_of_its_own_once_its_old_one_has_gone_on(client, history):
    table = ApiTable.new(client, mode="real")
    game_id = table.do("score", box="sixes", points=24)["game"]
    table.do("abandon")
    table.do("rematch")
    going_on = table.do("start")
    client.post(f"/history/bin/{game_id}/restore")
    assert table.state == going_on
    table.id = history.game(game_id).id
    table.url = f"/api/tables/{table.id}"
    assert table.do("strike", box="ones")["players"][0]["boxes"] == {"sixes": 24}


def test_a_lobby_and_a_game_that_goes_on_under_another_id_are_not_kept(client, run):
    ApiTable.new(client, lobby=True).do("abandon")
    ApiTable.new(client, ["Ida", "Bo", "Lis"], mode="real").do("remove", seat=2)
    assert in_bin(run) == []


@pytest.mark.parametrize(
    ("mended", "options", "total"), [(MENDED, {}, 298), (SCORECARD, {"rules": "bonus=35"}, 283)]
)
def test_a_replaced_pad_changes_places_with_its_replacement(
    client, history, run, mended, options, total
):
    send(client, SCORECARD.encode())
    send(client, mended.encode(), replace=True, **options)
    [binned] = in_bin(run)
    assert (binned["reason"], history.finished()[0].results[0].total) == ("replaced", total)
    assert "the other version goes in the bin" in text_of(client.get("/history/bin", params=EN))
    assert "now in the bin" in run("bin", "restore", binned["id"])[1]
    [game] = history.finished()
    assert (str(game.rules), [one.total for one in game.results]) == ("classic", [298, 164])
    assert send(client, SCORECARD.encode()).json()["added"] == []
    run("bin", "restore", in_bin(run)[0]["id"])
    assert [game.results[0].total for game in history.finished()] == [total]


def test_the_pad_of_a_deleted_game_is_known_for_it(client, history, run):
    game = evening({"Ida": 20, "Bo": 9})
    add(client, game)
    sheet = client.get(f"/history/games/{game.id}/pad.csv").content
    delete(client, game.id)
    assert send(client, sheet, skip_deleted=True).json()["added"] == []
    assert "had been deleted here" in send(client, sheet, **EN).json()["notes"][0]
    run("bin", "restore", game.id)
    assert [one.id for one in history.finished()] == [game.id]


@pytest.mark.parametrize("is_emptied", [False, True])
def test_an_import_says_that_it_would_bring_back_a_deleted_game(client, history, run, is_emptied):
    game = evening({"Ida": 20})
    data = write_record([game])
    send(client, data)
    delete(client, game.id)
    assert (
        run("bin", "empty")[1] == "One game was deleted for good.\n" if is_emptied else in_bin(run)
    )
    assert "would come back" in send(client, data, dry_run=True, **EN).json()["notes"][0]
    assert send(client, data, skip_deleted=True).json()["added"] == []
    draft = upload(client, data)
    assert "has been deleted here. Bring it back?" in text_of(client.get(draft))
    client.post(draft, data={"deleted": "leave"})
    assert history.finished() == []
    assert "had been deleted here, and is back" in send(client, data, **EN).json()["notes"][0]
    assert (len(history.finished()), in_bin(run)) == (1, [])
    assert send(client, data).json()["notes"] == []


def test_deleting_first_gives_the_files_version_and_keeps_the_other_in_the_bin(
    client, history, run
):
    game = evening({"Ida": 20})
    add(client, game)
    delete(client, game.id)
    send(client, write_record([game]).replace(b'"points":20', b'"points":21'))
    assert standings(history)["Ida"].best == 21
    assert in_bin(run)[0]["players"] == [{"name": "Ida", "total": 20}]


def test_the_terminal_lists_the_bin_and_says_what_is_wrong(client, run):
    game = evening({"[red]Ida": 20})
    add(client, game)
    assert run("bin")[1] == "The bin is empty.\n"
    assert "no game with the id" in run("bin", "restore", game.id)[2]
    assert "no game with the id" in run("bin", "empty", "")[2]
    assert "Say which game" in run("bin", "restore")[2]
    delete(client, game.id)
    assert "2024-03-01  [red]Ida 20  Deleted on" in run("bin")[1]


def test_the_bin_is_the_households(home):
    with serving(home, lan=True) as site, phone_for(site) as guest:
        paths = ("/history/bin/x/restore", "/history/bin/empty", "/api/history/bin/empty")
        assert {guest.post(path).status_code for path in paths} == {403}


def test_deleting_the_game_before_a_rematch_leaves_the_table(client, history):
    table = ApiTable.new(client, ["Ida"], mode="real")
    finish(table)
    table.do("rematch")
    client.post(f"/history/games/{history.finished()[0].id}/delete")
    table.do("start")
    finish(table, Ida=9)
    assert standings(history)["Ida"].mean == 9
