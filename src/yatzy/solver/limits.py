"""Which rulesets share a value table, which have an exact one, and which are too big for any."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, comb

from yatzy.engine import FACES, Rules, YatzyError
from yatzy.solver import host
from yatzy.solver.position import Position
from yatzy.solver.shape import EXACT_BOXES, SAMPLES, TableShape

# Counted on one ordinary core, so that a ruleset is in or out on every computer alike.
MAX_SECONDS = 180

_LINKS_PER_SECOND = 19e9
BYTES_PER_VALUE = 4

# With more dice, a value for every position and every number of saved rolls takes gigabytes.
_MOST_EXACT_DICE = 5
# Measured by `benchmarks/saved_rolls.py`, as shares of the bonus, which is all that is estimated.
# In a whole game the coach falls short of perfect play by less than this on average. A threshold
# above the official one makes the bonus a gamble, which is harder to estimate.
_GAME_ERROR, _GAME_ERROR_IF_HARDER = 0.005, 0.02
# It has never been seen to say that the truly best move costs more than this.
_MOVE_ERROR = 0.05


@dataclass(frozen=True)
class Estimate:
    """How many numbers a value table has, and the time to solve it on one ordinary core."""

    values: int
    seconds: float


@lru_cache(maxsize=256)
def rules_to_solve(rules: Rules) -> Rules:
    """The rules that are solved: what cannot affect play is left out."""
    rules = replace(rules.for_player(), floor=None)
    if not rules.bonus or rules.bonus_at > rules.upper_reach(rules.box_ids):
        return replace(rules, bonus=0, bonus_at=rules.preset.bonus_at)
    return rules


def table_key(rules: Rules | str) -> str:
    """Equal for rulesets that share a value table. Raises `InvalidInput`."""
    return str(rules_to_solve(Rules.parse(rules)))


def is_exact(rules: Rules) -> bool:
    """Whether the coach plays perfectly under these rules, and not only very nearly so."""
    is_large = rules.dice > _MOST_EXACT_DICE and not (rules.order_rule or rules.upper_only)
    return not (rules.saves_rolls and is_large and rules_to_solve(rules).bonus)


def game_error(rules: Rules) -> float:
    """The coach averages less than so many points below perfect play, where it is not exact."""
    share = _GAME_ERROR_IF_HARDER if rules.bonus_at > rules.preset.bonus_at else _GAME_ERROR
    return ceil(2 * share * rules.bonus) / 2


def move_error(rules: Rules, position: Position) -> float:
    """A move that seems to cost less than this may truly be the best. 0 where values are exact."""
    missing = rules.bonus_at - position.upper
    is_in_doubt = 0 < missing <= rules.upper_reach(position.open)
    # Every move is judged by the position that it leads to.
    is_estimated = not is_exact(rules) and is_in_doubt and len(position.open) - 1 > EXACT_BOXES
    return float(ceil(_MOVE_ERROR * rules.bonus) * is_estimated)


def check_solvable(rules: Rules | str) -> None:
    """Raises `YatzyError` for rules that would take too long or too much memory to solve here."""
    # Where some have an extra roll, two value tables are in use together.
    costs = [estimate(rules_to_solve(own)) for own in Rules.parse(rules).of_pads]
    if (seconds := max(cost.seconds for cost in costs)) > MAX_SECONDS:
        raise YatzyError("solve_too_long", minutes=ceil(seconds / 60), limit=MAX_SECONDS // 60)
    needed = host.memory_needed(sum(cost.values for cost in costs) * BYTES_PER_VALUE)
    limit = host.memory_limit()
    if needed > limit:
        raise YatzyError(host.TOO_BIG, megabytes=needed // 10**6, limit=limit // 10**6)


@lru_cache(maxsize=256)
def estimate(rules: Rules) -> Estimate:
    """What it takes to solve `rules`, from the number of positions and the work in their turns."""
    shape, values, links = TableShape(rules, is_exact=is_exact(rules)), 0, 0
    for layer, rows in enumerate(shape.layers):
        values += sum(shape.parts(layer))
        samples = 0 if shape.is_exact else min(SAMPLES, len(rows))
        for count, columns in (len(rows), shape.stored(layer)), (samples, shape.possible(layer)):
            saved = sum(shape.run_lengths(layer, columns)) - len(columns)
            links += count * links_in_turns(rules, len(columns), saved)
    return Estimate(values, links / _LINKS_PER_SECOND)


def links_in_turns(rules: Rules, turns: int, saved: int) -> int:
    """The work in so many turns, which between them begin with so many saved rolls.

    A link joins two sets of dice that differ by one die. Each roll walks them up and down.
    """
    free = len(FACES) * comb(rules.dice - 1 + len(FACES), rules.dice - 1)
    # With locked dice each die is either locked or not, as if there were twice the faces.
    locked = len(FACES) * comb(rules.dice - 1 + 2 * len(FACES), rules.dice - 1)
    again = locked if rules.locked_dice else free
    # A roll that can be saved has a payoff of its own, which is about as much work as its walks.
    return 2 * (turns * (2 * free + (rules.rolls - 2) * again) + saved * (again + free))
