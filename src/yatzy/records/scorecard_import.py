"""The games in a spreadsheet, with notes and slips that say which game they are about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from yatzy.engine import PRESETS, Game, InvalidInput, Rules, YatzyError
from yatzy.i18n import Day, Language, Note
from yatzy.records import notations
from yatzy.records.cells import points_in
from yatzy.records.dates import (
    DateOrder,
    depends_on_order,
    order_shown_by,
    usual_order,
    with_whole_years,
)
from yatzy.records.identity import scorecard_id, totals_id
from yatzy.records.labels import BOX_IDS, COMPUTER, box_close_to, level_named, own_words
from yatzy.records.limits import MAX_SCORECARDS
from yatzy.records.model import (
    AnyRecord,
    GameRecord,
    Level,
    Participant,
    TotalsRecord,
    may_be_same_day,
    time_on,
)
from yatzy.records.names import clean_names, name_key
from yatzy.records.notations import DICE, FROM_PAR, POINTS, Crosses
from yatzy.records.scorecard_dates import Dating, settled, written_date
from yatzy.records.scorecard_game import PlayerColumn, check_boxes, likeliest_rules, play
from yatzy.records.scorecard_layout import (
    ScorecardLayout,
    find_games,
    games_in_list,
    has_boxes,
    unknown_boxes,
)
from yatzy.records.scorecard_sums import wrong_sums
from yatzy.records.slips import kept, refuse, slips_in
from yatzy.records.spreadsheet import Worksheet, read_sheets
from yatzy.records.totals_layout import TotalsList, find_totals
from yatzy.records.vocabulary import squeeze, tokens

MAX_NOTES = 30
_BASE_GAMES = [Rules(base) for base in PRESETS]

# What an empty box means: that it was struck, or that the player had left.
Blanks = Literal["struck", "left"]

# Hardly anyone leaves this close to the end, but many write nothing for a zero.
MOST_BLANKS_STRUCK = 3


@dataclass(frozen=True)
class ScorecardOptions:
    """What the user says about a spreadsheet. `played` is for the games that have no date.

    Without `title_dates`, a date in the midst of other words is not the game's.
    """

    rules: Rules | None = None
    played: Day | None = None
    language: Language | None = None
    date_order: DateOrder | None = None
    blanks: Blanks | None = None
    crosses: Crosses | None = None
    title_dates: bool = True


@dataclass(frozen=True)
class Scorecard:
    """A game that was read. If `dating` has no day, it is dated now."""

    record: AnyRecord
    dating: Dating
    notes: list[Note] = field(default_factory=list)
    has_blanks: bool = False
    notation: str = POINTS

    @property
    def totals(self) -> frozenset[tuple[str, int]]:
        """Each name's key with its total."""
        record = self.record
        names = (name_key(who.name) for who in record.players)
        if isinstance(record, TotalsRecord):
            return frozenset(zip(names, record.totals, strict=True))
        return frozenset(zip(names, (one.pad.total for one in record.game.players), strict=True))


@dataclass(frozen=True)
class Scorecards:
    """All that a spreadsheet holds. `slips` has why any games could not be read.

    `order_matters` if it has a date such as 03-07-2019, and no other tells which is the day.
    `title_dates` has a note for each date that was found in the midst of other words.
    """

    games: list[Scorecard]
    notes: list[Note]
    slips: list[YatzyError]
    order_matters: bool
    title_dates: list[Note]


@dataclass(frozen=True)
class _Place:
    """Where something is in the file, as far as that needs saying."""

    sheet: str | None
    game: Note | None = None

    def note(self, note: Note) -> Note:
        if self.game:
            note = Note("in_game", game=self.game, cause=note)
        return note if self.sheet is None else Note("on_sheet", sheet=self.sheet, cause=note)

    def slips(self, error: YatzyError) -> Iterator[YatzyError]:
        for slip in slips_in(error):
            cause = InvalidInput("in_game", game=self.game, cause=slip) if self.game else slip
            is_placed = self.sheet is not None
            yield InvalidInput("on_sheet", sheet=self.sheet, cause=cause) if is_placed else cause


class _Found(NamedTuple):
    layout: ScorecardLayout
    sheet_name: str
    place: _Place


