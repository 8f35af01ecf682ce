"""Many perfectly played games, to see how their totals spread."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES, InvalidInput, Rules
from yatzy.solver.cache import value_table
from yatzy.solver.jokers import tabulate_jokers
from yatzy.solver.position import Position
from yatzy.solver.program import program_for
from yatzy.solver.table import ValueTable
from yatzy.solver.workers import Progress, thread_count, thread_pool

MAX_GAMES = 1_000_000_000
# In a larger batch more games share a position, but there must be batches for every core.
_MAX_BATCH = 100_000
_BATCHES_AT_A_TIME = 4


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
    if progress:
        progress(0.0)
    play(0, 0)  # Compiles, off the clock.
    began = perf_counter()
    sizes = _batch_sizes(games)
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


def _batch_sizes(games: int) -> list[int]:
    """Neither the batches nor their dice depend on the threads, so the result cannot."""
    count = _BATCHES_AT_A_TIME * ceil(games / (_BATCHES_AT_A_TIME * _MAX_BATCH))
    return [len(range(batch, games, count)) for batch in range(count)]


def _player(table: ValueTable, seed: int) -> Callable[[int, int], NDArray[np.int64]]:
    """A function from a batch's number and size to the totals of its games."""
    from yatzy.solver.kernel import new_machine
    from yatzy.solver.play import FIELD, IN_FIELD, play_turn, tabulate_choices

    rules, layout = table.rules, table.layout
    jokers, program = tabulate_jokers(layout), program_for(layout, remember=True)
    choices = tabulate_choices(layout, jokers)
    row, column = layout.locate(Position.start(rules))

    def play(batch: int, size: int) -> NDArray[np.int64]:
        random = np.random.default_rng([seed, batch])
        machine = new_machine(table.values, layout.links, jokers, program)
        games = np.full(size, (row << FIELD | column) << FIELD, np.int64)
        for _ in rules.boxes:
            games.sort()
            bounds = np.flatnonzero(np.diff(games >> FIELD, prepend=-1, append=-1))
            states = games[bounds[:-1]] >> FIELD
            positions = np.column_stack([states >> FIELD, states & IN_FIELD]).astype(np.int32)
            throws = random.integers(0, len(FACES) ** rules.dice, (size, rules.rolls), np.uint16)
            play_turn(games, throws, positions, bounds, choices, machine)
        return games & IN_FIELD

    return play
