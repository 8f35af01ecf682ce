"""A turn as steps on numbered registers, the same for every position.

Register k stands for keep k. After the keeps come the inputs: the value that each move leads to,
and then each joker's points in each box. Once a roll has been walked, register 0 has the worth of
rolling all the dice, which is the worth of a turn with the rolls walked so far.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from yatzy.solver.layout import StateLayout, joker_rolls
from yatzy.solver.turn import Keeps, keeps_of

# A step is its kind, the register that it writes, and what it reads.
Step = tuple[int, ...]
PLUS = 0  # a register and some points
LARGEST = 1  # any number of registers
MEAN = 2  # six registers
SUM = 3  # two registers

Walk = tuple[Step, ...]


class Program(NamedTuple):
    """The parts of a turn, which is worked out from its last roll back to its first."""

    # From the inputs to the worth of stopping on each whole roll.
    payoff: Walk
    # From the whole rolls to the keeps.
    roll: Walk
    # From the keeps to the same keeps with one roll more to come.
    again: list[Walk]
    # The same for a turn's first roll, before which nothing is locked.
    first: list[Walk]
    # From register 0 to `with_bonus`.
    add_bonus: Walk
    inputs: range
    # By roll and box: the register that holds the worth of that entry.
    entries: list[list[int]]
    # Whatever a choice is made by stands in the registers before this one.
    with_bonus: int
    registers: int


def program_for(layout: StateLayout) -> Program:
    """The number of dice, the boxes and locked dice change the steps. The rolls do not."""
    rules, keeps = layout.rules, keeps_of(layout.rules.dice)
    every_keep = range(len(keeps.all))
    count = len(layout.moves) + len(joker_rolls(rules)) * len(rules.boxes)
    inputs = range(len(every_keep), len(every_keep) + count)
    sums, entries = _entries(layout, inputs)
    spare = inputs.stop + sum(kind == PLUS for kind, *_ in sums)
    roll = tuple(_means(keeps, every_keep, keeps.dice))
    first = [tuple(_maxima(keeps, every_keep, every_keep, keeps.dice)), roll]
    return Program(
        payoff=(*sums, *_payoff(layout, inputs, entries, spare)),
        roll=roll,
        again=[tuple(_locked_roll(keeps, spare))] if rules.locked_dice else first,
        first=first,
        add_bonus=((PLUS, spare, 0, rules.bonus),),
        inputs=inputs,
        entries=entries,
        with_bonus=spare,
        registers=spare + (len(every_keep) if rules.locked_dice else 1),
    )


def _entries(layout: StateLayout, inputs: range) -> tuple[list[Step], list[list[int]]]:
    """The steps that add points to moves, and by roll and box the register with the sum.

    A joker's sum takes the place of its points. The others get the registers after the inputs.
    """
    sums: dict[tuple[int, int], int] = {}

    def register(move: int, points: int) -> int:
        return sums.setdefault((move, points), inputs.stop + len(sums)) if points else inputs[move]

    by_roll = zip(layout.move_of.T.tolist(), layout.points.T.astype(int).tolist(), strict=True)
    entries = [list(map(register, moves, points)) for moves, points in by_roll]
    steps: list[Step] = [(PLUS, to, inputs[move], points) for (move, points), to in sums.items()]
    boxes = len(layout.rules.boxes)
    for joker, roll in enumerate(joker_rolls(layout.rules)):
        entries[roll] = list(inputs[len(layout.moves) + joker * boxes :][:boxes])
        by_box = zip(entries[roll], layout.move_of[:, roll].tolist(), strict=True)
        steps += [(SUM, points, points, inputs[move]) for points, move in by_box]
    return steps, entries


def _payoff(
    layout: StateLayout, inputs: range, entries: list[list[int]], best_zero: int
) -> Iterator[Step]:
    """Each roll's best entry. `best_zero` is a register to work in."""
    first_roll, jokers = keeps_of(layout.rules.dice).first_roll, joker_rolls(layout.rules)
    zeros = {inputs[move] for (_, points), move in layout.moves.items() if not points}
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