def read_scorecards(
    data: bytes, options: ScorecardOptions, progress: Callable[[float], None] | None = None
) -> Scorecards:
    """The games in a spreadsheet. Raises `InvalidInput` unless at least one can be read."""
    sheets = [sheet for sheet in read_sheets(data) if sheet.rows]
    notes: list[Note] = []
    slips: list[YatzyError] = []
    found = list(_layouts(sheets, notes, slips))
    if not (found or slips):
        raise _nothing_in(sheets)
    if not options.date_order:
        found = [_with_whole_years(each, options.language) for each in found]
    texts = {
        text for one, sheet, _ in found for text in ([one.day] if one.day else [one.title, sheet])
    }
    shown = order_shown_by(texts)
    order = options.date_order or shown or usual_order(options.language)
    options = replace(options, date_order=order)
    read = _read_all(found, options, (), progress)
    if seen := {one.notation for one in read if isinstance(one, Scorecard)} - {POINTS}:
        read = _read_all(found, options, seen, progress)
    placed = []
    for (_, _, place), one in zip(found, read, strict=True):
        if isinstance(one, Scorecard):
            placed.append((one, place))
        else:
            slips += place.slips(one)
    if not placed:
        refuse(slips)
    games = list(_each_once(placed, notes))
    undated = sum(not (game.dating.day or game.dating.doubt) for game in games)
    if undated and any(game.dating.day for game in games):
        notes.insert(0, Note("some_undated", count=undated))
    order_matters = shown is None and any(map(depends_on_order, texts))
    titles = (game.dating for game in games if game.dating.title)
    title_dates = shortened([Note("date_among_words", day=d.day, text=d.title) for d in titles])
    return Scorecards(games, shortened(notes), slips, order_matters, title_dates)


def shortened(notes: list[Note]) -> list[Note]:
    """Each note once, and no more of them than anyone would read."""
    different = list({repr(note): note for note in notes}.values())
    more = len(different) - MAX_NOTES
    return [*different[:MAX_NOTES], Note("more_notes", count=more)] if more > 1 else different


def _nothing_in(sheets: list[Worksheet]) -> InvalidInput:
    for sheet in sheets:
        if labels := unknown_boxes(sheet.rows):
            return InvalidInput("pad_boxes_unknown", first=labels[0], last=labels[-1])
    return InvalidInput("pad_not_found" if sheets else "file_empty")


def _layouts(
    sheets: list[Worksheet], notes: list[Note], slips: list[YatzyError]
) -> Iterator[_Found]:
    room = MAX_SCORECARDS
    by_sheet = []
    for sheet in sheets:
        remarks: list[Note] = []
        faults: list[InvalidInput] = []
        layouts = list(islice(find_games(sheet, remarks, faults), room + 1))
        room -= len(layouts)
        _check_room(room)
        by_sheet.append((sheet, layouts, remarks, faults))
    has_scorecards = room < MAX_SCORECARDS
    for sheet, layouts, remarks, faults in by_sheet:
        place = _Place(sheet.name if len(sheets) > 1 else None)
        try:
            totals = None if layouts or faults else _list_on(sheet, has_scorecards)
            layouts += games_in_list(totals, remarks) if totals else []
        except InvalidInput as fault:
            faults.append(fault)
        else:
            room -= len(layouts) if totals else 0
        _check_room(room)
        slips += (slip for fault in faults for slip in place.slips(fault))
        notes += map(place.note, remarks if layouts or faults else [Note("sheet_skipped")])
        for count, layout in enumerate(layouts, start=1):
            own = replace(place, game=_name(layout, count)) if len(layouts) > 1 else place
            yield _Found(layout, sheet.name, own)


def _check_room(room: int) -> None:
    if room < 0:
        raise InvalidInput("too_many_pads", limit=MAX_SCORECARDS)


def _list_on(sheet: Worksheet, has_scorecards: bool) -> TotalsList | None:
    """Beside scorecards, a sheet of totals without dates or numbers only sums them up."""
    totals = find_totals(sheet.rows)
    if not totals or has_boxes(sheet.rows) or unknown_boxes(sheet.rows):
        return None
    return totals if totals.is_of_games or not has_scorecards else None


