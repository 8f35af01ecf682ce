"""Each stated limit, and clients that stall."""

import gc
import socket
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest

from tests.servers import (
    ApiTable,
    client_for,
    eventually,
    following,
    phone_for,
    refusal_of,
    serving,
)
from yatzy.server import serving as server
from yatzy.server.site import Settings
from yatzy.tables import service
from yatzy.web.site import Visit


@contextmanager
def limited(home, **limits):
    with serving(home, lan=True, **limits) as site, client_for(site) as client:
        yield site, client


@contextmanager
def raw(site, request=""):
    """A connection with hardly any room for what it does not read."""
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.settimeout(60)
        connection.connect(("127.0.0.1", int(site.local_url.rpartition(":")[2])))
        connection.sendall(request.encode())
        yield connection


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""])


def is_dropped(connection):
    with suppress(ConnectionError):
        return connection.recv(100) == b""
    return True


def stream_status(client, url):
    with client.stream("GET", url) as answer:
        return answer.status_code


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(site, client):
    json = {"Content-Type": "application/json"}
    largest = b'{"players": ["Ida"]}'.ljust(Settings.body_bytes)
    assert client.post("/api/tables", content=largest, headers=json).status_code == 201
    for body in (largest + b" ", iter([largest, b" "])):
        answer = client.post("/api/tables", content=body, headers=json)
        assert refusal_of(answer) == (413, "body_too_large")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = client.post("/", content=iter([b"name=", largest]), headers=form)
    assert refusal_of(answer) == (413, "body_too_large")
    with raw(site, head("POST /api/tables", "Content-Length: 9999999999")) as before_any_of_it:
        assert before_any_of_it.recv(100).startswith(b"HTTP/1.1 413")


def test_headers_without_end_are_cut_off(home):
    with limited(home, stall_seconds=3600) as (site, _), raw(site, "GET / HTTP/1.1\r\n") as line:
        with suppress(ConnectionError):
            line.sendall(b"X-More: " + b"x" * 100_000)
        assert is_dropped(line)


def test_streams_are_limited_for_each_table_and_in_all(home):
    with limited(home, streams=3, streams_per_table=2) as (_, client), ExitStack() as stack:
        one, other = (f"{ApiTable.new(client).url}/events" for _ in range(2))
        stack.enter_context(following(client, one))
        stack.enter_context(following(client, one))
        assert refusal_of(client.get(one)) == (429, "too_many_streams")
        with following(client, other):
            assert refusal_of(client.get(other)) == (429, "too_many_streams")
        eventually(lambda: stream_status(client, other) == 200)


def test_with_few_files_allowed_the_database_still_gets_its_own(home, monkeypatch):
    monkeypatch.setattr(server, "raise_file_limit", lambda: 72)
    with limited(home) as (site, client), ExitStack() as stack:
        table = ApiTable.new(client)
        assert site.settings.streams == 6
        connections = [stack.enter_context(raw(site)) for _ in range(8)]
        assert is_dropped(connections[-1])
        assert table.do("roll")["version"] == 1


def test_new_tables_are_limited_by_the_day_and_old_ones_go_on(home):
    with limited(home, new_tables_a_day=2) as (_, client):
        table, _ = ApiTable.new(client), ApiTable.new(client)
    with limited(home, new_tables_a_day=2) as (site, table.client):
        answer = table.client.post("/api/tables", json={"players": ["Ida"]})
        assert refusal_of(answer) == (429, "too_many_tables")
        assert table.do("roll")["version"] == 1
        with site.database.writing() as db:
            db.execute("UPDATE tables SET opened = date('now', '-2 days')")
        assert ApiTable.new(table.client).state["status"] == "playing"


def test_a_game_cannot_grow_without_end(client, monkeypatch):
    monkeypatch.setattr(service, "MAX_EVENTS_IN_A_GAME", 2)
    table = ApiTable.new(client)
    table.do("roll")
    table.do("hold", places=[0])
    assert table.refused("hold", places=[1]) == (429, "too_many_moves")


def test_a_move_leaves_nothing_for_the_garbage_collector(site, client):
    def visits():
        return sum(type(thing) is Visit and thing.site is site for thing in gc.get_objects())

    table = ApiTable.new(client)
    table.do("roll")
    gc.disable()
    try:
        for _ in range(20):
            table.do("hold", places=[0])
        assert visits() < 5
    finally:
        gc.enable()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_one_device_flooding_does_not_shut_out_another(home):
    with limited(home, requests_per_second=0, request_burst=3) as (site, client):
        url = ApiTable.new(client).url
        with phone_for(site, "127.0.0.2") as flood, phone_for(site, "127.0.0.3") as other:
            assert [flood.get(url).status_code for _ in range(3)] == [200] * 3
            refused = flood.get(url, headers={"X-Forwarded-For": "127.0.0.9"})
            assert refusal_of(refused) == (429, "too_many_requests")
            assert refused.headers["retry-after"] == "1"
            assert other.get(url).status_code == 200


def test_a_device_that_waits_is_let_in_again(home):
    with limited(home, requests_per_second=10, request_burst=1) as (_, client):
        eventually(lambda: client.get("/api/tables").status_code == 429)
        eventually(lambda: client.get("/api/tables").status_code == 200)


def test_a_request_that_never_ends_is_dropped_without_a_fault(home, caplog):
    with limited(home, stall_seconds=0.2) as (site, _), ExitStack() as stack:
        form = ("Content-Type: application/x-www-form-urlencoded", "Content-Length: 9")
        beginnings = ["", "GET / HT", head("POST /", *form) + "base"]
        connections = [stack.enter_context(raw(site, text)) for text in beginnings]
        assert all(map(is_dropped, connections))
    assert not caplog.records


def test_headers_that_drip_in_are_dropped_too(home):
    def drip():
        try:
            line.sendall(b"x")
        except ConnectionError:
            return True

    with limited(home, stall_seconds=0.3) as (site, _), raw(site, "GET /") as line:
        eventually(drip)


def test_a_stalled_reader_is_dropped_while_the_others_go_on(home):
    with limited(home, stall_seconds=0.5, streams_per_table=2) as (site, client):
        table = ApiTable.new(client)
        live = f"/t/{table.id}/live"
        with raw(site, head(f"GET {live}")) as stalled, following(client, live) as updates:
            assert stalled.recv(12) == b"HTTP/1.1 200"
            assert next(updates)["version"] == 0
            assert stream_status(client, live) == 429
            assert table.do("roll")["version"] == next(updates)["version"]

            def its_place_is_free():
                assert table.do("hold", places=[0])["version"] == next(updates)["version"]
                return stream_status(client, live) == 200

            eventually(its_place_is_free)
            assert table.do("hold", places=[1])["version"] == next(updates)["version"]
            held_for_it = 0
            with suppress(ConnectionError):
                while data := stalled.recv(65536):
                    held_for_it += len(data)
            assert held_for_it < 500_000
