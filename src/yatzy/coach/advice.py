"""Every choice in a position, ranked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from yatzy.coach.results import Choice
from yatzy.engine import YATZY, Dice, InvalidInput, Rules, check_dice
from yatzy.engine.errors import check_items
from yatzy.runner import Progress
from yatzy.solver import Position, ValueTable, value_table
from yatzy.solver.arguments import check_roll, check_type, check_work
from yatzy.solver.limits import move_error

# Sums that differ only by the order they were added in are ties. Adding one of these and taking
# it away again rounds to about a billionth of a point, or a trillionth of a chance.
_ROUND_VALUE = 2.0**22
_ROUND_CHANCE = 2.0**12


class Option(NamedTuple):
    """Either dice to `keep` for another roll or a `box` to write in."""

    keep: Dice | None
    box: str | None
    # The points still to come, if every later choice is made for the highest mean.
    value: float
    # The chance of reaching the target, if there is one and every later choice is made for it.
    chance: float | None = None

    def as_json(self) -> dict[str, Any]:
        """The option as `yatzy advise --json` gives it."""
        choice = {"box": self.box} if self.keep is None else {"keep": list(self.keep)}
        return {**choice, "value": self.value, **_chance_as_json(self.chance)}


# Like `Option._make`, without a call into Python for each of some fifty options.
_option = partial(tuple.__new__, Option)


@dataclass(frozen=True)
class Advice:
    """`options` are best first; `value` and `chance` are those of the first."""

    value: float
    options: tuple[Option, ...]
    chance: float | None = None
    # The values are estimates; see `limits.move_error`.
    approximate: bool = False

    def as_json(self) -> dict[str, Any]:
        """The advice as `yatzy advise --json` gives it."""
        return {
            "value": self.value,
            **_chance_as_json(self.chance),
            "approximate": self.approximate,
            "options": [option.as_json() for option in self.options],
        }


class Coach:
    """The best play under one ruleset.

    The first advice loads its value table, or solves it and tells `progress` the share done.
    Raises `InvalidInput` for a wrong argument or a position that cannot occur.
    """

    def __init__(self, rules: Rules | str, *, progress: Progress | None = None) -> None:
        check_work(progress)
        self.rules = Rules.parse(rules)
        self._progress = progress

    @cached_property
    def value_table(self) -> ValueTable:
        """The value table, solved now if need be. Raises `YatzyError` for rules past the limits."""
        return value_table(self.rules, progress=self._progress)

    def advise(
        self,
        dice: Iterable[int],
        rolls_left: int,
        open: Iterable[str] | None = None,
        upper: int = 0,
        *,
        locked: Iterable[int] = (),
        yahtzee_box: int | None = None,
        target: int | None = None,
    ) -> Advice:
        """Rank every keep and box. By default all boxes are `open`.

        `upper` is the sum in the upper section, and `yahtzee_box` what that box holds if it is
        filled (0 by default). With a `target`, the chance of that many more points comes first.
        """
        position = _position_from(self.rules, open, upper, yahtzee_box)
        return self.advise_at(position, dice, rolls_left, locked=locked, target=target)

    def advise_at(
        self,
        position: Position,
        dice: Iterable[int],
        rolls_left: int,
        *,
        locked: Iterable[int] = (),
        target: int | None = None,
    ) -> Advice:
        """The same for a position, such as `Position.of(pad)`."""
        roll, locked = check_dice(dice, self.rules.dice), check_items(locked, int, "locked")
        check_turn(self.rules, position, roll, rolls_left, locked)
        chances = None
        if target is not None:
            # Imported here so that plain advice starts sooner.
            from yatzy.coach.endgame import target_chances

            chances = target_chances(self.rules, position, roll, rolls_left, locked, target)
        outlook = self.value_table.outlook(position)
        boxes = outlook.box_values(roll, rolls_left)
        options = ranked(boxes | outlook.options(roll, rolls_left, locked), chances)
        is_estimate = move_error(self.rules, position) > 0
        return Advice(options[0].value, options, options[0].chance, is_estimate)


def ranked(
    values: Mapping[Choice, float], chances: Mapping[Choice, float] | None = None
) -> tuple[Option, ...]:
    """Best first, by chance and then by value. Ties stay in the order of `values`."""
    keeps = [None if type(choice) is str else choice for choice in values]
    boxes = [choice if type(choice) is str else None for choice in values]
    points = [value + _ROUND_VALUE - _ROUND_VALUE for value in values.values()]
    odds: Iterable[float | None] = repeat(None)
    if chances is not None:
        odds = [float(chances[choice]) + _ROUND_CHANCE - _ROUND_CHANCE for choice in values]
    options = map(_option, zip(keeps, boxes, points, odds, strict=False))
    order = attrgetter("value") if chances is None else attrgetter("chance", "value")
    return tuple(sorted(options, key=order, reverse=True))


def _position_from(
    rules: Rules, open: Iterable[str] | None, upper: int, yahtzee_box: int | None
) -> Position:
    """The position that someone described, or an error if it cannot occur."""
    named = rules.box_ids if open is None else [open] if isinstance(open, str) else open
    open_ids = frozenset(check_items(named, str, "open"))
    if yahtzee_box is not None:
        box, possible = rules.box(YATZY), (0, *rules.possible_points(YATZY))
        if YATZY in open_ids:
            raise InvalidInput("yatzy_box_open", box=box)
        if yahtzee_box not in possible:
            raise InvalidInput("impossible_points", box=box, points=yahtzee_box, possible=possible)
    return Position(open_ids, upper, bool(yahtzee_box))


def check_turn(rules: Rules, position: Position, roll: Dice, rolls_left: int, locked: Dice) -> None:
    """Refuse a turn that cannot occur, before any time is spent on solving."""
    check_type(position, Position, "position")
    if not position.open:
        raise InvalidInput("no_open_box")
    position.check(rules)
    check_roll(rules, roll, rolls_left, locked, len(position.open))


def _chance_as_json(chance: float | None) -> dict[str, float]:
    return {} if chance is None else {"chance": chance}
