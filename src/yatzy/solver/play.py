"""The compiled loops that play one turn of many games, perfectly."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.solver.compiler import kernel, part
from yatzy.solver.jokers import BARRED, NO_JOKERS, Jokers
from yatzy.solver.kernel import look_ahead, pay_jokers, run
from yatzy.solver.lanes import LANES
from yatzy.solver.layout import Ints, Links, Singles
from yatzy.solver.program import Program


class Moves(NamedTuple):
    """What a player can do with the dice. Rolls are numbered from 0, and keeps as in `Keeps`."""

    # By keep and face: the keep with that die added.
    larger: Ints
    # By roll: the keeps within it, largest first and ending on the empty one.
    parts: Ints
    # By keep and keep: whether the second is part of the first.
    holds: NDArray[np.bool_]
    locked_dice: bool
    # By roll and box.
    points: Ints
    move_of: Ints
    # By roll: its number among the jokers.
    joker: Ints


class Games(NamedTuple):
    """Games in the same position stand next to each other."""

    row: Ints
    column: Ints
    total: Ints
    # By game and roll: a random number whose digits in base six are the faces to come.
    throws: NDArray[np.uint16]


@kernel
def play_turn(
    games: Games,
    moves: Moves,
    values: Singles,
    links: Links,
    jokers: Jokers,
    program: Program,
    registers: Singles,
    bounds: Ints,
) -> None:
    """Games `bounds[i]` to `bounds[i + 1]` share a position, which is valued once for them all."""
    for first in range(0, len(bounds) - 1, LANES):
        count = min(LANES, len(bounds) - 1 - first)
        for lane in range(count):
            row, column = games.row[bounds[first + lane]], games.column[bounds[first + lane]]
            look_ahead(row, column, lane, values, links, program.first_move, registers)
        run(program.runs[: program.payoff_runs], program.code, registers)
        for lane in range(count):
            row, column = games.row[bounds[first + lane]], games.column[bounds[first + lane]]
            if jokers.row_place[row] != NO_JOKERS:
                pay_jokers(row, column, lane, jokers, program, registers)
        run(program.runs[program.payoff_runs :], program.code, registers)
        for lane in range(count):
            for game in range(bounds[first + lane], bounds[first + lane + 1]):
                roll = _final_roll(games.throws[game], lane, moves, program, registers)
                move, points = _best_entry(
                    games, game, roll, lane, moves, jokers, program, registers
                )
                _write(games, game, move, points, links)


@part
def _final_roll(
    throws: NDArray[np.uint16], lane: int, moves: Moves, program: Program, registers: Singles
) -> int:
    roll = _throw(0, throws[0], moves)
    locked = 0
    for choice in range(len(program.remembered)):
        keep = _best_keep(roll, locked, moves, registers[program.remembered[choice] :], lane)
        roll = _throw(keep, throws[choice + 1], moves)
        if moves.locked_dice:
            locked = keep
    return roll


@part
def _throw(keep: int, faces: int, moves: Moves) -> int:
    """The roll that the kept dice and some thrown ones make."""
    first_roll = len(moves.larger)
    while keep < first_roll:
        keep = moves.larger[keep, faces % 6]
        faces //= 6
    return keep - first_roll


@part
def _best_keep(roll: int, locked: int, moves: Moves, keep_values: Singles, lane: int) -> int:
    best, best_value = 0, np.float32(-np.inf)
    for place in range(moves.parts.shape[1]):
        keep = moves.parts[roll, place]
        value = keep_values[keep, lane]
        if value > best_value and (locked == 0 or moves.holds[keep, locked]):
            best, best_value = keep, value
        if keep == 0:
            break
    return best


@part
def _best_entry(
    games: Games,
    game: int,
    roll: int,
    lane: int,
    moves: Moves,
    jokers: Jokers,
    program: Program,
    registers: Singles,
) -> tuple[int, int]:
    """The move to make, and the points that it earns."""
    place, joker = jokers.row_place[games.row[game]], moves.joker[roll]
    is_joker = place != NO_JOKERS and joker != NO_JOKERS
    best_move, best_points, best_value = 0, 0, np.float32(-np.inf)
    for box in range(moves.points.shape[1]):
        move, points = moves.move_of[roll, box], moves.points[roll, box]
        if is_joker:
            points = jokers.points[place, jokers.column_place[games.column[game]], joker, box]
        value = registers[program.first_move + move, lane] + np.float32(points)
        if value > best_value and points != BARRED:
            best_move, best_points, best_value = move, points, value
    return best_move, best_points


@part
def _write(games: Games, game: int, move: int, points: int, links: Links) -> None:
    upper_moves = links.gain.shape[1]
    games.total[game] += points
    if move < upper_moves:
        games.total[game] += int(links.gain[games.column[game], move])
        games.column[game] = links.next_column[games.column[game], move]
    else:
        games.row[game] = links.next_row[games.row[game], move - upper_moves]
