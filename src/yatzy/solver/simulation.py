"""Many perfectly played games, to see how their totals spread."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES, InvalidInput, Rules
from yatzy.solver.cache import value_table
from yatzy.solver.jokers import NO_JOKERS, tabulate_jokers
from yatzy.solver.keeps import keeps_of, padded
from yatzy.solver.layout import Ints
from yatzy.solver.position import Position
from yatzy.solver.program import program_for
from yatzy.solver.table import ValueTable
from yatzy.solver.workers import Progress, thread_count, thread_pool

MAX_GAMES = 1_000_000_000
# Each batch has dice of its own, so the result cannot depend on which thread plays it.
_BATCH = 50_000


@dataclass(frozen=True, eq=False)
class Simulation:
    """`counts[total]` games ended on that total. `seconds` leaves out solving and compiling."""

    counts: NDArray[np.int64]
    seconds: float

    @cached_property
    def games(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def mean(self) -> float:
        return float(np.average(np.arange(len(self.counts)), weights=self.counts))

    @cached_property
    def sd(self) -> float:
        squares = (np.arange(len(self.counts)) - self.mean) ** 2
        return float(np.sqrt(np.average(squares, weights=self.counts)))

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds

    def percentile(self, share: float) -> int:
        """The lowest total that at least this share of the games did not pass."""
        return int(np.searchsorted(self.counts.cumsum(), max(1, share * self.games)))


def simulate(
    rules: Rules,
    games: int,
    seed: int,
    *,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Simulation:
    """Play for the highest mean. Where the rules save rolls, these games save none."""
    check_games(games, seed)
    play = _player(value_table(rules, threads=threads), seed)
    play(0, 0)  # Compiles, off the clock.
    began = perf_counter()
    sizes = [min(_BATCH, games - played) for played in range(0, games, _BATCH)]
    counts = np.zeros(rules.max_score + 1, np.int64)
    with thread_pool(thread_count(threads)) as pool:
        for done, totals in enumerate(pool.map(play, range(len(sizes)), sizes), start=1):
            counts += np.bincount(totals, minlength=len(counts))
            if progress:
                progress(done / len(sizes))
    return Simulation(counts, perf_counter() - began)


def check_games(games: int, seed: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise InvalidInput("games_range", limit=MAX_GAMES)
    if seed < 0:
        raise InvalidInput("seed_negative")


def _player(table: ValueTable, seed: int) -> Callable[[int, int], Ints]:
    """A function from a batch's number and size to the totals of its games."""
    from yatzy.solver.kernel import new_registers
    from yatzy.solver.play import Games, Moves, play_turn

    rules, layout, keeps = table.rules, table.layout, keeps_of(table.rules.dice)
    jokers, program = tabulate_jokers(layout), program_for(layout, remember=True)
    joker_of = np.full(len(keeps.rolls), NO_JOKERS, np.int32)
    joker_of[jokers.rolls] = np.arange(len(jokers.rolls))
    moves = Moves(
        larger=keeps.larger.astype(np.int32),
        parts=padded(keeps.within[keeps.first_roll :]).T.astype(np.int32, order="C"),
        holds=keeps.holds,
        locked_dice=rules.locked_dice,
        points=layout.points.T.copy(),
        move_of=layout.move_of.T.copy(),
        joker=joker_of,
    )

    def play(batch: int, size: int) -> Ints:
        random, registers = np.random.default_rng([seed, batch]), new_registers(program)
        row, column = (np.full(size, at, np.int32) for at in layout.locate(Position.start(rules)))
        total = np.zeros(size, np.int32)
        for _ in rules.boxes:
            states = layout.links.row_start[row] + column
            order = np.argsort(states, kind="stable")
            row, column, total = row[order], column[order], total[order]
            bounds = np.flatnonzero(np.diff(states[order], prepend=-1, append=-1)).astype(np.int32)
            throws = random.integers(
                len(FACES) ** rules.dice, size=(size, rules.rolls), dtype=np.uint16
            )
            games = Games(row, column, total, throws)
            play_turn(games, moves, table.values, layout.links, jokers, program, registers, bounds)
        return total

    return play
