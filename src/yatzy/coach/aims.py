"""What a keep is for: its aim, how the turn most often ends, and what it gives up."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from yatzy.coach.endgame import Endgame, InPlay
from yatzy.coach.results import LONG_SHOT, Aim, GivenUp, Usual
from yatzy.coach.turn_endings import endings_of, final_rolls
from yatzy.engine import YATZY, Box, Dice, Rules
from yatzy.engine.patterns import Anything, Groups, Run
from yatzy.solver import Position
from yatzy.solver.turn import Indices, TurnValues, keeps_of
from yatzy.solver.values import Outlook

# A keep serves an aim if it has at least this share of the best keep's chance of it.
_FAIR_SHARE = 0.75
# The kept dice help an aim if they make it this much likelier than rolling them all.
_HELP = 1.05
_ROUNDING = 1e-9

# By box and points: how much that result adds to a usual turn.
_Hopes = dict[str, dict[int, float]]


class _Merits(NamedTuple):
    """What makes an aim explain a keep, the weightiest first."""

    is_served: bool
    is_helped: bool
    is_likely: bool
    # A high score sounds odd in a box that another keep is far likelier to fit at all, and so does
    # a slim hope in a box that the keep gives up. Chance is what people fall back on.
    sounds_right: bool


class _WayToEnd(NamedTuple):
    """A turn's last roll, by its number, and the box that it then goes in."""

    roll: int
    box: str
    worth: float
    chance: float


def _ways_to_end(
    rules: Rules, turn: Outlook | Endgame, keep: Dice, rolls_left: int
) -> Iterator[_WayToEnd]:
    """Rolling on from `keep`, and choosing as `turn` does. Nothing else here reads `turn`."""
    (chances,) = final_rolls(rules, turn, keep, [rolls_left])
    for saved, roll in np.argwhere(chances).tolist():
        values = turn.box_values(turn.keeps.rolls[roll], saved)
        box_id = max(values, key=values.__getitem__)
        yield _WayToEnd(roll, box_id, values[box_id], float(chances[saved, roll]))


