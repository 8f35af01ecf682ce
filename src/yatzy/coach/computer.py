"""The computer players. All but the perfect one play by rule of thumb, the way people do.

That needs neither a value table nor NumPy.
"""

import random
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from math import exp, factorial, prod
from operator import mul
from typing import NamedTuple

from yatzy.coach.results import Choice, Move
from yatzy.engine import FACES, YATZY, Box, Dice, Game, InvalidInput, Pad, Turn, distinct_rolls
from yatzy.engine.patterns import Run
from yatzy.records.model import LEVELS, Level
from yatzy.solver.arguments import check_type

# A box's par, what a player feels it is worth, is `_USUAL` times its mean points times its chance
# in one roll to the power `_HARDNESS`. So the hard boxes are the cheap ones to give up.
_HARDNESS = 0.2
_USUAL = 1.3
# An upper box's par is this share of the dice.
_UPPER_SHARE = 0.35
# How much of the bonus, per point of its threshold, an upper point is felt to carry.
_BONUS_PULL = 2.0
# The points that a first saved roll is felt to be worth, for each die in the game. Further ones are
# worth less, and only about a third as much once there are so many for each box still to fill.
_SAVED_ROLL = 1.0
_ENOUGH_SAVED = 3


@dataclass(frozen=True)
class Habits:
    """How a player falls short. The defaults are the rule of thumb at its best."""

    # From 0, taking the most points now, to 1, weighing them against what a box usually gives.
    patience: float = 1.0
    # From 0, never thinking of the bonus, to 1.
    bonus_sense: float = 1.0
    # Collects the face there is most of, without weighing the odds.
    collects: bool = False
    # The chance, in each turn, of not noticing a lower box.
    overlooks: float = 0.0


_HABITS = {
    # A child: collects alike dice, takes the most points now and never thinks of the bonus.
    "easy": Habits(patience=0, bonus_sense=0, collects=True, overlooks=0.28),
    # An adult: looks one roll ahead, is a little greedy, and makes too little of the bonus.
    "good": Habits(patience=0.7, bonus_sense=0.38, overlooks=0.02),
}


def computer_move(game: Game, level: Level, seed: int | str) -> Move:
    """The current player's next move, which before the first roll is to roll all the dice.

    The same game, level and seed always give the same move, so one seed can last a whole game.
    Raises `InvalidInput` for a wrong argument, and `IllegalMove` once the game is over.
    """
    check_type(game, Game, "game")
    if level not in LEVELS:
        raise InvalidInput("which_level", name=level)
    if level != "perfect":
        return _habit_move(game, _HABITS[level], seed)
    if not game.in_turn()[1].turn.dice:
        return Move()
    # Imported here because it needs NumPy.
    from yatzy.coach.hints import best_move

    return best_move(game)


def rule_of_thumb_move(game: Game) -> Move:
    """A sound move for the current player, at once and under any rules."""
    check_type(game, Game, "game")
    return _habit_move(game, Habits(), seed=0)


def _habit_move(game: Game, habits: Habits, seed: int | str) -> Move:
    """The move of a player with these habits. The same game and seed give the same move."""
    seat, player = game.in_turn()
    pad, turn = player.pad, player.turn
    if not turn.dice:
        return Move()
    # One draw for the whole turn, so that a player does not change their mind between rolls.
    noticed = _noticed(pad, habits, random.Random(f"{seed}/{seat}/{len(pad.entries)}"))
    awards = pad.awards(turn.dice)
    boxes = [box for box in noticed if box.id in awards] or map(pad.rules.box, awards)
    appeal: dict[Choice, float] = {
        box.id: _appeal(pad, box, habits)(awards[box.id].points) for box in boxes
    }
    if turn.rolls_left:
        appeal |= _keeps_appeal(pad, turn, noticed, habits)
    return Move.of(max(appeal, key=appeal.__getitem__))


def _noticed(pad: Pad, habits: Habits, rng: random.Random) -> list[Box]:
    allowed = pad.rules.in_order(pad.open)
    seen = [box for box in allowed if rng.random() >= habits.overlooks * _easy_to_miss(box)]
    return seen or list(allowed)


def _easy_to_miss(box: Box) -> bool:
    """Nobody forgets the Yatzy, or the box of the face they are looking at."""
    return not box.is_upper and box.id != YATZY


