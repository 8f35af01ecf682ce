"""Cutting a sheet into blocks that each have one list of boxes.

A log with a line for each box is first turned into columns.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from yatzy.engine import YATZY
from yatzy.records.cells import is_marked_as_text, looks_like_points, plain, points_in
from yatzy.records.labels import (
    BONUS,
    BOX,
    BOX_IDS,
    DATE,
    GAME,
    HEADINGS,
    NAME,
    SUM,
    SUMS,
    UPPER_IDS,
    box_or_row,
    may_be_a_box,
    second_meaning,
)
from yatzy.records.limits import MAX_CELLS, too_big
from yatzy.records.spreadsheet import Grid
from yatzy.records.totals_layout import HEADER_WITHIN, LOW_TOTAL
from yatzy.records.vocabulary import squeeze, words

_SCORECARD_ROWS = BOX_IDS | set(SUMS)

# Giving up on a line after so many words with no new box among them keeps a large sheet of
# something else from taking long.
_WORDS_BETWEEN_BOXES = 40
# More than the digits 1 to 6, which a column of scores may hold as well as one of labels.
_FEWEST_BOXES = 7


@dataclass(frozen=True)
class Row:
    """`kind` is a box's id, another kind of row from `labels`, or None if it is unknown."""

    label: str
    kind: str | None
    cells: tuple[str, ...]

    @property
    def has_points(self) -> bool:
        """Whether any cell holds a number or is struck."""
        return any(points_in(cell) is not None for cell in self.cells)

    def only(self, places: list[int]) -> "Row":
        """This row with just the cells in these columns."""
        return Row(self.label, self.kind, tuple(self.cells[place] for place in places))


@dataclass(frozen=True)
class Block:
    """A scorecard or a log, turned so that its boxes go down. `body` begins with the first box.

    `title` is the text that stood over it, where that is not in the `heading` rows.
    """

    title: str
    heading: list[Row]
    body: list[Row]

    def scored_columns(self) -> list[int]:
        """The columns that have points in the boxes."""
        return _scored(self.body)

    def totals_alone(self) -> "Block | None":
        """This block with the boxes emptied and the total as its only sum, if that is filled in."""
        boxes = [place for place, row in enumerate(self.body) if row.kind in BOX_IDS]
        sums = [row for row in self.body[boxes[-1] :] if row.kind == SUM and row.has_points]
        if not sums:
            return None
        kept = (row for row in self.body if row.kind in (*BOX_IDS, *HEADINGS))
        empty = ("",) * len(sums[-1].cells)
        rows = [replace(row, cells=empty) if row.kind in BOX_IDS else row for row in kept]
        return replace(self, body=[*rows, sums[-1]])


def has_boxes(grid: Grid) -> bool:
    """Whether a sheet has a scorecard's list of boxes, be it filled in or not."""
    return any(_boxes_among(line) >= _FEWEST_BOXES for line in (*grid, *_transposed(grid)))


def unknown_boxes(grid: Grid) -> list[str]:
    """The labels of what looks like a scorecard in a language that we do not read."""
    for lines in (grid, _transposed(grid)):
        labels = [
            plain(line[0])
            for line in lines[:HEADER_WITHIN]
            if line[0] and not looks_like_points(line[0])
            if 0 < max((points_in(cell) or 0 for cell in line[1:]), default=0) <= LOW_TOTAL
        ]
        unknown = [label for label in dict.fromkeys(labels) if not box_or_row(label)]
        if len(unknown) >= _FEWEST_BOXES:
            return unknown
    return []


def blocks_in(grid: Grid) -> Iterator[Block]:
    """The scorecards and logs on a sheet, whether side by side or one under another."""
    grid = _pivoted_log(grid)
    columns = _transposed(grid)
    across, down = ([_boxes_among(line) for line in lines] for lines in (grid, columns))
    is_across = max(across, default=0) > max(down, default=0)
    for band, labels in _bands(*((grid, across) if is_across else (columns, down))):
        for lines, label in _side_by_side(band, labels, is_across):
            # With the boxes across, the lines before their names are titles.
            above = lines[:label] if is_across else []
            rows = _labelled(lines[len(above) :], label - len(above))
            for start, end in pairwise([0, *_cuts(rows), len(rows)]):
                title = "\n".join(" | ".join(filter(None, line[start:end])) for line in above)
                yield Block(title, *_divide(rows[start:end]))


