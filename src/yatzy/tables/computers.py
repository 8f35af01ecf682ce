"""Computer players take their turns here, a step at a time, so that people can follow them."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from yatzy.coach.moves import Move
from yatzy.coach.service import CoachService
from yatzy.coach.thumb import rule_of_thumb_move
from yatzy.engine import Game, Rules
from yatzy.engine.dice import places_of
from yatzy.records.model import Level
from yatzy.store.errors import NotFound, StorageError
from yatzy.store.model import Table
from yatzy.tables.service import LimitReached, Tables

_THREADS = 4
_PATIENCE_SECONDS = 5
_PONDER_SECONDS = 1.5
_RETRY_SECONDS = 2


class ComputerPlayers:
    """Hears of every table that is loaded or changed, so a restart needs no special care."""

    def __init__(self, tables: Tables, coach: CoachService, seconds_per_step: float) -> None:
        self._tables = tables
        self._coach = coach
        self._seconds_per_step = seconds_per_step
        # Every step waits equally long, so the queue is in order of time.
        self._due: SimpleQueue[tuple[float, Table] | None] = SimpleQueue()
        self._closed = threading.Event()
        tables.listeners.append(self._notice)
        for _ in range(_THREADS):
            threading.Thread(target=self._work, name="computer", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for _ in range(_THREADS):
            self._due.put(None)

    def _notice(self, table_id: str, table: Table | None) -> None:
        if table is None or table.status == "finished":
            return
        if any(seat.who.computer == "perfect" or seat.who.hints_allowed for seat in table.seats):
            # Asking starts the solve, so the coach is ready before the first roll.
            self._coach.status(table.rules)
        if _level_in_turn(table):
            self._due.put((time.monotonic() + self._seconds_per_step, table))

    def _work(self) -> None:
        while job := self._due.get():
            due, table = job
            if self._closed.wait(due - time.monotonic()):
                return
            try:
                with suppress(NotFound, LimitReached):
                    self._step(table)
            except StorageError:
                self._closed.wait(_RETRY_SECONDS)
                self._due.put(job)
            except Exception:
                if not self._closed.is_set():
                    logging.getLogger(__name__).exception("a computer player failed")

    def _step(self, seen: Table) -> None:
        game, level = seen.game, _level_in_turn(seen)
        if game is None or level is None or self._tables.get(seen.id).version != seen.version:
            return
        move = self._choose(seen.game_id, game, level)

        def step(table: Table) -> Table:
            # Whoever changed the table meanwhile has queued a step of their own.
            is_stale = table.version != seen.version or self._closed.is_set()
            return table if is_stale else replace(table, game=self._begin(move, game))

        self._tables.change(seen.id, step)

    def _choose(self, game_id: str, game: Game, level: Level) -> Move:
        seat, player = game.in_turn()
        if not player.turn.dice:
            return Move()
        # The same position gets the same answer, so a hold and the roll after it agree.
        seed = f"{game_id} {seat} {game.round} {len(player.turn.rolls)}"
        if level == "perfect":
            self._ponder(game.rules)
        try:
            return self._coach.computer_move(game, level, seed).result(_PATIENCE_SECONDS)
        except Exception:
            # Nobody else may move for this seat, so it must move whatever has gone wrong.
            logging.getLogger(__name__).exception("the coach gave a computer player no move")
            return rule_of_thumb_move(game)

    def _ponder(self, rules: Rules) -> None:
        """Give a table that is nearly ready a moment, which looks like thought, and no more."""
        deadline = time.monotonic() + _PONDER_SECONDS
        while self._coach.status(rules).state == "thinking" and time.monotonic() < deadline:
            if self._closed.wait(0.05):
                return

    def _begin(self, move: Move, game: Game) -> Game:
        """The move, or first only the keeping of its dice, for everyone to see."""
        if move.box is not None:
            return game.score(move.box)
        turn = game.in_turn()[1].turn
        if sorted(turn.dice[place] for place in turn.held) == sorted(move.keep):
            return game.roll(self._tables.roller)
        return game.hold(places_of(move.keep, turn.dice, first=turn.locked or turn.held))


def _level_in_turn(table: Table) -> Level | None:
    current = table.game.current if table.game else None
    return None if current is None else table.seats[current].who.computer
