"""Every game in a spreadsheet, with notes that say which game they are about."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice

from yatzy.engine import InvalidInput, YatzyError
from yatzy.i18n import Note
from yatzy.records.dates import depends_on_order, order_shown_by, usual_order, with_whole_years
from yatzy.records.pad_import import PadGame, PadOptions, read_pad
from yatzy.records.pad_layout import Layout, find_games
from yatzy.records.sheets import Sheet

MAX_GAMES = 3000
MAX_NOTES = 30


@dataclass(frozen=True)
class Spreadsheet:
    """`order_matters` if it has a date such as 03-07-2019, and no other tells which is the day."""

    games: list[PadGame]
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


def read_sheets(
    sheets: list[Sheet], options: PadOptions, progress: Callable[[float], None] | None = None
) -> Spreadsheet:
    """Raises `InvalidInput` if there is no game, or if any game is not a possible one."""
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
    games: dict[str, PadGame] = {}
    for done, (layout, sheet_name, place) in enumerate(found):
        if progress and done % 50 == 0:
            progress(done / len(found))
        with place.named_in_errors():
            game = read_pad(layout, sheet_name, options)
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
    return Spreadsheet(list(games.values()), shortened(notes), order_matters)


def shortened(notes: list[Note]) -> list[Note]:
    """Each note once, and no more of them than anyone would read."""
    different = list({repr(note): note for note in notes}.values())
    more = len(different) - MAX_NOTES
    return [*different[:MAX_NOTES], Note("more_notes", count=more)] if more > 1 else different


def _layouts(sheets: list[Sheet], notes: list[Note]) -> Iterator[tuple[Layout, str, _Place]]:
    room = MAX_GAMES
    for sheet in sheets:
        place = _Place(sheet.name if len(sheets) > 1 else None)
        remarks: list[Note] = []
        with place.named_in_errors():
            layouts = list(islice(find_games(sheet, remarks), room + 1))
        if (room := room - len(layouts)) < 0:
            raise InvalidInput("too_many_pads", limit=MAX_GAMES)
        notes += map(place.note, remarks if layouts else [Note("sheet_skipped")])
        for count, layout in enumerate(layouts, start=1):
            yield (
                layout,
                sheet.name,
                replace(place, game=_name(layout, count)) if len(layouts) > 1 else place,
            )


def _name(layout: Layout, count: int) -> Note:
    number = re.search(r"\d{1,9}", layout.number)
    return Note("game_on_sheet", number=number[0] if number else count)


def _later_by(seconds: int, game: PadGame) -> PadGame:
    """The games of one day keep the order that they have in the file."""
    when = min(game.record.started + timedelta(seconds=seconds), datetime.now(UTC))
    return replace(game, record=replace(game.record, started=when, finished=when))