def _label_lines(box_counts: Iterable[int]) -> list[int]:
    return [place for place, count in enumerate(box_counts) if count >= _FEWEST_BOXES]


def _bands(lines: Grid, box_counts: list[int]) -> list[tuple[Grid, list[int]]]:
    """Each row of scorecards by itself, since they need not be as wide as those above them.

    With each come the places of its lines that name the boxes.
    """
    labels = _label_lines(box_counts)
    if len(labels) < 2:
        return [(lines, labels)]

    def parts_a_scorecard(cut: int) -> bool:
        around = ([box_or_row(cell) for cell in lines[i][cut - 1 : cut + 1]] for i in labels)
        return any(
            first in _SCORECARD_ROWS and second in _SCORECARD_ROWS - {YATZY}
            for first, second in around
        )

    cuts = [cut for cut in _cuts(_labelled(lines, labels[0])) if not parts_a_scorecard(cut)]
    bands = ([line[start:end] for line in lines] for start, end in pairwise([0, *cuts, None]))
    return [(band, _label_lines(map(_boxes_among, band))) for band in bands]


def _side_by_side(lines: Grid, labels: list[int], is_across: bool) -> Iterator[tuple[Grid, int]]:
    """Each scorecard's lines, and which of them has the boxes' names."""
    start, first = 0, None
    for label, following in pairwise([*labels, len(lines)]):
        first = label if first is None else first
        if following == len(lines):
            yield lines[start:], first - start
        # Names in two languages, side by side, are one scorecard.
        elif scored := _scored(_labelled(lines[label:following], 0)):
            # With the boxes across, what follows the last scores is the next scorecard's title.
            end = label + scored[-1] + 1 if is_across else following
            yield lines[start:end], first - start
            start, first = end, None


def _labelled(lines: Grid, label: int) -> list[Row]:
    return [
        Row(plain(row[label]), box_or_row(plain(row[label])), (*row[:label], "", *row[label + 1 :]))
        for row in _transposed(lines)
    ]


def _scored(rows: list[Row]) -> list[int]:
    columns = _transposed([row.cells for row in rows if row.kind in BOX_IDS])
    return [place for place, cells in enumerate(columns) if _holds_scores(cells)]


def _holds_scores(cells: tuple[str, ...]) -> bool:
    """Hints are mostly words, though a few may be bare numbers."""
    filled = list(filter(None, cells))
    scores = sum(map(looks_like_points, filled))
    return scores > 0 and 2 * scores >= len(filled)


def _cuts(rows: list[Row]) -> list[int]:
    """Where each scorecard after the first begins: a little before the first box comes again."""
    boxes = [(place, row.kind) for place, row in enumerate(rows) if row.kind in BOX_IDS - {YATZY}]
    firsts: list[int] = []
    seen: set[str | None] = set()
    for place, kind in boxes:
        if kind == boxes[0][1] and len(seen) >= _FEWEST_BOXES - 1:
            firsts.append(place)
            seen = set()
        seen.add(kind)
    if firsts and len(seen) < _FEWEST_BOXES - 1:
        firsts.pop()
    # Rows under the last scorecard, such as a date, show which rows end the earlier scorecards too.
    footer = {_outline(row) for row in rows[_end(rows, len(rows)) :]}
    cuts = []
    for first in firsts:
        cut = _end(rows, first)
        unseen = set(footer)
        while cut < first - 1 and _outline(rows[cut]) in unseen:
            unseen.remove(_outline(rows[cut]))
            cut += 1
        cuts.append(cut)
    return cuts


def _end(rows: list[Row], before: int) -> int:
    """The place after the last box or sum that stands before this one."""
    for place in reversed(range(before)):
        row = rows[place]
        # `Yatzy` and `Score` are titles as often as rows of points.
        if row.kind in BOX_IDS - {YATZY} or (row.kind in (YATZY, *SUMS) and row.has_points):
            follows = rows[place + 1 : place + 2]
            is_blank_box = any(r.kind == YATZY and not any(r.cells) for r in follows)
            return place + 1 + (is_blank_box and row.kind not in SUMS)
    return 0


def _outline(row: Row) -> tuple[str, bool]:
    return squeeze(row.label), not row.label and row.has_points


