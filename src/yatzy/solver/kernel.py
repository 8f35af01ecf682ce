"""The kernel: a turn's program as WebAssembly, which values positions and plays games in them."""

import atexit
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES
from yatzy.solver import host, wasm
from yatzy.solver.arguments import most_rolls_left
from yatzy.solver.layout import Ints, Singles, StateLayout
from yatzy.solver.program import LARGEST, MEAN, PLUS, Program, Walk, program_for
from yatzy.solver.turn import keeps_of
from yatzy.solver.wasm import VECTOR, Array, Int, Variable, call, either, for_, if_, variables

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


class Kernel:
    """Compiled for one layout. Any number of threads may use it at once."""

    def __init__(self, layout: StateLayout, *, plays: bool) -> None:
        module = _module(layout, plays)
        self._arguments = module.size
        self._compiled = host.compile_module(module.binary())
        self._idle: list[host.Instance] = []

    def solve(self, rows: Singles, look_ups: Ints, layers: Ints, size: int) -> Singles:
        """By row: `size` values, a run for each column with the worth of its turn by saved rolls.

        `look_ups` says, by column, at which of a row's numbers each input's run begins, and last
        where its own does. A row begins with a place for its values, and then one for the same with
        the bonus. They are filled in a layer at a time, for later layers to look up. `layers` has
        for each its first column, its end, and the most rolls that can be left there. A column
        that is in no layer is worth 0.
        """
        values = np.zeros((len(rows), size), np.float32)
        counts = len(rows), rows[0].nbytes, values[0].nbytes, layers.nbytes
        self._run(counts, rows, look_ups * rows.itemsize, layers, values)
        return values

    def play(self, inputs: Singles, positions: Ints, rolls_left: Ints, throws: Throws) -> Ints:
        """By game: how its turn ends, as `(saved * rolls + roll) * boxes + box`.

        `inputs` is by saved rolls, the program's input and position. `positions` says which of
        those each game is in, and may not fall. `rolls_left` are the game's after its first.
        """
        endings = np.empty_like(positions)
        counts = inputs.shape[-1], len(positions), int(rolls_left.max()), throws[0].nbytes
        self._run(counts, inputs, positions, rolls_left, throws, endings)
        return endings

    def free_memory(self) -> None:
        """An instance's memory never shrinks, so this drops them. New ones are made as needed."""
        self._idle.clear()

    def _run(self, counts: Sequence[int], *arrays: NDArray[Any]) -> None:
        """The kernel is given the counts and the arrays' addresses, and changes the last array."""
        # The kernel works in whole blocks, so it reads and writes a little past the end.
        sizes = (array.nbytes + -array.nbytes % VECTOR + _REGISTER for array in arrays)
        *addresses, end = accumulate(sizes, initial=self._arguments + _REGISTER)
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
    program = program_for(layout)
    # To play, the registers are copied for each number of rolls left.
    copies = most_rolls_left(layout.rules) * plays
    module = wasm.Module(reserved=program.registers * _REGISTER * (1 + copies))
    count, body = (_playing if plays else _solving)(_Turn(module, layout, program))
    main = module.function(count, body)
    # The arguments are read from memory, since wasmtime's binding is slow to pass them.
    module.function(0, call(main, *[Array(module.size)[wasm.constant(n)] for n in range(count)]))
    return module


class _Turn:
    """Writes the code for a turn, which solving and playing share."""

    def __init__(self, module: wasm.Module, layout: StateLayout, program: Program) -> None:
        self.module, self.layout, self.program = module, layout, program
        self._functions: dict[Walk, int] = {}

    def run(self, *walks: Walk) -> bytes:
        """Take these steps in every lane."""
        size = _STEPS_IN_PIECE
        pieces = [walk[at : at + size] for walk in walks for at in range(0, len(walk), size)]
        for steps in pieces:
            if steps not in self._functions:
                self._functions[steps] = _piece(self.module, steps)
        return b"".join(call(self._functions[steps]) for steps in pieces)

    def backwards(
        self, left: Variable, most: Int, fill: bytes, last_roll: bytes, earlier_roll: bytes
    ) -> bytes:
        """Go through the rolls with 0 to `most` `left` after them. `fill` reads the inputs.

        Where rolls are saved, stopping is worth more the more are left, so each roll has a payoff
        of its own. One pass then serves every number of saved rolls that the turn may begin with.
        """
        payoff = fill + self.run(self.program.payoff)
        own_payoff = payoff * self.layout.rules.saves_rolls
        return (
            left.set(0) + payoff + last_roll + for_(left, 1, most + 1, 1, own_payoff, earlier_roll)
        )


