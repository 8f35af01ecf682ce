import html
import json

import pytest

from tests.servers import ApiTable, client_for, following, refusal_of, serving

NAMES = ["Søren", "<b>Bo", "👨‍👩‍👧", "\"'); DROP TABLE seats;--", "{name} {{7*7}}", "x" * 24]
REFUSED = [
    ("", "name_empty"),
    (" \u200b ", "name_empty"),
    (" IDA ", "name_repeated"),
    ("x" * 25, "name_too_long"),
    ("x" * 5000, "bad_request"),
    ("Bo\x1b[2J", "name_unprintable"),
    ("Bo\x00", "name_unprintable"),
    ("Bo\ud83d", "bad_request"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as running:
        yield running


def post(client, url, body, **headers):
    # Unlike httpx, `json.dumps` can write a lone surrogate.
    headers["Content-Type"] = "application/json"
    return client.post(url, content=json.dumps(body), headers=headers)


def test_names_stay_text_in_the_api_the_page_the_stream_and_the_store(home):
    with serving(home) as site, client_for(site) as client:
        table = ApiTable.new(client, NAMES)
    with serving(home) as site, client_for(site) as table.client:
        assert [player["name"] for player in table.state["players"]] == NAMES
        with following(table.client, f"/t/{table.id}/live") as updates:
            pages = [table.client.get(f"/t/{table.id}").text, next(updates)["html"]]
    for page in pages:
        assert "<b>Bo" not in page
        assert all(name in html.unescape(page) for name in NAMES)


def test_a_bad_name_is_refused_wherever_it_is_given(client):
    table = ApiTable.new(client, ["Ida"], lobby=True)
    for name, code in REFUSED:
        join = {"id": "join", "version": 0, "type": "join", "name": name}
        answers = [
            post(client, "/api/tables", {"players": ["Ida", name]}),
            post(client, f"{table.url}/commands", join, Authorization=f"Bearer {table.token}"),
        ]
        # To a guest, a name at the table is a seat to take.
        if code != "name_repeated":
            answers.append(post(client, f"{table.url}/seats", {"name": name}))
        assert {refusal_of(answer) for answer in answers} == {(422, code)}, name
        assert all(answer.json()["error"]["message"].isprintable() for answer in answers)
    assert table.state["version"] == 0


def test_a_seventh_player_is_refused_wherever_they_come_in(client):
    full = (422, "too_many_players")
    assert refusal_of(client.post("/api/tables", json={"players": [*NAMES, "Ida"]})) == full
    assert ApiTable.new(client, NAMES).refused("join", name="Ida") == full
    lobby = ApiTable.new(client, NAMES, lobby=True)
    assert refusal_of(client.post(f"{lobby.url}/seats", json={"name": "Ida"})) == full


@pytest.mark.parametrize("names", [["Åse", "åse"], ["Åse", "y" * 25], [*NAMES, "Ida"]])
def test_the_start_page_keeps_what_was_typed(client, names):
    answer = client.post("/", data={"name": names})
    assert answer.status_code == 422
    assert 'role="alert"' in answer.text
    assert all(f'value="{name}"' in html.unescape(answer.text) for name in names)
