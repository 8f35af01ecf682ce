"""Finding the scorecards on a sheet: their players' columns, their rows, titles and dates.

A log with a line for each box is first turned into columns. The sheet is then cut into blocks that
each have one list of boxes, and each block's columns are shared out among its games.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

from yatzy.engine import PRESETS, YATZY, InvalidInput, Rules
from yatzy.i18n import Note
from yatzy.records.cells import is_marked_as_text, looks_like_points, plain, points_in
from yatzy.records.labels import (
    BONUS,
    BOX,
    BOX_IDS,
    DATE,
    GAME,
    HEADINGS,
    LEFT,
    NAME,
    NUMBER,
    PART,
    REMARK,
    SUM,
    SUMS,
    UPPER_IDS,
    box_or_row,
    heads_a_total,
    is_numbered,
    may_be_a_box,
    may_head_an_aside,
    second_meaning,
)
from yatzy.records.limits import MAX_CELLS, too_big
from yatzy.records.names import name_key
from yatzy.records.spreadsheet import Grid, Worksheet
from yatzy.records.totals_layout import LOW_TOTAL, TotalsList
from yatzy.records.vocabulary import squeeze, words

_SCORECARD_ROWS = BOX_IDS | set(SUMS)

_HEADER_WITHIN = 30
# Giving up on a line after so many keeps a large sheet of something else from taking long.
_WORDS_BEFORE_BOXES = 40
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
class _Block:
    """A scorecard or a log, turned so that its boxes go down. `body` begins with the first box.

    `title` is the text that stood over it, where that is not in the `heading` rows.
    """

    title: str
    heading: list[Row]
    body: list[Row]

    def scored_columns(self) -> list[int]:
        """The columns that have points in the boxes."""
        return _scored(self.body)

    def totals_alone(self) -> "_Block | None":
        """This block with the boxes emptied and the total as its only sum, if that is filled in."""
        boxes = [place for place, row in enumerate(self.body) if row.kind in BOX_IDS]
        sums = [row for row in self.body[boxes[-1] :] if row.kind == SUM and row.has_points]
        if not sums:
            return None
        kept = (row for row in self.body if row.kind in (*BOX_IDS, *HEADINGS))
        empty = ("",) * len(sums[-1].cells)
        rows = [replace(row, cells=empty) if row.kind in BOX_IDS else row for row in kept]
        return replace(self, body=[*rows, sums[-1]])


@dataclass(frozen=True)
class ScorecardLayout:
    """One game. Every row has one cell for each of the `names`.

    `number` and `day` are what stands under those headings, if anything. `strays` are the labels of
    unknown rows with points among the boxes.
    """

    title: str
    number: str
    day: str
    names: tuple[str, ...]
    rows: tuple[Row, ...]
    strays: tuple[str, ...]

    @property
    def has_boxes(self) -> bool:
        """If not, its last row has the totals."""
        is_filled = any(any(row.cells) for row in self.rows if row.kind in BOX_IDS)
        return is_filled or self.rows[-1].kind != SUM


def find_games(
    sheet: Worksheet, notes: list[Note], slips: list[InvalidInput]
) -> Iterator[ScorecardLayout]:
    """Every scorecard that somebody has written on. What is passed over is added to `notes`.

    Where it cannot tell whose points are which, the cause is added to `slips`.
    """
    # The latest names, by the columns that had points under them.
    names_over: dict[tuple[int, ...], Row] = {}
    for block in _blocks(sheet.rows):
        games: list[ScorecardLayout] = []
        remarks: list[Note] = []
        try:
            if scored := block.scored_columns():
                games = _named_games(block, scored, names_over, remarks)
            if not games and (totals := block.totals_alone()):
                cells = enumerate(totals.body[-1].cells)
                # A template's formulas give zero, and its column of maximum points has a total too.
                if places := [n for n, cell in cells if points_in(cell) and n not in scored]:
                    remarks = []
                    games = _named_games(totals, places, names_over, remarks)
        except InvalidInput as slip:
            slips.append(slip)
        notes += remarks
        yield from games


def games_in_list(found: TotalsList, notes: list[Note]) -> list[ScorecardLayout]:
    """The games in a list of totals. Raises `InvalidInput` if it cannot tell which is which."""
    totals = found.totals
    notes += found.notes
    names = [one.name for one in totals]
    if not all(names):
        raise InvalidInput("pad_no_name")
    days = [_without_time(one.day) for one in totals]
    keys = {place: (one.game, days[place], one.about) for place, one in enumerate(totals)}
    return [
        ScorecardLayout(
            f"{totals[game[0]].about}\n{found.title[:1000]}",
            *keys[game[0]][:2],
            tuple(plain(names[place]) for place in game),
            (Row("", SUM, tuple(totals[place].total for place in game)),),
            strays=(),
        )
        for game in _grouped(keys, names, notes)
    ]


def has_boxes(grid: Grid) -> bool:
    """Whether a sheet has a scorecard's list of boxes, be it filled in or not."""
    return bool(_label_lines(grid) or _label_lines(_transposed(grid)))


