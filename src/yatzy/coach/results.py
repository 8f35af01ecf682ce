"""What the coach answers: plain values in no language, light to import and to pickle."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from yatzy.engine import Dice, Game, Pad, Places, Roller, Rules, YatzyError
from yatzy.engine.dice import places_of

# Sorted faces to keep, or the id of a box.
Choice = Dice | str

# With at most this many boxes left on every pad, the chances of winning are worked out exactly.
ENDGAME_BOXES = 3
# Less than this is shown as 0.0 points.
UNSEEN = 0.05
# A hope with a smaller chance than this is not given as the main reason while there is another.
LONG_SHOT = 0.15
# The bonus, where it stands among the ids of boxes.
BONUS = "bonus"


@dataclass(frozen=True)
class Move:
    """Write in `box`, or, when there is none, keep the faces in `keep` and roll the rest."""

    keep: Dice = ()
    box: str | None = None

    @classmethod
    def of(cls, choice: Choice) -> "Move":
        """The move that writes in a box, given its id, or keeps some faces."""
        return cls(box=choice) if isinstance(choice, str) else cls(keep=tuple(sorted(choice)))

    @property
    def choice(self) -> Choice:
        """The id of the box, or else the faces to keep."""
        return self.keep if self.box is None else self.box

    def play(self, game: Game, roller: Roller) -> Game:
        """The game after its current player, who has virtual dice, makes this move."""
        return game.roll(roller, self.keep) if self.box is None else game.score(self.box)


@dataclass(frozen=True)
class Alternative:
    """A move, the points it costs on average against the highest mean, and what it writes.

    `chance` is that of winning or of reaching the target, when the hint is ranked by one.
    """

    move: Move
    cost: float
    points: int | None = None
    chance: float | None = None


@dataclass(frozen=True)
class Aim:
    """What a keep hopes for, and the chance of it when the rest of the turn goes that way.

    `points` is the least that would do, or None when any dice that fit the box would. `or_box` is
    the other straight where either would do, and `chance` is then that of getting one of them.
    It always beats what the dice give now. `is_sideline` is whether another keep would be far
    better for it, so that it cannot be the reason for this one. `is_further` is whether it is a
    further Yatzy, for the extra points beside the filled box.
    """

    box: str
    chance: float
    points: int | None = None
    or_box: str | None = None
    is_sideline: bool = False
    is_further: bool = False


@dataclass(frozen=True)
class GivenUp:
    """The `points` that the dice give in `box` now, and that a keep lets go of."""

    box: str
    points: int


@dataclass(frozen=True)
class Usual:
    """The likeliest end of a turn that follows the coach: points in `box`, or striking it.

    `sure_points` are those that the dice give there now, if the kept ones give them alone.
    """

    box: str
    chance: float
    is_strike: bool
    sure_points: int | None = None


@dataclass(frozen=True)
class Hint:
    """The best move, and the other legal ones from better to worse.

    `upper` is the upper section's sum so far. `bonus_open` is whether the bonus is still to play
    for, and will be won or within reach once the best move's box is written. `secures_bonus` is
    the upper box in which the kept dice alone win it. With `hides_upper`, its words must not give
    `upper` away.
    """

    rules: Rules
    dice: Dice
    rolls_left: int
    best: Alternative
    alternatives: tuple[Alternative, ...]
    upper: int
    bonus_open: bool
    aim: Aim | None = None
    to_win: bool = False
    target: int | None = None
    approximate: bool = False
    usual: Usual | None = None
    secures_bonus: str | None = None
    hides_upper: bool = False
    # The rolls that an entry now would save for later turns, and whether they are why it is best.
    saved: int = 0
    stops_to_save: bool = False
    given_up: GivenUp | None = None
    # What a further Yahtzee earns beside the best box's points.
    extra: int = 0

    @property
    def move(self) -> Move:
        """The best move."""
        return self.best.move

    def places(self, first: Places = ()) -> Places:
        """Where the dice to keep lie, looking in `first` and then from the left."""
        return places_of(self.move.keep, self.dice, first)

    def for_hidden_totals(self, *, hides_upper: bool) -> "Hint":
        """The same advice without the chances of winning, which would tell who leads."""
        best, *others = (replace(each, chance=None) for each in (self.best, *self.alternatives))
        return replace(self, best=best, alternatives=tuple(others), hides_upper=hides_upper)


@dataclass(frozen=True)
class Mistake:
    """A choice, and the points that it cost on average. `round` counts from 1.

    `pad` is as it stood. `to_win` is whether the cost bought the best chance of winning, which
    makes it no mistake. `why` is the coach's hint for `better`, where the choice was costly.
    """

    round: int
    dice: Dice
    rolls_left: int
    played: Move
    better: Move
    cost: float
    # What each move writes, if it is a box.
    played_points: int | None
    better_points: int | None
    locked: Dice
    pad: Pad
    to_win: bool = False
    why: Hint | None = None
    # Where the cost is an estimate: a smaller one than this may be the coach's own error.
    doubt: float = 0.0

    @property
    def is_costly(self) -> bool:
        """Whether it surely lost enough to show, and for no good reason."""
        return self.cost >= UNSEEN + self.doubt and not self.to_win

    @property
    def is_in_doubt(self) -> bool:
        """Whether the coach would have chosen otherwise, but could be wrong."""
        return UNSEEN <= self.cost < UNSEEN + self.doubt


@dataclass(frozen=True)
class Split:
    """`expected + luck - cost` is the score."""

    expected: float
    luck: float
    cost: float


@dataclass(frozen=True)
class PlayerReview:
    """One seat's game. There is no `split` unless the rolls are known.

    `percentile` is the share of perfectly played games that end lower, from 0 to 100, counting
    half of the equal ones. Someone who left has none, and a `split` of the turns they played.
    `cost_to_win` is the part of the cost that bought a better chance of winning: no mistake.
    `choices` are all that the player made, in order, and `mistakes` the costliest of them.
    """

    seat: int
    total: int
    turns: int
    percentile: float | None
    pad: Pad
    split: Split | None = None
    mistakes: tuple[Mistake, ...] = ()
    cost_to_win: float = 0.0
    choices: tuple[Mistake, ...] = ()

    @property
    def shown(self) -> Split | None:
        """The split to one decimal, with the luck taking up the rounding so that it adds up."""
        if self.split is None:
            return None
        expected, cost = round(self.split.expected, 1), round(self.split.cost, 1)
        # Adding zero turns a negative zero into a plain one.
        return Split(expected, round(self.total - expected + cost, 1) + 0.0, cost + 0.0)


@dataclass(frozen=True)
class Standing:
    """Each seat's chance of winning once `seat` has written in `round`.

    The first standing is the start, round 0. It has no `seat`, and nor has the last when the
    game ended by someone leaving. A seat that is not in the game just then has the chance None.
    """

    round: int
    seat: int | None
    chances: tuple[float | None, ...]


@dataclass(frozen=True)
class Review:
    """`players` is by seat. `expected` is the mean of a perfectly played game."""

    rules: Rules
    expected: float
    players: tuple[PlayerReview, ...]
    standings: tuple[Standing, ...]
    approximate: bool = False


@dataclass(frozen=True)
class Exercise:
    """A position to practise on, with the choice that was made in it and the coach's `why`."""

    choice: Mistake
    is_own: bool


