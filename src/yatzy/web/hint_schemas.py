"""The JSON for asking the coach for a hint, and for its answer."""

from typing import Literal

from pydantic import BaseModel, Field, StrictInt

from yatzy.coach import wording
from yatzy.coach.results import Alternative, Hint, Status
from yatzy.i18n import Words
from yatzy.tables.command import Message, Numbers
from yatzy.tables.hints import RealRoll


class HintRequest(Message):
    """Only real dice need any of this."""

    dice: Numbers | None = None
    rolls_left: StrictInt | None = Field(None, ge=0, le=99)
    locked: Numbers = Field([], description="The faces that are locked.")

    def roll(self) -> RealRoll | None:
        """The real dice, if both they and the rolls left were given."""
        if self.dice is None or self.rolls_left is None:
            return None
        return RealRoll(tuple(self.dice), self.rolls_left, tuple(self.locked))


class HintOption(BaseModel):
    """One move, and what it costs."""

    keep: list[int] | None = Field(description="The faces to keep, unless the move is a box.")
    box: str | None
    points: int | None = Field(description="What the box would get.")
    cost: float = Field(description="Points lost on average, against the highest mean.")
    chance: float | None = Field(description="Of winning, when the options are ranked by it.")
    text: str
    cost_text: str

    @classmethod
    def of(cls, option: Alternative, hint: Hint, words: Words) -> "HintOption":
        """One of a hint's moves, in words."""
        move = option.move
        return cls(
            keep=None if move.box else list(move.keep),
            box=move.box,
            points=option.points,
            cost=option.cost,
            chance=option.chance,
            text=wording.move_text(move, hint.rules, words, option.points, hint.dice),
            cost_text=wording.cost_text(option, hint, words),
        )


class HintAnswer(BaseModel):
    """The coach's advice, or why there is none."""

    coach: Literal["ready", "thinking", "absent"]
    progress: float = Field(description="From 0 to 1, while the coach is thinking.")
    message: str = Field(description="Why the best move is best, or why there is no hint.")
    options: list[HintOption] = Field(description="Best first; empty unless the coach is ready.")

    @classmethod
    def of(cls, hint: Hint, words: Words) -> "HintAnswer":
        """A hint, in words."""
        options = [HintOption.of(option, hint, words) for option in (hint.best, *hint.alternatives)]
        return cls(coach="ready", progress=1, message=wording.reason(hint, words), options=options)

    @classmethod
    def without_coach(cls, status: Status, words: Words) -> "HintAnswer":
        """The answer while the coach is thinking or absent."""
        message = wording.status_text(status, words)
        return cls(coach=status.state, progress=status.progress, message=message, options=[])
