"""A table as one device sees it: what every stage of the game and every panel needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from yatzy.engine import IllegalMove
from yatzy.i18n import Words
from yatzy.model import Look, Table, game_at
from yatzy.records.names import name_key
from yatzy.tables.access import Forbidden, seats_of
from yatzy.tables.amending import last_swap, last_to_change, taken_back
from yatzy.tables.evening import EveningScore, evening_score, is_untouched
from yatzy.tables.news import announcement, last_entry
from yatzy.web.site import Origin, PhoneSwitch, Visit
from yatzy.web.views.ending import with_rival
from yatzy.web.views.questions import Question, question_for
from yatzy.web.views.scorecard import scorecard_html

if TYPE_CHECKING:
    from yatzy.referee import RuleSheet

_SHORT_NAME = 12


@dataclass(frozen=True)
class Viewer:
    """Everything about a device that changes what it is shown.

    `link` is the table's address for phones, if any can connect. `origin` is the app's own.
    `connected` are the guests' devices that are in touch, if the host knows.
    """

    words: Words
    device: str
    is_household: bool
    link: str | None
    origin: Origin
    on_tv: bool = False
    phones: PhoneSwitch | None = None
    is_peer: bool = False
    connected: frozenset[str] | None = None

    @property
    def can_invite(self) -> bool:
        """Whether phones can connect, or can be let in from here."""
        return bool(self.link or self.phones)

    @classmethod
    def of(cls, visit: Visit, *, on_tv: bool = False) -> "Viewer":
        """The device behind a request."""
        site, table_id = visit.site, visit.request.path_params["table_id"]
        return cls(
            visit.words,
            "" if on_tv else visit.device,
            visit.is_household and not on_tv,
            site.link_to(visit, table_id),
            visit.origin,
            on_tv,
            visit.phones,
            visit.is_peer,
            site.connected_to(table_id),
        )


class Heading(NamedTuple):
    """The words at the top of the page, with the animal of the player whom they are about."""

    title: str
    subtitle: str = ""
    look: Look | None = None

    @property
    def size(self) -> str:
        """The class that lets the title fit on a phone."""
        if len(self.title) > 17:
            return "longer"
        return "long" if self.look and len(self.title) > 11 else ""

    @property
    def size_on_tv(self) -> str:
        """The same for a TV."""
        return "long" if len(self.title) > 14 else ""


class UndoOffer(NamedTuple):
    """A seat whose last change can be taken back, and that change in words."""

    seat: int
    text: str


class TableView:
    """`mine` are the device's seats, and it `acts` when the turn is one of theirs.

    A host also acts for a phone that is out of touch, which keeps its seat.
    """

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table = table
        self.viewer = viewer
        self.words = viewer.words
        self.url = f"/t/{table.id}"
        self.mine = seats_of(table, viewer.device)
        self.is_host = viewer.device in table.hosts
        self.is_seated = self.is_host or bool(self.mine)
        is_my_turn = table.game is not None and table.game.current in self.mine
        self.stands_in = self.is_host and self.away_in_turn is not None
        self.acts = is_my_turn or self.stands_in
        # It is called to its turn only where it also has to wait for other people.
        people = sum(not seat.who.computer for seat in table.seats)
        self.is_called = is_my_turn and len(self.mine) < people
        self.may_take_over = viewer.is_household and not self.is_host

    def may_change(self, seat: int) -> bool:
        """Whether this device may change that seat's entries, or ask the host to."""
        return self.is_host or seat in self.mine

    def is_away(self, seat: int) -> bool:
        """Whether that seat is played on a phone that is known to be out of touch."""
        taken, connected = self.table.seats[seat], self.viewer.connected
        return taken.on_a_phone and connected is not None and taken.holder not in connected

    @property
    def away_in_turn(self) -> int | None:
        """The seat in turn, if the table is waiting for its phone."""
        seat = self.table.game.current if self.table.game else None
        return seat if seat is not None and self.is_away(seat) else None

    @cached_property
    def may_start_over(self) -> bool:
        """Whether this device may still change the rules, or who begins."""
        return self.is_host and not self.table.deal and is_untouched(self.table)

    @property
    def correctable(self) -> list[int]:
        """The seats with real dice whose entries this device may correct."""
        return [seat for seat in correctable(self.table) if self.may_change(seat)]

    @property
    def turn_key(self) -> str:
        """It changes with each turn, which tells the script when to ring."""
        game = self.table.game
        return f"{game.current} {game.round}" if game else ""

    @cached_property
    def question(self) -> Question | None:
        """What this device should answer or take note of, if anything."""
        return question_for(self.table, self.viewer.device, self.words)

    @cached_property
    def sheet(self) -> "RuleSheet":
        """Tonight's rules."""
        # Imported here to keep the referee out of a phone's start.
        from yatzy.referee import sheet

        return sheet(self.table.rules, self.words.language, self.table.names_with_extra_roll)

    @property
    def scorecard(self) -> Markup:
        """Everyone's pads."""
        return scorecard_html(self.words, with_rival(self.table))

    @cached_property
    def evening(self) -> list[EveningScore]:
        """Tonight's wins and points, from the second game on."""
        return evening_score(self.table)

    @cached_property
    def announcement(self) -> str:
        """A correction, an undo or who came or left, until the next entry."""
        return announcement(game_at(self.table), self.table.names, self.words)

    @property
    def news(self) -> str:
        """What happened last, in a sentence."""
        return self.announcement or last_entry(game_at(self.table), self.table.names, self.words)

    @property
    def undo(self) -> UndoOffer | None:
        """What the undo button takes back. A question takes its place."""
        seat = None if self.question else last_to_change(self.table, self.viewer.device)
        return None if seat is None else self.undo_for(seat)

    def undo_for(self, seat: int) -> UndoOffer | None:
        """That seat's last change, if this device could take it back or ask to."""
        game = game_at(self.table)
        if not (change := game.players[seat].last_change):
            return None
        try:
            taken_back(self.table, self.viewer.device, seat, change)
        except (IllegalMove, Forbidden):
            return None
        key = "table.undo_correction" if change.replaced else "table.undo_entry"
        text = self.words(
            "swap.undo" if last_swap(game, seat) else key,
            name=_short_name(self.table.names, seat),
            points=change.entry.points,
            box=game.rules.box(change.entry.box),
        )
        return UndoOffer(seat, text)


def _short_name(names: tuple[str, ...], seat: int) -> str:
    """A long name's first word, unless someone else's name begins with it too."""
    firsts = [name.split()[0] for name in names]
    is_shared = [name_key(first) for first in firsts].count(name_key(firsts[seat])) > 1
    return names[seat] if is_shared or len(names[seat]) <= _SHORT_NAME else firsts[seat]


def correctable(table: Table) -> list[int]:
    """The seats of the people who play with real dice."""
    game = game_at(table)
    people = (seat for seat in game.order if not table.seats[seat].who.computer)
    return [seat for seat in people if not game.players[seat].virtual]
