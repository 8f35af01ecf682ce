"""What the referee sees of a game in play. Whether a move may be made, it learns by trying it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from yatzy.engine import Game, HouseRule, IllegalMove, Player
from yatzy.referee.wording import Wording


class Finding(NamedTuple):
    """Whether a claim holds, or None if that cannot be told, and a sentence that says why."""

    holds: bool | None
    why: str = ""
    # The house rule that stands in the way of a move.
    barred_by: HouseRule | None = None


@dataclass(frozen=True)
class GameView:
    """A game, as seen by someone who plays these `seats`. An onlooker has none."""

    game: Game
    seats: Collection[int]
    names: Sequence[str]
    text: Wording
    hides_totals: bool = False
    # Whether `seats` is a player whom the question names, rather than the asker's own.
    is_named: bool = False

    @property
    def seat(self) -> int:
        """Who "I" is: the player in turn, unless the asker plays only others."""
        current = self.game.current or 0
        return current if current in self.seats else min(self.seats, default=current)

    @property
    def player(self) -> Player:
        """The player in `seat`."""
        return self.game.players[self.seat]

    def my_turn(self) -> Finding:
        """Whether the asker is to move."""
        if self.game.current is None:
            return Finding(False, self.text("error.game_over"))
        return Finding(self.game.current in self.seats, self._say("turn", self.game.current))

    def roll(self, *, every_die: bool = False) -> Finding:
        """Whether the asker may roll now. Nobody but the players can count real rolls."""
        if not self.my_turn().holds:
            return self.my_turn()
        if not self.player.virtual:
            return Finding(None, self._say("real_dice"))
        turn = self.player.turn
        keep = () if every_die else turn.faces_at(turn.locked)
        tried = self._tried(lambda game: game.roll(keep=keep))
        return tried._replace(why=tried.why or self._say("rolls_left", count=turn.rolls_left))

    def strike(self, box_id: str) -> Finding:
        """Whether the asker may use a box now, whatever it would score."""
        turn = self.my_turn()
        return self._tried(lambda game: game.strike(box_id)) if turn.holds else turn

    def out_of_order(self, box_id: str) -> Finding | None:
        """Why the order keeps the asker from an open box just now, if it does."""
        try:
            self.player.pad.entry_for(box_id, points=0)
        except IllegalMove as refusal:
            if refusal.code == "out_of_order":
                return Finding(False, self.text.words.error(refusal), refusal.details["rule"])
        return None

    def extra_roll(self) -> str:
        """Who has an extra roll, if anyone has."""
        names = [self._name(seat) for seat in self.game.extra_rolls]
        more = self.game.rules.rolls + 1
        return self.text("sheet.extra_roll", names=names, more=more) if names else ""

    def undo(self) -> Finding:
        """Whether the asker's latest entry or correction can be taken back."""
        changes = {s: last for s in self.seats if (last := self.game.player(s).last_change)}
        if not changes:
            return Finding(False, self.text("error.nothing_to_undo"))
        seat = max(changes, key=lambda seat: changes[seat].at)
        box = self.game.rules.box(self.game.players[seat].pad.entries[changes[seat].index].box)
        tried = self._tried(lambda game: game.undo_last(seat))
        return Finding(tried.holds, tried.why or self._say("undo", seat, box=box))

    def bonus(self) -> str:
        """How the asker stands for the bonus."""
        pad = self.player.pad
        if self._is_hiding and pad.upper_tells_total:
            return self._say("totals_hidden")
        sums = {"upper": pad.upper, "lacks": pad.rules.bonus_at - pad.upper}
        return self._say(f"bonus_{pad.bonus_status}", self.seat, **sums) if pad.rules.bonus else ""

    def leads(self) -> Finding:
        """Whether the asker is ahead. That is neither so nor not so with a shared lead."""
        if self._is_hiding:
            return Finding(None, self._say("totals_hidden"))
        totals = {seat: self.game.players[seat].pad.total for _, seat in self.game.ranking}
        first = [seat for place, seat in self.game.ranking if place == 1]
        scores = [self._say("total", seat, count=total) for seat, total in totals.items()]
        holds = self.seat in first and (len(first) == 1 or None)
        return Finding(holds if self.seats else None, self._say("standings", scores=scores))

    @property
    def _is_hiding(self) -> bool:
        return self.hides_totals and not self.game.is_over

    def _tried(self, move: Callable[[Game], object]) -> Finding:
        try:
            move(self.game)
        except IllegalMove as refusal:
            return Finding(False, self.text.words.error(refusal), refusal.details.get("rule"))
        return Finding(True)

    def _say(self, sentence: str, seat: int | None = None, **values: object) -> str:
        name = self._name(self.seat if seat is None else seat)
        return self.text(f"referee.table.{sentence}", name=name, **values)

    def _name(self, seat: int) -> str:
        unnamed = self.text("referee.table.player", number=seat + 1)
        return self.names[seat] if seat < len(self.names) else unnamed
