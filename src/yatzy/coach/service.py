"""The coach as a server holds it: nothing here blocks, and the work is done in other processes."""

import atexit
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, Self, TypeVar

from yatzy.coach.computer import computer_move, rule_of_thumb_move
from yatzy.coach.moves import Move
from yatzy.coach.results import Hint, Review, RuleWorth, Status
from yatzy.coach.workers import Worker
from yatzy.engine import PRESETS, Game, IllegalMove, Rules, YatzyError
from yatzy.records.model import Level
from yatzy.solver.position import Position

Result = TypeVar("Result")

_REMEMBERED = 256
# Seconds before a coach that is absent is tried again: the disk may have room by then.
_RETRY_AFTER = 30


@dataclass
class _Preparation:
    """One attempt at getting ready for some rules."""

    rules: Rules
    status: Status
    changed: float = field(default_factory=monotonic)

    def set(self, status: Status) -> None:
        self.changed, self.status = monotonic(), status

    @property
    def is_stale(self) -> bool:
        return self.status.state == "absent" and monotonic() - self.changed > _RETRY_AFTER


class CoachService:
    """Every method is thread-safe and returns at once. No process starts before it is needed.

    A refusal comes back through the future. Until a table is solved, that is `coach_thinking`.
    """

    def __init__(self) -> None:
        # One process for each kind of wait, so that none queues behind a longer kind. Six
        # dice take far longer than five, to solve and to load.
        counts = {preset.dice for preset in PRESETS.values()}
        self._hints = {dice: Worker(f"hints-{dice}", queue_limit=1000) for dice in counts}
        self._solvers = {
            dice: Worker(f"solver-{dice}", queue_limit=32, idle=5, low_priority=True)
            for dice in counts
        }
        self._reviews = Worker("reviews", queue_limit=32, idle=300)
        self._worth = Worker("worth", queue_limit=16, idle=60, low_priority=True)
        self._lock = threading.RLock()
        self._preparations: dict[Rules, _Preparation] = {}
        self._worths: dict[Rules, Future[RuleWorth]] = {}
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the workers without waiting for them. Open futures fail with `coach_stopped`."""
        atexit.unregister(self.close)
        for worker in (*self._hints.values(), *self._solvers.values(), self._reviews, self._worth):
            worker.close()

    def status(self, rules: Rules) -> Status:
        """How far the coach is with these rules. Asking is what sets it going."""
        with self._lock:
            preparation = self._preparations.get(rules)
            if preparation is None or preparation.is_stale:
                # A coach that was absent stays so until the new attempt has news.
                status = preparation.status if preparation else Status("thinking")
                preparation = _Preparation(rules, status)
                self._warm(preparation, solved=False)
            _remember(self._preparations, rules, preparation)
            return preparation.status

    def hint(
        self,
        game: Game,
        *,
        dice: Iterable[int] | None = None,
        rolls_left: int | None = None,
        locked: Iterable[int] = (),
    ) -> Future[Hint]:
        worker = self._hints[game.rules.dice]
        ask = partial(self._ask, worker, game.rules, "yatzy.coach.hints:hint", game)
        faces = None if dice is None else tuple(dice)
        return ask(dice=faces, rolls_left=rolls_left, locked=tuple(locked))

    def position_hint(
        self,
        rules: Rules,
        position: Position,
        dice: Iterable[int],
        rolls_left: int,
        locked: Iterable[int] = (),
        target: int | None = None,
    ) -> Future[Hint]:
        # A target can take longer than a hint may.
        worker = self._hints[rules.dice] if target is None else self._reviews
        arguments = (rules, position, tuple(dice), rolls_left, tuple(locked), target)
        return self._ask(worker, rules, "yatzy.coach.hints:position_hint", *arguments)

    def computer_move(self, game: Game, level: Level, seed: int | str) -> Future[Move]:
        """Gives a move whenever there is one: without its table, the perfect player makes do."""
        if level != "perfect":
            return _settle(_running(), partial(computer_move, game, level, seed))
        if self.status(game.rules).state != "ready":
            return _settle(_running(), partial(rule_of_thumb_move, game))

        def move_from(asked: Future[Move]) -> Move:
            return rule_of_thumb_move(game) if asked.exception() else asked.result()

        worker, function = self._hints[game.rules.dice], "yatzy.coach.computer:computer_move"
        return _then(self._ask(worker, game.rules, function, game, level, seed), move_from)

    def review(self, game: Game) -> Future[Review]:
        return self._ask(self._reviews, game.rules, "yatzy.coach.review:review", game)

    def rule_worth(self, rules: Rules) -> Future[RuleWorth]:
        """Asking again costs nothing, so a page may ask until the future is done."""
        with self._lock:
            shared = self._worths.get(rules)
            if shared is None or (shared.done() and shared.exception()):
                shared = self._worth.submit("yatzy.coach.worth:rule_worth", rules)
            _remember(self._worths, rules, shared)
        # Each caller has a future of their own, to cancel or give up on.
        return _then(shared, Future.result)

    def _ask(
        self, worker: Worker, rules: Rules, function: str, *arguments: Any, **named: Any
    ) -> Future[Any]:
        was_ready = self.status(rules).state == "ready"
        future = worker.submit("yatzy.coach.jobs:with_table", rules, function, arguments, named)
        if was_ready:
            future.add_done_callback(partial(self._notice_lost_table, rules))
        return future

    def _notice_lost_table(self, rules: Rules, done: Future[Any]) -> None:
        """A table can be cleared from the disk to make room. Then it is solved again."""
        error = None if done.cancelled() else done.exception()
        if isinstance(error, YatzyError) and error.code == "coach_thinking":
            with self._lock:
                preparation = self._preparations.get(rules)
                if preparation and preparation.status.state == "ready":
                    preparation.set(Status("thinking"))
                    self._solve(preparation, fresh=True)

    def _warm(self, preparation: _Preparation, *, solved: bool) -> None:
        def warmed(has_table: bool) -> None:
            if has_table:
                preparation.set(Status("ready", 1.0))
            elif solved:
                preparation.set(Status("absent", reason=IllegalMove("coach_cannot_save")))
            else:
                self._solve(preparation)

        rules = preparation.rules
        _step(preparation, self._hints[rules.dice].submit("yatzy.coach.jobs:warm", rules), warmed)

    def _solve(self, preparation: _Preparation, *, fresh: bool = False) -> None:
        rules = preparation.rules
        worker = self._solvers[rules.dice]

        def solved(_: None) -> None:
            self._warm(preparation, solved=True)
            worker.submit("yatzy.coach.jobs:compile_review", rules)

        def report(done: float) -> None:
            preparation.set(Status("thinking", done))

        job = worker.submit("yatzy.coach.jobs:solve", rules, fresh, progress=report)
        _step(preparation, job, solved)


def _step(preparation: _Preparation, job: Future[Any], go_on: Callable[[Any], None]) -> None:
    """Go on from the job's result, or leave the coach absent for its reason."""

    def finished(_: Future[Any]) -> None:
        if (error := job.exception()) is None:
            go_on(job.result())
        else:
            reason = error if isinstance(error, YatzyError) else IllegalMove("coach_stopped")
            preparation.set(Status("absent", reason=reason))

    job.add_done_callback(finished)


def _remember(memory: dict[Rules, Result], rules: Rules, value: Result) -> None:
    """Keep what was asked for last."""
    memory.pop(rules, None)
    memory[rules] = value
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]


def _running() -> Future[Any]:
    """A future that can no longer be cancelled, so that it is always safe to settle."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


def _settle(future: Future[Result], work: Callable[[], Result]) -> Future[Result]:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future


def _then(first: Future[Any], work: Callable[[Future[Any]], Result]) -> Future[Result]:
    future = _running()
    first.add_done_callback(lambda done: _settle(future, partial(work, done)))
    return future
