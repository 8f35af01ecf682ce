"""Sharing out a sheet's columns among its games, each with its players, rows, title and date."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from yatzy.engine import PRESETS, InvalidInput, Rules
from yatzy.i18n import Note
from yatzy.records.cells import is_marked_as_text, plain, points_in
from yatzy.records.labels import (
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
    box_or_row,
    heads_a_total,
    is_numbered,
    may_head_an_aside,
)
from yatzy.records.names import name_key
from yatzy.records.sheet_blocks import Block, Row, blocks_in
from yatzy.records.spreadsheet import Worksheet
from yatzy.records.totals_layout import TotalsList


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
    for block in blocks_in(sheet.rows):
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


def _named_games(
    block: Block, scored: list[int], names_over: dict[tuple[int, ...], Row], notes: list[Note]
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
    block: Block, header: Row, scored: list[int], notes: list[Note]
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


def _header(block: Block, scored: list[int]) -> Row:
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


def _players(block: Block, names: list[str], scored: list[int], notes: list[Note]) -> list[int]:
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
    block: Block, header: Row, places: list[int], notes: list[Note]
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
