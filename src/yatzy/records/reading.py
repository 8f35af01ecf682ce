"""Games from a file of any kind that we read, told apart by content."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from yatzy.engine import InvalidInput, Rules
from yatzy.i18n import Language, Note
from yatzy.records.json_record import FORMAT, MAX_RECORD_BYTES, records_in
from yatzy.records.model import GameRecord
from yatzy.records.pad_import import PadOptions
from yatzy.records.sheets import read_csv
from yatzy.records.spreadsheet import Spreadsheet, read_sheets, shortened
from yatzy.records.text import check_size
from yatzy.records.workbook import read_workbook

__all__ = [
    "MAX_RECORD_BYTES",
    "Reading",
    "is_record",
    "read_games",
    "read_spreadsheet",
]

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# How the files that people mistake for a spreadsheet begin.
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "file_old_excel",
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a": "file_picture",
    rb"II\*\x00|MM\x00\*|RIFF....WEBP|....ftyp": "file_picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "file_archive",
    rb"SQLite format 3": "file_database",
}


@dataclass(frozen=True)
class Reading:
    """`notes` are what the user should hear about the file. `Words.note` words them."""

    records: list[GameRecord]
    notes: list[Note]


def read_games(
    data: bytes,
    *,
    rules: Rules | None = None,
    played: date | None = None,
    language: Language | None = None,
) -> Reading:
    """Every game in a game record or a spreadsheet. Raises `InvalidInput`, and then gives none.

    `rules`, `played` and `language`, by which 03-07-2019 is read, are for spreadsheets.
    """
    if is_record(data):
        notes: list[Note] = []
        return Reading(list(records_in(data, notes)), notes)
    sheet = read_spreadsheet(data, PadOptions(rules, played, language))
    doubts = [Note("dated_today", cause=game.doubt) for game in sheet.games if game.doubt]
    return Reading([game.record for game in sheet.games], [*shortened(doubts), *sheet.notes])


def is_record(data: bytes) -> bool:
    """Whether this is JSON rather than a spreadsheet. Raises `InvalidInput` if it is neither."""
    check_size(data, MAX_RECORD_BYTES)
    for beginning, code in _REFUSED.items():
        if re.match(beginning, data, re.DOTALL):
            raise InvalidInput(code)
    if data.startswith(_ZIP):
        return False
    start = data[:4096].decode(json.detect_encoding(data), errors="ignore").lstrip()
    if re.match(r"<(\?xml|!doctype|html|table)", start, re.IGNORECASE):
        raise InvalidInput("file_other_sheet", kind="HTML/XML")
    return bool(re.match(r"\{|\[\s*[\[\]{]", start)) or f'"{FORMAT}"' in start


def read_spreadsheet(
    data: bytes, options: PadOptions, progress: Callable[[float], None] | None = None
) -> Spreadsheet:
    """The games in a CSV, xlsx or ods file. Raises `InvalidInput`."""
    sheets = read_workbook(data) if data.startswith(_ZIP) else [read_csv(data)]
    return read_sheets(sheets, options, progress)
