"""The turn that is being played: what is said of it, its dice, and the buttons for it."""

from functools import cached_property
from typing import Literal, NamedTuple

from markupsafe import Markup

from yatzy.engine import FACES, YATZY, Player
from yatzy.engine.events import Rolled
from yatzy.engine.patterns import Run
from yatzy.i18n import Words
from yatzy.model import HOST, Table, game_at
from yatzy.tables.evening import awaits_roll_off, rolls_off_by_hand
from yatzy.tables.hints import may_have_feedback
from yatzy.tables.news import reminders, rule_note
from yatzy.web.rendering import macros, shared
from yatzy.web.views.boxes import Cell, boxes_html, cells
from yatzy.web.views.scorecard import saved_rolls
from yatzy.web.views.seats import SeatsView, has_room
from yatzy.web.views.table import Heading, TableView

# More house rules than this are counted rather than named.
_RULES_NAMED = 2
# In letters: what fits beside the undo button at its widest.
_SHORT_NEWS = 55

Controls = Literal["roll", "write", "real_dice", "real_dice_or_joker", "sit", "come_back", "wait"]


class Remark(NamedTuple):
    """The line above the dice. `how` teaches, `strong` must be seen, and `long` needs room."""

    text: str
    style: Literal["", "how", "strong", "long"] = ""


class Die(NamedTuple):
    """A die on the screen. `face` is 0 before the first roll, and `refusal` why a tap is idle."""

    place: int
    face: int
    label: str
    is_held: bool
    is_locked: bool
    # The class that makes it roll. It alternates, so that the next roll plays it again.
    tumble: str
    refusal: str


class CoachNote(NamedTuple):
    """It is fetched apart, so no move waits. With a `setting`, only by a device that has it on."""

    id: str
    source: str
    setting: str = ""


class RollButton(NamedTuple):
    """`faces` picture the dice that it rolls. `asks_first` where that would spoil a prize."""

    label: str
    faces: list[int]
    asks_first: bool
    refusal: str


@shared
def turn_view(words: Words, table: Table, is_mine: bool, is_called: bool) -> "TurnView":
    """The same one for all who watch in one language."""
    return TurnView(words, table, is_mine, is_called)


class TurnView:
    """What a phone and a TV both show of the turn. `is_mine` if this device plays it."""

    def __init__(self, words: Words, table: Table, is_mine: bool, is_called: bool) -> None:
        self._words, self._is_called = words, is_called
        self.table, self.is_mine = table, is_mine
        self.game = game_at(table)
        self.seat, self.player = self.game.in_turn()
        self.who = table.seats[self.seat].who
        has_rolled = is_mine and bool(self.player.turn.dice)
        self.has_stars = has_rolled and self.who.hints_allowed
        # What this device would lose by rolling again.
        self.prize = _prize(self.player) if has_rolled else None
        self.has_yatzy = self.prize is not None and self.prize.box.id == YATZY
        self.can_spoil_prize = bool(self.prize and self.player.turn.rolls_left)

    @cached_property
    def heading(self) -> Heading:
        """Whose turn it is, and in which round."""
        words, game = self._words, self.game
        round_line = words("table.round", round=game.round, rounds=len(game.rules.boxes))
        if game.is_catching_up(self.seat):
            round_line += f" · {words('table.catching_up')}"
        if self.who.repeats_deal:
            round_line += f" · {words('deal.does_not_count')}"
        elif rival := self.table.rival:
            round_line += f" · {words('challenge.to_beat', points=rival.pad.total)}"
        if self.table.is_deserted:
            return Heading(words("table.deserted"), round_line)
        title = words(
            "table.your_turn_name" if self._is_called else "table.turn", name=self.who.name
        )
        return Heading(title, round_line, self.table.seats[self.seat].look)

    @cached_property
    def rule_note(self) -> str:
        """The rules that are shaping this move."""
        return rule_note(self.player, self._words)

    @cached_property
    def reminders(self) -> str:
        """With real dice, the rules that only the players can enforce."""
        return " · ".join(reminders(self.player, self._words))

    @property
    def shows_dice(self) -> bool:
        """Real dice are on the screen only in the roll for who begins."""
        return self.player.virtual or bool(self.roll_off)

    @cached_property
    def dice_html(self) -> Markup:
        """The dice, or the reminders in their place."""
        return macros(self._words, "table/regions.html").dice(self)

    @cached_property
    def boxes_html(self) -> Markup:
        """The boxes of the player in turn."""
        return boxes_html(self._words, self.table, self.seat, may_tap=self.is_mine)

    @cached_property
    def roll_off(self) -> dict[int, list[int]]:
        """Each seat's dice in the roll for who begins, until the game's first roll."""
        faces: dict[int, list[int]] = {}
        for rolls in () if self.game.events else self.table.roll_off:
            for seat, face in rolls:
                faces.setdefault(seat, []).append(face)
        return faces

    @cached_property
    def rolls_left(self) -> str:
        """In words that name the rolls that are saved from earlier turns."""
        left, saved = self.player.turn.rolls_left, saved_rolls(self.player)
        if not saved:
            return self._words("table.rolls_left", count=left)
        key = "table.rolls_and_saved" if left > saved else "table.saved_left"
        return self._words(key, own=left - saved, count=saved)

    @property
    def dice(self) -> list[Die]:
        """The dice on the screen, or the places for them."""
        return [self._die(place) for place in range(self.game.rules.dice)]

    @property
    def shows_finger(self) -> bool:
        """Whether a finger points at the dice, to teach a first turn how to keep one."""
        turn = self.player.turn
        is_first_choice = not (turn.held or self.player.pad.entries or self.prize)
        return self.is_mine and bool(turn.dice and turn.rolls_left) and is_first_choice

    def _die(self, place: int) -> Die:
        turn, words = self.player.turn, self._words
        face, is_locked = turn.dice[place] if turn.dice else 0, place in turn.locked
        label = words("table.die" if face else "table.die_blank", place=place + 1, face=face)
        if is_locked:
            label += f", {words('table.locked')}"
            refusal = words("error.die_locked", rule=words("rule.locked-dice"))
        elif not face:
            refusal = words("error.roll_first")
        else:
            refusal = "" if turn.rolls_left else words("error.no_rolls_left")
        is_held = place in turn.held and (turn.rolls_left > 0 or is_locked)
        is_new = face and isinstance(self.game.events[-1], Rolled) and place not in turn.held
        tumble = f"tumble-{len(turn.rolls) % 2}" if is_new else ""
        return Die(place, face, label, is_held, is_locked, tumble, refusal)