def unknown_boxes(grid: Grid) -> list[str]:
    """The labels of what looks like a scorecard in a language that we do not read."""
    for lines in (grid, _transposed(grid)):
        labels = [
            plain(line[0])
            for line in lines[:_HEADER_WITHIN]
            if line[0] and not looks_like_points(line[0])
            if 0 < max((points_in(cell) or 0 for cell in line[1:]), default=0) <= LOW_TOTAL
        ]
        unknown = [label for label in dict.fromkeys(labels) if not box_or_row(label)]
        if len(unknown) >= _FEWEST_BOXES:
            return unknown
    return []


def _named_games(
    block: _Block, scored: list[int], names_over: dict[tuple[int, ...], Row], notes: list[Note]
) -> list[ScorecardLayout]:
    header, columns = _header(block, scored), (len(block.body[0].cells), *scored)
    if any(header.cells[place] for place in scored):
        names_over.clear()
        names_over[columns] = Row("", header.kind, header.cells)
    elif columns in names_over:
        header = names_over[columns]
        notes.append(Note("pad_names_carried"))
    return list(_games(block, header, scored, notes))


def _games(
    block: _Block, header: Row, scored: list[int], notes: list[Note]
) -> Iterator[ScorecardLayout]:
    everything = [*block.heading, *block.body]
    others = [row for row in everything if row is not header]
    numbers, days = _numbers(others, scored), _dates(others)
    names = list(header.cells)
    if numbers and header.kind == NAME and len(given := list(filter(None, names))) == 1:
        # One person's scorecard, with a column for each game.
        names = [given[0] if place in scored else "" for place in range(len(names))]
    places = _players(block, names, scored, notes)
    rows, strays = _scoring_rows(block, header, places, notes)
    over = [row for row in block.heading if row is not header and row.kind not in (DATE, REMARK)]
    beside = sorted(set(range(len(names))) - set(places))
    shared = [block.title, header.label, *(_line(row.only(beside)) for row in over)]
    title = "\n".join(shared)[:1000]
    number_of = _carried_on(numbers.cells if numbers else [""] * len(names))
    if len(given_numbers := set(filter(None, number_of))) == 1:
        number_of = [*given_numbers] * len(names)
    _check_numbers([number_of[place] for place in places], [names[place] for place in places])
    day_of = _days(days.cells if days else [""] * len(names), number_of)
    keys = {place: (number_of[place], day_of[place]) for place in places}
    for game in _grouped(keys, names, notes):
        # A title stands over the first column, but is about them all.
        own = [_title_over(row, game, places) for row in over if row is not numbers]
        yield ScorecardLayout(
            "\n".join([title, *own]),
            *keys[game[0]],
            tuple(plain(names[place]) for place in game),
            tuple(row.only(game) for row in rows),
            strays,
        )


def _line(row: Row) -> str:
    return " | ".join(filter(None, (row.label, *row.cells)))


def _title_over(row: Row, game: list[int], places: list[int]) -> str:
    own = row.only(game).cells
    if row.label and all(cell.isdecimal() for cell in own):
        return ""
    return _line(Row(row.label, None, own if any(own) else (row.cells[places[0]],)))


def _dates(rows: list[Row]) -> Row | None:
    """A log may have the year by itself too."""
    dated = (row for row in rows if row.kind == DATE and any(row.cells))
    return min(
        dated, key=lambda row: all(len(cell) <= len("2019") for cell in row.cells), default=None
    )


def _header(block: _Block, scored: list[int]) -> Row:
    """The row headed `Name`, or else the nearest that names the most columns of scores."""

    def named(row: Row) -> int:
        cells = [row.cells[i] for i in scored if row.cells[i].strip("-–—_=")]
        is_unit = len(cells) > 1 and all(box_or_row(cell) == SUM for cell in cells)
        figures = sum(cell.isdecimal() for cell in cells)
        is_named = row.kind == NAME or figures < (1 if row.kind in (GAME, NUMBER) else len(cells))
        if is_unit or not is_named or row.kind in (DATE, REMARK) or _numbers_games(row, scored):
            return 0
        return len(cells)

    labelled = [row for row in (*block.heading, *block.body) if row.kind == NAME and any(row.cells)]
    best = max(
        reversed(list(filter(named, block.heading))),
        # A column of remarks may be as full as that of the names, but seldom as varied.
        key=lambda row: (named(row), len(set(row.only(scored).cells))),
        default=None,
    )
    if labelled and (best is None or named(labelled[0]) >= min(2, named(best))):
        return labelled[0]
    return best or Row("", None, ("",) * len(block.body[0].cells))


