"""The games in a spreadsheet, with notes and slips that say which game they are about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import islice
from typing import NamedTuple

from yatzy.engine import InvalidInput, YatzyError
from yatzy.i18n import Day, Language, Note
from yatzy.records.dates import depends_on_order, order_shown_by, usual_order, with_whole_years
from yatzy.records.identity import totals_id
from yatzy.records.limits import MAX_SCORECARDS
from yatzy.records.model import GameRecord, TotalsRecord, may_be_same_day
from yatzy.records.notations import POINTS
from yatzy.records.scorecard import Scorecard, ScorecardOptions, read_boxes, read_totals
from yatzy.records.scorecard_dates import settled, written_date
from yatzy.records.scorecard_layout import ScorecardLayout, find_games, games_in_list
from yatzy.records.sheet_blocks import has_boxes, unknown_boxes
from yatzy.records.slips import kept, refuse, slips_in
from yatzy.records.spreadsheet import Worksheet, read_sheets
from yatzy.records.totals_layout import TotalsList, find_totals

MAX_NOTES = 30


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
    read = _read_all(found, options, progress)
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
    found: list[_Found], options: ScorecardOptions, progress: Callable[[float], None] | None
) -> list[Scorecard | YatzyError]:
    read_one = partial(_read_one, options=options, is_alone=len(found) == 1)
    read: list[Scorecard | YatzyError] = []
    for each in found:
        if progress and len(read) % 50 == 0:
            progress(len(read) / len(found))
        read.append(read_one(each, seen=()))
    seen = {one.notation for one in read if isinstance(one, Scorecard)} - {POINTS}
    for place, one in enumerate(read if seen else ()):
        # One that showed the file's only other notation by itself would be read the same again.
        if not (isinstance(one, Scorecard) and seen == {one.notation}):
            read[place] = read_one(found[place], seen=seen)
    return read


def _read_one(
    found: _Found, options: ScorecardOptions, *, is_alone: bool, seen: Collection[str]
) -> Scorecard | YatzyError:
    """`seen` are the notations that the file is known to use."""
    layout, sheet_name, _ = found
    written = written_date(layout, sheet_name, options.date_order)
    dating = settled(written, options.played, trusts_titles=options.title_dates, is_alone=is_alone)
    try:
        if layout.has_boxes:
            return read_boxes(layout, dating, options, seen)
        return read_totals(layout, sheet_name, dating, options.rules)
    except YatzyError as error:
        return kept(error)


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
