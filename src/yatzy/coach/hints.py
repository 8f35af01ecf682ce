"""The best move in a turn, its alternatives, and the figures behind it, such as a keep's aim."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy.coach.advice import check_turn, ranked
from yatzy.coach.endgame import (
    Endgame,
    InPlay,
    choice_values,
    for_target,
    for_winning,
    merits,
    winning_chances,
)
from yatzy.coach.results import LONG_SHOT, Aim, Alternative, Choice, Hint, Move, Usual
from yatzy.coach.turn_endings import endings_of, final_rolls
from yatzy.engine import Box, Dice, Game, IllegalMove, InvalidInput, Rules, awards, check_dice
from yatzy.engine.errors import check_items
from yatzy.engine.patterns import Run
from yatzy.solver import Position, value_table
from yatzy.solver.arguments import check_type
from yatzy.solver.turn import Floats, Indices, TurnValues
from yatzy.solver.values import Outlook

_ROUNDING = 1e-9


def hint(
    game: Game,
    *,
    dice: Iterable[int] | None = None,
    rolls_left: int | None = None,
    locked: Iterable[int] = (),
) -> Hint:
    """For the current player. With real dice, give the `dice` and the `rolls_left`.

    Raises `InvalidInput` for a wrong argument, and `IllegalMove` if there are no dice to advise on.
    """
    check_type(game, Game, "game")
    pad, in_play = game.in_turn()[1].pad, _dice_in_play(game, dice, rolls_left, locked)
    position = Position.of(pad)
    check_turn(pad.rules, position, *in_play)
    return hint_from(pad.rules, position, in_play, endgame=_race(game))


def best_move(game: Game) -> Move:
    """The move that `hint` would give for virtual dice, without the work of saying why."""
    pad, in_play = game.in_turn()[1].pad, _dice_in_play(game, None, None, ())
    values = choice_values(value_table(pad.rules).outlook(Position.of(pad)), *in_play)
    return Move.of(_order(values, merits(values, winning_chances(_race(game), in_play)))[0])


def position_hint(
    rules: Rules | str,
    position: Position,
    dice: Iterable[int],
    rolls_left: int,
    locked: Iterable[int] = (),
    target: int | None = None,
) -> Hint:
    """For any position. With a `target`, the best chance of that many more points.

    Raises `InvalidInput` for a wrong argument or a position that cannot occur.
    """
    rules = Rules.parse(rules)
    roll, fixed = check_dice(dice, rules.dice), check_items(locked, int, "locked")
    check_turn(rules, position, roll, rolls_left, fixed)
    endgame = None if target is None else for_target(rules, position, target)
    return hint_from(rules, position, (roll, rolls_left, fixed), endgame=endgame, target=target)


def _race(game: Game) -> Endgame | None:
    seat, player = game.in_turn()
    opponents = [game.players[other].pad for other in game.active if other != seat]
    return for_winning(player.pad, opponents)


def _dice_in_play(
    game: Game, dice: Iterable[int] | None, rolls_left: int | None, locked: Iterable[int]
) -> InPlay:
    _, player = game.in_turn()
    if not player.virtual:
        if dice is None or rolls_left is None:
            raise InvalidInput("hint_needs_dice")
        return check_dice(dice, game.rules.dice), rolls_left, check_items(locked, int, "locked")
    if dice is not None:
        raise IllegalMove("real_dice_only")
    turn = player.turn
    if not turn.dice:
        raise IllegalMove("roll_first")
    return turn.dice, turn.rolls_left, turn.faces_at(turn.locked)


def hint_from(
    rules: Rules,
    position: Position,
    in_play: InPlay,
    *,
    values: Mapping[Choice, float] | None = None,
    endgame: Endgame | None = None,
    target: int | None = None,
) -> Hint:
    """The hint for a turn that has been checked. `values` replace those of the value table."""
    dice, rolls_left, _ = in_play
    outlook = value_table(rules).outlook(position)
    values = values or choice_values(outlook, *in_play)
    if endgame and target is not None:
        chances = choice_values(endgame, *in_play)
        order = _order(values, chances)
    else:
        chances = winning_chances(endgame, in_play)
        order, endgame = _order(values, merits(values, chances)), endgame if chances else None
    allowed = awards(rules, position.open, dice, yatzy_scored=position.yatzy_scored)
    best, *others = (
        Alternative(
            Move.of(choice),
            cost=max(values.values()) - values[choice],
            points=allowed[choice].points if isinstance(choice, str) else None,
            chance=min(chances[choice], 1.0) if chances else None,
        )
        for choice in order
    )
    turns = [turn for turn in (endgame, outlook) if turn and best.move.box is None]
    found = (_prospects(rules, position, turn, best.move.keep, rolls_left) for turn in turns)
    aim, usual = next(filter(None, found), (None, None))
    box, points = (aim.box, aim.points) if aim else (best.move.box, best.points)
    return Hint(
        rules,
        dice,
        rolls_left,
        best,
        tuple(others),
        upper=position.upper,
        bonus_open=_bonus_open(rules, position, box, points or 0),
        aim=aim,
        to_win=target is None and bool(chances),
        target=target,
        approximate=rules.saves_rolls,
        usual=usual,
        secures_bonus=_secures_bonus(rules, position, best.move.keep),
    )


def _order(values: Mapping[Choice, float], first_by: Mapping[Choice, float]) -> list[Choice]:
    """Best first. The mean decides where `first_by` is equal or empty."""
    return [option.box or option.keep or () for option in ranked(values, first_by or None)]


def _bonus_open(rules: Rules, position: Position, box_id: str | None, points: int) -> bool:
    after = position.after(rules, box_id, points) if box_id else position
    reach = rules.upper_reach(after.open)
    return rules.bonus > 0 and position.upper < rules.bonus_at <= after.upper + reach


def _secures_bonus(rules: Rules, position: Position, keep: Dice) -> str | None:
    missing = rules.bonus_at - position.upper
    if not rules.bonus or missing <= 0:
        return None
    boxes = rules.in_order(position.open)
    return next((b.id for b in boxes if b.face and keep.count(b.face) * b.face >= missing), None)


def _prospects(
    rules: Rules, position: Position, turn: Outlook | Endgame, keep: Dice, rolls_left: int
) -> tuple[Aim, Usual] | None:
    """What a keep is for, and how the turn most often ends. None if there is nothing to gain.

    The aim is the box that adds most when the dice fall better than usual. One that the keep
    does nothing for, or that the turn seldom ends in, is the aim only for want of another.
    """
    chances = final_rolls(rules, turn, keep, rolls_left)
    above = turn.payoff - _median(turn.payoff, chances)
    # The square root lets a likely, fair result outweigh a jackpot that nobody would count on.
    lifts = chances * np.sqrt(np.maximum(above - _ROUNDING, 0))
    number = turn.keeps.number[keep]
    landings = turn.keeps.chances[number] > 0
    points = {
        box.id: _points_by_roll(rules, position, box.id) for box in rules.in_order(position.open)
    }
    certain = {box_id: by_roll[landings].min() for box_id, by_roll in points.items()}
    middling: dict[str, dict[int, float]] = {}
    hopes: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    endings: dict[tuple[str, bool], float] = defaultdict(float)
    for roll in np.flatnonzero(chances).tolist():
        values = turn.box_values(turn.keeps.rolls[roll])
        box_id = max(values, key=values.__getitem__)
        written = int(points[box_id][roll])
        endings[box_id, not written] += float(chances[roll])
        if written and lifts[roll]:
            hopes[box_id][written] += lifts[roll]
        elif above[roll] > -_ROUNDING and written > certain[box_id]:
            middling[box_id] = {written: 0.0}
    if not hopes:
        return None
    # A box that only gives the usual result has no weight, but is still named before a long shot.
    hopes = middling | hopes

    def weighed(box_id: str) -> tuple[tuple[bool, bool, float], Aim]:
        box = rules.box(box_id)

        def by_keep(payoff: NDArray[Any]) -> Floats:
            return TurnValues(rules, payoff.astype(np.float64)).keep_values(rolls_left)

        def keep_helps(values: Floats) -> bool:
            return bool(values[number] > values[0] + _ROUNDING)

        # Where the hard part is to fit the box at all, any score will do. Otherwise the aim is the
        # smallest score that beats the usual result.
        any_will_do = not (box.is_upper or certain[box_id]) and (
            not keep or box.counts == "none" or keep_helps(by_keep(points[box_id] > 0))
        )
        wanted = None if any_will_do else min(hopes[box_id])
        if box.face and wanted:
            wanted = min(wanted, _enough(rules, position, box, keep.count(box.face)) * box.face)
        reached, ends_there = points[box_id] >= (wanted or 1), endings.get((box_id, False), 0)
        if twin := next((other for other in hopes if _either_does(rules, box, other, keep)), None):
            reached, ends_there = reached | (points[twin] > 0), ends_there + endings[twin, False]
        reaching = by_keep(reached)
        aim = Aim(box_id, min(float(reaching[number]), 1.0), wanted, twin)
        is_likely = min(aim.chance, ends_there) >= LONG_SHOT
        return (keep_helps(reaching), is_likely, sum(hopes[box_id].values())), aim

    _, aim = max(map(weighed, hopes), key=lambda pair: pair[0])
    (usual, is_strike), chance = max(endings.items(), key=lambda pair: pair[1])
    return aim, Usual(usual, min(chance, 1.0), is_strike)


def _either_does(rules: Rules, box: Box, other_id: str, keep: Dice) -> bool:
    """Whether these are the two straights, and the kept dice are on the way to both."""
    match box.pattern, rules.box(other_id).pattern:
        case Run(length, int(start)), Run(other_length, int(other_start)) if start != other_start:
            shared = range(max(start, other_start), min(start, other_start) + length)
            return length == other_length and set(keep) <= set(shared)
    return False


def _enough(rules: Rules, position: Position, box: Box, kept: int) -> int:
    """How many of a face to hope for first: no more than the bonus asks, and no fewer."""
    face, missing = box.face or 1, rules.bonus_at - position.upper
    count = max(kept + 1, rules.par or rules.dice)
    to_win = ceil(missing / face)
    to_stay_in_reach = ceil((missing - rules.upper_reach(position.open - {box.id})) / face)
    if not rules.bonus or to_win <= kept or to_stay_in_reach > rules.dice:
        return count
    return min(max(count, to_stay_in_reach), to_win)


def _median(values: Floats, chances: Floats) -> float:
    """The middle value, or the one below it when the middle is as good as it gets."""
    possible = values[chances > 0]
    order = np.argsort(possible)
    middle = possible[order[np.searchsorted(chances[chances > 0][order].cumsum(), 0.5)]]
    below_best = possible[possible < possible.max() - _ROUNDING]
    return float(min(middle, below_best.max()) if len(below_best) else middle)


def _points_by_roll(rules: Rules, position: Position, box_id: str) -> Indices:
    """What each roll would write in a box, jokers included."""
    endings = endings_of(rules, position.open, position.yatzy_scored)
    row = rules.in_order(position.open).index(rules.box(box_id))
    # The last of these stands for a box that a joker may not go in.
    points = np.array([*(ending.points for ending in endings.all), 0])
    return np.asarray(points[endings.numbers[row]])
