import re

import pytest

from harness.stored import history_of
from tests.games import played
from tests.history.past import LEAVES, UPPER, add, evening, text_of
from tests.records.samples import read_record, record_of
from tests.servers import ApiTable
from yatzy import Rules, Words
from yatzy.tables.access import APP, Sender
from yatzy.tables.hints import CountHint

MARKUP = '<b>"Bo"</b>&{x}'


def english(client, url):
    answer = client.get(url, headers={"accept-language": "en"})
    assert answer.status_code == 200, answer.text
    return text_of(answer)


def test_an_empty_history_says_so(client):
    assert "Your games will be kept here" in english(client, "/history")
    assert "no games" in english(client, "/history/games")
    assert "no players" in english(client, "/history/people")
    assert "no unfinished games" in english(client, "/history/unfinished")


def test_the_pages_show_the_figures(site, client):
    first = evening({"Ida": {**UPPER, "yatzy": 50}, "Bo": 20, "Lis": LEAVES})
    add(client, first, evening({"Ida": 10, "Bo": 20}, day=1), evening({"Ida": 30}, "maxi", day=2))
    overview = english(client, "/history")
    assert "Ida 2 1 87 163 Bo 2 1 20 20" in overview
    assert "Records 163 Ida 1 March 2024" in overview
    assert "Ida 163 Bo 20 Lis (left early) 1 March 2024 · Classic Yatzy" in overview
    assert "Ida 1 – 30 30" in english(client, "/history?rules=maxi")
    ida = english(client, f"/history/people/{history_of(site).named('Ida').id}")
    assert "Games 2 Wins 1 of 2 Average 86.5 Best 163 Bonus 50% Yatzys 1" in ida
    assert "Won Tied Lost Bo 1 0 1" in ida
    game = english(client, f"/history/games/{first.id}")
    assert "163 1. Ida 20 2. Bo 50 Lis left early" in game
    assert "Total 163 20 50" in game


def test_a_games_page_tells_of_hints(site, client):
    table = ApiTable.new(client)
    site.tables.execute(table.id, Sender(APP), CountHint.at(site.tables.get(table.id), seat=1))
    game_id = site.tables.get(table.id).game_id
    assert "Bo took one hint" in english(client, f"/history/games/{game_id}")


def test_every_link_leads_somewhere_and_names_stay_text(client):
    add(client, *(evening({MARKUP: 20, "Computer": 9, "Lis": LEAVES}, day=n) for n in range(2)))
    add(client, evening({"Ida": 9}, "yahtzee"), record_of(played(turns=3), (MARKUP, "Åse")))
    ApiTable.new(client, lobby=True).guest("Karla")
    waiting, seen = ["/history"], set()
    while waiting:
        url = waiting.pop()
        if url not in seen and not url.endswith("/review"):
            seen.add(url)
            answer = client.get(url)
            assert answer.status_code == 200, url
            if "html" in answer.headers["content-type"]:
                assert "<b>" not in answer.text, url
                waiting += re.findall(r'href="(/(?:history|blank-pad)[^"]*)"', answer.text)
    assert len(seen) > 40


def test_long_lists_are_paged(site, client):
    add(client, *(evening({"Ida": 5 + n} if n else {"Bo": 5}, day=n) for n in range(26)))
    assert english(client, "/history/games").endswith("2 March 2024 · Classic Yatzy Next")
    last = "Bo 5 1 March 2024 · Classic Yatzy"
    assert english(client, "/history/games?page=2") == f"History All games {last} Previous"
    bo = history_of(site).named("Bo")
    assert english(client, f"/history/games?person={bo.id}") == f"History All Bo’s games {last}"


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/history?rules=poker", 422),
        ("/history/games?page=0", 422),
        (f"/history/games?page={10**30}", 422),
        ("/history/games?person=nobody", 404),
        ("/history/games/none", 404),
        ("/history/games/none/pad.csv", 404),
        ("/history/people/%00", 404),
        ("/api/history/export?game=%25", 404),
        ("/blank-pad?rules=poker", 422),
        ("/t/none/print", 404),
    ],
)
def test_a_wrong_address_gets_a_message(client, url, status):
    answer = client.get(url)
    assert (answer.status_code, bool(answer.json()["error"]["message"])) == (status, True)