class Prospects:
    """What can come of keeping `keep` from the dice in play."""

    def __init__(self, rules: Rules, position: Position, in_play: InPlay, keep: Dice) -> None:
        self._rules, self._position, self._keep = rules, position, keep
        self._dice, self._rolls_left, locked = in_play
        self._keeps = keeps_of(rules.dice)
        self._allowed = self._keeps.allowed(self._dice, locked)
        self._points = _points_by_roll(rules, position)
        roll = self._keeps.roll_number(self._dice)
        self._now = {box_id: int(points[roll]) for box_id, points in self._points.items()}
        # Any stray die scores in an upper box, so there it takes the box's share of the bonus.
        self._in_hand = {
            box: self._now[box.id]
            for box in rules.in_order(position.open)
            if self._now[box.id] >= max(1, rules.bonus_share([box.id]))
        }
        self._lost = [box for box in self._in_hand if box.pattern.match(keep) is None]

    def given_up(self) -> GivenUp | None:
        """The most that the dice give now in a box that the kept ones do not fit."""
        box = max(self._lost, key=self._in_hand.__getitem__, default=None)
        return GivenUp(box.id, self._in_hand[box]) if box else None

    def aim_and_usual(self, turn: Outlook | Endgame) -> tuple[Aim, Usual] | None:
        """For a turn that is played as `turn` would. None if there is nothing to gain."""
        ways = list(_ways_to_end(self._rules, turn, self._keep, self._rolls_left))
        hopes = self._hopes(ways)
        if not any(weight for by_points in hopes.values() for weight in by_points.values()):
            return None
        endings: dict[tuple[str, bool], float] = defaultdict(float)
        for way in ways:
            endings[way.box, not self._points[way.box][way.roll]] += way.chance
        (box_id, is_strike), chance = max(endings.items(), key=lambda pair: pair[1])
        box = self._rules.box(box_id)
        sure = self._in_hand.get(box) if box.score(self._keep) == self._now[box_id] else None
        usual = Usual(box_id, min(chance, 1.0), is_strike, sure)
        scoring = {each: endings[each, False] for each in self._position.open}
        return self._best_aim(hopes, scoring), usual

    def _hopes(self, ways: list[_WayToEnd]) -> _Hopes:
        """What beats the dice as they lie and the turn's worst, and is no worse than usual."""
        usual, worst = _median(ways), min(way.worth for way in ways)
        further = None if YATZY in self._position.open else self._points.get(YATZY)
        hopes: _Hopes = defaultdict(lambda: defaultdict(float))
        fewest: dict[tuple[str, float], int] = {}
        for way in sorted(ways, key=lambda way: self._points[way.box][way.roll]):
            box_id = YATZY if further is not None and further[way.roll] else way.box
            points, lift = int(self._points[box_id][way.roll]), round(way.worth - usual, 9)
            if points > self._now[box_id] and lift >= 0 and way.worth > worst + _ROUNDING:
                # Points beyond those that reach a target are nothing to hope for.
                points = fewest.setdefault((box_id, lift), points)
                # The root lets a likely, fair result outweigh a jackpot that nobody counts on.
                hopes[box_id][points] += way.chance * sqrt(lift)
        return hopes

    def _best_aim(self, hopes: _Hopes, scoring: dict[str, float]) -> Aim:
        """The first with every merit, from the box that adds most; or else the least flawed.

        `scoring` is how often the turn ends with points in each open box.
        """
        flawed: dict[_Merits, Aim] = {}
        for box_id in sorted(hopes, key=lambda each: -sum(hopes[each].values())):
            box, is_outdone = self._rules.box(box_id), False
            twin = next((other for other in hopes if self._either_does(box, other)), None)
            ends_there = scoring.get(box_id, 1) + (scoring[twin] if twin else 0)
            for points in self._worth_naming(box, hopes[box_id]):
                aim, is_helped = self._weighed(box_id, points, twin)
                is_outdone |= points is None and aim.is_sideline
                is_odd = is_outdone or (box in self._lost and aim.chance < 2 * LONG_SHOT)
                is_odd |= isinstance(box.pattern, Anything)
                is_likely = min(aim.chance, ends_there) >= LONG_SHOT
                merits = _Merits(not aim.is_sideline, is_helped, is_likely, not is_odd)
                if all(merits):
                    return aim
                flawed.setdefault(merits, aim)
        return flawed[max(flawed)]

    def _worth_naming(self, box: Box, hoped: dict[int, float]) -> list[int | None]:
        """The points that an aim in this box may ask for, the plainest first. None is any score."""
        # The usual result, which has no weight, comes after all that beat it.
        order = sorted(hoped, key=lambda points: (not hoped[points], points))
        if box.face:
            return [min(order[0], self._enough(box) * box.face)]
        is_alike = isinstance(box.pattern, Groups) and len(box.pattern.sizes) == 1
        if is_alike and box.counts == "used":
            # Whoever keeps a six for three alike hopes for 18, though 9 would be a gain too.
            order.sort(key=lambda points: -hoped[points])
        scores = self._points[box.id]
        higher = [points for points in order if points > scores[scores > 0].min()]
        return [*higher] if self._now[box.id] else [None, *higher]

    def _weighed(self, box_id: str, points: int | None, twin: str | None) -> tuple[Aim, bool]:
        """The aim with its chance, and whether the kept dice, if there are any, help it."""
        reached = self._points[box_id] >= (points or 1)
        if twin:
            reached |= self._points[twin] > 0
        turn, kept = (
            TurnValues(self._rules, reached.astype(np.float64)),
            self._keeps.number[self._keep],
        )
        by_keep = turn.keep_values(self._rolls_left)
        chance = float(by_keep[kept])
        is_sideline = chance < _FAIR_SHARE * float(by_keep[self._allowed].max()) - _ROUNDING
        is_further = box_id not in self._position.open
        aim = Aim(box_id, min(chance, 1.0), points, twin, is_sideline, is_further)
        # With many saved rolls nearly anything is likely from any dice, so the help shows in a few.
        soon = turn.keep_values(min(self._rolls_left, self._rules.rolls - 1))
        return aim, not self._keep or bool(soon[kept] > _HELP * soon[0])

    def _either_does(self, box: Box, other_id: str) -> bool:
        """Whether these are the two straights, and the kept dice are on the way to both."""
        match box.pattern, self._rules.box(other_id).pattern:
            case Run(length, int(start)), Run(other_length, int(other)) if start != other:
                shared = range(max(start, other), min(start, other) + length)
                return length == other_length and set(self._keep) <= set(shared)
        return False

    def _enough(self, box: Box) -> int:
        """How many of a face to hope for first: no more than the bonus asks, and no fewer."""
        rules, position, face = self._rules, self._position, box.face or 1
        shown, missing = self._dice.count(face), rules.bonus_at - position.upper
        count = max(shown + 1, rules.par or rules.dice)
        to_win = ceil(missing / face)
        to_stay_in_reach = ceil((missing - rules.upper_reach(position.open - {box.id})) / face)
        if not rules.bonus or to_win <= shown or to_stay_in_reach > rules.dice:
            return count
        return min(max(count, to_stay_in_reach), to_win)


def _median(ways: list[_WayToEnd]) -> float:
    """The middle worth, or the one below it when the middle is as good as it gets."""
    worths, chances = np.array(sorted((way.worth, way.chance) for way in ways)).T
    middle = worths[np.searchsorted(chances.cumsum(), 0.5)]
    below_best = worths[worths < worths[-1] - _ROUNDING]
    return float(min(middle, below_best[-1]) if len(below_best) else middle)


def _points_by_roll(rules: Rules, position: Position) -> dict[str, Indices]:
    """By box that may be filled next: what each roll would write there, jokers included.

    A filled Yatzy box is among them while a further Yatzy earns extra, with those points.
    """
    endings = endings_of(rules, position.open, position.yatzy_scored)
    # The last of these stands for a box that a joker may not go in.
    points, extra = np.array([*((each.points, each.extra) for each in endings.all), (0, 0)]).T
    box_ids = (box.id for box in rules.in_order(position.open))
    by_box = dict(zip(box_ids, points[endings.numbers], strict=True))
    return by_box | {YATZY: extra[endings.numbers].max(axis=0)} if extra.any() else by_box
