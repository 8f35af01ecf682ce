"""Many perfectly played games at once: how their totals spread, and what each box holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from numbers import Real
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES, YATZY, Rules, distinct_rolls
from yatzy.runner import Progress
from yatzy.solver import host
from yatzy.solver.arguments import check_games, check_type, check_work
from yatzy.solver.cache import value_table
from yatzy.solver.kernel import playing_kernel
from yatzy.solver.layout import Singles, StateLayout, joker_rolls, tabulate_jokers
from yatzy.solver.position import Position
from yatzy.solver.turn import Indices
from yatzy.solver.values import ValueTable

# In a larger batch more games share a position, but there must be batches for every core.
_MAX_BATCH = 100_000
_BATCHES_AT_A_TIME = 4

_OPEN = -1

# A game is one number: its saved rolls, row, column and points so far, in fields this wide.
Games = NDArray[np.int64]
_FIELD = 16
_IN_FIELD = (1 << _FIELD) - 1

# More would crowd the processor's cache.
_POSITIONS_AT_A_TIME = 2048
# Those that go together all take as long as the one with the most saved rolls.
_POSITIONS_WITH_SAVING = 96


@dataclass(frozen=True, eq=False)
class Simulation:
    """`counts[total]` games ended on that total. `seconds` leaves out solving and compiling."""

    counts: NDArray[np.int64]
    seconds: float

    @cached_property
    def games(self) -> int:
        """How many games were played."""
        return int(self.counts.sum())

    @cached_property
    def mean(self) -> float:
        """The mean total."""
        return float(np.average(np.arange(len(self.counts)), weights=self.counts))

    @cached_property
    def sd(self) -> float:
        """The standard deviation of the totals."""
        squares = (np.arange(len(self.counts)) - self.mean) ** 2
        return float(np.sqrt(np.average(squares, weights=self.counts)))

    @property
    def games_per_second(self) -> float:
        """How fast the games were played."""
        return self.games / self.seconds

    def percentile(self, share: float) -> int:
        """The lowest total that at least this share of the games did not pass."""
        check_type(share, Real, "share")
        return int(np.searchsorted(self.counts.cumsum(), max(1, share * self.games)))


def simulate(
    rules: Rules | str,
    games: int,
    seed: int,
    *,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Simulation:
    """Play for the highest mean.

    Raises `InvalidInput` for a wrong argument, and `YatzyError` for rules past the limits.
    """
    rules = Rules.parse(rules)
    check_work(progress, threads)
    check_games(games, seed)
    solved = value_table(rules, threads=threads)

    def play(batch: int, size: int) -> Indices:
        random = np.random.default_rng([seed, batch])
        played = games_at(solved, [Position.start(solved.rules)], size)
        for _ in solved.rules.boxes:
            played = play_turn(solved, np.sort(played), random)
        return totals_of(played)

    if progress:
        progress(0.0)
    playing_kernel(solved.layout)  # Compiles, off the clock.
    began = perf_counter()
    sizes = _batch_sizes(games)
    counts = np.zeros(rules.max_score + 1, np.int64)
    with host.parallel_map(threads or host.cores()) as map_:
        for done, totals in enumerate(map_(play, range(len(sizes)), sizes), start=1):
            counts += np.bincount(totals, minlength=len(counts))
            if progress:
                progress(done / len(sizes))
    return Simulation(counts, perf_counter() - began)


def _batch_sizes(games: int) -> list[int]:
    """Neither the batches nor their dice depend on the threads, so the result cannot."""
    count = _BATCHES_AT_A_TIME * ceil(games / (_BATCHES_AT_A_TIME * _MAX_BATCH))
    return [len(range(batch, games, count)) for batch in range(count)]


def games_to_compare_with(rules: Rules) -> int:
    """How many simulated games a person's are measured against. Saved rolls make each one slow."""
    return 2_000 if rules.saves_rolls else 10_000


@lru_cache(maxsize=8)
def box_means(rules: Rules) -> tuple[dict[str, float], float]:
    """The mean in each box and the mean bonus, over seeded games."""
    solved, random = value_table(rules), np.random.default_rng(0)
    rolls, jokers = distinct_rolls(rules.dice), joker_rolls(rules)
    # By whether five alike stand in for any box, and by roll and box.
    points = np.array(
        [
            [
                box.score(roll, joker=stands_in and number in jokers)
                for number, roll in enumerate(rolls)
                for box in rules.boxes
            ]
            for stands_in in (False, True)
        ]
    )
    count = games_to_compare_with(rules)
    games = games_at(solved, [Position.start(rules)], count)
    pads = np.full((count, len(rules.boxes)), _OPEN)
    for _ in rules.boxes:
        order = np.argsort(games, kind="stable")
        games, pads = games[order], pads[order]
        endings = _turn_endings(solved, games, random)
        entries = endings % points.shape[1]
        ended_on, boxes = np.divmod(entries, len(rules.boxes))
        stands_in = pads[:, rules.box_ids.index(YATZY)] != _OPEN if jokers else np.zeros(count)
        if rules.free_joker:
            stands_in &= pads[np.arange(count), np.array(rolls)[ended_on, 0] - 1] != _OPEN
        pads[np.arange(count), boxes] = points[stands_in.astype(int), entries]
        games = _after_endings(solved, games, endings)
    upper = pads[:, [box.is_upper for box in rules.boxes]].sum(axis=1)
    means = dict(zip(rules.box_ids, pads.mean(axis=0).tolist(), strict=True))
    return means, float((upper >= rules.bonus_at).mean() * rules.bonus)


