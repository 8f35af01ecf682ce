"""The typed commands of a turn: rolling, keeping and writing in a box."""

from collections.abc import Callable
from dataclasses import replace

from yatzy.cli.terminal.screen import Cancelled
from yatzy.cli.terminal.sitting import Sitting
from yatzy.cli.terminal.typed import Typed, is_yes, read_entry, read_keep
from yatzy.engine import Entry, IllegalMove, InvalidInput, Turn
from yatzy.engine.dice import places_of


def enter(sitting: Sitting, _: Typed) -> None:
    """Enter alone does only what leaves no choice, so a stray one spends nothing."""
    player = sitting.player
    if player.virtual and not player.turn.dice:
        sitting.remote.send("roll")
    elif _has_last_dice(sitting) and len(sitting.allowed) == 1:
        score(sitting, Typed("score"))


def _has_last_dice(sitting: Sitting) -> bool:
    return bool(sitting.real_dice) or not sitting.player.turn.rolls_left


def numbers(sitting: Sitting, typed: Typed) -> None:
    """On the screen, the dice to keep. With real dice, what they show or what they scored."""
    if sitting.player.virtual:
        return keep(sitting, Typed("keep", dice=read_keep(typed.text)))
    entry = read_entry(typed.text, sitting.game.rules)
    if entry.dice:
        sitting.real_dice = entry.dice
        return None
    return score(sitting, entry)


def roll(sitting: Sitting, typed: Typed) -> None:
    """Roll the dice that are named, or those that are not marked as kept."""
    if typed.dice is None:
        return sitting.remote.send("roll")
    turn = _rolled_turn(sitting)
    loose = tuple(place for place in range(len(turn.dice)) if place not in turn.held)
    try:
        rolled = places_of(typed.dice, turn.dice, first=loose)
    except IllegalMove:
        raise IllegalMove("roll_not_rolled", roll=typed.dice, dice=turn.dice) from None
    kept = [face for place, face in enumerate(turn.dice) if place not in rolled]
    return sitting.remote.send("roll", keep=kept)


def keep(sitting: Sitting, typed: Typed) -> None:
    """Keep just the typed dice, and roll the rest."""
    if typed.dice:
        _rolled_turn(sitting)
    sitting.remote.send("roll", keep=typed.dice)


def keep_more(sitting: Sitting, typed: Typed) -> None:
    """Keep the typed dice beside those already kept, and roll the rest."""
    turn = _rolled_turn(sitting)
    sitting.remote.send("roll", keep=turn.faces_at(turn.held) + (typed.dice or ()))


def _rolled_turn(sitting: Sitting) -> Turn:
    """The turn, if it has dice to choose among and a roll to spend."""
    turn = sitting.player.turn
    # Holding what is already held changes nothing, but raises if no roll is left.
    sitting.game.hold(turn.held)
    if not turn.dice:
        raise IllegalMove("roll_first")
    return turn


def score(sitting: Sitting, typed: Typed) -> None:
    """End the turn in a box. Raises `InvalidInput` if none was named and several are open."""
    game, allowed = sitting.game, sitting.allowed
    seat, player = game.in_turn()
    box = typed.box or (allowed[0] if len(allowed) == 1 else None)
    if box is None:
        raise InvalidInput("box_needed")

    def entry_for(wish: Typed) -> Entry:
        return game.score(box, points=wish.points, dice=wish.dice).players[seat].pad.entries[-1]

    if typed.dice is None and not typed.points and sitting.real_dice:
        typed = replace(typed, dice=sitting.real_dice)
    entry = entry_for(typed) if player.virtual else real_entry(sitting, box, typed, entry_for)
    if not entry.points:
        _confirm_strike(sitting, box)
    sitting.remote.send("score", box=box, points=entry.points, dice=entry.dice)


def real_entry(
    sitting: Sitting, box: str, typed: Typed, entry_for: Callable[[Typed], Entry]
) -> Entry:
    """The entry that was typed. If it lacks its points, and they can vary, they are asked for."""
    if typed.points is not None or typed.dice is not None:
        return entry_for(typed)
    rules = sitting.game.rules
    possible = rules.possible_points(box) or (0,)
    # This refuses a box that cannot be used, before anything is asked about it.
    lowest = entry_for(replace(typed, points=possible[0]))
    if len(possible) == 1:
        return lowest

    def read(answer: str) -> Entry:
        value = read_entry(answer, rules, shown=sitting.words.language)
        if value.box not in (None, box):
            raise InvalidInput("points_or_dice")
        return entry_for(value)

    return sitting.screen.ask(sitting.words("play.ask.points", box=rules.box(box)), read)


def _confirm_strike(sitting: Sitting, box: str) -> None:
    question = sitting.words("play.ask.strike", box=sitting.game.rules.box(box))
    if not sitting.screen.ask(question, is_yes):
        raise Cancelled
