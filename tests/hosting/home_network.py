"""A computer and a phone with a cable between them, and nothing mocked.

`test_home_network.py` runs these in a network namespace of their own. The phone has a second one.
"""

import ctypes
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psutil
import pytest

from harness.network import add_adapter, ip
from tests.servers import ApiTable, eventually, following, refusal_of
from yatzy.server.network import lan_addresses
from yatzy.server.serving import running
from yatzy.server.site import Settings

CLONE_NEWNET = 0x40000000
HOME = "192.168.68.57"
ON, OFF = {"on": True}, {"on": False}
PAGE = {"Accept": "text/html"}


@pytest.fixture(autouse=True)
def _only_our_own_adapters():
    assert not lan_addresses(), "this must run in a new network namespace"
    before = set(psutil.net_if_addrs())
    ip("link set lo up")
    yield
    for name in set(psutil.net_if_addrs()) - before:
        if not name.endswith("-end"):
            ip(f"link delete {name}")


@pytest.fixture
def on_phone():
    """Calls a function on a thread that lives in the phone's namespace."""
    with ThreadPoolExecutor(1) as thread:

        def call(function, *arguments, **options):
            return thread.submit(function, *arguments, **options).result()

        assert call(ctypes.CDLL(None).unshare, CLONE_NEWNET) == 0
        add_adapter("wlan0", HOME)
        ip(f"link set wlan0-end netns {call(threading.get_native_id)}")
        call(ip, "address add 192.168.68.99/24 dev wlan0-end", "link set wlan0-end up")
        ip("route add default via 192.168.68.1")
        eventually(lambda: lan_addresses() == [HOME])
        yield call
        ip("link delete wlan0")


@pytest.fixture
def site(home):
    with running(Settings(home=home)) as served:
        yield served


def phone_at(address):
    return httpx.Client(base_url=f"http://{address}:8374", trust_env=False, verify=False)


def listeners():
    return sorted(c.laddr.ip for c in psutil.Process().net_connections() if c.status == "LISTEN")


def test_a_guest_is_let_in_shut_out_and_let_in_again_and_loses_nothing(on_phone, client):
    table = ApiTable.new(client, ["Ida"], lobby=True)
    with phone_at(HOME) as phone, ExitStack() as stack:
        assert listeners() == ["127.0.0.1"]
        with pytest.raises(httpx.ConnectError):
            on_phone(phone.get, table.url)

        client.post("/phones", json=ON)
        assert f"http://{HOME}:8374/t/{table.id}" in client.get(f"/t/{table.id}").text
        guest = ApiTable(phone, on_phone(phone.post, f"{table.url}/seats", json={"name": "Bo"}))
        on_phone(guest.do, "agree")
        table.do("start", first=1)
        rolled = on_phone(guest.do, "roll")
        posing = {"Host": "127.0.0.1:8374"}
        for answer in (
            on_phone(phone.get, "/api/tables", headers=posing),
            on_phone(phone.post, "/phones", json=OFF, headers=posing),
        ):
            assert refusal_of(answer) == (403, "key_needed")

        theirs = on_phone(stack.enter_context, following(phone, f"{table.url}/events"))
        ours = stack.enter_context(following(client, f"{table.url}/events"))
        assert next(theirs) == next(ours) == rolled
        client.post("/phones", json=OFF)
        assert listeners() == ["127.0.0.1"]
        with pytest.raises(httpx.TransportError):
            list(theirs)
        with pytest.raises(httpx.ConnectError):
            on_phone(phone.get, table.url)

        client.post("/phones", json=ON)
        assert on_phone(lambda: guest.state) == rolled
        scored = on_phone(guest.do, "score", box="chance")
        assert scored in ours


def test_the_code_follows_the_computer_to_another_network(on_phone, client):
    table = ApiTable.new(client, lobby=True)
    client.post("/phones", json=ON)
    with following(client, f"/t/{table.id}/live") as lobby, phone_at("10.0.0.5") as phone:
        assert HOME in next(lobby)["html"]
        ip("address flush dev wlan0")
        assert "not on a network" in client.get(f"/t/{table.id}", headers=PAGE).text
        ip("address add 10.0.0.5/24 dev wlan0")
        on_phone(ip, "address add 10.0.0.9/24 dev wlan0-end")
        assert any(f"http://10.0.0.5:8374/t/{table.id}" in state["html"] for state in lobby)
        assert on_phone(phone.get, f"/t/{table.id}").status_code == 200


def test_the_default_route_decides_unless_it_is_a_vpns():
    others = {"bridge100": "192.168.64.1", "eth0": "192.168.1.20", "tun0": "10.8.0.6"}
    for name, address in {**others, "wlan0": "10.0.0.5", "docker0": "172.17.0.1"}.items():
        add_adapter(name, address)
    eventually(lambda: len(lan_addresses()) == 4)
    without_a_route = ["192.168.1.20", "10.0.0.5", "192.168.64.1", "10.8.0.6"]
    assert lan_addresses() == without_a_route
    ip("route add default via 10.0.0.1")
    assert lan_addresses()[0] == "10.0.0.5"
    ip("route replace default via 10.8.0.1")
    assert lan_addresses() == without_a_route


def test_no_network_and_a_taken_port_are_said_and_leave_it_off(site, client):
    assert refusal_of(client.post("/phones", json=ON)) == (422, "no_network")
    add_adapter("wlan0", HOME)
    eventually(lan_addresses)
    with socket.create_server((HOME, 8374)):
        assert refusal_of(client.post("/phones", json=ON)) == (422, "phone_port_taken")
    assert (site.phones.is_on, listeners()) == (False, ["127.0.0.1"])
    assert client.post("/phones", json=ON).is_success


def test_lan_lets_phones_in_from_the_start_and_a_second_yatzy_gets_its_own_port(on_phone, tmp_path):
    with (
        running(Settings(home=tmp_path / "one", lan=True)) as one,
        running(Settings(home=tmp_path / "two", lan=True)) as two,
        phone_at(HOME) as phone,
    ):
        assert one.phone_urls + two.phone_urls == (f"http://{HOME}:8374", f"http://{HOME}:8375")
        assert on_phone(phone.get, "/api/tables", headers={"X-Yatzy-Key": one.key}).is_success
    assert listeners() == []
