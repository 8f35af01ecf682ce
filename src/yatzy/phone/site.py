"""The app's parts on a phone, and the one table that other phones may join."""

from typing import NamedTuple

from yatzy.runner import Runner
from yatzy.store.database import Database
from yatzy.web.site import Site, SiteSettings, Visit


class Invitation(NamedTuple):
    """What the shell says about the table that it has opened to guests.

    `guests` are the devices that are connected now.
    """

    table_id: str
    secret: str
    has_network: bool = True
    guests: frozenset[str] = frozenset()


class PhoneSite(Site):
    """A site whose files are published at `address`."""

    is_published = True

    def __init__(
        self, database: Database, runner: Runner, settings: SiteSettings, address: str
    ) -> None:
        super().__init__(database, runner, settings)
        self.invitation: Invitation | None = None
        self._address = address

    def invite(self, invitation: Invitation | None) -> None:
        """Open a table to guests in place of any other, or close it."""
        if invitation != self.invitation:
            self.invitation = invitation
            self.hub.redraw()

    def invitation_to(self, table_id: str) -> Invitation | None:
        """The invitation, if it is to this table."""
        is_open = self.invitation and self.invitation.table_id == table_id
        return self.invitation if is_open else None

    def address(self, visit: Visit, path: str) -> str:
        """As `Site.address`."""
        return f"{self._address}#{path}"

    def link_to(self, visit: Visit, table_id: str) -> str | None:
        """As `Site.link_to`."""
        invitation = self.invitation_to(table_id)
        return f"{self._address}join.html#{invitation.secret}" if invitation else None

    def connected_to(self, table_id: str) -> frozenset[str]:
        """As `Site.connected_to`."""
        invitation = self.invitation_to(table_id)
        return invitation.guests if invitation else frozenset()


class TableSwitch:
    """The `PhoneSwitch` of one table. A stream keeps it, so it looks the state up each time."""

    uses_relays = True

    def __init__(self, site: PhoneSite, table_id: str) -> None:
        self._site, self._table_id = site, table_id

    @property
    def is_on(self) -> bool:
        """Whether guests may join."""
        return self._site.invitation_to(self._table_id) is not None

    @property
    def has_network(self) -> bool:
        """Whether a relay answers."""
        return bool(self._site.invitation and self._site.invitation.has_network)