def _numbers_games(row: Row, scored: list[int]) -> bool:
    cells = [row.cells[place] for place in scored if row.cells[place]]
    return bool(cells) and all(not is_marked_as_text(c) and is_numbered(c, GAME) for c in cells)


def _numbers(rows: list[Row], scored: list[int]) -> Row | None:
    """The row that tells the games apart. Numbers that are all different only count the lines."""
    for row in rows:
        cells = [row.cells[place] for place in scored]
        if (row.kind == GAME and any(cells)) or _numbers_games(row, scored):
            return row
    for row in rows:
        cells = [row.cells[place] for place in scored]
        if row.kind == NUMBER and any(cells) and (len(set(cells)) < len(cells) or "" in cells):
            return row
    return None


def _check_numbers(numbers: list[str], names: list[str]) -> None:
    """An odd one among the games' numbers would take a player out of their game."""
    plain_ones = [number.isascii() and number.isdecimal() for number in numbers]
    if 2 * sum(plain_ones) > len(numbers) and not all(plain_ones):
        raise InvalidInput("log_odd_number", name=plain(names[plain_ones.index(False)]))


def _carried_on(cells: Sequence[str]) -> list[str]:
    """A game's number or date is often written once, over or before its first player."""
    return list(accumulate(map(plain, cells), lambda before, cell: cell or before, initial=""))[1:]


def _without_time(cell: str) -> str:
    return re.sub(r"[ T,]+\d\d?:\d\d.*", "", cell)


def _days(cells: Sequence[str], numbers: list[str]) -> list[str]:
    """Each column's date, wherever in its game it is written, and without the time of day."""
    days = list(map(_without_time, cells))
    spread: list[str] = []
    for _, columns in groupby(zip(numbers, days, strict=True), key=lambda column: column[0]):
        own = [day for _, day in columns]
        given = set(filter(None, own))
        spread += [*given] * len(own) if len(given) == 1 else own
    return _carried_on(spread)


def _players(block: _Block, names: list[str], scored: list[int], notes: list[Note]) -> list[int]:
    """Which columns are players. A note is added for each named one that is not."""
    boxes = [row for row in block.body if row.kind in BOX_IDS]
    left = [row for row in block.body if row.kind == LEFT]
    tags = [row for row in block.heading if row.kind in (GAME, NUMBER, DATE)]
    places, with_scores = [], set(scored)
    for place, name in enumerate(names):
        is_player = place in with_scores and not (
            _is_unused(name, place, boxes)
            or _is_aside(name, place, boxes, len(scored))
            or any(heads_a_total(row.cells[place]) for row in tags)
        )
        if is_player or any(row.cells[place] for row in left):
            if not name:
                raise InvalidInput("pad_no_name")
            places.append(place)
        elif name and not is_numbered(name, NAME) and box_or_row(name) not in HEADINGS:
            notes.append(Note("pad_column_skipped", name=name))
    return places


def _is_unused(name: str, place: int, boxes: list[Row]) -> bool:
    """A template may have zeros, or formulas that give zero, where nobody has played."""
    is_nobody = not name or (is_numbered(name, NAME) and not is_marked_as_text(name))
    is_filled = any(any(row.cells) for row in boxes)
    return is_nobody and is_filled and all(points_in(row.cells[place] or "0") == 0 for row in boxes)


def _is_aside(name: str, place: int, boxes: list[Row], scored: int) -> bool:
    """Whether a column of numbers is something else than a player, who may well be called Max."""
    if is_marked_as_text(name) or not (may_head_an_aside(name) or heads_a_total(name)):
        return False
    column = [points_in(row.cells[place]) for row in boxes]
    if heads_a_total(name):
        return scored > 1
    numbers = {str(row.kind): n for row, n in zip(boxes, column, strict=True) if n is not None}
    values = list(numbers.values())
    counts_lines = len(values) == len(boxes) and values == sorted(set(values))
    return counts_lines or any(_mostly_best(numbers, Rules.parse(base)) for base in PRESETS)


def _mostly_best(numbers: dict[str, int], rules: Rules) -> bool:
    best = sum(numbers.get(box) == rules.most_points(box) for box in rules.box_ids)
    return best >= max(2, 0.8 * len(numbers))


