"""What the coach has its host run in another process.

The app's own process never imports NumPy, and on a phone it does not have it. So the app names a
module that needs NumPy through this one, as in `partial(jobs.hints.hint, game)`. That pickles as a
name, and is imported where the job runs.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from yatzy import solver
from yatzy.engine import IllegalMove, Rules, distinct_rolls
from yatzy.runner import Progress, Value


class _DeferredModule:
    def __init__(self, name: str) -> None:
        self._name = f"yatzy.coach.{name}"

    def __getattr__(self, function: str) -> Callable[..., Any]:
        if function.startswith("_"):
            raise AttributeError(function)
        return partial(_import_and_call, self._name, function)


def _import_and_call(module: str, function: str, /, *arguments: Any, **named: Any) -> Any:
    return getattr(import_module(module), function)(*arguments, **named)


# mypy sees the modules themselves, and so checks every job against the real function.
if TYPE_CHECKING:
    from yatzy.coach import choices as choices
    from yatzy.coach import hints as hints
    from yatzy.coach import learning as learning
    from yatzy.coach import review as review
else:
    choices = _DeferredModule("choices")
    hints = _DeferredModule("hints")
    learning = _DeferredModule("learning")
    review = _DeferredModule("review")


def solve(rules: Rules, fresh: bool, progress: Progress) -> None:
    """Make and store the value table, or both where some have an extra roll."""

    def report(before: int, done: float) -> None:
        progress((before + done) / len(rules.of_pads))

    for before, own in enumerate(rules.of_pads):
        solver.value_table(own, fresh=fresh, progress=partial(report, before))


def load(rules: Rules) -> float | None:
    """Load the value table and give its mean, or None if it has yet to be solved.

    Refuses rules that cannot be solved here.
    """
    if not _is_solved(rules):
        return None
    # Two trial hints fill the caches, so that a player's first hint is as quick as the rest.
    dice, position = distinct_rolls(rules.dice)[1], solver.Position.start(rules)
    hints.position_hint(rules, position, dice, rules.rolls - 1)
    while len(position.open) > 2:
        position = position.after(rules, rules.in_order(position.open)[0].id, 0)
    hints.position_hint(rules, position, dice, rules.rolls - 1, target=1)
    return solver.value_table(rules).expected


def run_if_solved(rules: Rules, job: Callable[[], Value]) -> Value:
    """Run a job that reads value tables. A solve takes too long to happen as a side effect."""
    if not _is_solved(rules):
        raise IllegalMove("coach_thinking")
    return job()


def _is_solved(rules: Rules) -> bool:
    """Raises `YatzyError` for rules that cannot be solved here."""
    if all(map(solver.cached_table, rules.of_pads)):
        return True
    solver.check_solvable(rules)
    return False
