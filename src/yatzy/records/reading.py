"""Games from a file of any kind that we read, told apart by content."""

import json
import re
from dataclasses import dataclass
from datetime import date

from yatzy.engine import InvalidInput, Rules
from yatzy.i18n import Language, Note
from yatzy.records.json_record import FORMAT, RecordReader
from yatzy.records.limits import MAX_RECORD_BYTES, check_size
from yatzy.records.model import GameRecord, TotalsRecord
from yatzy.records.notations import Crosses
from yatzy.records.scorecard import ScorecardOptions
from yatzy.records.scorecard_import import read_scorecards, shortened
from yatzy.records.slips import refuse
from yatzy.records.spreadsheet import is_zip

# How the files that people mistake for a spreadsheet begin.
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "file_old_excel",
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a": "file_picture",
    rb"II\*\x00|MM\x00\*|RIFF....WEBP|....ftyp": "file_picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "file_archive",
    rb"SQLite format 3": "file_database",
}


@dataclass(frozen=True)
class GamesRead:
    """`totals` are the games without boxes. `notes` are for the user, by `Words.note`."""

    records: list[GameRecord]
    notes: list[Note]
    totals: list[TotalsRecord]


def read_games(
    data: bytes,
    *,
    rules: Rules | None = None,
    played: date | None = None,
    language: Language | None = None,
    crosses: Crosses | None = None,
) -> GamesRead:
    """Every game in a game record or a spreadsheet. Raises `InvalidInput`, and then gives none.

    The options are for spreadsheets. `language` is the one by which 03-07-2019 is read.
    """
    if is_record(data):
        reader = RecordReader(data)
        games, slips, notes = list(reader.games()), reader.slips, reader.notes
    else:
        found = read_scorecards(data, ScorecardOptions(rules, played, language, crosses=crosses))
        doubts = (game.dating.doubt for game in found.games)
        notes = shortened([Note("dated_today", cause=doubt) for doubt in doubts if doubt])
        games, slips = [game.record for game in found.games], found.slips
        notes += [*found.title_dates, *found.notes]
    refuse(slips)
    records = [game for game in games if isinstance(game, GameRecord)]
    return GamesRead(records, notes, [game for game in games if isinstance(game, TotalsRecord)])


def is_record(data: bytes) -> bool:
    """Whether this is JSON rather than a spreadsheet. Raises `InvalidInput` if it is neither."""
    check_size(data, MAX_RECORD_BYTES)
    for beginning, code in _REFUSED.items():
        if re.match(beginning, data, re.DOTALL):
            raise InvalidInput(code)
    if is_zip(data):
        return False
    start = data[:4096].decode(json.detect_encoding(data), errors="ignore").lstrip()
    if re.match(r"<(\?xml|!doctype|html|table)", start, re.IGNORECASE):
        raise InvalidInput("file_other_sheet", kind="HTML/XML")
    return bool(re.match(r"\{|\[\s*[\[\]{]", start)) or f'"{FORMAT}"' in start