def test_a_guest_may_print_the_tables_pad_but_not_see_the_history(client):
    table, guest = ApiTable.new(client), {"X-Forwarded-For": "192.168.1.9"}
    for part in ("print", "pad.csv", "blank-pad"):
        assert "Ida" in client.get(f"/t/{table.id}/{part}", headers=guest).text
    for url in ("/history", "/history/export", "/api/history/export"):
        assert client.get(url, headers=guest).status_code == 403
    assert client.post("/api/history/import", headers=guest).status_code == 403


def test_downloads_are_files(client):
    record = evening({"Åse": 20})
    add(client, record)
    sheet = client.get(f"/history/games/{record.id}/pad.csv?lang=da")
    assert re.fullmatch(
        r'attachment; filename="yatzy-2024-03-0.-game-.*\.csv"',
        sheet.headers["content-disposition"],
    )
    assert "Rubrik;Åse\r\n" in sheet.content.decode("utf-8-sig")
    for url in (f"/history/games/{record.id}/record.json", "/history/export"):
        assert [found.game for found in read_record(client.get(url).content)] == [record.game]


def test_a_blank_pad_follows_the_rules(client):
    for ruleset in ("classic", "yahtzee", "six-dice", "maxi"):
        page = english(client, f"/blank-pad?rules={ruleset}")
        assert all(Words("en").box(box) in page for box in Rules.parse(ruleset).boxes)
    page = english(client, "/blank-pad?rules=classic%2Bfive-as-house%2Bbonus-at=42")
    assert "50 points at 42 or more" in page
    assert "Full house 30" in page
    assert "House rules Five alike as a full house." in page


def test_a_pad_in_play_prints_without_sums_that_may_change(client):
    table = ApiTable.new(client, mode="real")
    table.do("score", box="sixes", points=24)
    table.do("strike", box="yatzy")
    page = english(client, f"/t/{table.id}/print")
    assert "Sixes 24 Sum Bonus One pair" in page
    assert page.endswith("Yatzy – Total")


def test_a_lobby_prints_a_blank_pad(client):
    table = ApiTable.new(client, lobby=True)
    assert client.get(f"/t/{table.id}/print").headers["location"] == f"/t/{table.id}/blank-pad"
    assert client.get(f"/t/{table.id}/pad.csv").json()["error"]["code"] == "not_started"


def test_one_damaged_game_spoils_neither_the_history_nor_the_copy(site, client):
    games = [evening({"Ida": 10 + day, "Bo": 20}, day=day) for day in range(3)]
    add(client, *games)
    with site.database.writing() as db:
        db.execute("UPDATE events SET event = '{\"ty' WHERE game_id = ?", [games[0].id])
        db.execute("UPDATE games SET rules = '{\"ba' WHERE id = ?", [games[1].id])
    assert "Ida 12" in english(client, "/history")
    assert "2 games are damaged" in english(client, "/history/export")
    copy = client.get("/api/history/export").content
    assert [game.id for game in read_record(copy)] == [games[2].id]


def test_a_child_who_wins_on_a_parents_phone_is_named_in_the_history(site, client):
    host = ApiTable.new(client, ["Mormor"], mode="real", lobby=True)
    phone = host.guest("Far")
    for command in ({"type": "join", "name": "Ida"}, {"type": "agree"}):
        phone.do(**command)
    host.do("start", first=0)
    for box in Rules().box_ids:
        for device, points in ((host, 0), (phone, 0), (phone, 30 * (box == "chance"))):
            device.do("score", box=box, points=points)
    (game,) = history_of(site).finished()
    assert [(score.who.name, score.place) for score in game.ranked][:2] == [
        ("Ida", 1),
        ("Mormor", 2),
    ]


def test_the_next_evening_offers_those_who_played_last_not_a_later_false_start(client):
    evening = ApiTable.new(client, ["Ida"], mode="real")
    ApiTable.new(client, ["Bo"], mode="real")
    for box in Rules().box_ids:
        evening.do("strike", box=box)
    assert re.findall('name="name" value="([^"]+)"', client.get("/").text) == ["Ida"]
