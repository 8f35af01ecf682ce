"""Which rulesets share a value table, and which are too big to have one."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, comb

from yatzy.engine import FACES, Rules, YatzyError
from yatzy.solver import host
from yatzy.solver.position import Section, lower_states, upper_states

# Counted on one ordinary core, so that a ruleset is in or out on every computer alike.
MAX_SECONDS = 180

_LINKS_PER_SECOND = 19e9
_BYTES_PER_STATE = 4


@dataclass(frozen=True)
class Estimate:
    """The size of a value table, and the time to solve it on one ordinary core."""

    states: int
    seconds: float


@lru_cache(maxsize=256)
def rules_to_solve(rules: Rules) -> Rules:
    """The rules that are solved: saved rolls and what cannot affect play left out."""
    rules = replace(
        rules.for_player(), floor=None, saving=False, no_saving=rules.preset.saves_rolls
    )
    if not rules.bonus or rules.bonus_at > rules.upper_reach(rules.box_ids):
        return replace(rules, bonus=0, bonus_at=rules.preset.bonus_at)
    return rules


def table_key(rules: Rules | str) -> str:
    """Equal for rulesets that share a value table. Raises `InvalidInput`."""
    return str(rules_to_solve(Rules.parse(rules)))


def check_solvable(rules: Rules | str) -> None:
    """Raises `YatzyError` for rules that would take too long or too much memory to solve here."""
    cost = estimate(rules_to_solve(Rules.parse(rules)))
    if cost.seconds > MAX_SECONDS:
        minutes = ceil(cost.seconds / 60)
        raise YatzyError("solve_too_long", minutes=minutes, limit=MAX_SECONDS // 60)
    needed, limit = host.memory_needed(cost.states * _BYTES_PER_STATE), host.memory_limit()
    if needed > limit:
        raise YatzyError(host.TOO_BIG, megabytes=needed // 10**6, limit=limit // 10**6)


@lru_cache(maxsize=256)
def estimate(rules: Rules) -> Estimate:
    """What it takes to solve `rules`, from the number of states and the work in a turn."""
    columns = len(upper_states(Section(rules, rules.upper_boxes)))
    rows = len(lower_states(Section(rules, rules.lower_boxes)))
    states = columns + rows - 1 if rules.order_rule else columns * rows
    seconds = states * _links_in_turn(rules) / _LINKS_PER_SECOND
    return Estimate(states, seconds)


def _links_in_turn(rules: Rules) -> int:
    """A link joins two sets of dice that differ by one die. Each roll walks them up and down."""
    free = len(FACES) * comb(rules.dice - 1 + len(FACES), rules.dice - 1)
    # With locked dice each die is either locked or not, as if there were twice the faces.
    locked = len(FACES) * comb(rules.dice - 1 + 2 * len(FACES), rules.dice - 1)
    return 2 * (2 * free + (rules.rolls - 2) * (locked if rules.locked_dice else free))
