"""A real server for tests, and a program's view of a table on it."""

import itertools
import json
import os
import random
import socket
import time
from collections.abc import Callable
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from typing import Literal
from unittest import mock

import httpx

from yatzy import Rules
from yatzy.server import network
from yatzy.server.serving import running
from yatzy.server.site import Settings
from yatzy.tables.access import APP, Sender
from yatzy.tables.command import Command

_command_ids = itertools.count()

# Systems hand out ports from 32768 up. Each of the tests' processes has its own below that.
_PORTS_EACH = 100
_FIRST_PORT = 12_000 + os.getpid() % 200 * _PORTS_EACH
_SPARE_PORTS = cycle(range(_FIRST_PORT, _FIRST_PORT + _PORTS_EACH))


class LoadedDice:
    """Seeded dice that first give whatever faces a test has lined up."""

    def __init__(self, seed=1):
        self._rng = random.Random(seed)
        self._next = []

    def give(self, *faces):
        self._next += faces

    def __call__(self, count):
        return [self._next.pop(0) if self._next else self._rng.randint(1, 6) for _ in range(count)]


def spare_port():
    """One that is free now, and that no outgoing connection can take before it is used."""
    for port in islice(_SPARE_PORTS, _PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no spare port")


def _another_loopback_port(_):
    return socket.create_server(("127.0.0.1", 0))


@contextmanager
def serving(home, **settings):
    """The site; its dice are `site.settings.roller`. Phones get a second port, on loopback too."""
    defaults = {"port": 0, "roller": LoadedDice(), "computer_seconds": 0}
    with (
        mock.patch.object(network, "listen_beside", _another_loopback_port),
        mock.patch.object(network, "lan_addresses", return_value=["192.168.1.20"]),
        running(Settings(home=home, **{**defaults, **settings})) as site,
    ):
        yield site


def client_for(site, **options):
    # There is no TLS here, and loading the certificates is most of what a client costs.
    return httpx.Client(
        base_url=site.local_url, timeout=60, trust_env=False, verify=False, **options
    )


def phone_for(site, address="127.0.0.1", **options):
    """Another device on the home network: it has our address there in its Host header."""
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    headers = {"Host": "192.168.1.20:8374", **options.pop("headers", {})}
    return client_for(site, transport=transport, headers=headers, **options)


def refusal_of(answer):
    """The status and code of a refusal, which always comes with words."""
    assert answer.json()["error"].keys() == {"code", "message"}
    assert answer.json()["error"]["message"]
    return answer.status_code, answer.json()["error"]["code"]


@contextmanager
def following(client, url):
    """The states in a stream of server-sent events, heartbeats aside."""
    with client.stream("GET", url) as answer:
        assert answer.status_code == 200
        lines = (line for line in answer.iter_lines() if line.startswith("data: "))
        yield filter(None, (json.loads(line.removeprefix("data: ")) for line in lines))


def eventually(check, seconds=90):
    """Wait for work in the background. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class ApiTable:
    """One device at a table, through the JSON API."""

    def __init__(self, client, answer):
        assert answer.status_code == 201, answer.text
        self.client = client
        self.id, self.token = answer.json()["id"], answer.json()["token"]
        self.url = f"/api/tables/{self.id}"

    @classmethod
    def new(cls, client, players=("Ida", "Bo"), **wish):
        return cls(client, client.post("/api/tables", json={"players": list(players), **wish}))

    def guest(self, name):
        return ApiTable(self.client, self.client.post(f"{self.url}/seats", json={"name": name}))

    @property
    def state(self):
        return self.client.get(self.url).json()

    def send(self, type, **fields):
        """The answer to a command, whatever it is."""
        command = {"id": f"test-{next(_command_ids)}", "type": type, **fields}
        if "version" not in command:
            command["version"] = self.state["version"]
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.client.post(f"{self.url}/commands", json=command, headers=headers)

    def do(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def refused(self, type, **fields):
        """The status and code of a refusal, which must have changed nothing."""
        before = self.state
        answer = self.send(type, **fields)
        assert self.state == before
        return refusal_of(answer)

    def play_out(self, last_turns=0):
        """Take each player's first open box until so many turns are left."""
        state = self.state
        boxes = Rules.parse(state["rules"]).box_ids
        while _turns_left(state, boxes) > last_turns:
            filled = state["players"][state["current"]]["boxes"]
            box = next(box for box in boxes if box not in filled)
            if state["mode"] == "virtual" and not state["dice"]:
                state = self.do("roll", version=state["version"])
            dice = state["dice"] or [1, 2, 3, 4, 6]
            state = self.do("score", box=box, dice=dice, version=state["version"])
        return state


def _turns_left(state, boxes):
    return sum(len(boxes) - len(player["boxes"]) for player in state["players"] if player["active"])


class _Arranged(Command):
    type: Literal["arranged"]
    step: Callable
    suits_any_version = True

    def apply(self, table, device, roller):
        return self.step(table)


def arrange(tables, table_id, step):
    """Change a table in any way at all, with a command that only the tests have."""
    return tables.execute(table_id, Sender(APP), _Arranged.at(tables.get(table_id), step=step))


def tap(client, url, type, **fields):
    """The answer to a command from a table's page, sent for the version that the table has now."""
    version = client.get(url.replace("/t/", "/api/tables/")).json()["version"]
    command = {"id": f"test-{next(_command_ids)}", "type": type, "version": version, **fields}
    return client.post(f"{url}/commands", json=command)
