"""The kernel: a turn as WebAssembly, which values positions and plays games in them.

The turn is first written out as a `Program`: steps on numbered registers, the same for every
position. Register k stands for keep k. After the keeps come the inputs: the value that each move
leads to, and then each joker's points in each box. The turn's value ends up in register 0, and
that value with the bonus in register 1.
"""

import atexit
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES
from yatzy.solver import host, wasm
from yatzy.solver.layout import Ints, Singles, StateLayout, joker_rolls
from yatzy.solver.turn import Keeps, keeps_of
from yatzy.solver.wasm import VECTOR, Array, Int, call, either, for_, variables

# By game and roll: a random number whose digits in base six are the faces to come.
Throws = NDArray[np.uint16]

_SIDES = len(FACES)
# A register holds a number for each of this many positions. It takes an odd number of cache
# lines, so that the registers spread over the whole cache.
_LANES = 48
_REGISTER = 4 * _LANES
# A piece of the program is run for all the lanes, a vector at a time, before the next. It is
# short enough to stay in the processor's cache of decoded instructions.
_STEPS_IN_PIECE = 128
# So many registers are held in the processor's own between steps. An x86 has 16, and a step needs
# a few to work in.
_AT_HAND = 13

# A step is its kind, the register that it writes, and what it reads.
Step = tuple[int, ...]
PLUS = 0  # a register and some points
LARGEST = 1  # any number of registers
MEAN = 2  # six registers
SUM = 3  # two registers


class Program(NamedTuple):
    """The steps of a turn, from its last choice back to its first roll."""

    walks: list[tuple[Step, ...]]
    registers: int
    inputs: range
    # By roll and box: the register that holds the worth of that entry.
    entries: list[list[int]]
    # By choice in the turn, first to last: the register where its keeps' values begin.
    remembered: list[int]


def _program_for(layout: StateLayout, *, plays: bool) -> Program:
    """One that `plays` keeps the keeps' values at each choice, and stops short of the turn's."""
    rules, keeps = layout.rules, keeps_of(layout.rules.dice)
    every_keep = range(len(keeps.all))
    count = len(layout.moves) + len(joker_rolls(rules)) * len(rules.boxes)
    inputs = range(len(every_keep), len(every_keep) + count)
    sums, entries = _entries(layout, inputs)
    spare = inputs.stop + sum(kind == PLUS for kind, *_ in sums)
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
        walks += choose, roll, ((PLUS, 1, 0, rules.bonus),)
    return Program(walks, registers, inputs, entries, remembered)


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


def _payoff(layout: StateLayout, inputs: range, entries: list[list[int]]) -> Iterator[Step]:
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


