"""A table as one device sees it."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache

from markupsafe import Markup

from yatzy.engine import MAX_PLAYERS, Game, IllegalMove, Player, Rules
from yatzy.engine.events import Rolled, Scored
from yatzy.i18n import Words
from yatzy.model import HOST, Table, game_at
from yatzy.records.model import LEVELS, Participant
from yatzy.records.names import name_key
from yatzy.referee import RuleSheet, sheet
from yatzy.tables.access import Forbidden, is_closed_to, seats_of
from yatzy.tables.amending import last_to_change, taken_back
from yatzy.tables.evening import (
    EveningScore,
    awaits_roll_off,
    evening_score,
    is_untouched,
    rolls_off_by_hand,
)
from yatzy.tables.lobby import rules_with_real_dice, waiting_for
from yatzy.tables.news import announcement, last_entry, reminders, rule_note
from yatzy.tables.players import TakeSeat
from yatzy.tables.seating import computer_for
from yatzy.tables.swapping import last_swap
from yatzy.web.rendering import render
from yatzy.web.site import PhoneSwitch, Visit
from yatzy.web.views.boxes import Cell
from yatzy.web.views.pad import boxes_html, pad_html
from yatzy.web.views.questions import Question, question_for
from yatzy.web.views.terms import Changes, changes_for
from yatzy.web.views.turn import Cheer, cheer, cue, prize, saved_rolls

_SHORT_NAME = 12

_sheet = lru_cache(maxsize=64)(sheet)


@dataclass(frozen=True)
class Viewer:
    """Everything about a device that changes what it is shown.

    `link` is the table's address for phones, if any can connect.
    """

    words: Words
    device: str
    is_household: bool
    link: str | None
    on_tv: bool = False
    phones: PhoneSwitch | None = None

    @classmethod
    def of(cls, visit: Visit, *, on_tv: bool = False) -> "Viewer":
        """The device behind a request."""
        path = f"/t/{visit.request.path_params['table_id']}"
        link = visit.site.address(visit, path) if visit.site.phone_urls else None
        if on_tv:
            return cls(visit.words, "", False, link, on_tv, visit.phones)
        return cls(visit.words, visit.device, visit.is_household, link, phones=visit.phones)


class TableView:
    """What the table's templates ask about a table and a device."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table = table
        self.viewer = viewer
        self.words = viewer.words
        self.url = f"/t/{table.id}"
        self.mine = seats_of(table, viewer.device)
        self.is_host = viewer.device in table.hosts

    def html(self) -> Markup:
        """All of the page that changes with the table."""
        stage = "tv" if self.viewer.on_tv else self.table.status
        return Markup(render(self.words, f"table/{stage}.html", view=self, table=self.table))

    def update(self) -> str:
        """What the page's script is sent, as JSON."""
        return json.dumps({"version": self.table.version, "html": self.html()})

    @property
    def title(self) -> str:
        """Whose turn it is."""
        if self.table.is_deserted:
            return self.words("table.deserted")
        who = self.table.seats[self.game.in_turn()[0]].who
        return self.words("table.your_turn_name" if self.is_called else "table.turn", name=who.name)

    @cached_property
    def game(self) -> Game:
        """The game. Raises `IllegalMove` in the lobby."""
        return game_at(self.table)

    @cached_property
    def player(self) -> Player:
        """The player in turn."""
        return self.game.in_turn()[1]

    @property
    def is_seated(self) -> bool:
        """Whether this device hosts the table or holds a seat."""
        return self.is_host or bool(self.mine)

    @cached_property
    def acts(self) -> bool:
        """Whether the turn is this device's."""
        return self.table.game is not None and self.game.current in self.mine

    @cached_property
    def is_called(self) -> bool:
        """This device's turn, at a table where it also has to wait for other people."""
        humans = sum(not seat.who.computer for seat in self.table.seats)
        return self.acts and len(self.mine) < humans

    @property
    def waits_for_host(self) -> bool:
        """Whether this guest waits for a person who plays on the host's device."""
        seat = self.table.seats[self.game.in_turn()[0]]
        return bool(self.mine) and seat.holder == HOST and not (self.is_host or seat.who.computer)

    def may_change(self, seat: int) -> bool:
        """Whether this device may change that seat's entries, or ask the host to."""
        return self.is_host or seat in self.mine

    def may_edit(self, seat: int) -> bool:
        """Whether this device may rename or remove that seat, which nobody is asked about."""
        is_closed = is_closed_to(self.table, self.viewer.device) and not self.viewer.is_household
        return self.may_change(seat) and not is_closed

    @property
    def on_offer(self) -> list[str]:
        """The names whose seats this device gets without asking."""
        return [name for name in self._others if not self._must_ask_for(name)]

    @property
    def to_ask_for(self) -> list[str]:
        """The names whose seats the host must grant."""
        return [name for name in self._others if self._must_ask_for(name)]

    @property
    def _others(self) -> list[str]:
        seats = enumerate(self.table.seats)
        return [seat.who.name for n, seat in seats if not (seat.who.computer or n in self.mine)]

    def _must_ask_for(self, name: str) -> bool:
        return TakeSeat.at(self.table, name=name).needs_permission(self.table, self.viewer.device)

    @property
    def has_room(self) -> bool:
        """Whether another player can join."""
        game = self.table.game
        return len(game.active if game else self.table.seats) < MAX_PLAYERS

    @property
    def leavers(self) -> list[int]:
        """Those who have left, and whom this device may bring back."""
        gone = (seat for seat in self.game.order if seat not in self.game.active)
        return [seat for seat in gone if self.may_change(seat)] if self.has_room else []

    @property
    def question(self) -> Question | None:
        """The request that this device should answer, if any."""
        return question_for(self.table, self.viewer.device, self.words)

    @property
    def rules_with_real_dice(self) -> Rules:
        """Tonight's rules, with any that were set aside for dice on the screen."""
        return rules_with_real_dice(self.table)

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The names of those who have yet to agree."""
        return waiting_for(self.table)

    @property
    def must_agree(self) -> bool:
        """Whether one of this guest's seats has yet to agree."""
        return not self.is_host and any(not self.table.seats[seat].agreed for seat in self.mine)

    @property
    def changes(self) -> Changes:
        """What has changed since this device agreed, while it has yet to agree again."""
        return changes_for(self.table, self.viewer.device if self.must_agree else "", self.words)

    @property
    def computers(self) -> list[Participant]:
        """One of each level, ready to join."""
        return [computer_for(level, self.table.names, self.words) for level in LEVELS]

    @property
    def sheet(self) -> RuleSheet:
        """Tonight's rules."""
        return _sheet(self.table.rules, self.words.language, self.table.names_with_extra_roll)

    def boxes(self, seat: int, written: str = "") -> Markup:
        """One player's boxes. `written` is the box that has just been filled."""
        return boxes_html(self.words, self.table, seat, written, may_tap=self.acts)

    @property
    def pad(self) -> Markup:
        """Everyone's columns."""
        return pad_html(self.words, self.table)

    @property
    def evening(self) -> list[EveningScore]:
        """Tonight's wins and points, from the second game on."""
        return evening_score(self.table)

    @cached_property
    def may_start_over(self) -> bool:
        """Whether this device may still change the rules, or who begins."""
        return self.is_host and is_untouched(self.table)

    @property
    def rolls_off_by_hand(self) -> bool:
        """Whether the players roll their own dice for who begins."""
        return rolls_off_by_hand(self.table)

    @property
    def awaits_roll_off(self) -> bool:
        """Whether they have yet to say who rolled highest."""
        return awaits_roll_off(self.table)

    @property
    def rolls_left(self) -> str:
        """The rolls left, in words that name those saved from earlier turns."""
        left, saved = self.player.turn.rolls_left, saved_rolls(self.player)
        if not saved:
            return self.words("table.rolls_left", count=left)
        key = "table.rolls_and_saved" if left > saved else "table.saved_left"
        return self.words(key, own=left - saved, count=saved)

    @cached_property
    def prize(self) -> Cell | None:
        """What this device would lose by rolling again."""
        return prize(self.player) if self.acts and self.player.turn.dice else None

    @cached_property
    def just_scored(self) -> Scored | None:
        """The very last move, if it was an entry."""
        last = self.game.events[-1] if self.game.events else None
        return last if isinstance(last, Scored) else None

    @property
    def just_rolled(self) -> bool:
        """Whether the last event was a roll."""
        return bool(self.game.events) and isinstance(self.game.events[-1], Rolled)

    @property
    def roll_off(self) -> dict[int, list[int]]:
        """Each seat's dice in the roll for who begins, until the game's first roll."""
        faces: dict[int, list[int]] = {}
        for rolls in () if self.game.events else self.table.roll_off:
            for seat, face in rolls:
                faces.setdefault(seat, []).append(face)
        return faces

    @cached_property
    def undoable(self) -> int | None:
        """The seat whose last change the undo button takes back."""
        seat = last_to_change(self.table, self.viewer.device)
        return seat if seat is not None and self.can_undo(seat) else None

    def short_name(self, seat: int) -> str:
        """A long name's first word, unless someone else's name begins with it too."""
        name, firsts = self.table.names[seat], [name.split()[0] for name in self.table.names]
        is_shared = [name_key(first) for first in firsts].count(name_key(firsts[seat])) > 1
        return name if is_shared or len(name) <= _SHORT_NAME else firsts[seat]

    def can_undo(self, seat: int) -> bool:
        """Whether this device could take back that seat's last change, or ask to."""
        change = self.game.players[seat].last_change
        try:
            return bool(change and taken_back(self.table, self.viewer.device, seat, change))
        except (IllegalMove, Forbidden):
            return False

    def undoes_swap(self, seat: int) -> bool:
        """Whether that seat's last change was a swap."""
        return bool(last_swap(self.game, seat))

    @cached_property
    def announcement(self) -> str:
        """A correction, an undo or who came or left, until the next entry."""
        return announcement(self.game, self.table.names, self.words)

    @property
    def news(self) -> str:
        """What happened last, in a sentence."""
        return self.announcement or last_entry(self.game, self.table.names, self.words)

    @cached_property
    def cue(self) -> str:
        """The name of the very last move's sound."""
        return cue(self.table.game) if self.table.game else ""

    @cached_property
    def cheer(self) -> Cheer | None:
        """What the very last move is cheered for."""
        return cheer(self.game, self.words)

    @property
    def correctable(self) -> list[int]:
        """The seats with real dice whose entries this device may correct."""
        return [seat for seat in correctable(self.table) if self.may_change(seat)]

    @property
    def rule_note(self) -> str:
        """The rules that are shaping this move."""
        return rule_note(self.player, self.words)

    @property
    def reminders(self) -> list[str]:
        """With real dice, the rules that only the players can enforce."""
        return reminders(self.player, self.words)


def correctable(table: Table) -> list[int]:
    """The seats of the people who play with real dice."""
    game = game_at(table)
    people = (seat for seat in game.order if not table.seats[seat].who.computer)
    return [seat for seat in people if not game.players[seat].virtual]
