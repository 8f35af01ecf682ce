"""The last few turns, played exactly for the best chance of reaching a score or of winning.

Either is a prize that depends on the points that the turns bring. To win is to end level with or
above every opponent, each of whom is taken to finish their pad for the highest mean.

A *stage* is the open boxes and whether a further Yatzy earns extra. Within a stage, each state
is one integer: the points gained so far, and the points still missing for the bonus (0 once it
is won or lost). The states that can be reached are listed going forwards, and then valued going
backwards, many at a time. Where rolls are saved, a state has a value for each number of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from yatzy.coach.distributions import exact_spread
from yatzy.coach.results import ENDGAME_BOXES, Choice
from yatzy.coach.turn_endings import BARRED, Ending, endings_of, most_to_come
from yatzy.engine import YATZY, Dice, InvalidInput, Pad, Rules
from yatzy.solver import Position, value_table
from yatzy.solver.arguments import most_rolls_left, most_worth_saving
from yatzy.solver.turn import Floats, Indices, TurnValues, turn_worths
from yatzy.solver.values import Outlook

Stage = tuple[frozenset[str], bool]
# The dice, the rolls left and the locked faces.
InPlay = tuple[Dice, int, Dice]

# A state is `gained * _PER_POINT + missing`, so this must be above any bonus's threshold.
_PER_POINT = 256

MAX_TARGET_BOXES = 6

# Where all moves are this close, the game is won, lost or out of the player's hands.
SAME_CHANCE = 1e-6
# A point is given up only for at least this share of the chance of winning. A leader then keeps
# 30 points unless they buy 0.3%, while someone far behind still plays for their last hope.
POINT_PRICE = 1e-4


class Endgame(TurnValues):
    """A turn whose payoff is the best mean prize. `prize[n]` is paid for `n` more points.

    The prize never falls as the points rise, and its last value holds for any more. The turn may
    have up to `rolls_left` after its first.
    """

    def __init__(self, rules: Rules, position: Position, prize: Floats, rolls_left: int) -> None:
        search = _Search(rules, prize, most_rolls_left(rules, len(position.open)) - rolls_left)
        stage = (position.open, position.yatzy_scored and rules.extra_yatzy > 0)
        state = search.settled(stage, np.array([0]), np.array([rules.bonus_at - position.upper]))
        search.solve_after(stage, state)
        self._endings = endings_of(rules, *stage)
        self._after = search.after_endings(stage, state)[..., 0]
        super().__init__(rules, *self._after[:, self._endings.numbers].max(axis=1))

    def box_values(self, dice: Iterable[int], rolls_left: int) -> dict[str, float]:
        """The best mean prize after each box that `dice` may go in."""
        numbers = self._endings.numbers[:, self.keeps.roll_number(dice)].tolist()
        after = self._after[self.payoff_index(rolls_left)]
        return {self._endings.all[n].box: float(after[n]) for n in numbers if n != BARRED}


def choice_values(
    turn: Outlook | Endgame, dice: Dice, rolls_left: int, locked: Dice
) -> dict[Choice, float]:
    """What each legal move is worth, boxes first."""
    boxes, keeps = turn.box_values(dice, rolls_left), turn.options(dice, rolls_left, locked)
    return dict([*boxes.items(), *keeps.items()])


class _Search:
    def __init__(self, rules: Rules, prize: Floats, spent: int) -> None:
        """`spent` is how many fewer rolls are in hand than could be."""
        self._rules = rules
        self._prize = prize
        self._spent = spent
        # Gains up to `_futile` pay the least, and gains from `_enough` the most.
        self._futile = int(np.searchsorted(prize, prize[0], side="right")) - 1
        self._enough = int(np.searchsorted(prize, prize[-1]))
        self._states: dict[Stage, Indices] = {}
        self._values: dict[Stage, Floats] = {}
        self._reach: dict[Stage, tuple[int, int]] = {}

    def solve_after(self, stage: Stage, state: Indices) -> None:
        """Value every state that can follow this one."""
        layer = {stage: state}
        while layer:
            found = defaultdict(list)
            for earlier, states in layer.items():
                for later, _, reached in self._steps(earlier, states):
                    found[later].append(reached.ravel())
            layer = {later: np.unique(np.concatenate(parts)) for later, parts in found.items()}
            self._states |= layer
        for later, states in reversed(self._states.items()):
            self._values[later] = self._before_turn(later, states)

    def after_endings(self, stage: Stage, states: Indices) -> Floats:
        """By saved rolls, ending and state: the mean prize. One more ending stands for `BARRED`."""
        endings = len(endings_of(self._rules, *stage).all) + 1
        values = np.full((self._most_saved(len(stage[0]) - 1) + 1, endings, len(states)), -np.inf)
        for later, numbers, reached in self._steps(stage, states):
            places = np.searchsorted(self._states[later], reached)
            values[:, numbers] = self._values[later].take(places, axis=1)
        return values

    def _most_saved(self, open_count: int) -> int:
        return max(most_worth_saving(self._rules, open_count) - self._spent, 0)

    def settled(self, stage: Stage, gained: Indices, missing: Indices) -> Indices:
        """The states, with all that can no longer matter forgotten so that they merge."""
        upper_reach, reach = self._reach_of(stage)
        missing = np.where((missing > 0) & (missing <= upper_reach), missing, 0)
        states = gained * _PER_POINT + missing
        states[gained + reach + self._rules.bonus * (missing > 0) <= self._futile] = 0
        states[gained >= self._enough] = self._enough * _PER_POINT
        return states

    def _reach_of(self, stage: Stage) -> tuple[int, int]:
        """The most that the upper boxes can give towards a bonus, and that all boxes can give."""
        if stage not in self._reach:
            rules, open_ids = self._rules, stage[0]
            upper = rules.upper_reach(open_ids) if rules.bonus else 0
            self._reach[stage] = upper, most_to_come(rules, open_ids)
        return self._reach[stage]

    def _steps(self, stage: Stage, states: Indices) -> Iterable[tuple[Stage, list[int], Indices]]:
        """Each next stage, the endings that lead there, and by ending and state the new state."""
        gained, missing = np.divmod(states, _PER_POINT)
        endings = endings_of(self._rules, *stage).all if stage[0] else ()
        groups = defaultdict(list)
        for number, ending in enumerate(endings):
            groups[ending.box, self._earns_extra(stage, ending)].append(number)
        for (box_id, earns_extra), numbers in groups.items():
            points, extra = np.array([endings[number][1:] for number in numbers]).T[:, :, None]
            left = missing - points * self._rules.box(box_id).is_upper
            bonus = self._rules.bonus * ((missing > 0) & (left <= 0))
            later = (stage[0] - {box_id}, earns_extra)
            yield later, numbers, self.settled(later, gained + points + extra + bonus, left)

    def _earns_extra(self, stage: Stage, ending: Ending) -> bool:
        scores_yatzy = ending.box == YATZY and ending.points > 0
        return stage[1] or (scores_yatzy and self._rules.extra_yatzy > 0)

    def _before_turn(self, stage: Stage, states: Indices) -> Floats:
        if not stage[0]:
            return np.asarray(self._prize[None, states // _PER_POINT])
        after = self.after_endings(stage, states)
        # Many states face the very same prospects, above all when the prize is all or nothing.
        rows = np.ascontiguousarray(after.reshape(-1, len(states)).T)
        rows = rows.view(f"V{rows[0].nbytes}").ravel()
        _, distinct, places = np.unique(rows, return_index=True, return_inverse=True)
        numbers, most = endings_of(self._rules, *stage).numbers, self._most_saved(len(stage[0]))
        return turn_worths(self._rules, after.take(distinct, axis=2), numbers, most)[:, places]


def target_chances(
    rules: Rules,
    position: Position,
    dice: Iterable[int],
    rolls_left: int,
    locked: Iterable[int],
    target: int,
) -> dict[Choice, float]:
    """For each legal move, the exact best chance of at least `target` more points."""
    endgame = for_target(rules, position, target, rolls_left)
    chances = choice_values(endgame, tuple(dice), rolls_left, tuple(locked))
    return {choice: min(chance, 1.0) for choice, chance in chances.items()}


def for_target(rules: Rules, position: Position, target: int, rolls_left: int) -> Endgame:
    """The next turn, valued as chances of `target` more points.

    Raises `InvalidInput` unless `target` is a whole number and few enough boxes are open.
    """
    if isinstance(target, bool) or not isinstance(target, int | np.integer):
        raise InvalidInput("bad_target")
    if (count := len(position.open)) > MAX_TARGET_BOXES:
        raise InvalidInput("target_too_many_boxes", limit=MAX_TARGET_BOXES, count=count)
    out_of_reach = most_to_come(rules, position.open) + rules.bonus + 1
    prize = np.zeros(min(max(target, 0), out_of_reach) + 1)
    prize[-1] = 1
    return Endgame(rules, position, prize, rolls_left)


def for_winning(pad: Pad, opponents: Sequence[Pad], rolls_left: int) -> Endgame | None:
    """The next turn on `pad`, valued as chances of winning. None until the end is near."""
    if not opponents or any(len(each.open) > ENDGAME_BOXES for each in (pad, *opponents)):
        return None
    rivals = tuple(
        (other.total - pad.total, other.rules, Position.of(other)) for other in opponents
    )
    position = Position.of(pad)
    # Every roll of a turn then asks the same, and only the first has to wait.
    most = max(rolls_left, position.saved + pad.rules.rolls - 1)
    return _against(pad.rules, position, most, rivals)


def winning_chances(endgame: Endgame | None, in_play: InPlay) -> dict[Choice, float]:
    """Each move's chance of winning. Empty where only points are left to play for."""
    chances = choice_values(endgame, *in_play) if endgame else {}
    matters = chances and max(chances.values()) - min(chances.values()) >= SAME_CHANCE
    return chances if matters else {}


def merits(values: Mapping[Choice, float], chances: Mapping[Choice, float]) -> dict[Choice, float]:
    """What moves are ranked by when playing to win: the chance, and a little for the points."""
    price = POINT_PRICE * max(chances.values(), default=0)
    return {choice: chance + price * values[choice] for choice, chance in chances.items()}


@lru_cache(maxsize=64)
def _against(
    rules: Rules,
    position: Position,
    rolls_left: int,
    rivals: tuple[tuple[int, Rules, Position], ...],
) -> Endgame:
    """`rivals` are each opponent's lead, rules and position."""
    spreads = [(lead, exact_spread(value_table(theirs), at)) for lead, theirs, at in rivals]
    gains = np.arange(max(1, *(lead + len(spread) for lead, spread in spreads)))
    prize = np.ones(len(gains))
    for lead, spread in spreads:
        at_most = np.concatenate([[0], spread.cumsum()])
        prize *= at_most.take(gains - lead + 1, mode="clip") / at_most[-1]
    return Endgame(rules, position, prize, rolls_left)