class Kernel:
    """Compiled for one layout. Any number of threads may use it at once."""

    def __init__(self, layout: StateLayout, *, plays: bool) -> None:
        module = _module(layout, plays)
        self._arguments = module.size
        self._compiled = host.compile_module(module.binary())
        self._idle: list[host.Instance] = []

    def solve(self, rows: Singles, look_ups: Ints, layers: Ints) -> Singles:
        """By column and row: the worth of its turn.

        `look_ups` says, by column and input, which of a row's numbers that input is. A row begins
        with a place for each column's worth, and then one for each with the bonus. They are filled
        in a layer at a time, for later layers to look up. `layers` has the columns at which they
        begin, and last their end. Columns before the first layer are worth 0.
        """
        values = np.zeros((len(look_ups), len(rows)), np.float32)
        counts = len(rows), rows[0].nbytes, len(look_ups), len(layers) - 1
        self._run(counts, rows, look_ups * rows.itemsize, layers, values)
        return values

    def play(self, inputs: Singles, positions: Ints, throws: Throws) -> Ints:
        """By game: how its turn ends, as `roll * boxes + box`.

        `inputs` is by the program's input and position. `positions` says which of those each game
        is in, and may not fall.
        """
        endings = np.empty_like(positions)
        self._run((inputs[0].size, len(positions)), inputs, positions, throws, endings)
        return endings

    def _run(self, counts: Sequence[int], *arrays: NDArray[Any]) -> None:
        """The kernel is given the counts and the arrays' addresses, and changes the last array."""
        # The kernel works in whole blocks, so it reads and writes a little past the end.
        sizes = (array.nbytes + -array.nbytes % VECTOR + _REGISTER for array in arrays)
        *addresses, end = accumulate(sizes, initial=self._arguments + 2 * VECTOR)
        try:
            instance = self._idle.pop()
        except IndexError:
            instance = host.Instance(self._compiled)
        instance.grow_to(end // wasm.PAGE + 1)
        instance.write(self._arguments, _bytes_of(np.array([*counts, *addresses], np.int32)))
        for address, array in zip(addresses, arrays, strict=True):
            instance.write(address, _bytes_of(np.ascontiguousarray(array)))
        instance.run()
        instance.read(addresses[-1], _bytes_of(arrays[-1]))
        self._idle.append(instance)


@lru_cache(maxsize=2)
def playing_kernel(layout: StateLayout) -> Kernel:
    """A kernel that can play, kept for the next simulation or review."""
    return Kernel(layout, plays=True)


# wasmtime prints errors if its objects are still there when Python takes its modules apart.
atexit.register(playing_kernel.cache_clear)


def _bytes_of(array: NDArray[Any]) -> memoryview:
    return array.reshape(-1).view(np.uint8).data


def _module(layout: StateLayout, plays: bool) -> wasm.Module:
    """Memory begins with the registers. The positions go through them a block at a time."""
    program = _program_for(layout, plays=plays)
    module = wasm.Module(reserved=program.registers * _REGISTER)
    pieces = list(_cut(program))
    functions = {steps: _piece(module, steps) for steps in dict.fromkeys(pieces)}
    turn = b"".join(call(functions[steps]) for steps in pieces)
    count, body = _playing(module, layout, program, turn) if plays else _solving(program, turn)
    main = module.function(count, body)
    # The arguments are read from memory, since wasmtime's binding is slow to pass them.
    module.function(0, call(main, *[Array(module.size)[wasm.constant(n)] for n in range(count)]))
    return module


def _solving(program: Program, turn: bytes) -> tuple[int, bytes]:
    """The number of arguments and the code for `Kernel.solve`."""
    arguments = row_count, row_size, columns, layer_count, rows, look_ups, layers, values = (
        variables(8)
    )
    layer, first, stop, position, lane, row, column = variables(15)[len(arguments) :]

    def in_each_lane(*body: bytes) -> bytes:
        locate = (
            lane.set((position - first) * 4),
            row.set(rows + position % row_count * row_size),
            column.set(position // row_count),
        )
        end = either(first + _LANES < stop, first + _LANES, stop)
        return for_(position, first, end, 1, *locate, *body)

    own_look_ups = column.set(look_ups + column * (4 * len(program.inputs)))
    look_up = [
        wasm.store(lane, wasm.load(row + wasm.load(column, 4 * number)), register * _REGISTER)
        for number, register in enumerate(program.inputs)
    ]
    block = (
        in_each_lane(own_look_ups, *look_up),
        turn,
        in_each_lane(
            wasm.store(row + column * 4, wasm.load(lane)),
            wasm.store(row + (columns + column) * 4, wasm.load(lane, _REGISTER)),
        ),
        _copy_register(values + first * 4, wasm.constant(0)),
    )
    start, end = (Array(layers)[number] * row_count for number in (layer, layer + 1))
    blocks = stop.set(end), for_(first, start, stop, _LANES, *block)
    return len(arguments), for_(layer, 0, layer_count, 1, *blocks)


def _playing(
    module: wasm.Module, layout: StateLayout, program: Program, turn: bytes
) -> tuple[int, bytes]:
    """The number of arguments and the code for `Kernel.play`."""
    arguments = count, games, inputs, positions, throws, endings = variables(6)
    first, number, game = variables(9)[len(arguments) :]
    source = inputs + (number * count + first) * 4
    fill = _copy_register((number + program.inputs.start) * _REGISTER, source)
    lane, own_throws = Array(positions)[game] - first, throws + game * (2 * layout.rules.rolls)
    play = call(_play(module, layout, program), lane * 4, own_throws, endings + game * 4)
    block = (
        for_(number, 0, len(program.inputs), 1, fill),
        turn,
        wasm.while_((game < games) & (lane < _LANES), play, game.set(game + 1)),
    )
    return len(arguments), for_(first, 0, count, _LANES, *block)


def _copy_register(target: Int, source: Int) -> bytes:
    offsets = range(0, _REGISTER, VECTOR)
    return b"".join(wasm.store_vector(target, at, wasm.load_vector(source, at)) for at in offsets)


def _cut(program: Program) -> Iterator[tuple[Step, ...]]:
    for walk in program.walks:
        for start in range(0, len(walk), _STEPS_IN_PIECE):
            yield walk[start : start + _STEPS_IN_PIECE]


def _piece(module: wasm.Module, steps: tuple[Step, ...]) -> int:
    """A function that takes these steps in every lane."""
    (lanes,), body = variables(1), []
    hand = _Hand(lanes, [read for kind, _, *reads in steps for read in _registers(kind, reads)])
    for kind, target, *reads in steps:
        value, *others = map(hand.read, _registers(kind, reads))
        if kind == PLUS:
            others.append(wasm.constant_vector(reads[-1]))
        operation = wasm.LARGER_VECTOR if kind == LARGEST else wasm.ADD_VECTORS
        value += b"".join([other + operation for other in others])
        if kind == MEAN:
            # Multiplying by a rounded sixth would push every mean the same way.
            value += wasm.constant_vector(_SIDES) + wasm.DIVIDE_VECTORS
        body.append(hand.write(target, value))
    return module.function(0, for_(lanes, 0, _REGISTER, VECTOR, *body), vectors=hand.vectors)


def _registers(kind: int, reads: list[int]) -> list[int]:
    return reads[:1] if kind == PLUS else reads


class _Hand:
    """Reads and writes a piece's registers, and holds on to those that are read again soonest."""

    def __init__(self, lanes: Int, reads: list[int]) -> None:
        self._lanes = lanes
        # By register: when it is read, last first.
        self._reads = defaultdict[int, list[int]](list)
        for time, register in reversed(list(enumerate(reads))):
            self._reads[register].append(time)
        # By register: when it is next read, if it is held, and its vector variable.
        self._held: dict[int, int] = {}
        self._variable: dict[int, int] = {}

    @property
    def vectors(self) -> int:
        """How many vector variables have been used."""
        return len(self._variable)

    def read(self, register: int) -> bytes:
        """An expression for the next of the reads."""
        self._reads[register].pop()
        if self._held.pop(register, None) is None:
            return wasm.load_vector(self._lanes, register * _REGISTER) + self._hold(register)
        self._hold(register)
        return wasm.recall_vector(self._variable[register])

    def write(self, register: int, vector: bytes) -> bytes:
        """A statement that puts `vector` in a register."""
        return wasm.store_vector(self._lanes, register * _REGISTER, vector + self._hold(register))

    def _hold(self, register: int) -> bytes:
        """Gives the code that copies its value to its variable, if it is read again."""
        if not self._reads[register]:
            return b""
        self._held[register] = self._reads[register][-1]
        if len(self._held) > _AT_HAND:
            del self._held[max(self._held, key=self._held.__getitem__)]
        return wasm.note_vector(self._variable.setdefault(register, len(self._variable)))


def _play(module: wasm.Module, layout: StateLayout, program: Program) -> int:
    """A function that plays one game's turn by the registers in its lane."""
    rules, keeps = layout.rules, keeps_of(layout.rules.dice)
    registers, throws, ending, roll, keep, faces, place, stop, best, most, worth = variables(11)

    def constants(numbers: Any, dtype: str) -> Array:
        array = np.asarray(numbers).astype(dtype)
        return Array(module.data(array.tobytes()), array.itemsize)

    # By keep and face: the keep with that die added. A whole roll stays as it is.
    whole = np.repeat(keeps.of_size(keeps.dice), _SIDES)
    larger = constants(np.append(keeps.larger, whole), "<u2")
    # The keeps within each roll, largest first, and where each roll's begin.
    within = keeps.within[keeps.first_roll :]
    parts = constants(list(chain.from_iterable(within)), "<u2")
    starts = constants([0, *accumulate(map(len, within))], "<u2")
    entries = constants(program.entries, "<u2")
    boxes = len(rules.boxes)

    def throw(number: int) -> Iterator[bytes]:
        yield faces.set(Array(throws, 2)[wasm.constant(number)]) + roll.set(keep)
        for _ in range(rules.dice):
            yield roll.set(larger[roll * _SIDES + faces % _SIDES]) + faces.set(faces // _SIDES)
        yield roll.set(roll - keeps.first_roll)

    def consider(value: Int) -> bytes:
        """As whole numbers, floats from zero up keep their order, and minus infinity is below."""
        better = best.set(either(most < worth, place, best))
        return worth.set(value) + better + most.set(either(most < worth, worth, most))

    body = list(throw(0))
    # By locked dice and keep: 0 if the keep holds them, and otherwise -1.
    barred = constants(keeps.holds.T - 1 if rules.locked_dice else [], "i1")
    for number, first_keep in enumerate(program.remembered, start=1):
        value = Array(registers + first_keep * _REGISTER, _REGISTER)[parts[place]]
        if rules.locked_dice:
            value |= barred[keep * len(keeps.all) + parts[place]]
        body += stop.set(starts[roll + 1]), most.set(-1)
        body += for_(place, starts[roll], stop, 1, consider(value)), keep.set(parts[best])
        body += throw(number)
    body.append(most.set(-1))
    # The last box comes first, since it wins a tie.
    for box in reversed(range(boxes)):
        body += place.set(roll * boxes + box), consider(Array(registers, _REGISTER)[entries[place]])
    body.append(wasm.store(ending, best))
    return module.function(3, *body)