def _solving(turn: _Turn) -> tuple[int, bytes]:
    """The number of arguments and the code for `Kernel.solve`."""
    program, moves = turn.program, len(turn.layout.moves)
    arguments = row_count, row_size, own_size, layers_size, rows, look_ups, layers, values = (
        variables(8)
    )
    layer, first, stop, most, left, position, lane, row, column, at = variables(18)[8:]

    def in_each_lane(*body: bytes) -> bytes:
        locate = (
            lane.set((position - first) * 4),
            row.set(rows + position % row_count * row_size),
            column.set(look_ups + position // row_count * (4 * len(program.inputs) + 4)),
        )
        end = either(first + _LANES < stop, first + _LANES, stop)
        return for_(position, first, end, 1, *locate, *body)

    # A joker's points are the same however many rolls are left.
    sources = [
        (at if n < moves else row) + wasm.load(column, 4 * n) for n in range(len(program.inputs))
    ]
    fill = in_each_lane(
        at.set(row + left * 4),
        *[
            wasm.store(lane, wasm.load(source), register * _REGISTER)
            for source, register in zip(sources, program.inputs, strict=True)
        ],
    )
    saved = left - (turn.layout.rules.rolls - 1)
    keep_values = turn.run(program.add_bonus) + in_each_lane(
        at.set(wasm.load(column, 4 * len(program.inputs)) + saved * 4),
        wasm.store(row + at, wasm.load(lane)),
        wasm.store(row + own_size + at, wasm.load(lane, program.with_bonus * _REGISTER)),
        wasm.store(values + position % row_count * own_size + at, wasm.load(lane)),
    )
    earlier_roll = if_(left < most, turn.run(*program.again), turn.run(*program.first))
    earlier_roll += if_(wasm.constant(-1) < saved, keep_values)
    block = turn.backwards(left, most, fill, turn.run(program.roll), earlier_roll)
    blocks = (
        stop.set(wasm.load(layer, 4) * row_count),
        most.set(wasm.load(layer, 8)),
        for_(first, wasm.load(layer) * row_count, stop, _LANES, block),
    )
    return len(arguments), for_(layer, layers, layers + layers_size, 12, *blocks)


def _playing(turn: _Turn) -> tuple[int, bytes]:
    """The number of arguments and the code for `Kernel.play`."""
    program = turn.program
    arguments = count, games, most, throws_size, inputs, positions, rolls_left, throws, endings = (
        variables(9)
    )
    first, number, game, left = variables(13)[len(arguments) :]
    source = inputs + ((left * len(program.inputs) + number) * count + first) * 4
    target = (number + program.inputs.start) * _REGISTER
    fill = for_(number, 0, len(program.inputs), 1, _copy_register(target, source))
    remember = wasm.copy(
        _as_remembered(program, most, left), wasm.constant(0), program.with_bonus * _REGISTER
    )
    last_roll = remember * turn.layout.rules.saves_rolls + turn.run(program.roll)
    earlier_roll = if_(left < most, remember + turn.run(*program.again))
    lane = Array(positions)[game] - first
    own = Array(rolls_left)[game], throws + game * throws_size, endings + game * 4
    play = call(_play(turn.module, turn.layout, program), lane * 4, most, *own)
    block = (
        turn.backwards(left, most, fill, last_roll, earlier_roll),
        wasm.while_((game < games) & (lane < _LANES), play, game.set(game + 1)),
    )
    return len(arguments), for_(first, 0, count, _LANES, *block)


def _as_remembered(program: Program, most: Int, left: Int) -> Int:
    """Where the registers stand as they were with so many rolls left. The latest need no copy."""
    return (most - left) * (program.registers * _REGISTER)


def _copy_register(target: Int, source: Int) -> bytes:
    offsets = range(0, _REGISTER, VECTOR)
    return b"".join(wasm.store_vector(target, at, wasm.load_vector(source, at)) for at in offsets)


def _piece(module: wasm.Module, steps: Walk) -> int:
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
    lane, most_left, left, throws, ending = variables(5)
    registers, saved, roll, keep, faces, place, stop, best, most, worth = variables(15)[5:]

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

    def throw() -> Iterator[bytes]:
        yield (
            faces.set(Array(throws, 2)[wasm.constant(0)]) + throws.set(throws + 2) + roll.set(keep)
        )
        for _ in range(rules.dice):
            yield roll.set(larger[roll * _SIDES + faces % _SIDES]) + faces.set(faces // _SIDES)
        yield roll.set(roll - keeps.first_roll)

    def consider(value: Int) -> bytes:
        """As whole numbers, floats from zero up keep their order, and minus infinity is below."""
        better = best.set(either(most < worth, place, best))
        return worth.set(value) + better + most.set(either(most < worth, worth, most))

    value = Array(registers, _REGISTER)[parts[place]]
    if rules.locked_dice:
        # By locked dice and keep: 0 if the keep holds them, and otherwise -1.
        value |= constants(keeps.holds.T - 1, "i1")[keep * len(keeps.all) + parts[place]]
    roll_on = left.set(left - 1) + b"".join(throw())
    if rules.saves_rolls:
        roll_on = if_(keep < keeps.first_roll, roll_on, saved.set(left) + left.set(0))
    choice = (
        registers.set(lane + _as_remembered(program, most_left, left)),
        stop.set(starts[roll + 1]) + most.set(-1),
        for_(place, starts[roll], stop, 1, consider(value)),
        keep.set(parts[best]),
    )
    at_end = lane + _as_remembered(program, most_left, saved) if rules.saves_rolls else lane
    body = [*throw(), wasm.while_(left, *choice, roll_on), registers.set(at_end), most.set(-1)]
    # The last box comes first, since it wins a tie.
    for box in reversed(range(boxes)):
        body += place.set(roll * boxes + box), consider(Array(registers, _REGISTER)[entries[place]])
    body.append(wasm.store(ending, saved * (len(keeps.rolls) * boxes) + best))
    return module.function(5, *body)