def _scoring_rows(
    block: _Block, header: Row, places: list[int], notes: list[Note]
) -> tuple[list[Row], tuple[str, ...]]:
    """The boxes and sums, and the labels of unknown rows among the boxes. Others get a note."""
    filled = {i for i, row in enumerate(block.body) if any(row.only(places).cells)}
    last = max((i for i in filled if block.body[i].kind in BOX_IDS), default=0)
    seen, strays = set(), []
    for place in sorted(filled):
        row = block.body[place].only(places)
        if row.kind in BOX_IDS:
            if row.kind in seen:
                raise InvalidInput("pad_box_twice", label=row.label)
            seen.add(row.kind)
        elif row.kind is None and row.has_points:
            if place < last and row.label:
                strays.append(row.label)
            else:
                notes.append(Note("pad_row_skipped", label=row.label or " ".join(row.cells)))
    # A log may give the totals before the boxes, where their place does not say which they are.
    early = [
        Row(row.label, PART if row.kind == SUM else row.kind, row.cells)
        for row in block.heading
        if row.kind in SUMS and row is not header and row.has_points
    ]
    known = (row for row in block.body if row.kind and row.kind not in HEADINGS)
    return [*early, *known], tuple(strays)


def _grouped(
    keys: Mapping[int, tuple[str, ...]], names: list[str], notes: list[Note]
) -> list[list[int]]:
    """The columns of each game: those with one number and date, until the names come again."""
    groups = defaultdict(list)
    for place, key in keys.items():
        groups[key].append(place)
    if sum(1 for _ in groupby(keys.values())) > len(groups):
        notes.append(Note("log_scattered"))
    games = []
    for key, places in groups.items():
        players = [name_key(plain(names[place])) for place in places]
        size = len(set(players))
        starts = range(0, len(places), size)
        if size == len(places) or (size == 1 and len(places) == 2 and not any(key[:2])):
            games.append(places)
        elif all(sorted(players[i : i + size]) == sorted(set(players)) for i in starts):
            games += [places[start : start + size] for start in starts]
            notes.append(Note("log_split_by_names"))
        else:
            twice = places[players.index(Counter(players).most_common(1)[0][0])]
            raise InvalidInput("log_games_unclear", name=plain(names[twice]))
    return games


def _blocks(grid: Grid) -> Iterator[_Block]:
    """The scorecards and logs on a sheet, whether side by side or one under another."""
    grid = _pivoted_log(grid)
    columns = _transposed(grid)
    across, down = ([_boxes_among(line) for line in lines] for lines in (grid, columns))
    is_across = max(across, default=0) > max(down, default=0)
    for band in _bands(grid if is_across else columns):
        for lines, label in _side_by_side(band, _label_lines(band), is_across):
            # With the boxes across, the lines before their names are titles.
            above = lines[:label] if is_across else []
            rows = _labelled(lines[len(above) :], label - len(above))
            for start, end in pairwise([0, *_cuts(rows), len(rows)]):
                title = "\n".join(" | ".join(filter(None, line[start:end])) for line in above)
                yield _Block(title, *_divide(rows[start:end]))


def _label_lines(lines: Grid) -> list[int]:
    return [place for place, line in enumerate(lines) if _boxes_among(line) >= _FEWEST_BOXES]


def _bands(lines: Grid) -> list[Grid]:
    """Each row of scorecards by itself, since they need not be as wide as those above them."""
    labels = _label_lines(lines)
    if len(labels) < 2:
        return [lines]

    def parts_a_scorecard(cut: int) -> bool:
        around = ([box_or_row(cell) for cell in lines[i][cut - 1 : cut + 1]] for i in labels)
        return any(
            first in _SCORECARD_ROWS and second in _SCORECARD_ROWS - {YATZY}
            for first, second in around
        )

    cuts = [cut for cut in _cuts(_labelled(lines, labels[0])) if not parts_a_scorecard(cut)]
    return [[line[start:end] for line in lines] for start, end in pairwise([0, *cuts, None])]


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
    for top, header in enumerate(grid[:_HEADER_WITHIN]):
        kinds = [None if is_marked_as_text(cell) else box_or_row(cell) for cell in header]
        is_long = {NAME, SUM} <= set(kinds) if NAME in kinds else GAME in kinds or DATE in kinds
        if is_long and BOX in kinds:
            counts = [_boxes_among(column) for column in _transposed(grid[top:])]
            labelled = [place for place, count in enumerate(counts) if count >= _FEWEST_BOXES]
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
    words, distinct = 0, dict.fromkeys(cells)
    for cell in distinct:
        if may_be_a_box(text := plain(cell)) and (kind := box_or_row(text)) in BOX_IDS:
            found.add(kind)
        words += not cell.isdecimal()
        if words > _WORDS_BEFORE_BOXES and not found:
            break
    return len(found) + (found == UPPER_IDS and BONUS in map(box_or_row, map(plain, distinct)))
