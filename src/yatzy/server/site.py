"""How a server is set up, and the app's parts with what a server adds to them."""

import re
import socket
from dataclasses import dataclass, field
from pathlib import Path

from yatzy.engine import InvalidInput
from yatzy.model import Table
from yatzy.runner import Runner
from yatzy.server.awake import Awake
from yatzy.server.folder_lock import household_key
from yatzy.server.moving import games_home
from yatzy.server.phones import Phones
from yatzy.store.database import Database
from yatzy.web.site import Site, SiteSettings

DEFAULT_PORT = 8374


@dataclass(frozen=True, kw_only=True)
class Settings(SiteSettings):
    """Where a server keeps its games, and who may reach it."""

    home: Path = field(default_factory=games_home)
    port: int = DEFAULT_PORT
    # Whether phones are let in from the start. `ServedSite.phones` knows if they are now.
    lan: bool = False
    public_url: str | None = None
    # The command that the server runs inside, to name when another finds the folder taken.
    command: str = "serve"
    # How long a client may leave us waiting, to read or to write, before it is dropped.
    stall_seconds: float = 20
    # How long after the last move the computer is kept awake for phones.
    awake_seconds: float = 30 * 60

    def __post_init__(self) -> None:
        if self.public_url is not None:
            found = re.fullmatch(r"(https?://[a-z0-9.-]+(:[0-9]{1,5})?)/?", self.public_url.lower())
            if not found:
                raise InvalidInput("bad_public_url", url=self.public_url)
            # Browsers leave a scheme's own port out of Origin.
            origin = re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", found[1])
            object.__setattr__(self, "public_url", origin)


class ServedSite(Site):
    """A site that answers on `listener`. `key` lets another device in as the household."""

    def __init__(
        self, database: Database, runner: Runner, settings: Settings, listener: socket.socket
    ) -> None:
        super().__init__(database, runner, settings)
        self.settings = settings
        self.key = household_key(settings.home)
        self.local_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.phones = Phones(listener, self.key, self._on_phones_change)
        self.awake = Awake(settings.awake_seconds)
        self._public_urls = (settings.public_url,) if settings.public_url else ()
        self.phone_urls = self._public_urls

    def close(self) -> None:
        """As `Site.close`. No more phones get in, and the computer may sleep."""
        super().close()
        self.phones.stop_listening()
        self.awake.release()

    def _on_phones_change(self) -> None:
        self.phone_urls = (*self._public_urls, *self.phones.urls)
        self.hub.redraw()
        self._stay_awake_for_phones()

    def _on_change(self, table_id: str, table: Table | None) -> None:
        super()._on_change(table_id, table)
        self._stay_awake_for_phones()

    def _stay_awake_for_phones(self) -> None:
        if self.phone_urls:
            self.awake.prolong()
        else:
            self.awake.release()
