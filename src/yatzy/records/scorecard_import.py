"""The scorecards in a spreadsheet as finished games, with notes that say which they are about."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import islice
from typing import Literal

from yatzy.engine import MAX_PLAYERS, PRESETS, YATZY, Game, InvalidInput, Pad, Rules, YatzyError
from yatzy.i18n import Language, Note
from yatzy.records.cells import is_cross, points_in
from yatzy.records.dates import (
    DateOrder,
    day_in,
    depends_on_order,
    order_shown_by,
    time_on,
    usual_order,
    with_whole_years,
)
from yatzy.records.identity import scorecard_id
from yatzy.records.labels import (
    BONUS,
    BOX_IDS,
    COMPUTER,
    EXTRA,
    EXTRA_ROLL,
    LEFT,
    LOWER,
    PART,
    SUM,
    UPPER,
    box_close_to,
    level_named,
    own_words,
)
from yatzy.records.limits import MAX_SCORECARDS
from yatzy.records.model import GameRecord, Level, Participant
from yatzy.records.names import clean_names
from yatzy.records.scorecard_game import PlayerColumn, check_boxes, likeliest_rules, play
from yatzy.records.scorecard_layout import Row, ScorecardLayout, find_games
from yatzy.records.spreadsheet import Worksheet, read_sheets
from yatzy.records.vocabulary import squeeze

MAX_NOTES = 30

# What an empty box means: that it was struck, or that the player had left.
Blanks = Literal["struck", "left"]

# Hardly anyone leaves this close to the end, but many write nothing for a zero.
MOST_BLANKS_STRUCK = 3


@dataclass(frozen=True)
class ScorecardOptions:
    """What the user says about a spreadsheet. `played` is for the games that have no date."""

    rules: Rules | None = None
    played: date | None = None
    language: Language | None = None
    date_order: DateOrder | None = None
    blanks: Blanks | None = None


@dataclass(frozen=True)
class Scorecard:
    """A game that was read. With no `day` it is dated now, and `doubt` may say why."""

    record: GameRecord
    day: date | None
    doubt: Note | None
    has_blanks: bool
    notes: list[Note]


@dataclass(frozen=True)
class Scorecards:
    """All that a spreadsheet holds.

    `order_matters` if it has a date such as 03-07-2019, and no other tells which is the day.
    """

    games: list[Scorecard]
    notes: list[Note]
    order_matters: bool


@dataclass(frozen=True)
class _Place:
    """Where something is in the file, as far as that needs saying."""

    sheet: str | None
    game: Note | None = None

    def note(self, note: Note) -> Note:
        if self.game:
            note = Note("in_game", game=self.game, cause=note)
        return note if self.sheet is None else Note("on_sheet", sheet=self.sheet, cause=note)

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except YatzyError as error:
            if self.game:
                error = InvalidInput("in_game", game=self.game, cause=error)
            if self.sheet is not None:
                error = InvalidInput("on_sheet", sheet=self.sheet, cause=error)
            raise error from None


def read_scorecards(
    data: bytes, options: ScorecardOptions, progress: Callable[[float], None] | None = None
) -> Scorecards:
    """Every game in a spreadsheet. Raises `InvalidInput` if it has none, or an impossible one."""
    sheets = read_sheets(data)
    notes: list[Note] = []
    found = list(_layouts([sheet for sheet in sheets if sheet.rows], notes))
    if not found:
        raise InvalidInput("pad_not_found" if any(sheet.rows for sheet in sheets) else "file_empty")
    if not options.date_order:
        whole = partial(with_whole_years, language=options.language)
        found = [
            (
                replace(one, title=whole(one.title), number=whole(one.number), day=whole(one.day)),
                whole(sheet),
                place,
            )
            for one, sheet, place in found
        ]
    texts = {
        text for one, sheet, _ in found for text in ([one.day] if one.day else [one.title, sheet])
    }
    shown = order_shown_by(texts)
    order = options.date_order or shown or usual_order(options.language)
    options = replace(options, date_order=order)
    games: dict[str, Scorecard] = {}
    for done, (layout, sheet_name, place) in enumerate(found):
        if progress and done % 50 == 0:
            progress(done / len(found))
        with place.named_in_errors():
            game = _read_scorecard(layout, sheet_name, options)
        if game.record.id in games:
            notes.append(place.note(Note("pad_repeated")))
        else:
            doubt = game.doubt and place.note(game.doubt)
            games[game.record.id] = _later_by(len(games), replace(game, doubt=doubt))
            notes += map(place.note, game.notes)
    undated = sum(not (game.day or game.doubt) for game in games.values())
    if undated and any(game.day for game in games.values()):
        notes.insert(0, Note("some_undated", count=undated))
    order_matters = shown is None and any(map(depends_on_order, texts))
    return Scorecards(list(games.values()), shortened(notes), order_matters)


def shortened(notes: list[Note]) -> list[Note]:
    """Each note once, and no more of them than anyone would read."""
    different = list({repr(note): note for note in notes}.values())
    more = len(different) - MAX_NOTES
    return [*different[:MAX_NOTES], Note("more_notes", count=more)] if more > 1 else different


def _layouts(
    sheets: list[Worksheet], notes: list[Note]
) -> Iterator[tuple[ScorecardLayout, str, _Place]]:
    room = MAX_SCORECARDS
    for sheet in sheets:
        place = _Place(sheet.name if len(sheets) > 1 else None)
        remarks: list[Note] = []
        with place.named_in_errors():
            layouts = list(islice(find_games(sheet, remarks), room + 1))
        if (room := room - len(layouts)) < 0:
            raise InvalidInput("too_many_pads", limit=MAX_SCORECARDS)
        notes += map(place.note, remarks if layouts else [Note("sheet_skipped")])
        for count, layout in enumerate(layouts, start=1):
            yield (
                layout,
                sheet.name,
                replace(place, game=_name(layout, count)) if len(layouts) > 1 else place,
            )


def _name(layout: ScorecardLayout, count: int) -> Note:
    number = re.search(r"\d{1,9}", layout.number)
    return Note("game_on_sheet", number=number[0] if number else count)


def _later_by(seconds: int, game: Scorecard) -> Scorecard:
    """The games of one day keep the order that they have in the file."""
    when = min(game.record.started + timedelta(seconds=seconds), datetime.now(UTC))
    return replace(game, record=replace(game.record, started=when, finished=when))


def _read_scorecard(
    layout: ScorecardLayout, sheet_name: str, options: ScorecardOptions
) -> Scorecard:
    """Raises `InvalidInput` if it is not a possible game."""
    names = clean_names(layout.names)
    written = [_column(layout, seat, name) for seat, name in enumerate(names)]
    stated = _rules_in(layout.title)
    rules = _rules(layout, written, options.rules or stated)
    # Our own export writes every struck box, so its empty ones have not been played.
    blanks = options.blanks or ("left" if stated else None)
    columns = [_with_blanks_struck(column, rules, blanks) for column in written]
    game = play(rules, columns)
    day, doubt, notes = _day(layout, sheet_name, options)
    players = tuple(
        Participant(name, computer=_level(layout, seat), extra_roll=seat in game.extra_rolls)
        for seat, name in enumerate(names)
    )
    when = time_on(day) if day else datetime.now(UTC)
    record = GameRecord(scorecard_id(names, game), players, game, when, when)
    has_blanks = any(not one.left and len(one.points) < len(rules.boxes) for one in written)
    return Scorecard(record, day, doubt, has_blanks, [*notes, *_notes(layout, written, game)])


def _rules(layout: ScorecardLayout, columns: list[PlayerColumn], chosen: Rules | None) -> Rules:
    boxes = [row for row in layout.rows if row.kind in BOX_IDS]
    box_ids = {str(row.kind) for row in boxes}
    rules, *others = [chosen] if chosen else likeliest_rules(box_ids, columns)
    for label in layout.strays:
        lacking = {box.id: box for one in (rules, *others) for box in one.boxes}
        meant = box_close_to(label, lacking.keys() - box_ids)
        raise InvalidInput("pad_unknown_row", label=label, nearest=meant and lacking[meant])
    if others:
        raise InvalidInput("pad_which_game", bases=[rules, *others])
    check_boxes(box_ids, {str(row.kind): row.label for row in boxes if any(row.cells)}, rules)
    return rules


def _column(layout: ScorecardLayout, seat: int, name: str) -> PlayerColumn:
    filled = [row for row in layout.rows if row.cells[seat]]
    points = {str(row.kind): _points(row, seat, name) for row in filled if row.kind in BOX_IDS}
    extras = [row for row in filled if row.kind == EXTRA]
    # On an American scorecard a cross there is a Yahtzee won, on a Danish one a box struck.
    if points.get(YATZY) and any(is_cross(row.cells[seat]) for row in extras):
        raise InvalidInput("pad_extra_cross", name=name)
    extra = sum(_points(row, seat, name) for row in extras)
    yes = {"x", *own_words("records.yes")}
    ticked = {row.kind for row in filled if squeeze(row.cells[seat]) in yes}
    return PlayerColumn(name, points, extra, left=LEFT in ticked, extra_roll=EXTRA_ROLL in ticked)


def _with_blanks_struck(column: PlayerColumn, rules: Rules, blanks: Blanks | None) -> PlayerColumn:
    empty = dict.fromkeys((box for box in rules.box_ids if box not in column.points), 0)
    are_struck = blanks == "struck" if blanks else len(empty) <= MOST_BLANKS_STRUCK
    return (
        replace(column, points=column.points | empty) if are_struck and not column.left else column
    )


def _points(row: Row, seat: int, name: str) -> int:
    cell = row.cells[seat]
    points = points_in(cell)
    if points is None:
        code = "pad_formula" if cell.startswith("=") else "pad_not_points"
        raise InvalidInput(code, name=name, label=row.label, text=cell)
    return points


def _level(layout: ScorecardLayout, seat: int) -> Level | None:
    levels = (level_named(row.cells[seat]) for row in layout.rows if row.kind == COMPUTER)
    return next(filter(None, levels), None)


def _day(
    layout: ScorecardLayout, sheet_name: str, options: ScorecardOptions
) -> tuple[date | None, Note | None, list[Note]]:
    order, played = options.date_order, options.played
    if layout.day:
        readings = [day_in(layout.day, order, is_a_date=True)]
    else:
        readings = [day_in(text, order) for text in (layout.number, layout.title, sheet_name)]
    for reading in readings:
        if isinstance(reading, date):
            is_overruled = played and played != reading
            return reading, None, [Note("pad_date_in_title", day=reading)] if is_overruled else []
    doubts = (reading for reading in readings if isinstance(reading, Note))
    return played, None if played else next(doubts, None), []


def _notes(layout: ScorecardLayout, columns: list[PlayerColumn], game: Game) -> list[Note]:
    notes = []
    for seat, column in enumerate(columns):
        pad = game.players[seat].pad
        empty = [box for box in game.rules.boxes if box.id not in column.points]
        if empty and not column.left:
            notes.append(
                Note("pad_left" if pad.open else "pad_struck", name=column.name, boxes=empty)
            )
        notes += _wrong_sums(layout.rows, seat, column.name, pad)
    return notes


def _wrong_sums(rows: tuple[Row, ...], seat: int, name: str, pad: Pad) -> Iterator[Note]:
    """A note for each sum or bonus in a player's column that does not agree with the boxes."""
    filled = [row for row in rows if row.has_points]
    for place, row in enumerate(filled):
        written = points_in(row.cells[seat])
        # A cross by the bonus means yes to some and no to others.
        if (
            row.kind not in (SUM, PART, UPPER, LOWER, BONUS)
            or written is None
            or is_cross(row.cells[seat])
        ):
            continue
        if _is_a_mark(row, written, pad):
            continue
        readings = _right_sums(row, {later.kind for later in filled[place + 1 :]}, pad)
        if written not in readings:
            right = min(readings, key=lambda reading: abs(reading - written))
            yield Note(
                "pad_bonus_wrong" if row.kind == BONUS else "pad_sum_wrong",
                name=name,
                label=row.label,
                written=written,
                right=right,
                upper=pad.upper,
            )