def _name(layout: ScorecardLayout, count: int) -> Note:
    number = re.search(r"\d{1,9}", layout.number)
    return Note("game_on_sheet", number=number[0] if number else count)


def _with_whole_years(found: _Found, language: Language | None) -> _Found:
    whole, one = partial(with_whole_years, language=language), found.layout
    layout = replace(one, title=whole(one.title), number=whole(one.number), day=whole(one.day))
    return _Found(layout, whole(found.sheet_name), found.place)


def _read_all(
    found: list[_Found],
    options: ScorecardOptions,
    seen: Collection[str],
    progress: Callable[[float], None] | None,
) -> list[Scorecard | YatzyError]:
    """`seen` are the notations that the file is known to use."""
    read: list[Scorecard | YatzyError] = []
    for layout, sheet_name, _ in found:
        if progress and len(read) % 50 == 0:
            progress(len(read) / len(found))
        written = written_date(layout, sheet_name, options.date_order)
        dating = settled(
            written, options.played, trusts_titles=options.title_dates, is_alone=len(found) == 1
        )
        try:
            if layout.has_boxes:
                read.append(_read_scorecard(layout, dating, options, seen))
            else:
                read.append(_read_totals(layout, sheet_name, dating, options.rules))
        except YatzyError as error:
            read.append(kept(error))
    return read


def _each_once(placed: list[tuple[Scorecard, _Place]], notes: list[Note]) -> Iterator[Scorecard]:
    """The games less any that are there twice, as pads or in a list that repeats others."""
    # By their totals: the date of each game, and its sheet unless it is a pad.
    earlier: dict[object, list[tuple[Day | None, _Place | None]]] = defaultdict(list)
    for one in (one for one, _ in placed if isinstance(one.record, GameRecord)):
        earlier[one.totals].append((one.dating.day, None))
    times: Counter[str] = Counter()
    count = 0
    for one, place in placed:
        record, day = one.record, one.dating.written
        repeat = times[record.id]
        times[record.id] += 1
        if isinstance(record, TotalsRecord):
            sheet = _Place(place.sheet)
            days = (other for other, where in earlier[one.totals] if where != sheet)
            if any(not (day and other) or may_be_same_day(day, other) for other in days):
                notes.append(sheet.note(Note("totals_elsewhere")))
                continue
            if day and len(record.players) > 1:
                earlier[one.totals].append((day, sheet))
            # The same totals come again by chance, except for several players on one day.
            if repeat and not (isinstance(day, date) and len(record.players) > 1):
                names = (who.name for who in record.players)
                record, repeat = replace(record, id=totals_id(names, record.totals, day, repeat)), 0
        if repeat:
            notes.append(place.note(Note("pad_repeated")))
            continue
        notes += (note if _is_about_the_file(note) else place.note(note) for note in one.notes)
        # The games of one day keep the order that they have in the file.
        when = record.started + timedelta(seconds=count)
        when = min(when, datetime.now(UTC)) if isinstance(one.dating.day, date | None) else when
        dating = replace(one.dating, doubt=one.dating.doubt and place.note(one.dating.doubt))
        yield replace(one, record=replace(record, started=when, finished=when), dating=dating)
        count += 1


def _is_about_the_file(note: Note) -> bool:
    return note.code in ("totals_rules", "pad_from_par", "pad_dice_counts", "pad_running_totals")


def _when(dating: Dating) -> datetime:
    return time_on(dating.day) if dating.day else datetime.now(UTC)


def _read_totals(
    layout: ScorecardLayout, sheet_name: str, dating: Dating, chosen: Rules | None
) -> Scorecard:
    """Raises `InvalidInput` if they are not possible ones."""
    names, cells = clean_names(layout.names), layout.rows[-1].cells
    refuse(
        [
            InvalidInput("total_not_a_number", name=name, text=cell)
            for name, cell in zip(names, cells, strict=True)
            if points_in(cell) is None
        ]
    )
    totals = tuple(points_in(cell) or 0 for cell in cells)
    box_ids = {str(row.kind) for row in layout.rows if row.kind in BOX_IDS}
    struck = PlayerColumn("", dict.fromkeys(box_ids, 0), extra=0, left=False)
    fitting = likeliest_rules(box_ids, [struck]) if box_ids else _BASE_GAMES
    named = _rules_in(layout.title) or _base_named(f"{layout.title}\n{sheet_name}", fitting)
    rules = chosen or named or fitting[0]
    is_assumed = not (chosen or named) and len(fitting) > 1
    game_id, when = totals_id(names, totals, dating.written, 0), _when(dating)
    record = TotalsRecord(game_id, tuple(map(Participant, names)), rules, totals, when, when)
    assumed = [Note("totals_rules", rules=rules)] if is_assumed else []
    return Scorecard(record, dating, [*dating.notes, *assumed])


