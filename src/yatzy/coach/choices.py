"""Every choice that a player made, and what it cost."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from math import isclose

from yatzy.coach.advice import ranked
from yatzy.coach.endgame import InPlay, choice_values, for_winning, merits, winning_chances
from yatzy.coach.hints import hint_from
from yatzy.coach.results import Mistake, Move
from yatzy.engine import Dice, Entry, Game, Pad, Player, Rules, Turn
from yatzy.engine.events import Joined, Left, Returned
from yatzy.solver import Position, ValueTable, value_table
from yatzy.solver.limits import move_error


def choices_made(game: Game, seat: int) -> tuple[Mistake, ...]:
    """The keeps and entries behind a pad, in order. There are none unless the rolls are known."""
    player, choices = game.players[seat], []
    if not all(entry.turn and entry.turn.rolls for entry in player.pad.entries):
        return ()
    for entry, event in zip(player.pad.entries, player.entered_at, strict=True):
        pad = player.pad.before(entry.box)
        for choice in _turn_choices(pad, entry.turn or Turn(0), entry):
            to_win = choice.is_costly and _best_for_winning(
                pad, [other for at, other in pads_before(game, event).items() if at != seat], choice
            )
            choices.append(replace(choice, to_win=to_win))
    return tuple(choices)


def cost_of_choices(game: Game, seat: int) -> float:
    """The points that all of a player's choices lost, on average."""
    return sum(choice.cost for choice in choices_made(game, seat))


def last_choice(player: Player) -> Mistake | None:
    """The player's latest keep or entry, weighed. None if they have yet to make one."""
    pad = player.pad
    choices = list(_turn_choices(pad, player.turn))
    if not choices and pad.entries and (turn := (entry := pad.entries[-1]).turn):
        choices = list(_turn_choices(pad.before(entry.box), turn, entry))
    return choices[-1] if choices else None


def _turn_choices(pad: Pad, turn: Turn, entry: Entry | None = None) -> Iterator[Mistake]:
    """Each keep in a turn that began from `pad`, and then the `entry` if the turn has ended."""
    solved, position = value_table(pad.rules), Position.of(pad)
    outlook, doubt = solved.outlook(position), move_error(pad.rules, position)
    for in_play, keep in _keeps(pad.rules, turn):
        dice, rolls_left, locked = in_play
        values = choice_values(outlook, *in_play)
        if keep is not None:
            played, points, value = Move(keep), None, values[keep]
        elif entry:
            played, points = Move(box=entry.box), entry.points
            value = _written(solved, pad, entry)
        else:
            return
        best = ranked(values)[0]
        yield Mistake(
            round=len(pad.entries) + 1,
            dice=dice,
            rolls_left=rolls_left,
            played=played,
            better=Move(best.keep or (), best.box),
            cost=max(max(values.values()) - value, 0.0),
            played_points=points,
            better_points=pad.awards(dice)[best.box].points if best.box else None,
            locked=locked,
            pad=pad,
            doubt=doubt,
        )


def explained(choice: Mistake, *, always: bool = False) -> Mistake:
    """The choice with its `why`, if it was costly or `always`."""
    if not (always or choice.is_costly):
        return choice
    in_play = choice.dice, choice.rolls_left, choice.locked
    return replace(choice, why=hint_from(choice.pad.rules, Position.of(choice.pad), in_play))


def pads_before(game: Game, event: int) -> dict[int, Pad]:
    """By seat in the game just then: its pad before that event, as later undone or corrected."""
    present = set(game.order) - {
        joined.seat for joined in game.events if isinstance(joined, Joined)
    }
    for earlier in game.events[:event]:
        if isinstance(earlier, Joined | Returned):
            present.add(earlier.seat)
        elif isinstance(earlier, Left):
            present.discard(earlier.seat)
    pads = (
        Pad(player.pad.rules, player.pad.entries[: bisect_left(player.entered_at, event)])
        for player in game.players
    )
    # A full pad counts, even if its player has left.
    return {seat: pad for seat, pad in enumerate(pads) if seat in present or pad.is_full}


def _keeps(rules: Rules, turn: Turn) -> Iterator[tuple[InPlay, Dice | None]]:
    """What lay there after each roll, and the faces that were kept. None after the last roll."""
    for number, roll in enumerate(turn.rolls, start=1):
        later = turn.rolls[number:]
        locked = tuple(roll.dice[place] for place in roll.kept) if rules.locked_dice else ()
        keep = tuple(sorted(roll.dice[place] for place in later[0].kept)) if later else None
        yield (roll.dice, turn.rolls_left + len(later), locked), keep


def _written(solved: ValueTable, pad: Pad, entry: Entry) -> float:
    """What the entry was worth. It may be a strike, though the dice fit the box."""
    after = pad.with_entry(entry)
    return after.total - pad.total + solved.value(Position.of(after))


def _best_for_winning(pad: Pad, opponents: list[Pad], mistake: Mistake) -> bool:
    """Whether the coach, playing to win, would have given up the same points."""
    in_play, box = (mistake.dice, mistake.rolls_left, mistake.locked), mistake.played.box
    chances = winning_chances(for_winning(pad, opponents, mistake.rolls_left), in_play)
    if not chances or (box and mistake.played_points != pad.awards(mistake.dice)[box].points):
        return False
    values = choice_values(value_table(pad.rules).outlook(Position.of(pad)), *in_play)
    merit = merits(values, chances)
    return isclose(merit[mistake.played.choice], max(merit.values()))
