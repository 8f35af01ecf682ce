"""Refusing what a program should not have passed to the solver or the coach."""

from collections import Counter
from numbers import Integral
from types import UnionType

from yatzy.engine import Dice, InvalidInput, Rules
from yatzy.runner import Progress

MAX_GAMES = 1_000_000_000


def check_type(value: object, kind: type | UnionType, name: str) -> None:
    """Raises `InvalidInput` unless the argument `name` is of that kind."""
    if not isinstance(value, kind):
        raise InvalidInput("bad_argument", name=name, value=value)


def check_work(progress: Progress | None, threads: int | None = None) -> None:
    """Raises `InvalidInput` unless `progress` can be called and `threads` is 1 or more, or None."""
    if progress is not None and not callable(progress):
        raise InvalidInput("bad_argument", name="progress", value=progress)
    if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
        raise InvalidInput("bad_argument", name="threads", value=threads)


def most_saved(rules: Rules, open_count: int) -> int:
    """The most rolls that can have been saved while so many boxes are open."""
    return (rules.rolls - 1) * (len(rules.boxes) - open_count) * rules.saves_rolls


def most_worth_saving(rules: Rules, open_count: int) -> int:
    """The same, but none on a full pad, where they are of no use."""
    return most_saved(rules, open_count) if open_count else 0


def rolls_saved(rules: Rules, open_count: int, rolls_left: int) -> int:
    """How many of the rolls left are of use later, if one of so many open boxes is filled now."""
    return min(rolls_left, most_worth_saving(rules, open_count - 1))


def most_rolls_left(rules: Rules, open_count: int = 1) -> int:
    """The most rolls that can be left after a turn's first, saved ones included."""
    return most_saved(rules, open_count) + rules.rolls - 1


def check_roll(
    rules: Rules, roll: Dice, rolls_left: int, locked: Dice, open_count: int = 1
) -> None:
    """Raises `InvalidInput` unless a turn can have these rolls left and these dice locked."""
    most = most_rolls_left(rules, open_count)
    if isinstance(rolls_left, float) or rolls_left not in range(most + 1):
        if most < most_rolls_left(rules):
            raise InvalidInput("rolls_left_on_pad", most=most, count=len(rules.boxes) - open_count)
        raise InvalidInput("rolls_left_range", most=most)
    if locked and not rules.locked_dice:
        raise InvalidInput("locked_without_rule")
    if locked and not roll:
        raise InvalidInput("locked_without_dice")
    if locked and not Counter(locked) <= Counter(roll):
        raise InvalidInput("locked_not_rolled", locked=locked, dice=roll)


def check_games(games: int, seed: int) -> None:
    """Raises `InvalidInput` unless that many games can be simulated from that seed."""
    check_type(games, Integral, "games")
    check_type(seed, Integral, "seed")
    if not 1 <= games <= MAX_GAMES:
        raise InvalidInput("games_range", limit=MAX_GAMES)
    if seed < 0:
        raise InvalidInput("seed_negative")
