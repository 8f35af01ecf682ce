"""A real server for tests, and a program's view of a table on it."""

import itertools
import random
import time
from contextlib import contextmanager

import httpx

from yatzy.web.server import running
from yatzy.web.settings import Settings

_command_ids = itertools.count()


class LoadedDice:
    """Seeded dice that first give whatever faces a test has lined up."""

    def __init__(self, seed=1):
        self._rng = random.Random(seed)
        self._next = []

    def give(self, *faces):
        self._next += faces

    def __call__(self, count):
        return [self._next.pop(0) if self._next else self._rng.randint(1, 6) for _ in range(count)]


@contextmanager
def serving(home, **settings):
    """The site; its dice are `site.settings.roller`."""
    defaults = {"port": 0, "roller": LoadedDice(), "computer_seconds": 0}
    with running(Settings(home=home, **{**defaults, **settings})) as site:
        yield site


def client_for(site, **options):
    return httpx.Client(base_url=site.local_url, timeout=60, trust_env=False, **options)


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
        assert answer.json()["error"]["message"]
        return answer.status_code, answer.json()["error"]["code"]
