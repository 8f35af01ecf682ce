"""What a host builds for the app: its parts, and for each request who is visiting."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, Protocol

from starlette.requests import Request

from yatzy.coach.coaching import Coaching
from yatzy.engine import Roller, fair_roll
from yatzy.history.backup_service import BackupService
from yatzy.i18n import Words
from yatzy.model import Table
from yatzy.runner import Given, Runner, Value
from yatzy.store.database import Database
from yatzy.store.loading import Loader
from yatzy.tables.access import Forbidden, Sender
from yatzy.tables.computers import ComputerPlayers
from yatzy.tables.hints import Hints
from yatzy.tables.service import MAX_NEW_TABLES_A_DAY, Tables
from yatzy.web.live import Hub
from yatzy.web.screens import Screens

# These load with the first import, to keep the file formats out of a phone's start.
if TYPE_CHECKING:
    from yatzy.history.drafts import Drafts
    from yatzy.history.importing import Importer


@dataclass(frozen=True, kw_only=True)
class SiteSettings:
    """The settings that a host or a test may change."""

    roller: Roller = fair_roll
    # Between a computer player's steps, so that people can follow them.
    computer_seconds: float = 1.1
    heartbeat_seconds: float = 10
    streams: int = 4000
    streams_per_table: int = 100
    new_tables_a_day: int = MAX_NEW_TABLES_A_DAY
    body_bytes: int = 64_000
    # Per sender: a steady rate, and how many may come at once.
    requests_per_second: int = 300
    request_burst: int = 2000


class Site:
    """The app's parts, built on what a host hands in. The host calls `open` and `close`."""

    # Where phones reach us, the best guess first. Empty when no other device may connect.
    phone_urls: tuple[str, ...] = ()
    # Whether anyone, anywhere, can open our addresses.
    is_published = False

    def __init__(self, database: Database, runner: Runner, settings: SiteSettings) -> None:
        self.database = database
        self.runner = runner
        self.loader = Loader(database)
        self.tables = Tables(self.loader, settings.roller, settings.new_tables_a_day)
        self.backups = BackupService(self.loader, runner)
        self.coach = Coaching(runner)
        self.hints = Hints(self.tables, self.coach, runner)
        self.screens = Screens()
        self.hub = Hub(
            self.tables, settings.streams, settings.streams_per_table, settings.heartbeat_seconds
        )
        self._computers = ComputerPlayers(
            self.tables, self.coach, runner, settings.computer_seconds
        )

    @cached_property
    def importer(self) -> "Importer":
        """Reads files and stores their games. Use it on the app's event loop only."""
        from yatzy.history.importing import Importer

        return Importer(self.loader, self.runner)

    @cached_property
    def drafts(self) -> "Drafts":
        """The upload that someone is looking at. Use it on the app's event loop only."""
        from yatzy.history.drafts import Drafts

        return Drafts(self.importer)

    def open(self) -> None:
        """Start following the tables. Call it on the event loop that runs the app."""
        loop = asyncio.get_running_loop()

        def on_loop(listener: Callable[..., None], *values: object) -> None:
            # A commit can outlast the loop by a moment.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(listener, *values)

        notice = self.backups.notice_commit
        self.tables.listeners.append(partial(on_loop, self._on_change))
        self.database.on_commit.append(partial(on_loop, notice))
        self.database.on_rewrite.append(partial(on_loop, partial(notice, is_urgent=True)))
        self.backups.open()

    def close(self) -> None:
        """End the streams, the computers' turns and any solve. Call it on the same loop."""
        self.tables.listeners.clear()
        self.hub.close()
        if "drafts" in vars(self):
            self.drafts.close()
        self.backups.close()
        self._computers.close()
        self.coach.close()

    def address(self, visit: "Visit", path: str) -> str:
        """The whole address of `path`, to show or put in a QR code for another device to open."""
        url = visit.request.url
        # The address that this device came by is one that is known to work.
        own = (known for known in self.phone_urls if known.endswith(f"//{url.netloc}"))
        return next(chain(own, self.phone_urls), f"{url.scheme}://{url.netloc}") + path

    def link_to(self, visit: "Visit", table_id: str) -> str | None:
        """The address at which other phones can join a table, if they can."""
        return self.address(visit, f"/t/{table_id}") if self.phone_urls else None

    def connected_to(self, table_id: str) -> frozenset[str] | None:
        """The guests' devices that are connected, if the host knows."""
        return None

    def _on_change(self, table_id: str, table: Table | None) -> None:
        self.hub.show(table_id, table)
        if table and table.finished:
            self.backups.notice_commit(is_urgent=True)
        if table is None:
            self.coach.follow_table(table_id, None)
            return
        is_on = table.status in ("lobby", "playing")
        has_coach = any(s.who.computer == "perfect" or s.who.hints_allowed for s in table.seats)
        # Feedback is a device's own choice. Once it has been given, the coach stays for the game.
        has_coach |= table_id in self.coach.followed and any(s.who.hints_used for s in table.seats)
        self.coach.follow_table(table_id, table.rules if is_on and has_coach else None)
        self._computers.notice(table)


class PhoneSwitch(Protocol):
    """The button that lets phones in: on a home network, or through relays on the internet."""

    uses_relays: bool

    @property
    def is_on(self) -> bool:
        """Whether they are let in."""

    @property
    def has_network(self) -> bool:
        """Whether they have a way to the host."""


class Origin(NamedTuple):
    """What a link to one of the app's pages begins with, and whether it works away from home."""

    address: str
    is_published: bool


@dataclass(frozen=True)
class Visit:
    """Who is asking, as the host has found out. It puts this in `request.state.visit`.

    `device` tells one browser from another. The household may open all that is outside a table.
    Only the host's own screen has `phones`.
    """

    site: Site
    request: Request
    words: Words
    device: str
    is_household: bool
    phones: PhoneSwitch | None = None

    @property
    def tap(self) -> Sender:
        """This device, as the sender of a command from a page."""
        return Sender(self.device, self.is_household, is_tap=True)

    @property
    def is_peer(self) -> bool:
        """Whether this is a guest of another phone, which can open nothing but its table."""
        return self.site.is_published and not self.is_household

    @cached_property
    def origin(self) -> Origin:
        """For the links that this device shares."""
        return Origin(self.site.address(self, ""), self.site.is_published)

    async def blocking(
        self, work: Callable[Given, Value], /, *args: Given.args, **kwargs: Given.kwargs
    ) -> Value:
        """Have the host run work that may wait for the disk."""
        return await self.site.runner.blocking(work, *args, **kwargs)

    async def table(self) -> Table:
        """The table that the address names. Raises as `Tables.get`."""
        tables, table_id = self.site.tables, self.request.path_params["table_id"]
        return tables.peek(table_id) or await self.blocking(tables.get, table_id)

    def require_household(self) -> None:
        """Raises `Forbidden` for anyone else."""
        if not self.is_household:
            raise Forbidden("key_needed")
