"""Hints at a table: for those whom it allowed them, and feedback for one alone. Both count."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Literal

from cachetools import LRUCache

from yatzy.coach import jobs
from yatzy.coach.coaching import Coaching
from yatzy.coach.results import Hint, Mistake
from yatzy.engine import Dice, Places, Roller, YatzyError
from yatzy.engine.dice import places_of
from yatzy.model import Table, game_at
from yatzy.runner import Runner
from yatzy.tables.access import APP, Forbidden, Sender, require_mover, seats_of
from yatzy.tables.command import SeatCommand
from yatzy.tables.service import Tables


@dataclass(frozen=True)
class RealRoll:
    """A roll of real dice, as the player has described it."""

    dice: Dice
    rolls_left: int
    locked: Dice = ()

    @property
    def locked_places(self) -> Places:
        """Where the locked dice lie."""
        return places_of(self.locked, self.dice)


def check_hint(table: Table, device: str) -> int:
    """The seat in turn, if this device may ask the coach for it."""
    seat, _ = game_at(table).in_turn()
    require_mover(table, device, seat)
    if not table.seats[seat].who.hints_allowed:
        raise Forbidden("hints_not_allowed", name=table.seats[seat].who.name)
    return seat


def may_hint(table: Table, device: str) -> bool:
    """Whether `check_hint` passes."""
    try:
        check_hint(table, device)
    except YatzyError:
        return False
    return True


def may_have_feedback(table: Table, device: str) -> bool:
    """Whether this device plays alone with dice on the screen. Hints need not be allowed."""
    is_alone = len(table.seats) == 1 and bool(seats_of(table, device))
    return is_alone and table.mode == "virtual" and table.status == "playing"


class CountHint(SeatCommand):
    """Note that a seat has had a hint. Only the app sends it."""

    type: Literal["count_hint"]
    suits_any_version = True
    makes_new_version = False

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        """Raises `InvalidInput` if the seat has gone."""
        seat = table.seat(self.seat)
        who = replace(seat.who, hints_used=seat.who.hints_used + 1)
        return table.with_seat(self.seat, replace(seat, who=who))


class Hints:
    """Gives hints and feedback, and counts them. Use it on the app's event loop only."""

    def __init__(self, tables: Tables, coach: Coaching, runner: Runner) -> None:
        self._tables = tables
        self._coach = coach
        self._runner = runner
        self._real_turns: LRUCache[Hashable, RealRoll] = LRUCache(5000)

    async def give(self, table: Table, device: str, roll: RealRoll | None = None) -> Hint:
        """The hint for the seat in turn. Asking about the same dice twice counts once."""
        seat, game = check_hint(table, device), game_at(table)
        player = game.players[seat]
        seen = vars(roll) if roll and not player.virtual else {}
        hint = await self._coach.hint(game, **seen)
        await self._count(table, "hint", (player.turn.rolls, roll and roll.dice))
        if table.totals_are_hidden:
            return hint.for_hidden_totals(hides_upper=table.hides_upper(player.pad))
        return hint

    def remember_roll(self, table: Table, roll: RealRoll) -> None:
        """Note the real dice that were tapped in, so that they are there when the panel reopens."""
        self._real_turns[_turn_key(table)] = roll

    def last_roll(self, table: Table) -> RealRoll:
        """The roll that was remembered in this turn, or else an empty first roll.

        That has the rolls which the turn before saved, if its last roll was tapped in too.
        """
        if roll := self._real_turns.get(_turn_key(table)):
            return roll
        pad, saved = game_at(table).in_turn()[1].pad, 0
        if pad.rules.saves_rolls and (before := self._real_turns.get(_turn_key(table, ago=1))):
            is_last_roll = sorted(before.dice) == sorted(pad.entries[-1].dice or ())
            saved = before.rolls_left if before.dice and is_last_roll else 0
        return RealRoll((), pad.rules.rolls - 1 + saved)

    async def feedback(self, table: Table) -> Mistake | None:
        """The latest choice and its cost, if there is one. It counts as a hint."""
        _, player = game_at(table).in_turn()
        self._coach.follow_table(table.id, table.rules)
        choice = await self._coach.ask(table.rules, partial(jobs.choices.last_choice, player))
        if choice:
            await self._count(table, "feedback", (player.entered_at, player.turn.rolls[1:]))
        return choice

    async def _count(self, table: Table, kind: str, about: object) -> None:
        game = game_at(table)
        seat, _ = game.in_turn()
        # The same question gets the same id, and so counts once.
        asked = repr((kind, table.game_id, seat, game.round, about))
        command = CountHint.at(table, id=sha256(asked.encode()).hexdigest()[:24], seat=seat)
        await self._runner.blocking(self._tables.execute, table.id, Sender(APP), command)


def _turn_key(table: Table, ago: int = 0) -> Hashable:
    """Names a turn of the player's in turn, `ago` so many of their own."""
    seat, player = game_at(table).in_turn()
    return table.id, table.game_id, seat, player.entered_at[: len(player.entered_at) - ago]
