"""The compiled loops that play one turn of many games, perfectly."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES
from yatzy.solver.compiler import kernel, part
from yatzy.solver.jokers import BARRED, NO_JOKERS, Jokers
from yatzy.solver.keeps import keeps_of, padded
from yatzy.solver.kernel import Machine, value_turns
from yatzy.solver.lanes import LANES
from yatzy.solver.layout import Ints, Layout

# A game is one number: its row, its column and its total so far, in fields this wide.
FIELD = 16
IN_FIELD = (1 << FIELD) - 1
# By game and roll: a random number whose digits in base six are the faces to come.
Throws = NDArray[np.uint16]

_SIDES = len(FACES)


class Choices(NamedTuple):
    """What a player can do with the dice. Rolls are numbered from 0, and keeps as in `Keeps`."""

    dice: int
    locked_dice: bool
    # By keep and face: the keep with that die added. A whole roll stays as it is.
    larger: NDArray[np.uint16]
    # By roll: the keeps within it, ending on the empty one.
    parts: NDArray[np.uint16]
    # By locked dice and keep: whether the keep holds them.
    allowed: NDArray[np.bool_]
    # By roll and box.
    points: NDArray[np.int16]
    move_of: Ints
    # By roll: its number among the jokers.
    joker: Ints


def tabulate_choices(layout: Layout, jokers: Jokers) -> Choices:
    keeps = keeps_of(layout.rules.dice)
    whole = np.repeat(keeps.of_size(keeps.dice), _SIDES).reshape(-1, _SIDES)
    joker = np.full(len(keeps.rolls), NO_JOKERS, np.int32)
    joker[jokers.rolls] = np.arange(len(jokers.rolls))
    return Choices(
        keeps.dice,
        layout.rules.locked_dice,
        larger=np.concatenate([keeps.larger, whole]).astype(np.uint16),
        parts=padded(keeps.within[keeps.first_roll :]).T.astype(np.uint16, order="C"),
        allowed=keeps.holds.T.copy(),
        points=layout.points.T.astype(np.int16, order="C"),
        move_of=layout.move_of.T.astype(np.int32, order="C"),
        joker=joker,
    )


@kernel
def play_turn(
    games: NDArray[np.int64],
    throws: Throws,
    positions: Ints,
    bounds: NDArray[np.intp],
    choices: Choices,
    machine: Machine,
) -> None:
    """Games `bounds[i]` to `bounds[i + 1]` are in `positions[i]`, which is valued once for all."""
    for first in range(0, len(positions), LANES):
        block = positions[first : first + LANES]
        value_turns(block, machine)
        for lane in range(len(block)):
            row, column = block[lane, 0], block[lane, 1]
            for game in range(bounds[first + lane], bounds[first + lane + 1]):
                roll = _final_roll(throws[game], lane, choices, machine)
                move, points = _best_entry(row, column, roll, lane, choices, machine)
                games[game] += points + _change(row, column, move, machine)


@part
def _final_roll(throws: Throws, lane: int, choices: Choices, machine: Machine) -> int:
    keep = roll = 0
    for number in range(len(throws)):
        if number:
            first = machine.program.remembered[number - 1]
            locked = keep if choices.locked_dice else 0
            keep = _best_keep(roll, locked, first, lane, choices, machine)
        roll = _throw(keep, throws[number], choices) - machine.program.first_roll
    return roll


@part
def _throw(keep: int, faces: int, choices: Choices) -> int:
    """The kept dice with thrown ones added until none are missing."""
    dice, digits = np.uintp(keep), np.uintp(faces)
    for _ in range(choices.dice):
        dice = np.uintp(choices.larger[dice, digits % np.uintp(_SIDES)])
        digits //= np.uintp(_SIDES)
    return np.intp(dice)  # type: ignore[return-value]


@part
def _best_keep(
    roll: int, locked: int, first: int, lane: int, choices: Choices, machine: Machine
) -> int:
    parts, allowed, best = choices.parts[roll], choices.allowed[locked], 0
    for place in range(len(parts)):
        keep = parts[place]
        value = machine.registers[np.uintp(first + keep), lane]
        best = max(best, _ranked(value, keep) * allowed[keep])
        if not keep:
            break
    return best & IN_FIELD


@part
def _best_entry(
    row: int, column: int, roll: int, lane: int, choices: Choices, machine: Machine
) -> tuple[int, int]:
    """The move to make, and the points that it earns."""
    _, _, jokers, program, registers = machine
    place, joker = jokers.row_place[row], choices.joker[roll]
    moves, points, best = choices.move_of[roll], choices.points[roll], 0
    if place != NO_JOKERS and joker != NO_JOKERS:
        points = jokers.points[place, jokers.column_place[column], joker]
    for box in range(len(moves)):
        later = registers[np.uintp(program.first_move + moves[box]), lane]
        best = max(best, _ranked(later + np.float32(points[box]), box) * (points[box] != BARRED))
    return moves[best & IN_FIELD], points[best & IN_FIELD]


@part
def _ranked(value: np.float32, choice: int) -> int:
    """A value and its choice in one number, so that the best is found without a branch.

    The bits of floats from zero up are in the same order as the floats, and above minus infinity.
    """
    return int(np.float32(value).view(np.int32)) << FIELD | choice


@part
def _change(row: int, column: int, move: int, machine: Machine) -> int:
    """What a move adds to a game's number: a step to another row or column, and any bonus."""
    links, upper_moves = machine.links, machine.links.gain.shape[1]
    if move < upper_moves:
        columns = int(links.next_column[column, move] - column)
        return (columns << FIELD) + int(links.gain[column, move])
    return int(links.next_row[row, move - upper_moves] - row) << 2 * FIELD
