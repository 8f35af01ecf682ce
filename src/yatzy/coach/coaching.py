"""The coach as the app uses it: what is solved, what is being solved, and what comes first."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import cast

from cachetools import LRUCache

from yatzy.coach import jobs
from yatzy.coach.computer import computer_move, rule_of_thumb_move
from yatzy.coach.results import Hint, Move, Review, RuleWorth, Status
from yatzy.engine import Dice, Game, IllegalMove, Rules, YatzyError
from yatzy.records.model import Level
from yatzy.runner import Queue, Runner, Value

# A coach that is absent is tried again after this long: the disk may have room by then.
RETRY_SECONDS = 30
# A page that waits for a preview asks twice a second.
ABANDONED_SECONDS = 3


@dataclass
class _Attempt:
    """One attempt at getting ready for some rules."""

    rules: Rules
    is_preview: bool
    status: Status
    asked: float = field(default_factory=monotonic)
    ended: float | None = None
    mean: float = 0
    # The ids of the tables that set it going.
    tables: set[str] = field(default_factory=set)


class Coaching:
    """Lives on the app's event loop. Until rules are solved, questions raise `coach_thinking`."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._attempts: LRUCache[Rules, _Attempt] = LRUCache(256)
        self._under_way: dict[asyncio.Task[None], _Attempt] = {}
        # The ids of the tables that may ask at any moment.
        self.followed: set[str] = set()

    def status(self, rules: Rules) -> Status:
        """How far the coach is with these rules. It starts nothing."""
        attempt = self._attempts.get(rules)
        return attempt.status if attempt else Status("thinking")

    def prepare(self, rules: Rules) -> Status:
        """Get ready for rules that people are playing by, ahead of any preview."""
        if attempt := self._current(rules):
            attempt.is_preview = False
        else:
            for task, other in list(self._under_way.items()):
                if other.is_preview:
                    self._drop(task)
            self._start(rules, is_preview=False)
        return self.status(rules)

    def follow_table(self, table_id: str, rules: Rules | None) -> None:
        """Prepare the rules that a table needs now, and stop a solve that only it had wanted."""
        (self.followed.add if rules else self.followed.discard)(table_id)
        for task, attempt in list(self._under_way.items()):
            if table_id in attempt.tables and attempt.rules != rules:
                attempt.tables.remove(table_id)
                if not attempt.tables:
                    self._drop(task)
        if rules and self.prepare(rules).state == "thinking":
            self._attempts[rules].tables.add(table_id)

    def preview(self, rules: Rules) -> Status:
        """Get ready for rules that someone is looking at, for as long as they keep asking.

        A preview never queues: it starts at the first asking that finds the solver free.
        """
        if attempt := self._current(rules):
            attempt.asked = monotonic()
        elif all(other.rules.dice != rules.dice for other in self._under_way.values()):
            self._start(rules, is_preview=True)
        return self.status(rules)

    def close(self) -> None:
        """Stop whatever is being solved."""
        for task in list(self._under_way):
            self._drop(task)

    def worth(self, rules: Rules) -> RuleWorth:
        """What house rules do to the mean, once they and their base game are ready."""
        return RuleWorth.of(rules, lambda each: self._attempts[each].mean)

    async def hint(
        self, game: Game, dice: Dice | None = None, rolls_left: int | None = None, locked: Dice = ()
    ) -> Hint:
        """Advice for the player in turn. Real dice need `dice` and `rolls_left`."""
        job = partial(jobs.hints.hint, game, dice=dice, rolls_left=rolls_left, locked=locked)
        return await self.ask(game.rules, job)

    async def review(self, game: Game) -> Review:
        """Luck and choices in a finished game."""
        return await self.ask(game.rules, partial(jobs.review.review, game), is_slow=True)

    async def computer_move(self, game: Game, level: Level, seed: int | str) -> Move:
        """A move whenever there is one: until it is ready, the perfect player makes do."""
        job = partial(computer_move, game, level, seed)
        if level != "perfect":
            return await self._runner.blocking(job)
        if self.prepare(game.rules).state == "ready":
            with suppress(YatzyError):
                return await self.ask(game.rules, job)
        return await self._runner.blocking(partial(rule_of_thumb_move, game))

    async def ask(self, rules: Rules, job: Callable[[], Value], *, is_slow: bool = False) -> Value:
        """As `run`, for a job that reads the value tables of `rules`."""
        was_ready = self.status(rules).state == "ready"
        try:
            return await self.run(rules, partial(jobs.run_if_solved, rules, job), is_slow=is_slow)
        except YatzyError as error:
            # The value table has been cleared from the disk to make room.
            if error.code == "coach_thinking" and was_ready and self.status(rules).state == "ready":
                self._start(rules, is_preview=False, fresh=True)
            raise

    async def run(self, rules: Rules, job: Callable[[], Value], *, is_slow: bool = False) -> Value:
        """Run a job in one of the coach's processes. A slow one stays out of the hints' way."""
        return await self._runner.job("reviews" if is_slow else _queue("hints", rules), job)

    def _current(self, rules: Rules) -> _Attempt | None:
        attempt = self._attempts.get(rules)
        if attempt and attempt.ended and attempt.status.state == "absent":
            return attempt if monotonic() - attempt.ended < RETRY_SECONDS else None
        return attempt

    def _start(self, rules: Rules, *, is_preview: bool, fresh: bool = False) -> None:
        # A coach that was absent stays so until the new attempt has news.
        status = Status("thinking") if fresh else self.status(rules)
        attempt = self._attempts[rules] = _Attempt(rules, is_preview, status)
        self._under_way[asyncio.create_task(self._get_ready(attempt, fresh))] = attempt

    def _drop(self, task: asyncio.Task[None]) -> None:
        self._attempts.pop(self._under_way.pop(task).rules, None)
        task.cancel()

    async def _get_ready(self, attempt: _Attempt, fresh: bool) -> None:
        task, rules = cast(asyncio.Task[None], asyncio.current_task()), attempt.rules

        def report(done: float) -> None:
            if task in self._under_way:
                attempt.status = Status("thinking", done)
                if attempt.is_preview and monotonic() - attempt.asked > ABANDONED_SECONDS:
                    self._drop(task)

        load = partial(self._runner.job, _queue("hints", rules), partial(jobs.load, rules))
        try:
            if fresh or (mean := await load()) is None:
                solve = partial(jobs.solve, rules, fresh)
                await self._runner.job(_queue("solves", rules), solve, report)
                if (mean := await load()) is None:
                    raise IllegalMove("coach_cannot_save")
            attempt.mean, attempt.status = mean, Status("ready", 1.0)
        except YatzyError as error:
            attempt.status = Status("absent", reason=error)
        except Exception:
            logging.getLogger(__name__).exception("the coach could not get ready")
            attempt.status = Status("absent", reason=IllegalMove("coach_stopped"))
        attempt.ended = monotonic()
        self._under_way.pop(task, None)


def _queue(kind: str, rules: Rules) -> Queue:
    return cast(Queue, f"{kind}-{rules.dice}")