def _keeps_appeal(pad: Pad, turn: Turn, boxes: list[Box], habits: Habits) -> dict[Choice, float]:
    """Each keep by what the very next roll may bring."""
    count = pad.rules.dice
    keeps = _legal_keeps(turn.dice, turn.faces_at(turn.locked))
    columns = [_by_roll(_appeal(pad, box, habits), box, count) for box in boxes]
    best = list(map(max, zip(*columns, strict=True)))
    spent = _worth_of_roll(pad, turn.rolls_left) * habits.patience
    # Taking off 1e-9 keeps a player from rolling on for a gain that is only rounding.
    appeal: dict[Choice, float] = {keep: _mean(best, keep, count) - spent - 1e-9 for keep in keeps}
    if not habits.collects:
        return appeal
    # A collector rolls on whenever more of a kind would beat what lies there.
    collection = max(keeps, key=lambda keep: _as_collection(keep, boxes))
    alike = (keep for keep in keeps if len(set(keep)) <= 1)
    return {collection: max(appeal[keep] for keep in (collection, *alike))}


def _worth_of_roll(pad: Pad, rolls_left: int) -> float:
    """What the next roll would be worth in later turns, if it were saved."""
    later = len(pad.open) - 1
    if not (pad.rules.saves_rolls and later):
        return 0
    return _SAVED_ROLL * pad.rules.dice * exp(-(rolls_left - 1) / (_ENOUGH_SAVED * later))


def _as_collection(keep: Dice, boxes: list[Box]) -> tuple[int, int]:
    """How much `keep` appeals to a collector: many alike, or all but one of a straight."""
    faces = set(keep)
    runs = (box.pattern for box in boxes if isinstance(box.pattern, Run))
    nearly = len(faces) == len(keep) and any(
        len(keep) == run.length - 1 and any(run.match((*keep, face)) for face in FACES)
        for run in runs
    )
    return (len(keep) if len(faces) == 1 or nearly else -len(keep)), sum(keep)


class _Appeal(NamedTuple):
    """How much a player likes writing some points in a box."""

    par: float
    pull: float = 0
    share: float = 0

    def __call__(self, points: int) -> float:
        return points - self.par + self.pull * (points - self.share)


def _appeal(pad: Pad, box: Box, habits: Habits) -> _Appeal:
    rules = pad.rules
    par = habits.patience * _par(box, rules.dice)
    if box.face is None:
        return _Appeal(par)
    share = rules.bonus_share([box.id])
    pull = rules.bonus / rules.bonus_at * _BONUS_PULL * habits.bonus_sense
    pull *= pad.bonus_status == "open"
    return _Appeal(par, pull, share)


@lru_cache(maxsize=256)
def _by_roll(appeal: _Appeal, box: Box, dice_count: int) -> tuple[float, ...]:
    return tuple(appeal(points) for points in _scores(box, dice_count))


def _mean(by_roll: list[float], keep: Dice, dice_count: int) -> float:
    rolls, chances = outcomes(keep, dice_count)
    return float(sum(map(mul, map(by_roll.__getitem__, rolls), chances)))


@cache
def _scores(box: Box, dice_count: int) -> tuple[int, ...]:
    return tuple(box.score(roll) for roll in distinct_rolls(dice_count))


@cache
def _par(box: Box, dice_count: int) -> float:
    """What a player feels that an open box is worth."""
    if box.face:
        return box.face * dice_count * _UPPER_SHARE
    scores = _scores(box, dice_count)
    every = zip(*outcomes((), dice_count), strict=True)
    fits = [(scores[roll], chance) for roll, chance in every if scores[roll]]
    chance = sum(chance for _, chance in fits)
    usual = sum(points * chance for points, chance in fits) / (chance or 1)
    return float(_USUAL * usual * chance**_HARDNESS)


def _legal_keeps(dice: Dice, locked: Dice) -> list[Dice]:
    """Every set of faces that holds the `locked` ones and leaves a die to roll, largest first."""
    free = sorted((Counter(dice) - Counter(locked)).elements())
    sizes = reversed(range(len(free)))
    keeps = (sorted((*locked, *more)) for size in sizes for more in combinations(free[::-1], size))
    return list(dict.fromkeys(map(tuple, keeps)))


@cache
def outcomes(keep: Dice, dice_count: int) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """What rolling all but `keep` can give: the indices in `distinct_rolls`, and their chances."""
    index = _roll_index(dice_count)
    rolled = _roll_chances(dice_count - len(keep))
    rolls = (index[tuple(sorted(keep + faces))] for faces, _ in rolled)
    return tuple(rolls), tuple(chance for _, chance in rolled)


@cache
def _roll_index(dice_count: int) -> dict[Dice, int]:
    return {roll: index for index, roll in enumerate(distinct_rolls(dice_count))}


@cache
def _roll_chances(count: int) -> list[tuple[Dice, float]]:
    """Each sorted roll of `count` dice, and its chance."""

    def orders(roll: Dice) -> int:
        return factorial(count) // prod(map(factorial, Counter(roll).values()))

    return [(roll, orders(roll) / len(FACES) ** count) for roll in distinct_rolls(count)]
