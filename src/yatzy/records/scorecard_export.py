"""A scorecard as a spreadsheet: xlsx for people, and CSV for scripts."""

import csv
import io
from collections.abc import Iterator

from yatzy.engine import Rules
from yatzy.i18n import Day, Language, Words
from yatzy.records.cells import as_text, for_xml, is_marked_as_text
from yatzy.records.model import GameRecord, day_of


def write_scorecard_csv(record: GameRecord, language: Language, *, sums: bool = True) -> bytes:
    """Boxes down and players across, in UTF-8 with semicolons. `sums` may be left blank."""
    text = io.StringIO()
    # No `sep=;` line: with one, Excel disregards the byte-order mark and garbles æøå.
    csv.writer(text, delimiter=";").writerows(_rows(record, Words(language), sums))
    return text.getvalue().encode("utf-8-sig")


def write_scorecard_xlsx(record: GameRecord, language: Language, *, sums: bool = True) -> bytes:
    """The same rows as xlsx, which opens alike in every country."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    words, book = Words(language), Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Yatzy"
    bold = {words(key) for key in ("records.box", "pad.sum", "pad.total")}
    for number, row in enumerate(_rows(record, words, sums), start=1):
        for place, given in enumerate(row, start=1):
            value = for_xml(given) if isinstance(given, str) else given
            cell = sheet.cell(number, place)
            cell.value = None if value == "" else value
            if isinstance(value, str) and is_marked_as_text(value):
                # An xlsx file keeps the apostrophe out of sight.
                cell.value, cell.data_type, cell.quotePrefix = value[1:], "s", True
            cell.font = Font(name="Calibri", size=11, bold=number == 1 or row[0] in bold)
            cell.alignment = Alignment(horizontal="right" if place > 1 else "left")
    for place, name in enumerate([" " * 18, *(who.name for who in record.players)], start=1):
        sheet.column_dimensions[get_column_letter(place)].width = max(10, len(name) + 3)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(record: GameRecord, words: Words, sums: bool) -> Iterator[list[str | int | None]]:
    rules, seats = record.game.rules, record.game.players
    pads = [seat.pad for seat in seats]
    yield [_title(rules, day_of(record.started), words), *("" for _ in pads)]
    yield [words("records.box"), *(as_text(player.name) for player in record.players)]
    for box in rules.boxes:
        yield [words.box(box), *(pad.boxes.get(box.id) for pad in pads)]
        if box == rules.upper_boxes[-1]:
            yield [words("pad.sum"), *(pad.upper if sums else None for pad in pads)]
            yield [words("pad.bonus"), *(pad.bonus for pad in pads)]
    if rules.extra_yatzy:
        yield [words("pad.extra"), *(pad.extra for pad in pads)]
    yield [words("pad.total"), *(pad.total if sums else None for pad in pads)]
    if not all(seat.active for seat in seats):
        yield [
            words("records.left"),
            *("" if seat.active else words("records.yes") for seat in seats),
        ]
    if with_extra := record.game.extra_rolls:
        marks = (words("records.yes") if seat in with_extra else "" for seat in range(len(seats)))
        yield [words("rule.extra-roll"), *marks]
    levels = [player.computer for player in record.players]
    if any(levels):
        yield [words("records.computer"), *(level and words(f"level.{level}") for level in levels)]


def _title(rules: Rules, day: Day, words: Words) -> str:
    """Import reads the rules and the date back from this."""
    return f"{words.ruleset(rules)} · {words.date(day)} ({rules})"
