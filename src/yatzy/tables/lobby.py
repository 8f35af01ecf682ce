"""The commands that set a game up: rules, hints, agreement, start and rematch."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field, StrictInt

from yatzy.engine import IllegalMove, Mode, Roller, Rules
from yatzy.engine.game import check_table
from yatzy.records.model import new_id
from yatzy.store.model import Table
from yatzy.tables.access import require_host, seats_of
from yatzy.tables.command import Command, Text, game_at, require_lobby
from yatzy.tables.seating import roll_for_first, start_game, unagreed


def with_rules(table: Table, device: str, rules: Rules, mode: Mode) -> Table:
    require_host(table, device)
    require_lobby(table)
    check_table(rules, len(table.seats), mode)
    if (rules, mode) == (table.rules, table.mode):
        return table
    return unagreed(replace(table, rules=rules, mode=mode))


class SetRules(Command):
    """Change the rules or the kind of dice. Everyone must then agree again."""

    type: Literal["set_rules"]
    rules: Text
    mode: Mode | None = None

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        return with_rules(table, device, Rules.parse(self.rules), self.mode or table.mode)


class SetHints(Command):
    """Allow or forbid hints for one player. Allowing them needs a fresh agreement."""

    type: Literal["set_hints"]
    seat: StrictInt
    allowed: bool

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_host(table, device)
        require_lobby(table)
        seat = table.seat(self.seat)
        who = replace(seat.who, hints_allowed=self.allowed and not seat.who.computer)
        table = table.with_seat(self.seat, replace(seat, who=who))
        return unagreed(table) if who.hints_allowed else table


class Agree(Command):
    """Agree to the rules, for every seat that the caller holds."""

    type: Literal["agree"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_lobby(table)
        for number in seats_of(table, device):
            table = table.with_seat(number, replace(table.seats[number], agreed=True))
        return table


class Start(Command):
    """Start the game, once every phone has agreed."""

    type: Literal["start"]
    first: StrictInt | None = Field(None, description="Who begins. Left out, the server rolls.")

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_host(table, device)
        require_lobby(table)
        if self.first is None:
            return start_game(table, *roll_for_first(len(table.seats), roller))
        return start_game(table, self.first)


class Rematch(Command):
    """Open a new lobby at this table, with the same rules and those who played to the end."""

    type: Literal["rematch"]

    def apply(self, table: Table, device: str, roller: Roller) -> Table:
        require_host(table, device)
        game = game_at(table)
        if not game.is_over:
            raise IllegalMove("not_finished")
        stayed = [table.seats[number] for number in sorted(game.active)]
        if all(seat.who.computer for seat in stayed):
            stayed = list(table.seats)
        return replace(
            table,
            game_id=new_id(),
            seats=tuple(replace(seat, who=replace(seat.who, hints_used=0)) for seat in stayed),
            game=None,
            roll_off=(),
            started=datetime.now(UTC),
            finished=None,
        )
