"""Lists of games that have only their totals, turned into a column for each player in each game."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from yatzy.engine import InvalidInput
from yatzy.i18n import Note
from yatzy.records.cells import is_marked_as_text, looks_like_points, plain, points_in
from yatzy.records.dates import day_in, has_other_words
from yatzy.records.labels import (
    DATE,
    GAME,
    HEADINGS,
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

HEADER_WITHIN = 30
_HEADERS_TRIED = 4
_RULES = "rules"
# Most totals are above this, and most counts of wins, places and points in a box are not.
LOW_TOTAL = 40
# No total is this high, and every year is.
_FIRST_YEAR = 1900

Line = tuple[str, ...]
# The places of the columns that hold totals, each with a typical one.
Columns = dict[int, float]


class ListedTotal(NamedTuple):
    """The cells about one player in one game. `about` may name the rules, or have a date in it."""

    about: str
    game: str
    day: str
    name: str
    total: str


class TotalsList(NamedTuple):
    """`is_of_games` if its lines are dated or numbered. If not, it may be a table of standings.

    `notes` are on the lines and columns that were passed over.
    """

    title: str
    totals: list[ListedTotal]
    is_of_games: bool
    notes: list[Note]


def find_totals(grid: Grid) -> TotalsList | None:
    """The list on a sheet, if there is one. Raises `InvalidInput` for our own export of results."""
    turned = list(zip(*grid, strict=True))
    for lines in (turned, grid) if _has_names_down(grid) else (grid, turned):
        typical = list(map(_typical, zip(*lines, strict=True)))
        columns = {place: total for place, total in enumerate(typical) if _is_a_total(total)}
        for top in _header_places(lines, columns):
            header, below = lines[top], lines[top + 1 :]
            kinds = list(map(_kind, header))
            read = _by_player if NAME in kinds and SUM in kinds else _names_across
            end = _end_of_games(below, kinds, columns)
            if totals := list(read(header, kinds, below[:end], columns)):
                if any(squeeze(cell) in own_words("results.extra_roll") for cell in header):
                    raise InvalidInput("file_is_results")
                title = "\n".join(" | ".join(filter(None, line)) for line in lines[:top])
                is_of_games = DATE in kinds or GAME in kinds or any(one.day for one in totals)
                foot = (line for line in below[end:] if any(line[1:]) and not _sums_up(line, kinds))
                notes = [
                    Note("row_not_a_game", label=line[0] or " ".join(line).strip()) for line in foot
                ]
                if read is _names_across:
                    notes += _columns_skipped(header, kinds, typical, totals)
                return TotalsList(f"{title}\n{header[0]}", totals, is_of_games, notes)
    return None


def _columns_skipped(
    header: Line, kinds: list[str | None], typical: list[float], totals: list[ListedTotal]
) -> Iterator[Note]:
    """Numbers under what may be someone's name, though they were not taken for a player's."""
    names = {one.name for one in totals}
    for cell, kind, number in zip(header, kinds, typical, strict=True):
        is_heading = kind in HEADINGS or heads_a_total(cell)
        if number and _is_text(cell) and not is_heading and cell not in names:
            yield Note("pad_column_skipped", name=plain(cell))


def _header_places(lines: Grid, columns: Columns) -> list[int]:
    """The lines with text over the first totals. The nearest is likeliest, unless it has a date."""
    places = []
    for top, line in enumerate(lines[:HEADER_WITHIN] if columns else ()):
        if any(_is_a_total(points_in(line[place]) or 0) for place in columns):
            break
        places += [top] if any(line[place] for place in columns) else []
    return sorted(places[::-1][:_HEADERS_TRIED], key=lambda top: _is_a_game(lines[top][0]))


def _end_of_games(lines: Grid, kinds: list[str | None], columns: Columns) -> int:
    """Where the foot begins: words in place of dates or numbers, or sums with no label at all."""
    last = max((n for n, line in enumerate(lines) if _is_a_game(line[0])), default=len(lines))
    has_labels = 0 not in columns and kinds[0] != NAME
    foot = (n for n in range(last + 1, len(lines)) if has_labels and _is_a_foot(lines[n]))
    end = next(foot, len(lines))
    sums = (
        sum(points_in(line[n]) or 0 for line in lines[: end - 1]) == points_in(lines[end - 1][n])
        for n in columns
    )
    is_bare = end > 2 and not any(cell for n, cell in enumerate(lines[end - 1]) if n not in columns)
    return end - 1 if is_bare and all(sums) else end


def _is_a_foot(line: Line) -> bool:
    return _is_text(line[0]) and not any(map(str.isdigit, line[0])) and any(line[1:])


def _has_names_down(grid: Grid) -> bool:
    """Whether Name heads the first column, with a column for each game beside it."""
    for top, line in enumerate(grid[:HEADER_WITHIN]):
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
    if squeeze(cell[:80]) in words("month"):
        return DATE
    if is_numbered(cell, NAME):
        return NAME
    # The first word of "Points 1" heads the column.
    kind = box_or_row(cell) or box_or_row(cell.rstrip(" 0123456789"))
    return SUM if heads_a_total(cell) else kind


def _by_player(
    header: Line, kinds: list[str | None], lines: Grid, columns: Columns
) -> Iterator[ListedTotal]:
    """Under Name and Total, with a line for each player, or with those two again for each."""
    if any(is_numbered(cell, GAME) or _is_a_date(cell) for cell in header):
        return
    starts = [place for place, kind in enumerate(kinds) if kind == NAME]
    pairs = []
    for name, end in zip(starts, [*starts[1:], len(header)], strict=True):
        near = range(name if len(starts) > 1 else 0, end)
        sums = [place for place in near if kinds[place] == SUM and place in columns]
        # A subtotal may stand beside the total.
        pairs += [(name, max(sums, key=columns.__getitem__))] if sums else []
    # Numbers that are all different only count the lines.
    numbers = [_under(line, kinds, NUMBER) for line in lines]
    of_games = (GAME, NUMBER) if len(set(numbers)) < len(numbers) or "" in numbers else (GAME,)
    section = game = day = rules = ""
    for count, line in enumerate(lines if pairs else (), start=1):
        if line == header or _sums_up(line, kinds):
            continue
        if _is_a_heading(line):
            section, game, day = line[0], "", ""
            continue
        game = str(count) if len(pairs) > 1 else _under(line, kinds, *of_games) or game
        day, rules = _date(line, kinds) or day, _under(line, kinds, _RULES) or rules
        for name, total in pairs:
            if _has_played(line[total]):
                yield ListedTotal(f"{rules}\n{section}", game, day, line[name], line[total])


def _names_across(
    header: Line, kinds: list[str | None], lines: Grid, columns: Columns
) -> Iterator[ListedTotal]:
    """With a line for each game. Other names may come further down, in place of the first."""
    players = [
        place
        for place in columns
        if (kinds[place] is None and _is_text(header[place])) or is_numbered(header[place], NAME)
    ]
    if not players or any(cell.isdecimal() for cell in header[players[0] :]):
        return
    # Points under no name must be refused, not passed over.
    players = [n for n in columns if n in players or (n > players[0] and not header[n])]
    section, day, count = "", "", 0
    for line in (line for line in lines if not _sums_up(line, kinds)):
        if _is_a_heading(line) and not (0 in players and _is_a_total(points_in(line[0]) or 0)):
            section, day = line[0], ""
        elif _has_other_names(line, header, players):
            header = line
        elif not all(_kind(line[place]) == SUM for place in players):
            label = "" if 0 in players or kinds[0] in (DATE, REMARK) else line[0]
            if _is_a_date(label):
                day = "" if has_other_words(label) else label
            day, count = _date(line, kinds) or day, count + 1
            about = f"{_under(line, kinds, _RULES)}\n{label}\n{section}"
            for place in (place for place in players if _has_played(line[place])):
                yield ListedTotal(about, str(count), day, header[place], line[place])


def _is_a_heading(line: Line) -> bool:
    """A line such as "Sommerhus 2019", which is about the games below it."""
    return not any(line[1:])


def _has_other_names(line: Line, header: Line, players: list[int]) -> bool:
    """Words in place of totals are slips, unless the line is plainly the header over again."""
    names = [line[place] for place in players if line[place]]
    is_like_header = line[0] == header[0] != "" or any(name in header for name in names)
    return is_like_header and all(map(_is_text, names))


def _is_a_game(cell: str) -> bool:
    """Whether the cell could be a game's number or date."""
    return any(map(str.isdigit, cell))


