"""A turn written out as a list of steps on numbered registers, the same for every position.

Register k stands for keep k. After the keeps comes a register for each move, which the kernel
fills with the value that the move leads to. The turn's value ends up in register 0.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.solver.keeps import Keeps, keeps_of
from yatzy.solver.layout import Ints, Layout

# A step is its kind, the register that it writes, and what it reads.
Step = tuple[int, ...]
PLUS = 0  # a register and some points
LARGEST = 1  # up to `MAX_SOURCES` registers
MEAN = 2  # six registers
MAX_SOURCES = 12

# Steps of one kind and length in a row make a run: (kind, length, start, stop) in the code.
Runs = NDArray[np.uint32]
# The steps, less their kinds.
Code = NDArray[np.uint16]


class Program(NamedTuple):
    runs: Runs
    code: Code
    registers: int
    first_roll: int
    first_move: int
    # The runs that find each roll's payoff. Jokers are put right before the rest are run.
    payoff_runs: int
    # By choice in the turn, first to last: the register where its keeps' values begin.
    remembered: Ints


@lru_cache(maxsize=4)
def program_for(layout: Layout, *, remember: bool = False) -> Program:
    """With `remember`, the keeps' values at each choice are copied aside, to be played by."""
    rules, keeps = layout.rules, keeps_of(layout.rules.dice)
    first_move = len(keeps.all)
    spare = first_move + len(layout.moves)
    copies = [spare + len(keeps.all) * n for n in range(1, rules.rolls)] if remember else []
    payoff = _in_runs(_payoff(layout, keeps, first_move))
    every_keep = range(len(keeps.all))
    roll = _in_runs(_means(keeps, every_keep, keeps.dice))
    choose = _in_runs(_maxima(keeps, every_keep, every_keep, keeps.dice))
    again = _in_runs(_locked_roll(keeps, spare)) if rules.locked_dice else choose + roll
    runs = payoff + roll
    for choice in reversed(range(rules.rolls - 1)):
        if remember:
            runs += _in_runs((LARGEST, copies[choice] + keep, keep) for keep in every_keep)
        # Nothing is locked before the first choice.
        runs += again if choice else choose + roll
    registers = spare + len(keeps.all) * (1 + len(copies))
    return Program(
        *_assemble(runs),
        registers,
        keeps.first_roll,
        first_move,
        len(payoff),
        np.array(copies, np.int32),
    )


def _payoff(layout: Layout, keeps: Keeps, first_move: int) -> Iterator[Step]:
    """Each roll's best entry. The registers of the smaller keeps are free to work in."""
    best_zero = 0
    zeros = [first_move + move for (_, points), move in layout.moves.items() if not points]
    yield from _largest(best_zero, zeros)
    entries: dict[tuple[int, int], int] = {}
    rolls = []
    for roll, (moves, scores) in enumerate(
        zip(layout.move_of.T.tolist(), layout.points.T.astype(int).tolist(), strict=True),
        keeps.first_roll,
    ):
        scoring = [entry for entry in zip(moves, scores, strict=True) if entry[1]]
        registers = [entries.setdefault(entry, len(entries) + 1) for entry in scoring]
        rolls.append(list(_largest(roll, [best_zero, *registers])))
    assert len(entries) < keeps.first_roll
    for (move, points), register in entries.items():
        yield (PLUS, register, first_move + move, points)
    yield from chain.from_iterable(sorted(rolls, key=lambda steps: len(steps[0])))


def _largest(target: int, sources: list[int]) -> Iterator[Step]:
    """The largest of any number of registers."""
    yield (LARGEST, target, *sources[:MAX_SOURCES])
    if len(sources) > MAX_SOURCES:
        yield from _largest(target, [target, *sources[MAX_SOURCES:]])


def _means(keeps: Keeps, registers: Sequence[int], dice: int) -> Iterator[Step]:
    """Roll one die at a time: a keep is worth the mean of its six extensions."""
    for keep in reversed(range(keeps.of_size(dice).start)):
        yield (MEAN, registers[keep], *[registers[more] for more in keeps.larger[keep].tolist()])


def _maxima(keeps: Keeps, best: Sequence[int], own: Sequence[int], dice: int) -> Iterator[Step]:
    """Let go of one die at a time: the best part of a keep is itself or in a smaller keep."""
    for size in range(1, dice + 1):
        steps = (
            (LARGEST, best[keep], own[keep], *(best[part] for part in keeps.smaller[keep]))
            for keep in keeps.of_size(size)
        )
        yield from sorted(steps, key=len)


def _locked_roll(keeps: Keeps, spare: int) -> Iterator[Step]:
    """A roll and a choice among the free dice alone, once for each set of locked dice.

    Each set reads only the keeps that hold it, so going from small to large is safe in place.
    """
    for locked in keeps.all[: keeps.first_roll]:
        free = keeps.dice - len(locked)
        own = [keeps.joined(locked, more) for more in keeps.all[: keeps.of_size(free).stop]]
        best = [own[0], *range(spare + 1, spare + len(own))]
        yield from _maxima(keeps, best, own, free)
        yield from _means(keeps, best, free)


def _in_runs(steps: Iterable[Step]) -> list[tuple[Step, ...]]:
    return [tuple(run) for _, run in groupby(steps, lambda step: (step[0], len(step)))]


def _assemble(runs: list[tuple[Step, ...]]) -> tuple[Runs, Code]:
    """A run that comes again is stored once, which leaves more of the cache to the registers."""
    code: list[int] = []
    headers: dict[tuple[Step, ...], tuple[int, int, int, int]] = {}
    for run in dict.fromkeys(runs):
        start = len(code)
        code += chain.from_iterable(step[1:] for step in run)
        headers[run] = (run[0][0], len(run[0]) - 1, start, len(code))
    return np.array([headers[run] for run in runs], np.uint32), np.array(code, np.uint16)
