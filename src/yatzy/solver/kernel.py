"""The compiled inner loops: they value a turn for `LANES` positions at once."""

import numpy as np
from numpy.typing import NDArray

from yatzy.solver.compiler import kernel, part
from yatzy.solver.jokers import BARRED, NO_JOKERS, Jokers
from yatzy.solver.lanes import LANES, add, divided, larger, load, plus, store
from yatzy.solver.layout import NO_ROW, Ints, Links, Singles
from yatzy.solver.program import LARGEST, MEAN, Program

_CACHE_LINE = 64


def new_registers(program: Program) -> Singles:
    """Working memory for one thread, with each register on a cache line of its own."""
    size = program.registers * LANES * np.dtype(np.float32).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    skip = -memory.ctypes.data % _CACHE_LINE
    return memory[skip : skip + size].view(np.float32).reshape(-1, LANES)


@kernel
def solve_rows(
    rows: Ints,
    blocks: Ints,
    values: Singles,
    links: Links,
    jokers: Jokers,
    program: Program,
    registers: Singles,
) -> None:
    """Fill in some rows. A block is a span of columns that do not lead to one another."""
    for row in rows:
        start = links.row_start[row]
        for block in range(len(blocks)):
            first, count = blocks[block, 0], blocks[block, 1]
            if start + first == links.row_start[row + 1]:
                break
            for lane in range(count):
                look_ahead(row, first + lane, lane, values, links, program.first_move, registers)
            run(program.runs[: program.payoff_runs], program.code, registers)
            if jokers.row_place[row] != NO_JOKERS:
                for lane in range(count):
                    pay_jokers(row, first + lane, lane, jokers, program, registers)
            run(program.runs[program.payoff_runs :], program.code, registers)
            for lane in range(count):
                values[start + first + lane] = registers[0, lane]


@part
def look_ahead(
    row: int,
    column: int,
    lane: int,
    values: Singles,
    links: Links,
    first_move: int,
    registers: Singles,
) -> None:
    """Put the value that each move from a position leads to in one lane of the registers."""
    start, upper_moves = links.row_start[row], links.gain.shape[1]
    for move in range(upper_moves):
        later = values[np.uintp(start + links.next_column[column, move])]
        registers[np.uintp(first_move + move), lane] = later + links.gain[column, move]
    for move in range(links.next_row.shape[1]):
        next_row = links.next_row[row, move]
        later = np.float32(-np.inf)
        if next_row != NO_ROW and column < links.lower_columns:
            later = values[links.row_start[next_row] + column]
        registers[first_move + upper_moves + move, lane] = later


@part
def pay_jokers(
    row: int, column: int, lane: int, jokers: Jokers, program: Program, registers: Singles
) -> None:
    """Replace the payoff of each joker roll, in one lane."""
    for joker in range(len(jokers.rolls)):
        best = -np.inf
        for box in range(jokers.moves.shape[1]):
            points = jokers.points[jokers.row_place[row], jokers.column_place[column], joker, box]
            if points != BARRED:
                value = points + registers[program.first_move + jokers.moves[joker, box], lane]
                best = value if value > best else best
        registers[program.first_roll + jokers.rolls[joker], lane] = best


@part
def run(runs: NDArray[np.uint32], code: NDArray[np.uint16], registers: Singles) -> None:
    """Carry out the steps, in all lanes at once."""
    for number in range(len(runs)):
        kind, length, at, stop = runs[number, 0], runs[number, 1], runs[number, 2], runs[number, 3]
        for step in range(np.intp(at), np.intp(stop), np.intp(length)):
            lanes = load(registers, code[np.uintp(step + 1)])
            if kind == MEAN:
                for source in range(2, 7):
                    lanes = add(lanes, load(registers, code[np.uintp(step + source)]))
                lanes = divided(lanes, 6)
            elif kind == LARGEST:
                for source in range(2, np.intp(length)):
                    lanes = larger(lanes, load(registers, code[np.uintp(step + source)]))
            else:
                lanes = plus(lanes, code[np.uintp(step + 2)])
            store(registers, code[np.uintp(step)], lanes)