def _under(line: Line, kinds: list[str | None], *wanted: str) -> str:
    return next((line[kinds.index(kind)] for kind in wanted if kind in kinds), "")


def _date(line: Line, kinds: list[str | None]) -> str:
    """The day, the month and the year may each have a column."""
    return " ".join(cell for cell, kind in zip(line, kinds, strict=True) if cell and kind == DATE)


def _is_text(cell: str) -> bool:
    return is_marked_as_text(cell) or bool(
        cell and not looks_like_points(cell) and not _is_a_date(cell)
    )


def _is_a_date(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and day_in(cell, "dmy") is not None


def _has_played(cell: str) -> bool:
    """Someone who sat a game out gets a dash, a zero or nothing."""
    return bool(cell) and points_in(cell) != 0


def _typical(column: Line) -> float:
    return median(list(filter(None, map(points_in, column))) or [0])


def _is_a_total(number: float) -> bool:
    return LOW_TOTAL < number < _FIRST_YEAR


def _sums_up(line: Line, kinds: list[str | None]) -> bool:
    """Whether the line has sums, averages or wins, as those at the foot of a list do."""
    label = next(filter(None, line))
    is_remark = kinds[line.index(label)] == REMARK
    return not is_remark and not is_marked_as_text(label) and _kind(plain(label)) in (SUM, REMARK)
