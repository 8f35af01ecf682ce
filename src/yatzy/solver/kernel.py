"""The compiled inner loops: they value a turn for `LANES` positions at once."""

from typing import NamedTuple

import numpy as np

from yatzy.engine import FACES
from yatzy.solver.compiler import kernel, part
from yatzy.solver.jokers import BARRED, NO_JOKERS, Jokers
from yatzy.solver.lanes import LANES, add, divided, larger, load, plus, store
from yatzy.solver.layout import NO_ROW, Ints, Links, Singles
from yatzy.solver.program import LARGEST, MAX_SOURCES, MEAN, Code, Program, Runs

_CACHE_LINE = 64
_SIDES = len(FACES)


class Machine(NamedTuple):
    """All that it takes to value a turn. Each thread has its own, for the registers' sake."""

    values: Singles
    links: Links
    jokers: Jokers
    program: Program
    registers: Singles


def new_machine(values: Singles, links: Links, jokers: Jokers, program: Program) -> Machine:
    """Each register gets a cache line of its own."""
    size = program.registers * LANES * values.itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    skip = -memory.ctypes.data % _CACHE_LINE
    registers = memory[skip : skip + size].view(np.float32).reshape(-1, LANES)
    return Machine(values, links, jokers, program, registers)


@kernel
def solve_rows(rows: Ints, blocks: Ints, positions: Ints, machine: Machine) -> None:
    """Fill in some rows, a block of columns at a time. `positions` is room for a block."""
    row_start = machine.links.row_start
    for row in rows:
        for block in range(len(blocks)):
            first, count = blocks[block, 0], blocks[block, 1]
            if row_start[row] + first == row_start[row + 1]:
                break
            for lane in range(count):
                positions[lane, 0], positions[lane, 1] = row, first + lane
            value_turns(positions[:count], machine)
            for lane in range(count):
                machine.values[row_start[row] + first + lane] = machine.registers[0, lane]


@part
def value_turns(positions: Ints, machine: Machine) -> None:
    """Run the program with one (row, column) in each lane."""
    program = machine.program
    for lane in range(len(positions)):
        _look_ahead(positions[lane, 0], positions[lane, 1], lane, machine)
    for number in range(len(program.runs)):
        if number == program.payoff_runs:
            for lane in range(len(positions)):
                _pay_jokers(positions[lane, 0], positions[lane, 1], lane, machine)
        _run(program.runs, number, program.code, machine.registers)


@part
def _look_ahead(row: int, column: int, lane: int, machine: Machine) -> None:
    """Fill the moves' registers with the values that they lead to."""
    values, links, _, program, registers = machine
    start, upper_moves = links.row_start[row], links.gain.shape[1]
    for move in range(upper_moves):
        later = values[np.uintp(start + links.next_column[column, move])]
        registers[np.uintp(program.first_move + move), lane] = later + links.gain[column, move]
    for move in range(links.next_row.shape[1]):
        next_row = links.next_row[row, move]
        later = np.float32(-np.inf)
        if next_row != NO_ROW and column < links.lower_columns:
            later = values[links.row_start[next_row] + column]
        registers[program.first_move + upper_moves + move, lane] = later


@part
def _pay_jokers(row: int, column: int, lane: int, machine: Machine) -> None:
    """Replace the payoff of each roll that is a joker here."""
    _, _, jokers, program, registers = machine
    if jokers.row_place[row] == NO_JOKERS:
        return
    for joker in range(len(jokers.rolls)):
        best = -np.inf
        for box in range(jokers.moves.shape[1]):
            points = jokers.points[jokers.row_place[row], jokers.column_place[column], joker, box]
            if points != BARRED:
                value = points + registers[program.first_move + jokers.moves[joker, box], lane]
                best = value if value > best else best
        registers[program.first_roll + jokers.rolls[joker], lane] = best


@part
def _run(runs: Runs, number: int, code: Code, registers: Singles) -> None:
    kind, length, steps = runs[number, 0], runs[number, 1], code[runs[number, 2] : runs[number, 3]]
    if kind == MEAN:
        _means(steps, registers)
    elif kind == LARGEST:
        _maxima(steps, length, registers)
    else:
        _sums(steps, registers)


@part
def _means(steps: Code, registers: Singles) -> None:
    # Unsigned indices spare Numba's check for negative ones.
    for step in range(0, len(steps), 1 + _SIDES):
        lanes = load(registers, steps[np.uintp(step + 1)])
        for source in range(2, 1 + _SIDES):
            lanes = add(lanes, load(registers, steps[np.uintp(step + source)]))
        store(registers, steps[np.uintp(step)], divided(lanes, _SIDES))


@part
def _maxima(steps: Code, length: int, registers: Singles) -> None:
    step = 0
    while step < len(steps):
        lanes = load(registers, steps[np.uintp(step + 1)])
        # With a fixed bound the compiler unrolls the loop.
        for source in range(2, 1 + MAX_SOURCES):
            if source == length:
                break
            lanes = larger(lanes, load(registers, steps[np.uintp(step + source)]))
        store(registers, steps[np.uintp(step)], lanes)
        step += length


@part
def _sums(steps: Code, registers: Singles) -> None:
    for step in range(0, len(steps), 3):
        store(registers, steps[step], plus(load(registers, steps[step + 1]), steps[step + 2]))
