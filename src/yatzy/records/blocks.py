"""Cutting a sheet into blocks that each have one list of boxes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from yatzy.engine import YATZY
from yatzy.records.cells import looks_like_points, plain, points_in
from yatzy.records.labels import BOX_IDS, SUMS, box_or_row, second_meaning
from yatzy.records.long_log import as_cards
from yatzy.records.sheets import FEWEST_BOXES, Grid, boxes_among, transposed
from yatzy.records.vocabulary import squeeze

_PAD_ROWS = BOX_IDS | set(SUMS)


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
    """A pad or a log, turned so that its boxes go down. `body` begins with the first box.

    `title` is the text that stood over it, where that is not in the `heading` rows.
    """

    title: str
    heading: list[Row]
    body: list[Row]

    def scored_columns(self) -> list[int]:
        """The columns that have points in the boxes."""
        return _scored(self.body)


def blocks_in(grid: Grid) -> Iterator[Block]:
    """The pads and logs on a sheet, whether side by side or one under another."""
    grid = as_cards(grid)
    columns = transposed(grid)
    across, down = ([boxes_among(line) for line in lines] for lines in (grid, columns))
    is_across = max(across, default=0) > max(down, default=0)
    for band in _bands(grid if is_across else columns):
        for lines, label in _side_by_side(band, _label_lines(band), is_across):
            # With the boxes across, the lines before their names are titles.
            above = lines[:label] if is_across else []
            rows = _labelled(lines[len(above) :], label - len(above))
            for start, end in pairwise([0, *_cuts(rows), len(rows)]):
                title = "\n".join(" | ".join(filter(None, line[start:end])) for line in above)
                yield Block(title, *_divide(rows[start:end]))


def _label_lines(lines: Grid) -> list[int]:
    return [place for place, line in enumerate(lines) if boxes_among(line) >= FEWEST_BOXES]


def _bands(lines: Grid) -> list[Grid]:
    """Each row of pads by itself, since they need not be as wide as those above them."""
    labels = _label_lines(lines)
    if len(labels) < 2:
        return [lines]

    def parts_a_pad(cut: int) -> bool:
        around = ([box_or_row(cell) for cell in lines[i][cut - 1 : cut + 1]] for i in labels)
        return any(first in _PAD_ROWS and second in _PAD_ROWS - {YATZY} for first, second in around)

    cuts = [cut for cut in _cuts(_labelled(lines, labels[0])) if not parts_a_pad(cut)]
    return [[line[start:end] for line in lines] for start, end in pairwise([0, *cuts, None])]


def _side_by_side(lines: Grid, labels: list[int], is_across: bool) -> Iterator[tuple[Grid, int]]:
    """Each pad's lines, and which of them has the boxes' names."""
    start, first = 0, None
    for label, following in pairwise([*labels, len(lines)]):
        first = label if first is None else first
        if following == len(lines):
            yield lines[start:], first - start
        # Names in two languages, side by side, are one pad.
        elif scored := _scored(_labelled(lines[label:following], 0)):
            # With the boxes across, what follows the last scores is the next pad's title.
            end = label + scored[-1] + 1 if is_across else following
            yield lines[start:end], first - start
            start, first = end, None


def _labelled(lines: Grid, label: int) -> list[Row]:
    return [
        Row(plain(row[label]), box_or_row(plain(row[label])), (*row[:label], "", *row[label + 1 :]))
        for row in transposed(lines)
    ]


def _scored(rows: list[Row]) -> list[int]:
    columns = transposed([row.cells for row in rows if row.kind in BOX_IDS])
    return [place for place, cells in enumerate(columns) if _holds_scores(cells)]


def _holds_scores(cells: tuple[str, ...]) -> bool:
    """Hints are mostly words, though a few may be bare numbers."""
    filled = list(filter(None, cells))
    scores = sum(map(looks_like_points, filled))
    return scores > 0 and 2 * scores >= len(filled)


def _cuts(rows: list[Row]) -> list[int]:
    """Where each pad after the first begins: a little before the first box comes again."""
    boxes = [(place, row.kind) for place, row in enumerate(rows) if row.kind in BOX_IDS - {YATZY}]
    firsts: list[int] = []
    seen: set[str | None] = set()
    for place, kind in boxes:
        if kind == boxes[0][1] and len(seen) >= FEWEST_BOXES - 1:
            firsts.append(place)
            seen = set()
        seen.add(kind)
    if firsts and len(seen) < FEWEST_BOXES - 1:
        firsts.pop()
    # Rows under the last pad, such as a date, show which rows end the earlier pads too.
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
    """On a Swedish pad for six dice, `Kåk` is the full house and `Hus` is two triples."""
    kinds = Counter(row.kind for row in body)
    rows = []
    for row in body:
        is_twice = row.kind in BOX_IDS and kinds[row.kind] == 2
        other = second_meaning(row.label) if is_twice else None
        rows.append(Row(row.label, other, row.cells) if other and other not in kinds else row)
    return rows
