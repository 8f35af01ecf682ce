"""Who is let in, and where."""

import socket

import pytest

from tests.servers import ApiTable, client_for, following, phone_for, refusal_of, serving, tap
from yatzy.engine import InvalidInput
from yatzy.server.site import Settings

PUBLIC = "https://yatzy.example.org"
NO_KEY = (403, "key_needed")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), lan=True) as running:
        yield running


@pytest.fixture
def phone(site):
    with phone_for(site) as device:
        yield device


def test_another_device_needs_the_key_for_everything_outside_a_table(site, client, phone):
    table = ApiTable.new(client)
    for path in ("/", "/history", "/coach", "/house-rules", "/openapi.json", "/api/tables", "/t/"):
        assert refusal_of(phone.get(path)) == NO_KEY, path
    for path in ("/", "/api/tables", "/api/history/import", f"{table.url}/hosts"):
        assert refusal_of(phone.post(path)) == NO_KEY, path
    assert refusal_of(tap(phone, f"/t/{table.id}", "become_host")) == NO_KEY
    for wrong in ("", "æøå", site.key[:-1], site.key + "x"):
        assert refusal_of(phone.get("/", params={"key": wrong})) == NO_KEY
    for sneaking in ("/static/%2e%2e/app.py", f"/t/{table.id}/%2e%2e/%2e%2e/history"):
        assert phone.get(sneaking).status_code == 404


def test_a_tables_link_opens_that_table_with_its_rules_and_referee(site, client, phone):
    table = ApiTable.new(client)
    for path in ("", "?tv=1", "/rules", "/sheet", "/referee", "/menu"):
        answer = phone.get(f"/t/{table.id}{path}")
        assert answer.status_code == 200
        assert site.key not in f"{answer.headers} {answer.text}"
    assert phone.get("/static/base.css").status_code == 200
    with following(phone, f"{table.url}/events") as states:
        assert next(states) == table.state
    roll = {"id": "a", "version": 0, "type": "roll"}
    assert refusal_of(phone.post(f"/t/{table.id}/commands", json=roll)) == (403, "not_at_table")


def test_the_printed_link_lets_a_phone_in_for_good(home):
    with serving(home, lan=True) as site, phone_for(site) as phone:
        assert phone.get("/api/tables", headers={"X-Yatzy-Key": site.key}).status_code == 200
        answer = phone.get("/", params={"key": site.key})
        assert (answer.status_code, answer.headers["location"]) == (303, "/")
        cookies = answer.headers.get_list("set-cookie")
        assert len(cookies) == 2
        assert all("HttpOnly; SameSite=Lax" in line and "Secure" not in line for line in cookies)
    with serving(home, lan=True) as site, phone_for(site, cookies=phone.cookies) as phone:
        assert phone.get("/").status_code == 200


def test_a_proxy_on_this_computer_is_not_this_computer(client):
    for name in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP"):
        assert refusal_of(client.get("/", headers={name: "127.0.0.1"})) == NO_KEY


@pytest.mark.parametrize("lan", [False, True])
def test_a_name_that_is_not_ours_is_refused(home, lan):
    with serving(home, lan=lan) as site, client_for(site) as client:
        url = ApiTable.new(client).url

        def answers(host):
            answer = client.get(url, headers={"Host": host})
            assert answer.is_success or refusal_of(answer) == (400, "unknown_host")
            return answer.is_success

        assert all(map(answers, ["localhost:1", "LOCALHOST", "127.0.0.1", "[::1]:8374"]))
        assert not any(map(answers, ["evil.example", "localhost.evil.example", "a@localhost", ""]))
        assert answers("192.168.1.20:8374") is answers(socket.gethostname()) is lan


def test_another_sites_request_changes_nothing(site, client):
    before = client.get("/api/tables").json()
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1", f"{site.local_url}.evil"):
        headers = {"Origin": origin, "Accept": "text/html"}
        answer = client.post("/api/tables", json={"players": ["Ida"]}, headers=headers)
        assert refusal_of(answer) == (403, "foreign_origin")
        answer = client.post("/", data={"name": "Ida"}, headers=headers)
        assert answer.status_code == 403
        assert not {"set-cookie", "access-control-allow-origin"} & set(answer.headers)
    assert client.get("/api/tables").json() == before
    assert client.post("/", data={"name": "Ida"}, headers={"Origin": site.local_url}).is_redirect


def test_every_answer_carries_the_strict_policy(client, phone):
    table = ApiTable.new(client)
    paths = ("/", f"/t/{table.id}", table.url, "/static/base.css", "/nowhere")
    for answer in [*map(client.get, paths), phone.get("/")]:
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert {word for word in policy.replace(";", "").split() if "-" not in word} == {
            "'none'",
            "'self'",
        }
        assert "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["referrer-policy"] == "same-origin"
    # The back button must not bring up an old state.
    assert client.get(f"/t/{table.id}").headers["cache-control"] == "no-store"


def test_behind_a_proxy_everyone_needs_the_key(home):
    with serving(home, public_url=PUBLIC) as site, client_for(site) as proxy:
        assert refusal_of(proxy.get("/")) == NO_KEY
        proxy.headers.update({"Host": "yatzy.example.org", "Origin": PUBLIC})
        assert refusal_of(proxy.get("/")) == NO_KEY
        cookies = proxy.get("/", params={"key": site.key}).headers.get_list("set-cookie")
        assert [line.endswith("; Secure") for line in cookies] == [True, True]
        proxy.headers["X-Yatzy-Key"] = site.key
        table = ApiTable.new(proxy, lobby=True)
        assert f"{PUBLIC}/t/{table.id}" in proxy.get(f"/t/{table.id}?tv=1").text
        foreign = proxy.get("/", headers={"Origin": "https://example.org"})
        assert refusal_of(foreign) == (403, "foreign_origin")
        assert refusal_of(proxy.get("/", headers={"Host": "example.org"})) == (400, "unknown_host")


def test_a_public_address_is_written_as_browsers_write_it():
    assert Settings(public_url="HTTPS://Yatzy.example.org:443/").public_url == PUBLIC
    assert Settings(public_url=f"{PUBLIC}:8443").public_url == f"{PUBLIC}:8443"
    for bad in ("", "yatzy.example.org", f"{PUBLIC}/yatzy", "ftp://example.org", "https://a b"):
        with pytest.raises(InvalidInput) as refused:
            Settings(public_url=bad)
        assert refused.value.code == "bad_public_url"