class TrayView:
    """What a device that can play shows around the dice: remarks above, and buttons below."""

    def __init__(self, view: TableView, turn: TurnView) -> None:
        self._view, self._turn, self._table, self._words = view, turn, view.table, view.words
        self._player, self._dice = turn.player, turn.player.turn.dice
        self.style = ("" if turn.player.virtual else "by-hand") if view.acts else "watched"
        self.asks_who_begins = view.may_start_over and awaits_roll_off(view.table)
        self.occasion = view.table.occasion if view.may_start_over else None
        self.offers_board = view.acts and turn.player.virtual
        self.offers_feedback = may_have_feedback(view.table, view.viewer.device)

    @property
    def seating(self) -> SeatsView:
        """For a device that has yet to sit down."""
        return SeatsView(self._view)

    @property
    def not_yours(self) -> str:
        """The answer to a tap while the turn is another's."""
        if self._table.is_deserted:
            return self._words("table.deserted_about")
        return self._words("table.not_your_turn", name=self._turn.who.name)

    @property
    def remark(self) -> Remark | None:
        """The most useful thing to say just now. A rule's note may have taken its place."""
        view, turn, words = self._view, self._turn, self._words
        if self._table.is_deserted:
            return Remark(words("table.deserted_about"))
        if view.away_in_turn is not None:
            return self._about_absence()
        if turn.roll_off:
            return Remark(words("table.begins", name=turn.who.name))
        if turn.prize and turn.has_yatzy:
            return Remark(words("table.you_have", box=turn.prize.box), "strong")
        if view.acts and self._dice and not (self._player.pad.entries or view.announcement):
            return self._how()
        if view.may_start_over and rolls_off_by_hand(self._table):
            key = "table.who_begins" if self.asks_who_begins else "table.begins"
            return Remark(words(key, name=turn.who.name))
        if self._dice and turn.rule_note and not view.announcement:
            return None
        if news := view.news:
            return Remark(news, "long" if len(news) > _SHORT_NEWS else "")
        return self._how()

    def _about_absence(self) -> Remark | None:
        """The cause may be the host's own phone. Phones that are shut out have their own note."""
        switch = self._view.viewer.phones
        if self.has_phones_shut_out:
            return None
        if switch and not switch.has_network:
            key = "peers.stand_in_offline"
        else:
            key = "peers.stand_in" if self._view.stands_in else "peers.away"
        return Remark(self._words(key, name=self._turn.who.name), "long")

    def _how(self) -> Remark:
        if not self._player.virtual:
            step = "real"
        elif not self._dice:
            step = "roll"
        else:
            step = "keep" if self._player.turn.rolls_left else "score"
        return Remark(self._words(f"table.how_{step}"), "how")

    @property
    def about_deal(self) -> str:
        """What is special about these dice, until the first roll."""
        table = self._table
        if not table.deal or self._turn.game.events:
            return ""
        if self._turn.who.repeats_deal:
            return self._words("result.repeat")
        return self._words("daily.about" if table.is_daily and not table.rival else "deal.about")

    @property
    def has_phones_shut_out(self) -> bool:
        """Whether this is the host's own screen, and guests' phones cannot reach it."""
        switch, seats = self._view.viewer.phones, self._table.seats
        return bool(switch and not switch.is_on and any(seat.on_a_phone for seat in seats))

    @property
    def coach_note(self) -> CoachNote | None:
        """A line from the coach, if it may have something to say."""
        url = self._view.url
        if self._turn.who.computer == "perfect":
            return CoachNote("computer-note", f"{url}/computer")
        if self.offers_feedback:
            return CoachNote(last_choice_id(self._table), f"{url}/last-choice", "feedback")
        return None

    @property
    def to_lobby(self) -> str:
        """What the lobby is for. Someone who plays alone has never seen it."""
        can_invite = self._view.viewer.can_invite
        return self._words("table.to_lobby_phones" if can_invite else "table.to_lobby")

    @property
    def ruleset(self) -> str:
        """The rules, as short as the button that changes them needs."""
        rules, words = self._table.rules, self._words
        if len(rules.house_rules) > _RULES_NAMED:
            return words("table.many_rules", game=words.base(rules), count=len(rules.house_rules))
        return words.ruleset(rules)

    @cached_property
    def leavers(self) -> list[int]:
        """Those to offer a way back, while this device has nobody else to play for."""
        view, game = self._view, self._turn.game
        is_playing = view.is_host or any(seat in game.active for seat in view.mine)
        if (is_playing and not self._table.is_deserted) or not has_room(self._table):
            return []
        return [seat for seat in game.order if seat not in game.active and view.may_change(seat)]

    @property
    def controls(self) -> Controls:
        """What the large buttons are for."""
        if not self._view.is_seated:
            return "sit"
        if not self._view.acts:
            return "come_back" if self.leavers else "wait"
        if not self._player.virtual:
            return "real_dice_or_joker" if self._player.pad.takes_jokers else "real_dice"
        return "write" if self._turn.has_yatzy else "roll"

    @property
    def tool(self) -> Literal["hint", "correct", "abandon", "players", "no_answer"] | None:
        """The small button beside them."""
        view, who = self._view, self._turn.who
        if view.acts and not self._player.virtual:
            return "correct"
        if view.acts:
            return "hint" if who.hints_allowed else None
        if view.is_host and self._table.is_deserted:
            return "abandon"
        if who.computer:
            return None
        if view.is_host:
            return "players"
        is_on_hosts_device = self._table.seats[self._turn.seat].holder == HOST
        return "no_answer" if view.mine and is_on_hosts_device else None

    @cached_property
    def roll(self) -> RollButton:
        """The button that rolls the dice that are not kept."""
        turn, words = self._player.turn, self._words
        # Before the first roll there are no faces yet, so any will do.
        dice = turn.dice or FACES[: self._table.rules.dice]
        faces = [face for place, face in enumerate(dice) if place not in turn.held]
        if self._view.stands_in and not turn.dice:
            return RollButton(words("peers.roll_for", name=self._turn.who.name), [], False, "")
        if turn.rolls_left and faces:
            label = words("table.roll", count=len(faces))
            return RollButton(label, faces, bool(self._turn.prize), "")
        refusal = words("error.all_kept" if turn.rolls_left else "error.no_rolls_left")
        return RollButton(words("table.choose_box"), [], asks_first=False, refusal=refusal)


def last_choice_id(table: Table) -> str:
    """It changes with each choice of a lone player, so that the page asks the coach again."""
    player = game_at(table).players[0]
    return f"last-choice-{len(player.pad.entries)}-{len(player.turn.rolls[1:])}"


def _prize(player: Player) -> Cell | None:
    """The Yatzy, or the best straight, that fits an open box and that the next roll would spoil."""
    turn = player.turn
    kept = tuple(turn.dice[place] for place in turn.held)
    boxes = cells(player.pad, turn.dice)
    offers = [cell for cell in boxes if cell.state == "offer" and cell.box.score(turn.dice)]
    if yatzy := next((cell for cell in offers if cell.box.id == YATZY), None):
        return yatzy
    straights = [cell for cell in offers if isinstance(cell.box.pattern, Run)]
    best = max(straights, key=lambda cell: cell.points, default=None)
    return None if best is None or best.box.score(kept) else best
