"""A CSV file as a grid of text."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from yatzy.engine import InvalidInput
from yatzy.records.cells import plain, points_in
from yatzy.records.labels import BONUS, BOX_IDS, UPPER_IDS, box_or_row, may_be_a_box
from yatzy.records.text import MEGABYTE, check_size

MAX_CSV_BYTES = 2 * MEGABYTE
MAX_ROWS = 10_000
MAX_COLUMNS = 200
# Rows times columns, of those that are not blank, on all of a file's sheets together.
MAX_CELLS = 300_000
_ROWS_SAMPLED = 60
# Giving up on a line after so many keeps a large sheet of something else from taking long.
_WORDS_BEFORE_BOXES = 40
# More than the digits 1 to 6, which a column of scores may hold as well as one of labels.
FEWEST_BOXES = 7
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    # Excel's CSV on Windows, on an older Mac and for MS-DOS.
    *("cp1252", "mac-roman", "cp850"),
)

Grid = list[tuple[str, ...]]


@dataclass(frozen=True)
class Sheet:
    """`rows` are equally long, and none is blank."""

    rows: Grid
    name: str = ""


def read_csv(data: bytes) -> Sheet:
    """The cells of a CSV file. Raises `InvalidInput` if it is not text or is past a limit."""
    check_size(data, MAX_CSV_BYTES)
    text = _decode(data).rstrip("\x00\x1a")
    if "\x00" in text:
        raise InvalidInput("file_unknown")
    declared = re.match(r'"?sep=([^"\r\n])"?[;,\t]*[\r\n]', text, re.IGNORECASE)
    separators = dict.fromkeys([declared[1] if declared else ";", *";,\t|"])
    # A title or `12,0` misleads a sniffer; the right separator is the one that gives a pad.
    text = text[declared.end() if declared else 0 :]
    separator = max(separators, key=lambda mark: _likeness(_split(text, mark, _ROWS_SAMPLED)))
    rows = _split(text, separator, MAX_ROWS + 1)
    if text.strip(f'{separator} \t\r\n"') and not rows:
        raise InvalidInput("file_unknown")
    if len(rows) > MAX_ROWS or any(any(row[MAX_COLUMNS:]) for row in rows):
        raise too_big()
    return Sheet(tidy(row[:MAX_COLUMNS] for row in rows))


def too_big() -> InvalidInput:
    """The error for a sheet that is past a limit."""
    return InvalidInput("sheet_too_big", rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS)


def tidy(rows: Iterable[Iterable[str]]) -> Grid:
    """Without stray spaces, blank rows and blank columns. Raises `too_big`."""
    trimmed = (tuple(" ".join(cell.split()).strip("\u200b\ufeff") for cell in row) for row in rows)
    filled = [row for row in trimmed if any(row)]
    used = sorted({place for row in filled for place, cell in enumerate(row) if cell})
    if len(filled) * len(used) > MAX_CELLS:
        raise too_big()
    return [tuple(row[place] if place < len(row) else "" for place in used) for row in filled]


def transposed(rows: Grid) -> Grid:
    """The columns as rows."""
    return list(zip(*rows, strict=True))


def boxes_among(cells: Iterable[str]) -> int:
    """How many different boxes these cells name. On a short game's pad the bonus counts too."""
    found: set[str | None] = set()
    words, distinct = 0, dict.fromkeys(cells)
    for cell in distinct:
        if may_be_a_box(text := plain(cell)) and (kind := box_or_row(text)) in BOX_IDS:
            found.add(kind)
        words += not cell.isdecimal()
        if words > _WORDS_BEFORE_BOXES and not found:
            break
    return len(found) + (found == UPPER_IDS and BONUS in map(box_or_row, map(plain, distinct)))


def _decode(data: bytes) -> str:
    # The phone fetches chardet only when it is needed.
    import chardet

    found = chardet.detect(data, max_bytes=MAX_CSV_BYTES, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise InvalidInput("file_unknown")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError:
        raise InvalidInput("file_encoding") from None


def _split(text: str, separator: str, limit: int) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return list(islice(filter(any, reader), limit))
    except csv.Error:
        # A cell without end: not a pad with this separator.
        return []


def _likeness(rows: list[list[str]]) -> int:
    cells = [cell.strip() for row in rows if len(row) > 1 for cell in row[:MAX_COLUMNS]]
    boxes = {box_or_row(plain(cell)) for cell in set(cells)} & BOX_IDS
    return len(boxes) + sum(points_in(cell) is not None for cell in cells)
