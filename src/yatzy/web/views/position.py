"""Dice and a pad as someone describes them in a form, and the link that fills such a form in."""

import re
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from yatzy.coach.results import Mistake
from yatzy.engine import YATZY, InvalidInput, Pad, Rules, parse_dice
from yatzy.engine.dice import places_of
from yatzy.solver.arguments import most_rolls_left
from yatzy.solver.position import Position
from yatzy.tables.hints import RealRoll


class RollForm(BaseModel):
    """Dice as tapped in; `locked` are places among them."""

    dice: str = ""
    rolls_left: int | None = Field(None, ge=0, le=99)
    locked: list[int] = Field(default=[], max_length=10)

    def read(self, rules: Rules, open_count: int = 1) -> RealRoll:
        """As much of it as these rules allow. Raises `InvalidInput` for what is not dice."""
        dice = parse_dice(self.dice)[: rules.dice]
        locked = (face for place, face in enumerate(dice) if place in self.locked)
        rolls_left = rules.rolls - 1 if self.rolls_left is None else self.rolls_left
        return RealRoll(
            dice,
            min(rolls_left, most_rolls_left(rules, open_count)),
            tuple(locked) if rules.locked_dice else (),
        )


class PositionForm(RollForm):
    """A roll and a pad. The numbers stay as typed, so that the form can show them again."""

    rules: str = ""
    filled: list[str] = Field(default=[], max_length=30)
    upper: str = ""
    target: str = ""
    yatzy_scored: bool = False

    def has_upper(self, rules: Rules) -> bool:
        """Whether any upper box is filled, so that there is a sum to ask for."""
        return any(box.id in self.filled for box in rules.upper_boxes)

    def position(self, rules: Rules) -> Position:
        """Raises `InvalidInput` if the upper sum is needed and is blank or no number."""
        upper = _number(self.upper) if self.has_upper(rules) else 0
        if upper is None:
            raise InvalidInput("upper_needed")
        open_ids = frozenset(rules.box_ids) - set(self.filled)
        return Position(open_ids, upper, self.yatzy_scored and YATZY in self.filled)

    def points_needed(self) -> int | None:
        """The target, if one was typed. Raises `InvalidInput` if it is no number."""
        return _number(self.target)


def _number(typed: str) -> int | None:
    if not re.fullmatch(r"\s*[0-9]{0,4}\s*", typed):
        raise InvalidInput("not_points", text=typed)
    return int(typed) if typed.strip() else None


def position_query(choice: Mistake, pad: Pad) -> str:
    """The query that opens the coach's page where this choice was made."""
    fields = {
        "rules": str(pad.rules),
        "dice": "".join(map(str, choice.dice)),
        "rolls_left": choice.rolls_left,
        "locked": places_of(choice.locked, choice.dice),
        "filled": list(pad.boxes),
        "upper": pad.upper,
        "yatzy_scored": ["on"] * pad.yatzy_scored,
    }
    return urlencode(fields, doseq=True)
