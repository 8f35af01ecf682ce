"""The best move in a turn, its alternatives, and the figures behind it, such as a keep's aim."""

from collections.abc import Iterable, Mapping

from yatzy.coach.advice import check_turn, ranked
from yatzy.coach.aims import Prospects
from yatzy.coach.endgame import (
    SAME_CHANCE,
    Endgame,
    InPlay,
    choice_values,
    for_target,
    for_winning,
    merits,
    winning_chances,
)
from yatzy.coach.results import Alternative, Choice, Hint, Move
from yatzy.engine import Dice, Game, IllegalMove, InvalidInput, Rules, awards, check_dice
from yatzy.engine.errors import check_items
from yatzy.solver import Position, value_table
from yatzy.solver.arguments import check_type, rolls_saved
from yatzy.solver.limits import move_error
from yatzy.solver.turn import TurnValues
from yatzy.solver.values import Outlook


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
    return hint_from(pad.rules, position, in_play, endgame=_race(game, in_play))


def best_move(game: Game) -> Move:
    """The move that `hint` would give for virtual dice, without the work of saying why."""
    pad, in_play = game.in_turn()[1].pad, _dice_in_play(game, None, None, ())
    values = choice_values(value_table(pad.rules).outlook(Position.of(pad)), *in_play)
    chances = winning_chances(_race(game, in_play), in_play)
    return Move.of(_order(values, merits(values, chances))[0])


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
    endgame = None if target is None else for_target(rules, position, target, rolls_left)
    return hint_from(rules, position, (roll, rolls_left, fixed), endgame=endgame, target=target)


def _race(game: Game, in_play: InPlay) -> Endgame | None:
    seat, player = game.in_turn()
    opponents = [game.players[other].pad for other in game.active if other != seat]
    return for_winning(player.pad, opponents, in_play[1])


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
    endgame: Endgame | None = None,
    target: int | None = None,
) -> Hint:
    """The hint for a turn that has been checked."""
    dice, rolls_left, _ = in_play
    outlook = value_table(rules).outlook(position)
    values = choice_values(outlook, *in_play)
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
    aim, usual, given_up = None, None, None
    if best.move.box is None:
        prospects = Prospects(rules, position, in_play, best.move.keep)
        found = (prospects.aim_and_usual(turn) for turn in (endgame, outlook) if turn)
        aim, usual = next(filter(None, found), (None, None))
        given_up = prospects.given_up()
    saved = rolls_saved(rules, len(position.open), rolls_left)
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
        approximate=move_error(rules, position) > 0,
        usual=usual,
        given_up=given_up,
        extra=allowed[best.move.box].extra if best.move.box else 0,
        saved=saved,
        stops_to_save=bool(saved and best.move.box)
        and _would_roll_on(rules, endgame or outlook, in_play),
        secures_bonus=_secures_bonus(rules, position, best.move.keep),
    )


def _would_roll_on(rules: Rules, turn: Outlook | Endgame, in_play: InPlay) -> bool:
    """Whether rolling on would beat every box, if the rolls could not be kept for later."""
    rolling = TurnValues(rules, turn.payoffs[0]).options(*in_play).values()
    return max(rolling, default=0) > max(turn.box_values(in_play[0], 0).values()) + SAME_CHANCE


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