def _read_scorecard(
    layout: ScorecardLayout, dating: Dating, options: ScorecardOptions, seen: Collection[str]
) -> Scorecard:
    """Raises `InvalidInput` if it is not a possible game."""
    names, rows, stated = clean_names(layout.names), layout.rows, _rules_in(layout.title)
    written = notations.written_columns(rows, names)
    box_ids = {str(row.kind) for row in rows if row.kind in BOX_IDS}
    # The notation is judged under the likeliest rules, and the rules again once it is known.
    rules = options.rules or stated or likeliest_rules(box_ids, written)[0]
    notation = notations.likeliest_notation(rows, written, rules, seen)
    written = notations.in_points(rows, written, rules, notation)
    rules = _rules(layout, written, options.rules or stated)
    written = notations.with_crosses(rows, written, rules, options.crosses)
    # Our own export writes every struck box, so its empty ones have not been played.
    blanks = options.blanks or ("left" if stated else None)
    game = play(rules, [_with_blanks_struck(column, rules, blanks) for column in written])
    players = tuple(
        Participant(name, computer=_level(layout, seat), extra_roll=seat in game.extra_rolls)
        for seat, name in enumerate(names)
    )
    record = GameRecord(scorecard_id(names, game), players, game, _when(dating), _when(dating))
    has_blanks = any(not one.left and len(one.points) < len(rules.boxes) for one in written)
    notes = [*dating.notes, *_notes(layout, written, game, notation)]
    return Scorecard(record, dating, notes, has_blanks, notation)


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


def _with_blanks_struck(column: PlayerColumn, rules: Rules, blanks: Blanks | None) -> PlayerColumn:
    empty = dict.fromkeys((box for box in rules.box_ids if box not in column.points), 0)
    are_struck = blanks == "struck" if blanks else len(empty) <= MOST_BLANKS_STRUCK
    return (
        replace(column, points=column.points | empty) if are_struck and not column.left else column
    )


def _level(layout: ScorecardLayout, seat: int) -> Level | None:
    levels = (level_named(row.cells[seat]) for row in layout.rows if row.kind == COMPUTER)
    return next(filter(None, levels), None)


def _notes(
    layout: ScorecardLayout, columns: list[PlayerColumn], game: Game, notation: str
) -> Iterator[Note]:
    if notation in FROM_PAR:
        yield Note("pad_from_par", par=notations.par_of(game.rules))
    elif notation != POINTS:
        yield Note("pad_dice_counts" if notation == DICE else "pad_running_totals")
    for seat, column in enumerate(columns):
        pad = game.players[seat].pad
        empty = [box for box in game.rules.boxes if box.id not in column.points]
        if empty and not column.left:
            yield Note("pad_left" if pad.open else "pad_struck", name=column.name, boxes=empty)
        # In the other notations the sums are counted in other ways too.
        if notation in (POINTS, DICE):
            yield from wrong_sums(layout.rows, seat, column.name, pad)


def _rules_in(title: str) -> Rules | None:
    """The ruleset that export puts in brackets. Raises `InvalidInput` if it is none."""
    bases = "|".join(map(re.escape, PRESETS))
    found = re.search(rf"\(((?:{bases})(?:\+[^()]*)?)\)", title, re.IGNORECASE)
    return Rules.parse(found[1]) if found else None


def _base_named(title: str, fitting: Sequence[Rules]) -> Rules | None:
    """The one of these games that the title names. Its first line is the most particular."""
    for line in filter(None, title.splitlines()):
        for rules in fitting:
            names = own_words(f"base.{rules.base}")
            if rules.base in tokens(line) or any(name in squeeze(line) for name in names):
                return rules
    return None
