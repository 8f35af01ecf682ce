"""One turn of many games, played perfectly."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yatzy.engine import FACES
from yatzy.solver.jokers import tabulate_jokers
from yatzy.solver.keeps import Indices
from yatzy.solver.kernel import playing_kernel
from yatzy.solver.layout import Layout
from yatzy.solver.position import Position
from yatzy.solver.table import ValueTable

# A game is one number: its row, its column and its points so far, in fields this wide.
Games = NDArray[np.int64]
_FIELD = 16
_IN_FIELD = (1 << _FIELD) - 1

# More would crowd the processor's cache.
_POSITIONS_AT_A_TIME = 2048


def games_at(solved: ValueTable, positions: Sequence[Position], count: int) -> Games:
    """`count` games in each position, with no points yet."""
    rows, columns = np.array([solved.layout.locate(position) for position in positions]).T
    return np.repeat(_games(rows, columns, 0), count)


def totals_of(games: Games) -> Indices:
    """The points that each game has gained."""
    return (games & _IN_FIELD).astype(np.intp)


def play_turn(solved: ValueTable, games: Games, random: np.random.Generator) -> Games:
    """The games after one more turn. Neighbours in one position share the work, so sort them."""
    return after_endings(solved, games, turn_endings(solved, games, random))


def turn_endings(solved: ValueTable, games: Games, random: np.random.Generator) -> Indices:
    """How each game's next turn ends: its roll's number times the count of boxes, plus its box."""
    rules, kernel = solved.rules, playing_kernel(solved.layout)
    throws = random.integers(0, len(FACES) ** rules.dice, (len(games), rules.rolls), np.uint16)
    rows, columns = _places(games)
    is_first = np.diff(games >> _FIELD, prepend=-1) != 0
    positions = is_first.cumsum(dtype=np.int32) - 1
    firsts = np.append(np.flatnonzero(is_first), len(games))
    endings = np.empty(len(games), np.intp)
    for start in range(0, len(firsts) - 1, _POSITIONS_AT_A_TIME):
        bounds = firsts[start : start + _POSITIONS_AT_A_TIME + 1]
        inputs = solved.look_ahead(rows[bounds[:-1]], columns[bounds[:-1]])
        some = slice(bounds[0], bounds[-1])
        endings[some] = kernel.play(inputs, positions[some] - start, throws[some])
    return endings


def after_endings(solved: ValueTable, games: Games, endings: Indices) -> Games:
    """The games once their turns have ended so."""
    return _after(solved.layout, *_places(games), endings) + (games & _IN_FIELD)


def _places(games: Games) -> tuple[Indices, Indices]:
    return (games >> 2 * _FIELD).astype(np.intp), (games >> _FIELD & _IN_FIELD).astype(np.intp)


def _after(layout: Layout, rows: Indices, columns: Indices, endings: Indices) -> Games:
    """Where each ending leads, and the points that it brings."""
    links, jokers = layout.links, tabulate_jokers(layout)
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
        np.where(is_upper, rows, next_rows),
        np.where(is_upper, links.next_column.take(upper, mode="clip"), columns),
        (points + np.where(is_upper, links.gain.take(upper, mode="clip"), 0)).astype(np.intp),
    )


def _games(rows: Indices, columns: Indices, points: Indices | int) -> Games:
    return np.asarray((rows.astype(np.int64) << _FIELD | columns) << _FIELD | points)