def games_at(solved: ValueTable, positions: Sequence[Position], count: int) -> Games:
    """`count` games in each position, with no points yet."""
    rows, columns = np.array([solved.layout.locate(position) for position in positions]).T
    saved = np.array([position.saved for position in positions])
    return np.repeat(_games(saved, rows, columns, 0), count)


def totals_of(games: Games) -> Indices:
    """The points that each game has gained."""
    return (games & _IN_FIELD).astype(np.intp)


def play_turn(solved: ValueTable, games: Games, random: np.random.Generator) -> Games:
    """The games after one more turn. Neighbours in one position share the work, so sort them."""
    return _after_endings(solved, games, _turn_endings(solved, games, random))


def _turn_endings(solved: ValueTable, games: Games, random: np.random.Generator) -> Indices:
    """How each game's next turn ends, as `Kernel.play` gives it."""
    rules, kernel = solved.rules, playing_kernel(solved.layout)
    rolls_left = (games >> 3 * _FIELD).astype(np.int32) + (rules.rolls - 1)
    size = len(games), int(rolls_left.max(initial=0)) + 1
    throws = random.integers(0, len(FACES) ** rules.dice, size, np.uint16)
    rows, columns = _places(games)
    is_first = np.diff(games >> _FIELD, prepend=-1) != 0
    positions = is_first.cumsum(dtype=np.int32) - 1
    firsts = np.append(np.flatnonzero(is_first), len(games))
    endings = np.empty(len(games), np.intp)
    step = _POSITIONS_WITH_SAVING if rules.saves_rolls else _POSITIONS_AT_A_TIME
    for start in range(0, len(firsts) - 1, step):
        bounds = firsts[start : start + step + 1]
        some = slice(bounds[0], bounds[-1])
        most_saved = int(rolls_left[some].max()) if rules.saves_rolls else 0
        inputs = _inputs(solved, rows[bounds[:-1]], columns[bounds[:-1]], most_saved)
        endings[some] = kernel.play(inputs, positions[some] - start, rolls_left[some], throws[some])
    return endings


def _inputs(solved: ValueTable, rows: Indices, columns: Indices, most_saved: int) -> Singles:
    """By saved rolls, input to a turn's program, and position."""
    moves, jokers = solved.look_ahead(rows, columns, most_saved), tabulate_jokers(solved.layout)
    if not jokers.moves.size:
        return moves
    points = jokers.points_at(rows, columns).reshape(-1, len(rows))
    return np.concatenate([moves, np.broadcast_to(points, (len(moves), *points.shape))], axis=1)


def _after_endings(solved: ValueTable, games: Games, endings: Indices) -> Games:
    """The games once their turns have ended so."""
    return _after(solved.layout, *_places(games), endings) + (games & _IN_FIELD)


def _places(games: Games) -> tuple[Indices, Indices]:
    rows, columns = games >> 2 * _FIELD & _IN_FIELD, games >> _FIELD & _IN_FIELD
    return rows.astype(np.intp), columns.astype(np.intp)


def _after(layout: StateLayout, rows: Indices, columns: Indices, endings: Indices) -> Games:
    """Where each ending leads, and the points that it brings."""
    links, jokers = layout.links, tabulate_jokers(layout)
    saved, endings = np.divmod(endings, layout.points.size)
    moves, points = layout.move_of.T.take(endings), layout.points.T.take(endings)
    for joker, roll in enumerate(jokers.rolls.tolist()):
        boxes = endings - roll * len(layout.rules.boxes)
        these = np.flatnonzero((boxes >= 0) & (boxes < len(layout.rules.boxes)))
        places = jokers.row_place[rows[these]] + jokers.column_place[columns[these]]
        points[these] = jokers.points[joker, boxes[these], places]
    is_upper = moves < len(links.gain)
    # Both kinds of link are looked up for every game, and the one that does not apply is dropped.
    upper = moves * len(layout.columns) + columns
    lower = (moves - len(links.gain)) * len(layout.rows) + rows
    next_rows = links.next_row.take(lower, mode="clip") if links.next_row.size else rows
    return _games(
        saved,
        np.where(is_upper, rows, next_rows),
        np.where(is_upper, links.next_column.take(upper, mode="clip"), columns),
        (points + np.where(is_upper, links.gain.take(upper, mode="clip"), 0)).astype(np.intp),
    )


def _games(saved: Indices, rows: Indices, columns: Indices, points: Indices | int) -> Games:
    place = (saved.astype(np.int64) << _FIELD | rows) << _FIELD | columns
    return np.asarray(place << _FIELD | points)
