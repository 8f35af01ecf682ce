"""The app's parts, with what a server adds to them."""

import socket

from yatzy.model import Table
from yatzy.runner import Runner
from yatzy.server.awake import Awake
from yatzy.server.folder_lock import household_key
from yatzy.server.phones import Phones
from yatzy.server.settings import Settings
from yatzy.store.database import Database
from yatzy.web.site import Site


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
