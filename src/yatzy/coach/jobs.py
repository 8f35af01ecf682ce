"""What the service's workers run. Only `solve` and the worth of a rule ever solve a table."""

from pkgutil import resolve_name
from typing import Any

from yatzy.coach.hints import position_hint
from yatzy.engine import IllegalMove, Rules, distinct_rolls
from yatzy.solver import Position, cached_table, check_solvable, simulate, value_table
from yatzy.solver.workers import Progress


def solve(rules: Rules, fresh: bool, progress: Progress) -> None:
    value_table(rules, fresh=fresh, progress=progress)


def compile_review(rules: Rules) -> None:
    """Compile what a review runs, so that the first one finds the machine code on disk."""
    simulate(rules, games=1, seed=0)


def warm(rules: Rules) -> bool:
    """Load the table, if there is one, and try a hint. Refuses rules that can have no table."""
    if cached_table(rules) is None:
        check_solvable(rules)
        return False
    dice, last_boxes = distinct_rolls(rules.dice)[1], frozenset(rules.box_ids[-2:])
    position_hint(rules, Position.start(rules), dice, rules.rolls - 1)
    position_hint(rules, Position(last_boxes, 0), dice, rules.rolls - 1, target=1)
    return True


def with_table(rules: Rules, function: str, arguments: tuple[Any, ...], named: Any) -> Any:
    """Call `module:function`, unless it would have to solve first."""
    if cached_table(rules) is None:
        check_solvable(rules)
        raise IllegalMove("coach_thinking")
    return resolve_name(function)(*arguments, **named)
