"""Tables of four phones that use the pages' own routes, on as little CPU as will do."""

import asyncio
import gc
import json
import random
import re
import socket
import time
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field, replace

import psutil

from harness.server_process import ServerProcess
from yatzy import Rules
from yatzy.engine import fair_roll
from yatzy.records.model import Participant
from yatzy.store import saving
from yatzy.store.database import Database
from yatzy.tables.access import device_of, new_token
from yatzy.tables.lobby import new_table, start_game
from yatzy.tables.players import SitDown

NAMES = ("Ida", "Søren", "Mormor", "Bo")
RULES = Rules()
TURNS = len(NAMES) * len(RULES.boxes)
PATIENCE_SECONDS = 10
_VERSION = re.compile(rb'data: \{"version": ?(\d+)')
_LENGTH = re.compile(rb"content-length: (\d+)")


@dataclass(frozen=True)
class Seating:
    """A stored table: its id, each seat's cookie, and how many turns have been played."""

    id: str
    cookies: tuple[str, ...]
    turns: int


def store_tables(database, count, seed):
    """Tables at every stage of a game, as on an evening that is well under way."""
    rng = random.Random(seed)
    with database.writing() as db:
        return [_store_table(db, rng) for _ in range(count)]


def _store_table(db, rng):
    cookies = tuple(new_token() for _ in NAMES)
    table = new_table(map(Participant, NAMES), RULES, "virtual", device_of(cookies[0]))
    for name, cookie in zip(NAMES[1:], cookies[1:], strict=True):
        table = SitDown.at(table, name=name).apply(table, device_of(cookie), fair_roll)
    agreed = tuple(replace(seat, agreed=True) for seat in table.seats)
    table = start_game(replace(table, seats=agreed), first=0)
    game, turns = table.game, rng.randrange(TURNS)
    for turn in range(turns):
        game = game.roll(lambda count: rng.choices(range(1, 7), k=count))
        game = game.score(RULES.box_ids[turn // len(NAMES)])
    saving.save_table(db, None, replace(table, game=game))
    return Seating(table.id, cookies, turns)


def commands(turns_played, rng):
    """(seat, command) without end: three rolls a turn, dice kept one by one, and rematches."""
    while True:
        for turn in range(turns_played, TURNS):
            round_, seat = divmod(turn, len(NAMES))
            places = rng.sample(range(RULES.dice), 3)
            yield seat, {"type": "roll"}
            yield seat, {"type": "hold", "places": places[:1]}
            yield seat, {"type": "hold", "places": places[:2]}
            yield seat, {"type": "roll"}
            yield seat, {"type": "hold", "places": places}
            yield seat, {"type": "roll"}
            yield seat, {"type": "score", "box": RULES.box_ids[round_]}
        yield 0, {"type": "rematch"}
        yield 0, {"type": "start", "first": 0}
        turns_played = 0


def loopback_address(number):
    """The rate limit is per address. Where loopback has only one, all tables share it."""
    address = f"127.1.{number // 250}.{number % 250 + 1}"
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        return "127.0.0.1"
    return address


class Phone:
    """One connection for the live stream and one for commands, as a browser has."""

    def __init__(self, port, address, table_id, cookie):
        self._port, self._address, self._path = port, address, f"/t/{table_id}"
        self._headers = (
            f"Host: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            f"Accept-Language: da-DK,da;q=0.9\r\nCookie: yatzy_device={cookie}\r\n"
        )
        self._stream = self._line = None

    async def open(self):
        self._stream, self._line = await self._connect(), None
        self._stream[1].write(f"GET {self._path}/live HTTP/1.1\r\n{self._headers}\r\n".encode())
        status = await self._stream[0].readuntil(b"\r\n\r\n")
        if not status.startswith(b"HTTP/1.1 200"):
            raise ConnectionError(status.splitlines()[0].decode())
        await self.sees(0)

    async def sees(self, version):
        """When the whole of that state had arrived."""
        while True:
            found = _VERSION.search(await self._stream[0].readuntil(b"\n\n"), 0, 100)
            if found and int(found[1]) >= version:
                return time.perf_counter()

    async def send(self, command):
        if self._line is None or self._line[0].at_eof():
            self._line = await self._connect()
        reader, writer = self._line
        body = json.dumps(command)
        writer.write(
            f"POST {self._path}/commands HTTP/1.1\r\n{self._headers}"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(_LENGTH.search(head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise ConnectionError(answer[:200].decode(errors="replace"))

    def close(self):
        for _, writer in filter(None, (self._stream, self._line)):
            writer.close()

    async def _connect(self):
        return await asyncio.open_connection(
            "127.0.0.1", self._port, local_addr=(self._address, 0), limit=2**20
        )


class LiveTable:
    def __init__(self, port, number, seating):
        address = loopback_address(number)
        self.phones = [Phone(port, address, seating.id, cookie) for cookie in seating.cookies]
        self._commands = commands(seating.turns, random.Random(number))
        self._version = 0

    async def move(self):
        """Make the next move, and give the time when the last phone had it."""
        seat, command = next(self._commands)
        command |= {"id": f"move-{self._version}", "version": self._version}
        self._version += 1
        async with asyncio.timeout(PATIENCE_SECONDS):
            *seen, _ = await asyncio.gather(
                *(phone.sees(self._version) for phone in self.phones),
                self.phones[seat].send(command),
            )
        return max(seen)


@dataclass
class Run:
    """`waits` are from when a move was due until its table's last phone had it, in ms."""

    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0

    @property
    def p99(self):
        return percentile(self.waits, 99)

    def __str__(self):
        moves = max(1, len(self.waits))
        return (
            f"{len(self.waits)} moves, {len(self.waits) / self.seconds:.0f} a second: "
            f"{spread(self.waits)}; {1000 * self.cpu_seconds / moves:.2f} ms of server CPU a move, "
            f"{self.megabytes:.0f} MB, {len(self.errors)} errors"
            + "".join(f"\n  {error}" for error in self.errors[:3])
        )


def percentile(values, percent):
    return sorted(values)[(len(values) - 1) * percent // 100] if values else float("inf")


def spread(milliseconds):
    marks = {"median": 50, "p99": 99, "worst": 100}
    return ", ".join(f"{name} {percentile(milliseconds, at):.1f} ms" for name, at in marks.items())


@asynccontextmanager
async def club(home, count, seed):
    """A server with so many tables added to a data folder, and every phone's stream open."""
    with closing(Database(home)) as database:
        seatings = store_tables(database, count, seed)
    with ServerProcess(home) as server:
        tables = [LiveTable(server.port, *numbered) for numbered in enumerate(seatings)]
        try:
            for table in tables:
                await asyncio.gather(*(phone.open() for phone in table.phones))
            gc.freeze()
            yield server, tables
        finally:
            for phone in (phone for table in tables for phone in table.phones):
                phone.close()


async def play(server, tables, rate, seconds, rng):
    """Moves fall due at random whether or not the server keeps up, so no delay is hidden."""
    run, process = Run(), psutil.Process(server.process.pid)
    turns = {table: asyncio.Lock() for table in tables}

    async def move(table, due):
        try:
            async with turns[table]:
                run.waits.append(1000 * (await table.move() - due))
        except (OSError, EOFError) as error:
            run.errors.append(repr(error))

    cpu_before = sum(process.cpu_times()[:2])
    began = due = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        while (due := due + rng.expovariate(rate)) < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            moves.create_task(move(rng.choice(tables), due))
            if rng.random() < 0.05:
                run.megabytes = max(run.megabytes, _megabytes(process))
    run.seconds = time.perf_counter() - began
    run.cpu_seconds = sum(process.cpu_times()[:2]) - cpu_before
    run.megabytes = max(run.megabytes, _megabytes(process))
    run.errors += server.errors.splitlines()
    return run


def _megabytes(process):
    return process.memory_info().rss / 1e6