def _divide(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows above the first box, and the rest. `Yatzy` is a title as often as a box."""
    yatzys = [i for i, row in enumerate(rows) if row.kind == YATZY]
    top = next(i for i, row in enumerate(rows) if row.kind in BOX_IDS - {YATZY})
    if yatzys and yatzys[-1] < top and rows[yatzys[-1]].has_points:
        top = yatzys[-1]
    # A first box that is misspelt must be reported as such, and not be taken for the names.
    if top > 1 and rows[top - 1].has_points and all(row.kind != "ones" for row in rows):
        top -= rows[top - 1].kind is None
    return rows[:top], _told_apart(rows[top:])


def _told_apart(body: list[Row]) -> list[Row]:
    """On a Swedish scorecard for six dice, `Kåk` is the full house and `Hus` is two triples."""
    kinds = Counter(row.kind for row in body)
    rows = []
    for row in body:
        is_twice = row.kind in BOX_IDS and kinds[row.kind] == 2
        other = second_meaning(row.label) if is_twice else None
        rows.append(Row(row.label, other, row.cells) if other and other not in kinds else row)
    return rows


def _pivoted_log(grid: Grid) -> Grid:
    """A log with a line for each box, with a column for each player. Any other grid as it is."""
    for top, header in enumerate(grid[:HEADER_WITHIN]):
        kinds = [None if is_marked_as_text(cell) else box_or_row(cell) for cell in header]
        is_long = {NAME, SUM} <= set(kinds) if NAME in kinds else GAME in kinds or DATE in kinds
        if is_long and BOX in kinds:
            labelled = _label_lines(map(_boxes_among, _transposed(grid[top:])))
            if labelled == [kinds.index(BOX)]:
                return _pivot(grid[:top], header, kinds, grid[top + 1 :])
    return grid


def _pivot(title: Grid, header: tuple[str, ...], kinds: list[str | None], lines: Grid) -> Grid:
    keys = [kinds.index(kind) for kind in (GAME, DATE, NAME) if kind in kinds]
    labels = [header[place] for place in keys]
    players: dict[int, tuple[str, ...]]
    if NAME in kinds:
        players = {kinds.index(SUM): ()}
    else:
        labels.append(min(words(NAME)))
        players = {i: (name,) for i, name in enumerate(header) if kinds[i] not in HEADINGS}
    rows: dict[str, str] = {}
    columns: list[tuple[tuple[str, ...], dict[str, str]]] = []
    latest: dict[tuple[str, ...], dict[str, str]] = {}
    key = ("",) * len(keys)
    for line in (line for line in lines if line != header and line[kinds.index(BOX)]):
        # A game's number, date or name is often written on its first line only.
        key = tuple(line[place] or before for place, before in zip(keys, key, strict=True))
        label = line[kinds.index(BOX)]
        kind = box_or_row(plain(label))
        row = kind if kind and kind in BOX_IDS else label.casefold()
        rows.setdefault(row, label)
        for place, name in players.items():
            column = latest.get(key + name)
            if column is None or (row in column and row in BOX_IDS):
                column = latest[key + name] = {}
                columns.append((key + name, column))
            column.setdefault(row, line[place])
        if len(rows) * len(columns) > MAX_CELLS:
            raise too_big()
    # An unknown label goes among the boxes, where it is refused rather than taken for a title.
    known = [row for row, label in rows.items() if box_or_row(plain(label))]
    second = next((place + 1 for place, row in enumerate(known) if row in BOX_IDS), 0)
    order = dict.fromkeys([*known[:second], *sorted(rows.keys() - {*known}), *known[second:]])
    return [
        *((" ".join(row), *[""] * len(columns)) for row in title),
        *((label, *(whose[i] for whose, _ in columns)) for i, label in enumerate(labels)),
        *((rows[row], *(column.get(row, "") for _, column in columns)) for row in order),
    ]


def _transposed(rows: Grid) -> Grid:
    """The columns as rows."""
    return list(zip(*rows, strict=True))


def _boxes_among(cells: Iterable[str]) -> int:
    """How many different boxes these cells name. In the short game the bonus counts too."""
    found: set[str | None] = set()
    words, passed = 0, []
    for cell in dict.fromkeys(cells):
        passed.append(text := plain(cell))
        kind = box_or_row(text) if may_be_a_box(text) else None
        if kind in BOX_IDS and kind not in found:
            found.add(kind)
            words = 0
        elif not cell.isdecimal():
            words += 1
            if words > _WORDS_BETWEEN_BOXES and len(found) < _FEWEST_BOXES:
                break
    return len(found) + (found == UPPER_IDS and BONUS in map(box_or_row, passed))
