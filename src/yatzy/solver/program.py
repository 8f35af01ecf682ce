"""A turn written out as a list of steps on numbered registers, the same for every position.

Register k stands for keep k. After the keeps come the inputs: the value that each move leads to,
and then what each joker is worth in each box. The turn's value ends up in register 0.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from yatzy.solver.jokers import joker_rolls
from yatzy.solver.keeps import Keeps, keeps_of
from yatzy.solver.layout import Layout

# A step is its kind, the register that it writes, and what it reads.
Step = tuple[int, ...]
PLUS = 0  # a register and some points
LARGEST = 1  # any number of registers
MEAN = 2  # six registers


class Program(NamedTuple):
    """The steps of a turn, from its last choice back to its first roll."""

    walks: list[tuple[Step, ...]]
    registers: int
    inputs: range
    # By roll and box: the register that holds the worth of that entry.
    entries: list[list[int]]
    # By choice in the turn, first to last: the register where its keeps' values begin.
    remembered: list[int]


def program_for(layout: Layout, *, plays: bool) -> Program:
    """One that `plays` keeps the keeps' values at each choice, and stops short of the turn's."""
    rules, keeps = layout.rules, keeps_of(layout.rules.dice)
    every_keep = range(len(keeps.all))
    count = len(layout.moves) + len(joker_rolls(rules)) * len(rules.boxes)
    inputs = range(len(every_keep), len(every_keep) + count)
    sums, entries = _entries(layout, inputs)
    spare = inputs.stop + len(sums)
    roll = tuple(_means(keeps, every_keep, keeps.dice))
    choose = tuple(_maxima(keeps, every_keep, every_keep, keeps.dice))
    again = [tuple(_locked_roll(keeps, spare))] if rules.locked_dice else [choose, roll]
    registers = spare + len(every_keep) * rules.locked_dice
    walks, remembered = [(*sums, *_payoff(layout, inputs, entries)), roll], list[int]()
    for _ in range(rules.rolls - 2):
        if plays:
            walks.append(tuple((LARGEST, registers + keep, keep) for keep in every_keep))
            remembered.insert(0, registers)
            registers += len(every_keep)
        walks += again
    if plays:
        remembered.insert(0, 0)
    else:
        # Nothing is locked before the first choice.
        walks += choose, roll
    return Program(walks, registers, inputs, entries, remembered)


def _entries(layout: Layout, inputs: range) -> tuple[list[Step], list[list[int]]]:
    """The steps that add points to moves, and by roll and box the register with the sum."""
    sums: dict[tuple[int, int], int] = {}

    def register(move: int, points: int) -> int:
        return sums.setdefault((move, points), inputs.stop + len(sums)) if points else inputs[move]

    by_roll = zip(layout.move_of.T.tolist(), layout.points.T.astype(int).tolist(), strict=True)
    entries = [list(map(register, moves, points)) for moves, points in by_roll]
    boxes = len(layout.rules.boxes)
    for joker, roll in enumerate(joker_rolls(layout.rules)):
        entries[roll] = list(inputs[len(layout.moves) + joker * boxes :][:boxes])
    return [(PLUS, total, inputs[move], points) for (move, points), total in sums.items()], entries


def _payoff(layout: Layout, inputs: range, entries: list[list[int]]) -> Iterator[Step]:
    """Each roll's best entry. Register 0 is free to work in."""
    first_roll, jokers = keeps_of(layout.rules.dice).first_roll, joker_rolls(layout.rules)
    zeros = {inputs[move] for (_, points), move in layout.moves.items() if not points}
    best_zero = 0
    yield (LARGEST, best_zero, *zeros)
    options = {
        roll: [*by_box] if roll in jokers else [best_zero, *set(by_box) - zeros]
        for roll, by_box in enumerate(entries)
    }
    # With the commonest entries first, many rolls begin alike, and engines do that part once.
    uses = Counter(chain.from_iterable(options.values()))
    for registers in options.values():
        registers.sort(key=lambda register: (-uses[register], register))
    for roll in sorted(options, key=options.__getitem__):
        yield (LARGEST, first_roll + roll, *options[roll])


def _means(keeps: Keeps, registers: Sequence[int], dice: int) -> Iterator[Step]:
    """Roll one die at a time: a keep is worth the mean of its six extensions."""
    for keep in reversed(range(keeps.of_size(dice).start)):
        yield (MEAN, registers[keep], *[registers[more] for more in keeps.larger[keep].tolist()])


def _maxima(keeps: Keeps, best: Sequence[int], own: Sequence[int], dice: int) -> Iterator[Step]:
    """Let go of one die at a time: the best part of a keep is itself or in a smaller keep."""
    for keep in range(1, keeps.of_size(dice).stop):
        yield (LARGEST, best[keep], own[keep], *[best[part] for part in keeps.smaller[keep]])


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
