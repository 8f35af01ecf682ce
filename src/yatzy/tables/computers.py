"""Computer players take their turns here, a step at a time, so that people can follow them."""

import asyncio
import logging
from contextlib import suppress

from yatzy.coach.coaching import Coaching
from yatzy.coach.computer import rule_of_thumb_move
from yatzy.coach.results import Move
from yatzy.engine import Game, Rules
from yatzy.engine.dice import places_of
from yatzy.model import Table, game_at
from yatzy.records.model import Level
from yatzy.runner import Runner
from yatzy.store.errors import NotFound, StorageError
from yatzy.tables.access import APP, Sender
from yatzy.tables.command import Command
from yatzy.tables.moves import Hold, RollDice, Score
from yatzy.tables.service import LimitReached, StaleVersion, Tables

_PATIENCE_SECONDS = 5
_PONDER_SECONDS = 1.5
_RETRY_SECONDS = 2


class ComputerPlayers:
    """Moves for every computer player. Use it on the app's event loop only."""

    def __init__(
        self, tables: Tables, coach: Coaching, runner: Runner, seconds_per_step: float
    ) -> None:
        self._tables = tables
        self._coach = coach
        self._runner = runner
        self._seconds_per_step = seconds_per_step
        self._steps: set[asyncio.Task[None]] = set()

    def notice(self, table: Table) -> None:
        """Schedule a step if a computer is in turn. Call it when a table is loaded or changed."""
        if _level_in_turn(table):
            step = asyncio.create_task(self._step_in_time(table))
            self._steps.add(step)
            step.add_done_callback(self._steps.discard)

    def close(self) -> None:
        """Drop the steps that are waiting."""
        for step in self._steps:
            step.cancel()

    async def _step_in_time(self, table: Table) -> None:
        await asyncio.sleep(self._seconds_per_step)
        while True:
            try:
                # Whoever has changed the table meanwhile has scheduled a step of their own.
                with suppress(NotFound, LimitReached, StaleVersion):
                    await self._step(table)
                return
            except StorageError:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _step(self, seen: Table) -> None:
        game, level = seen.game, _level_in_turn(seen)
        now = await self._runner.blocking(self._tables.get, seen.id)
        if game is None or level is None or now.version != seen.version:
            return
        command = _next_step(await self._choose(seen.game_id, game, level), seen)
        await self._runner.blocking(self._tables.execute, seen.id, Sender(APP), command)

    async def _choose(self, game_id: str, game: Game, level: Level) -> Move:
        seat, player = game.in_turn()
        if not player.turn.dice:
            return Move()
        # The same position gets the same answer, so a hold and the roll after it agree.
        seed = f"{game_id} {seat} {game.round} {len(player.turn.rolls)}"
        if level == "perfect":
            await self._ponder(game.rules)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._coach.computer_move(game, level, seed)
        except Exception:
            # Nobody else may move for this seat, so it must move whatever has gone wrong.
            logging.getLogger(__name__).exception("the coach gave a computer player no move")
            return rule_of_thumb_move(game)

    async def _ponder(self, rules: Rules) -> None:
        """Wait briefly for a solve that may be nearly done. It looks like thinking."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PONDER_SECONDS):
                while self._coach.status(rules).state == "thinking":
                    await asyncio.sleep(0.05)


def _next_step(move: Move, table: Table) -> Command:
    """A roll takes two steps, so that everyone sees which dice are kept."""
    if move.box is not None:
        return Score.at(table, box=move.box)
    turn = game_at(table).in_turn()[1].turn
    if sorted(turn.dice[place] for place in turn.held) == sorted(move.keep):
        return RollDice.at(table)
    return Hold.at(table, places=places_of(move.keep, turn.dice, first=turn.locked or turn.held))


def _level_in_turn(table: Table) -> Level | None:
    current = table.game.current if table.game and not table.is_deserted else None
    return None if current is None else table.seats[current].who.computer
