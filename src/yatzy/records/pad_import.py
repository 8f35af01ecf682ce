"""A game on a sheet as a finished game with real dice."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Literal

from yatzy.engine import YATZY, Game, InvalidInput, Rules
from yatzy.i18n import Language, Note
from yatzy.records.blocks import Row
from yatzy.records.cells import is_cross, points_in
from yatzy.records.dates import DateOrder, day_in, time_on
from yatzy.records.identity import pad_id
from yatzy.records.labels import (
    BOX_IDS,
    COMPUTER,
    EXTRA,
    EXTRA_ROLL,
    LEFT,
    box_close_to,
    level_named,
    own_words,
)
from yatzy.records.model import GameRecord, Level, Participant
from yatzy.records.names import clean_names
from yatzy.records.pad_game import Column, check_boxes, likeliest_rules, play
from yatzy.records.pad_layout import Layout
from yatzy.records.pad_sums import wrong_sums
from yatzy.records.pad_title import rules_in
from yatzy.records.vocabulary import squeeze

# What an empty box means: that it was struck, or that the player had left.
Blanks = Literal["struck", "left"]

# Hardly anyone leaves this close to the end, but many write nothing for a zero.
MOST_BLANKS_STRUCK = 3


@dataclass(frozen=True)
class PadOptions:
    """What the user says about a spreadsheet. `played` is for the games that have no date."""

    rules: Rules | None = None
    played: date | None = None
    language: Language | None = None
    date_order: DateOrder | None = None
    blanks: Blanks | None = None


@dataclass(frozen=True)
class PadGame:
    """A game that was read. With no `day` it is dated now, and `doubt` may say why."""

    record: GameRecord
    day: date | None
    doubt: Note | None
    has_blanks: bool
    notes: list[Note]


def read_pad(layout: Layout, sheet_name: str, options: PadOptions) -> PadGame:
    """The game on a pad. Raises `InvalidInput` if it is not a possible game."""
    names = clean_names(layout.names)
    written = [_column(layout, seat, name) for seat, name in enumerate(names)]
    stated = rules_in(layout.title)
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
    record = GameRecord(pad_id(names, game), players, game, when, when)
    has_blanks = any(not one.left and len(one.points) < len(rules.boxes) for one in written)
    return PadGame(record, day, doubt, has_blanks, [*notes, *_notes(layout, written, game)])


def _rules(layout: Layout, columns: list[Column], chosen: Rules | None) -> Rules:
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


def _column(layout: Layout, seat: int, name: str) -> Column:
    filled = [row for row in layout.rows if row.cells[seat]]
    points = {str(row.kind): _points(row, seat, name) for row in filled if row.kind in BOX_IDS}
    extras = [row for row in filled if row.kind == EXTRA]
    # On an American pad a cross there is a Yahtzee won, on a Danish one a box struck.
    if points.get(YATZY) and any(is_cross(row.cells[seat]) for row in extras):
        raise InvalidInput("pad_extra_cross", name=name)
    extra = sum(_points(row, seat, name) for row in extras)
    yes = {"x", *own_words("records.yes")}
    ticked = {row.kind for row in filled if squeeze(row.cells[seat]) in yes}
    return Column(name, points, extra, left=LEFT in ticked, extra_roll=EXTRA_ROLL in ticked)


def _with_blanks_struck(column: Column, rules: Rules, blanks: Blanks | None) -> Column:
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


def _level(layout: Layout, seat: int) -> Level | None:
    levels = (level_named(row.cells[seat]) for row in layout.rows if row.kind == COMPUTER)
    return next(filter(None, levels), None)


def _day(
    layout: Layout, sheet_name: str, options: PadOptions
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


def _notes(layout: Layout, columns: list[Column], game: Game) -> list[Note]:
    notes = []
    for seat, column in enumerate(columns):
        pad = game.players[seat].pad
        empty = [box for box in game.rules.boxes if box.id not in column.points]
        if empty and not column.left:
            notes.append(
                Note("pad_left" if pad.open else "pad_struck", name=column.name, boxes=empty)
            )
        notes += wrong_sums(layout.rows, seat, column.name, pad)
    return notes
