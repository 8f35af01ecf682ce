"""Lists of games that have only their totals, turned into a column for each player in each game."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from yatzy.engine import InvalidInput
from yatzy.records.cells import is_marked_as_text, looks_like_points, plain, points_in
from yatzy.records.dates import day_in, has_other_words
from yatzy.records.labels import (
    DATE,
    GAME,
    NAME,
    NUMBER,
    REMARK,
    SUM,
    box_or_row,
    heads_a_total,
    is_numbered,
    own_words,
)
from yatzy.records.spreadsheet import Grid
from yatzy.records.vocabulary import squeeze, words

_HEADER_WITHIN = 30
_RULES = "rules"
# Most totals are above this, and most counts of wins, places and points in a box are not.
LOW_TOTAL = 40

Line = tuple[str, ...]


class ListedTotal(NamedTuple):
    """The cells about one player in one game. `about` may name the rules, or have a date in it."""

    about: str
    game: str
    day: str
    name: str
    total: str


class TotalsList(NamedTuple):
    """`is_of_games` if its lines are dated or numbered. If not, it may be a table of standings."""

    title: str
    totals: list[ListedTotal]
    is_of_games: bool


def find_totals(grid: Grid) -> TotalsList | None:
    """The list on a sheet, if there is one. Raises `InvalidInput` for our own export of results."""
    turned = list(zip(*grid, strict=True))
    for lines in (turned, grid) if _has_names_down(grid) else (grid, turned):
        for top, header in enumerate(lines[:_HEADER_WITHIN]):
            kinds, below = list(map(_kind, header)), lines[top + 1 :]
            read = _by_player if NAME in kinds and SUM in kinds else _names_across
            if totals := list(read(header, kinds, below)):
                if any(squeeze(cell) in own_words("results.extra_roll") for cell in header):
                    raise InvalidInput("file_is_results")
                title = "\n".join(" | ".join(filter(None, line)) for line in lines[:top])
                is_of_games = DATE in kinds or GAME in kinds or any(one.day for one in totals)
                return TotalsList(f"{title}\n{header[0]}", totals, is_of_games)
    return None


def _has_names_down(grid: Grid) -> bool:
    """Whether Name heads the first column, with a column for each game beside it."""
    for top, line in enumerate(grid[:_HEADER_WITHIN]):
        if _kind(line[0]) == NAME:
            below = (other[0] for other in grid[top + 1 :])
            are_names = all(_is_text(cell) and not is_numbered(cell, GAME) for cell in below)
            return are_names and SUM not in map(_kind, line)
    return False


def _kind(cell: str) -> str | None:
    if is_marked_as_text(cell):
        return None
    if squeeze(cell[:80]) in words(_RULES):
        return _RULES
    if is_numbered(cell, NAME):
        return NAME
    # The first word of "Points 1" heads the column.
    kind = box_or_row(cell) or box_or_row(cell.rstrip(" 0123456789"))
    return SUM if heads_a_total(cell) else kind


def _by_player(header: Line, kinds: list[str | None], lines: Grid) -> Iterator[ListedTotal]:
    """Under Name and Total, with a line for each player, or with those two again for each."""
    if any(is_numbered(cell, GAME) or _is_a_date(cell) for cell in header):
        return
    starts = [place for place, kind in enumerate(kinds) if kind == NAME]
    pairs = []
    for name, end in zip(starts, [*starts[1:], len(header)], strict=True):
        near = range(name if len(starts) > 1 else 0, end)
        sums = [place for place in near if kinds[place] == SUM and _holds_totals(lines, place)]
        # A subtotal may stand beside the total.
        pairs += [(name, max(sums, key=lambda place: _typical(lines, place)))] if sums else []
    # Numbers that are all different only count the lines.
    numbers = [_under(line, kinds, NUMBER) for line in lines]
    of_games = (GAME, NUMBER) if len(set(numbers)) < len(numbers) or "" in numbers else (GAME,)
    game = day = ""
    for count, line in enumerate(lines if pairs else (), start=1):
        if line == header or _sums_up(line, kinds):
            continue
        game = str(count) if len(pairs) > 1 else _under(line, kinds, *of_games) or game
        day = _under(line, kinds, DATE) or day
        for name, total in pairs:
            if _has_played(line[total]):
                yield ListedTotal(_under(line, kinds, _RULES), game, day, line[name], line[total])


def _names_across(header: Line, kinds: list[str | None], lines: Grid) -> Iterator[ListedTotal]:
    """With a line for each game. Other names may come further down, in place of the first."""
    named = [
        place
        for place, cell in enumerate(header)
        if (_is_text(cell) and kinds[place] is None) or is_numbered(cell, NAME)
    ]
    players = [place for place in named if _holds_totals(lines, place)]
    if not players or any(header[place].isdecimal() for place in range(players[0], len(header))):
        return
    # Points under no name must be refused, not passed over.
    players += [
        p for p in range(players[0], len(header)) if not header[p] and _holds_totals(lines, p)
    ]
    day, count = "", 0
    for line in lines:
        if _sums_up(line, kinds):
            continue
        if all(_is_text(line[place]) or not line[place] for place in players):
            is_header = sum(bool(line[place]) for place in players) >= min(2, len(players))
            header = line if is_header else header
            continue
        label = "" if 0 in players or kinds[0] in (DATE, REMARK) else line[0]
        if _is_a_date(label):
            day = "" if has_other_words(label) else label
        day = _under(line, kinds, DATE) or day
        about = f"{_under(line, kinds, _RULES)}\n{label}"
        count += 1
        for place in sorted(players):
            if _has_played(line[place]):
                yield ListedTotal(about, str(count), day, header[place], line[place])


def _under(line: Line, kinds: list[str | None], *wanted: str) -> str:
    return next((line[kinds.index(kind)] for kind in wanted if kind in kinds), "")


def _is_text(cell: str) -> bool:
    return is_marked_as_text(cell) or bool(
        cell and not looks_like_points(cell) and not _is_a_date(cell)
    )


def _is_a_date(cell: str) -> bool:
    return day_in(cell, "dmy") is not None


def _has_played(cell: str) -> bool:
    """Someone who sat a game out gets a dash, a zero or nothing."""
    return bool(cell) and points_in(cell) != 0


def _typical(lines: Grid, place: int) -> float:
    numbers = [n for line in lines if (n := points_in(line[place]))]
    return median(numbers) if numbers else 0


def _holds_totals(lines: Grid, place: int) -> bool:
    return _typical(lines, place) > LOW_TOTAL


def _sums_up(line: Line, kinds: list[str | None]) -> bool:
    """Whether the line has sums, averages or wins, as those at the foot of a list do."""
    label = next(filter(None, line))
    is_remark = kinds[line.index(label)] == REMARK
    return not is_remark and not is_marked_as_text(label) and _kind(plain(label)) in (SUM, REMARK)