@dataclass(frozen=True)
class GameCost:
    """The points that one person's mistakes cost in one game."""

    id: str
    finished: datetime
    cost: float


@dataclass(frozen=True)
class TrackRecord:
    """A person's latest `games`. `costs` are for those whose rolls are known, the oldest first.

    `means` has, by box and for `BONUS`, their mean and that of perfect play.
    """

    games: int
    costs: tuple[GameCost, ...]
    means: dict[str, tuple[float, float]]


@dataclass(frozen=True)
class RuleWorth:
    """The perfect player's mean under `rules`, and in the base game without house rules."""

    rules: Rules
    expected: float
    plain: float

    @classmethod
    def of(cls, rules: Rules, mean: Callable[[Rules], float]) -> "RuleWorth":
        """`mean` gives the perfect mean under any rules. An extra roll counts for who has it."""
        own = rules.for_player(extra_roll=rules.extra_roll)
        return cls(rules, mean(own), mean(Rules(base=rules.base)))

    @property
    def change(self) -> float:
        """The points that the house rules add to the mean; below zero if they are harder."""
        return self.expected - self.plain


@dataclass(frozen=True)
class Status:
    """Whether the coach can answer under some rules. `reason` says why it is absent."""

    state: Literal["ready", "thinking", "absent"]
    progress: float = 0.0
    reason: YatzyError | None = None
