"""The routes that let a program pick a game up: unfinished tables, replay and hints."""

from tests.servers import ApiTable, serving
from yatzy.cli.link import ServerLink
from yatzy.i18n import Words
from yatzy.web.schemas import Replay


def test_the_unfinished_tables_need_the_key_from_another_device(site, client):
    ids = [ApiTable.new(client).id for _ in range(3)]
    guest = {"X-Forwarded-For": "192.168.1.20"}
    assert client.get("/api/tables", headers=guest).json()["error"]["code"] == "key_needed"
    page = client.get("/api/tables?limit=2", headers={**guest, "X-Yatzy-Key": site.key})
    assert [table["id"] for table in page.json()["tables"]] == [ids[2], ids[1]]


def test_a_replay_rebuilds_the_game(site, client):
    table = ApiTable.new(client, rules="maxi+locked-dice", lobby=True)
    table.do("start", first=1)
    table.do("roll")
    table.do("hold", places=[0, 2])
    table.do("join", name="Far")
    table.do("score", box="chance")
    table.do("leave", seat=0)
    table.do("undo")
    replay = Replay.model_validate(client.get(f"{table.url}/replay").json())
    assert replay.table().game == site.tables.get(table.id).game


def test_a_hint_needs_a_token_and_a_seat_that_may_have_them(client):
    table = ApiTable.new(client)
    table.do("roll")
    assert client.post(f"{table.url}/hint").status_code == 401
    refused = client.post(f"{table.url}/hint", headers={"Authorization": f"Bearer {table.token}"})
    assert (refused.status_code, refused.json()["error"]["code"]) == (403, "hints_not_allowed")


def test_the_link_waits_when_the_server_asks_it_to_slow_down(home):
    limits = {"requests_per_second": 5, "request_burst": 1}
    with serving(home, **limits), ServerLink(Words("en")) as link:
        answers = [link.request("GET", "/api/tables").json() for _ in range(3)]
    assert answers == [{"tables": []}] * 3


def test_a_command_can_bring_just_the_events_that_its_sender_lacks(site, client):
    table = ApiTable.new(client, mode="real")
    version = table.do("strike", box="ones")["version"]
    earlier = site.tables.get(table.id).game
    answer = client.post(
        f"{table.url}/commands?events_from=1",
        json={"id": "a", "version": version, "type": "strike", "box": "twos"},
        headers={"Authorization": f"Bearer {table.token}"},
    )
    replay = Replay.model_validate(answer.json())
    assert [event["box"] for event in replay.events] == ["twos"]
    assert replay.table(earlier).game == site.tables.get(table.id).game
    assert "events" not in table.do("strike", box="twos")


def test_a_server_beside_the_terminal_game_names_it_as_the_cause(home, yatzy):
    with serving(home, command="play"):
        refused = yatzy("serve", "--no-browser", "--port", "0")
    assert refused.returncode == 2
    assert "“yatzy play” is using the games" in refused.stderr