def _is_a_mark(row: Row, written: int, pad: Pad) -> bool:
    """A log may have 1 for a bonus that was earned, and a place or a win as its `Result`."""
    if row.kind == BONUS:
        return written == 1 and pad.bonus > 0
    return row.kind == SUM and all((points_in(cell) or 0) <= MAX_PLAYERS for cell in row.cells)


def _right_sums(row: Row, below: set[str | None], pad: Pad) -> list[int]:
    """What the row may rightly say, going by its name and by the rows below it."""
    upper = [pad.upper] if BONUS in below else [pad.upper, pad.upper + pad.bonus]
    lower_sum = pad.total - pad.upper - pad.bonus
    lower = [lower_sum, lower_sum - pad.extra]
    any_sum = [*upper, *lower, pad.total, pad.total - pad.bonus, pad.total - pad.extra]
    if row.kind == PART:
        return [pad.upper + pad.bonus, *any_sum]
    if row.kind != SUM:
        return {BONUS: [pad.bonus], UPPER: upper, LOWER: lower}[str(row.kind)]
    if below & BOX_IDS:
        return upper
    return any_sum if below & {SUM, BONUS, EXTRA} else [pad.total]


def _rules_in(title: str) -> Rules | None:
    """The ruleset that export puts in brackets. Raises `InvalidInput` if it is none."""
    bases = "|".join(map(re.escape, PRESETS))
    found = re.search(rf"\(((?:{bases})(?:\+[^()]*)?)\)", title, re.IGNORECASE)
    return Rules.parse(found[1]) if found else None
