"""A table as one device sees it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import segno
from markupsafe import Markup

from yatzy.engine import HOUSE_RULES, YATZY, Entry, Game, IllegalMove, Pad, Player
from yatzy.engine.events import Rolled
from yatzy.engine.scoring import house_rule_behind, is_joker
from yatzy.i18n import Words
from yatzy.records.model import LEVELS, Participant
from yatzy.referee import Sheet, sheet
from yatzy.store.model import Table
from yatzy.tables.access import seats_of
from yatzy.tables.command import game_at
from yatzy.tables.seating import computer_for, is_on_offer, waiting_for
from yatzy.web.rendering import render, variables
from yatzy.web.site import Visit
from yatzy.web.views.boxes import Cell, cells
from yatzy.web.views.news import announcement, cheer
from yatzy.web.views.pad import columns_html, pad_columns
from yatzy.web.views.reuse import apart_from_dice, parts_of


@dataclass(frozen=True)
class Viewer:
    """Everything about a device that changes what it is shown."""

    words: Words
    device: str
    is_household: bool
    phone_url: str | None
    on_tv: bool = False

    @classmethod
    def of(cls, visit: Visit, *, on_tv: bool = False) -> "Viewer":
        urls = visit.site.phone_urls
        # The address that this device came by is one that is known to work.
        own = next((url for url in urls if url.endswith(f"//{visit.request.url.netloc}")), None)
        phone_url = own or next(iter(urls), None)
        if on_tv:
            return cls(visit.words, "", False, phone_url, on_tv)
        return cls(visit.words, visit.device, visit.is_household, phone_url)


class TableView:
    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table = table
        self.viewer = viewer
        self.words = viewer.words
        self.url = f"/t/{table.id}"
        self.mine = seats_of(table, viewer.device)
        self.is_host = viewer.device in table.hosts
        self.parts = parts_of(table.id, viewer.words.language)

    def html(self) -> Markup:
        return Markup("".join(self._pieces()))

    def update(self) -> str:
        """What the page's script is sent, as JSON."""
        html = "".join(map(_within_json_string, self._pieces()))
        return f'{{"version": {self.table.version}, "html": "{html}"}}'

    def _pieces(self) -> list[str]:
        stage = "tv" if self.viewer.on_tv else self.table.status
        if stage != "playing":
            return [render(self.words, f"table/{stage}.html", view=self, table=self.table)]
        device = (self.mine, self.is_host, self.viewer.is_household)
        has_rolled = self.acts and bool(self.player.turn.dice)
        turn = (apart_from_dice(self.table), has_rolled)
        frame = self.parts.reuse(("frame", device), turn, self._frame)
        slots = self.parts.reuse("slots", self.table, self._slots)
        return [slots[part] if number % 2 else part for number, part in enumerate(frame)]

    def _frame(self) -> list[str]:
        """Text and the names of slots, by turns. Players' own text is escaped, so has none."""
        html = render(self.words, "table/playing.html", view=self, table=self.table)
        return re.split(r"<!--(\w+)-->", html)

    def _slots(self) -> dict[str, Any]:
        return variables(self.words, "table/turn.html", view=self)

    @property
    def title(self) -> str:
        who = self.table.seats[self.game.in_turn()[0]].who
        key = "your_turn_name" if self.is_called else "playing_now" if who.computer else "turn"
        return self.words(f"table.{key}", name=who.name)

    @cached_property
    def game(self) -> Game:
        return game_at(self.table)

    @cached_property
    def player(self) -> Player:
        return self.game.in_turn()[1]

    @property
    def is_seated(self) -> bool:
        return self.is_host or bool(self.mine)

    @cached_property
    def acts(self) -> bool:
        return self.table.game is not None and self.game.current in self.mine

    @cached_property
    def is_called(self) -> bool:
        """This device's turn, at a table where it also has to wait for other people."""
        humans = sum(not seat.who.computer for seat in self.table.seats)
        return self.acts and len(self.mine) < humans

    @property
    def on_offer(self) -> list[str]:
        return [name for seat, name in enumerate(self.table.names) if is_on_offer(self.table, seat)]

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return waiting_for(self.table)

    @property
    def must_agree(self) -> bool:
        return not self.is_host and any(not self.table.seats[seat].agreed for seat in self.mine)

    @property
    def computers(self) -> list[Participant]:
        """One of each level, ready to join."""
        return [computer_for(level, self.table.names, self.words) for level in LEVELS]

    @property
    def sheet(self) -> Sheet:
        return _sheet(self.table.rules, self.words.language)

    @property
    def invitation(self) -> tuple[str, Markup] | None:
        """The table's link for phones, and its QR code."""
        if self.viewer.phone_url is None:
            return None
        link = self.viewer.phone_url + self.url
        return link, _qr_code(link)

    @property
    def _cells(self) -> list[Cell]:
        shown = (self.player.pad, self.player.turn.dice)
        return self.parts.reuse("cells", shown, lambda: cells(*shown))

    @property
    def boxes(self) -> Markup:
        shown = (self.words, self.player.pad, self._cells, self.player.virtual)
        return self.parts.reuse("boxes", shown, lambda: _boxes_html(*shown))

    @property
    def pad(self) -> Markup:
        columns = pad_columns(self.game, self.table.names)
        return self.parts.reuse("pad", columns, lambda: columns_html(self.words, columns))

    @property
    def winners(self) -> list[str]:
        return [self.table.names[seat] for seat in self.game.winners]

    @property
    def just_rolled(self) -> bool:
        return bool(self.game.events) and isinstance(self.game.events[-1], Rolled)

    @property
    def roll_off(self) -> dict[int, list[int]]:
        """Each seat's dice in the roll for who begins, until the game's first roll."""
        faces: dict[int, list[int]] = {}
        for rolls in () if self.game.events else self.table.roll_off:
            for seat, face in rolls:
                faces.setdefault(seat, []).append(face)
        return faces

    @property
    def offers_joker(self) -> bool:
        """Points alone do not reveal a further Yahtzee, so real dice need a way to say so."""
        return bool(self.table.rules.preset.extra_yatzy) and YATZY in self.player.pad.boxes

    @cached_property
    def undoable(self) -> tuple[int, Entry] | None:
        seat = self.game.last_to_enter(self.mine)
        if seat is None or not self.can_undo(seat):
            return None
        return seat, self.game.players[seat].pad.entries[-1]

    def can_undo(self, seat: int) -> bool:
        try:
            self.game.undo(seat)
        except IllegalMove:
            return False
        return True

    @property
    def news(self) -> str:
        return announcement(self.game, self.table.names, self.words) or self.last_entry

    @property
    def cheer(self) -> str:
        return cheer(self.game, self.words)

    @property
    def correctable(self) -> list[int]:
        """The seats with real dice whose entries this device may correct."""
        seats = self.game.order if self.is_host else self.mine
        return [seat for seat in seats if not self.game.players[seat].virtual]

    @property
    def last_entry(self) -> str:
        """What was written last, with any bonus it won and the house rule behind it."""
        seat = self.game.last_to_enter(self.game.order)
        if seat is None:
            return ""
        name, pad = self.table.names[seat], self.game.players[seat].pad
        words, rules, entry = self.words, self.table.rules, pad.entries[-1]
        box = rules.box(entry.box)
        key = "table.wrote" if entry.points else "table.struck"
        parts = [words(key, name=name, points=entry.points, box=box)]
        if won := entry.extra + pad.bonus - pad.before(entry.box).bonus:
            parts.append(words("table.won_bonus", points=won))
        if rule := house_rule_behind(rules, box, entry.points, entry.dice):
            parts.append(words("table.house_rule", rule=rule))
        return " ".join(parts)

    @property
    def rule_note(self) -> str:
        """The rules that are shaping this very move."""
        words, rules, player = self.words, self.table.rules, self.player
        pad, dice = player.pad, player.turn.dice
        at_work = [cell.rule for cell in self._cells if cell.state == "offer" and cell.rule]
        if len(rules.in_order(pad.open)) < len(pad.open) and rules.order_rule:
            at_work.append(rules.order_rule)
        if rules.locked_dice and dice and player.turn.rolls_left:
            at_work.append(HOUSE_RULES["locked-dice"])
        if dice and is_joker(rules, pad.open, dice):
            return words("table.joker")
        return words("table.house_rules", rules=at_work, count=len(at_work)) if at_work else ""

    @property
    def reminders(self) -> list[str]:
        """With real dice, the rules that only the players can enforce."""
        words, rules = self.words, self.table.rules
        unseen = [rule for rule in rules.house_rules if rule.reminder_with_real_dice]
        saving = [words("table.saved_rolls")] if rules.saves_rolls else []
        return [*(words.rule_label(rule, rules) for rule in unseen), *saving]


def _boxes_html(words: Words, pad: Pad, shown: list[Cell], virtual: bool) -> Markup:
    return Markup(render(words, "table/boxes.html", pad=pad, cells=shown, virtual=virtual))


_sheet = lru_cache(maxsize=64)(sheet)


# The devices at a table are sent mostly the same pieces, one right after the other.
@lru_cache(maxsize=128)
def _within_json_string(text: str) -> str:
    return json.dumps(text)[1:-1]


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
