"""Killing the real server during play, and checking that no move is lost or doubled."""

import json
import multiprocessing
import os
import random
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx

from yatzy import Rules
from yatzy.server.serving import running
from yatzy.server.site import Settings
from yatzy.store.database import FILE_NAME
from yatzy.web.app import API_MODULES, PAGE_MODULES

RULES = Rules()
MODES = ("virtual", "real", "virtual", "real")
LONGEST_LIFE_SECONDS = 0.3


class Fault(Exception):
    """The server broke its promise."""


def require(holds, promise):
    if not holds:
        raise Fault(promise)


class Ledger:
    """Plays at one table, and keeps its own account of what the server has acknowledged."""

    def __init__(self, client, mode, rng):
        wish = {"players": ["Ida", "Bo"], "mode": mode}
        self.state = client.post("/api/tables", json=wish).json()
        self._headers = {"Authorization": f"Bearer {self.state.pop('token')}"}
        self._url = f"/api/tables/{self.state['id']}"
        self._rng = rng
        self._answered = self._unanswered = None
        # For each game, the events that must be stored, as far as the answers tell them.
        self.events = {}

    def play(self, client):
        """Until the server dies."""
        with suppress(httpx.TransportError):
            while True:
                version = self.state["version"]
                self._unanswered = {"id": f"move-{version}", "version": version, **self._choose()}
                self._note(self._send(client, self._unanswered))

    def catch_up(self, client):
        """Do as a phone does after a restart. True if a move was stored but never answered."""
        found, version = client.get(self._url).json(), self.state["version"]
        was_stored = self._unanswered is not None and found["version"] == version + 1
        require(was_stored or found == self.state, "every acknowledged move is there")
        if self._answered:
            require(self._send(client, self._answered) == found, "a repeat changes nothing")
        if self._unanswered:
            answer = self._send(client, self._unanswered)
            require(answer == found or not was_stored, "a stored move is not made again")
            self._note(answer)
        return was_stored

    def _choose(self):
        state, rng = self.state, self._rng
        if state["status"] != "playing":
            return {"type": "rematch"} if state["status"] == "finished" else {"type": "start"}
        filled = state["players"][state["current"]]["boxes"]
        box = rng.choice([box for box in RULES.box_ids if box not in filled])
        if state["mode"] == "real":
            if filled and rng.random() < 0.2:
                return {"type": "undo"}
            return {"type": "score", "box": box, "dice": rng.choices(range(1, 7), k=RULES.dice)}
        if not state["dice"]:
            return {"type": "roll"}
        hold = {"type": "hold", "places": sorted(rng.sample(range(RULES.dice), 2))}
        again = [hold, {"type": "roll"}] if state["rolls_left"] else []
        return rng.choice([{"type": "score", "box": box}, *again])

    def _send(self, client, command):
        answer = client.post(f"{self._url}/commands", json=command, headers=self._headers)
        require(answer.status_code == 200, f"a legal move is accepted, not: {answer.text}")
        return answer.json()

    def _note(self, after):
        command, seat = self._unanswered, self.state["current"]
        require(after["version"] == command["version"] + 1, "a move counts once")
        events = self.events.setdefault(after["game"], [])
        match command:
            case {"type": "roll"}:
                events.append({"type": "rolled", "seat": seat, "dice": after["dice"]})
            case {"type": "hold", "places": places}:
                events.append({"type": "held", "seat": seat, "places": places})
            case {"type": "score", "box": box}:
                points = after["players"][seat]["boxes"][box]
                events.append({"type": "scored", "seat": seat, "box": box, "points": points})
            case {"type": "undo"}:
                events.append({"type": "undone", "seat": after["current"]})
        self.state, self._answered, self._unanswered = after, command, None


def audit(home, ledgers):
    """Read the file itself: each game holds the acknowledged moves, in order, and no others."""
    query = "SELECT event FROM events WHERE game_id = ? ORDER BY number"
    with closing(sqlite3.connect(home / FILE_NAME)) as db:
        require(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the file is whole")
        for game, expected in (item for ledger in ledgers for item in ledger.events.items()):
            stored = [json.loads(event) for (event,) in db.execute(query, (game,))]
            require(len(stored) == len(expected), "no move is missing or stored twice")
            for event, told in zip(stored, expected, strict=True):
                require(event.items() >= told.items(), "each move is stored as it was answered")


def _serve(home, errors, pipe):
    with errors.open("w") as file:
        os.dup2(file.fileno(), 2)
    with running(Settings(home=home, port=0)) as site:
        pipe.send(site.local_url)
        # This ends only if whoever started it is killed.
        pipe.recv()


def _quick_starts():
    """Loading the code takes seconds, so each server is a copy of a process that has done so."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    routes = (f"yatzy.web.{name}" for name in (*API_MODULES, *PAGE_MODULES))
    context.set_forkserver_preload(["httpx", "yatzy.server.serving", *routes])
    return context


@contextmanager
def doomed_server(home):
    """A server's process and its address. It must not have reported a fault when it is killed."""
    context, errors = _quick_starts(), home / "errors.txt"
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(home, errors, theirs))
    with theirs:
        process.start()
    try:
        yield process, ours.recv()
    finally:
        process.kill()
        process.join()
        said = errors.read_text()
        require(not said, f"the server reports no fault, not: {said}")


def run(home, kills, seed=1, after_kill=lambda: None):
    """What happened, in numbers, or a `Fault`."""
    rng, tally, ledgers = random.Random(seed), Counter(), []
    for life in range(kills + 1):
        with (
            doomed_server(home) as (server, url),
            httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False) as client,
            ThreadPoolExecutor(len(MODES)) as pool,
        ):
            ledgers = ledgers or [Ledger(client, m, random.Random(rng.random())) for m in MODES]
            tally["unanswered"] += sum(ledger.catch_up(client) for ledger in ledgers)
            if life == kills:
                break
            playing = [pool.submit(ledger.play, client) for ledger in ledgers]
            try:
                time.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
            finally:
                server.kill()
            for table in playing:
                table.result()
        tally["in a commit"] += (home / f"{FILE_NAME}-journal").exists()
        after_kill()
    audit(home, ledgers)
    tally["moves"] = sum(ledger.state["version"] for ledger in ledgers)
    tally["games"] = sum(len(ledger.events) for ledger in ledgers)
    return tally
