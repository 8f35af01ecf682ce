"""A CSV, xlsx or ods file as sheets of text.

Each format's library is imported where it is used, since the phone fetches them only for an import.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Any

from yatzy.engine import InvalidInput
from yatzy.records.cells import DITTOS, plain, points_in
from yatzy.records.labels import BOX_IDS, box_or_row
from yatzy.records.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_CSV_BYTES,
    MAX_PARTS,
    MAX_ROWS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
    MAX_UNPACKED_ODS_BYTES,
    MAX_ZIP_BYTES,
    MEGABYTE,
    check_size,
    too_big,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from openpyxl import Workbook

_ROWS_SAMPLED = 60
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    # Excel's CSV on Windows, on an older Mac and for MS-DOS.
    *("cp1252", "mac-roman", "cp850"),
)

Grid = list[tuple[str, ...]]
# An xlsx sheet's rows that are not blank, by their number, each as far as its last filled cell.
_Cells = dict[int, tuple[Any, ...]]

# A little more than a sheet may have, so that one that goes on is refused rather than cut short.
_XLSX_AREA = {"max_row": MAX_ROWS + 1000, "max_col": MAX_COLUMNS + 20}

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
# No name, label or title needs more, and a repeated cell must not multiply a long text.
_LONGEST_ODS_CELL = 200


@dataclass(frozen=True)
class Worksheet:
    """`rows` are equally long, and none is blank."""

    rows: Grid
    name: str = ""


def read_sheets(data: bytes) -> list[Worksheet]:
    """The sheets of a CSV, xlsx or ods file. Raises `InvalidInput` if it is damaged or too big."""
    return _read_zip(data) if is_zip(data) else [_read_csv(data)]


def is_zip(data: bytes) -> bool:
    """Whether this is a zip archive, as xlsx and ods files are."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _tidy(rows: Iterable[Iterable[str]]) -> Grid:
    """Without stray spaces, blank rows, blank columns and ditto marks. Raises `too_big`."""
    trimmed = (tuple(" ".join(cell.split()).strip("\u200b\ufeff") for cell in row) for row in rows)
    filled = [row for row in trimmed if any(row)]
    used = sorted({place for row in filled for place, cell in enumerate(row) if cell})
    if len(filled) * len(used) > MAX_CELLS:
        raise too_big()
    grid = [tuple(row[place] if place < len(row) else "" for place in used) for row in filled]
    return list(accumulate(grid, _with_dittos))


def _with_dittos(above: tuple[str, ...], row: tuple[str, ...]) -> tuple[str, ...]:
    if DITTOS.isdisjoint(row):
        return row
    return tuple(over if cell in DITTOS else cell for over, cell in zip(above, row, strict=True))


def _read_csv(data: bytes) -> Worksheet:
    check_size(data, MAX_CSV_BYTES)
    text = _decode(data).rstrip("\x00\x1a")
    if "\x00" in text:
        raise InvalidInput("file_unknown")
    declared = re.match(r'"?sep=([^"\r\n])"?[;,\t]*[\r\n]', text, re.IGNORECASE)
    separators = dict.fromkeys([declared[1] if declared else ";", *";,\t|"])
    # A title or `12,0` misleads a sniffer; the right separator is the one that gives a scorecard.
    text = text[declared.end() if declared else 0 :]
    separator = max(separators, key=lambda mark: _likeness(_split(text, mark, _ROWS_SAMPLED)))
    rows = _split(text, separator, MAX_ROWS + 1)
    if text.strip(f'{separator} \t\r\n"') and not rows:
        raise InvalidInput("file_unknown")
    if len(rows) > MAX_ROWS or any(any(row[MAX_COLUMNS:]) for row in rows):
        raise too_big()
    return Worksheet(_tidy(row[:MAX_COLUMNS] for row in rows))


def _decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=MAX_CSV_BYTES, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise InvalidInput("file_unknown")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError:
        raise InvalidInput("file_encoding") from None


def _split(text: str, separator: str, limit: int) -> list[list[str]]:
    mark = re.escape(separator)
    # A ditto mark typed by hand opens no quoted cell, which would swallow the lines below.
    opening = rf'(?<![^{mark}\r\n])(?:("(?!{mark})[^"]*(?:""[^"]*)*")|")'
    text = re.sub(opening, lambda found: found[1] or '""""', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return list(islice(filter(any, reader), limit))
    except csv.Error:
        # A cell without end: not a scorecard with this separator.
        return []


def _likeness(rows: list[list[str]]) -> int:
    cells = [cell.strip() for row in rows if len(row) > 1 for cell in row[:MAX_COLUMNS]]
    boxes = {box_or_row(plain(cell)) for cell in set(cells)} & BOX_IDS
    return len(boxes) + sum(points_in(cell) is not None for cell in cells)


def _read_zip(data: bytes) -> list[Worksheet]:
    """The sheets of an xlsx or ods file."""
    check_size(data, MAX_ZIP_BYTES)
    sheets, cells = [], 0
    try:
        for sheet in _zipped_sheets(data):
            sheets.append(sheet)
            cells += sum(map(len, sheet.rows))
            if len(sheets) > MAX_SHEETS:
                raise InvalidInput("too_many_sheets", limit=MAX_SHEETS)
            if cells > MAX_CELLS:
                raise too_big()
    except InvalidInput:
        raise
    except Exception as error:
        # A damaged file makes zipfile, zlib, the XML parser or openpyxl raise almost anything.
        raise InvalidInput("file_damaged") from error
    return sheets


def _zipped_sheets(data: bytes) -> Iterator[Worksheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, names = archive.infolist(), archive.namelist()
        is_ods = "content.xml" in names
        if not is_ods:
            _check_is_xlsx(names)
        limit = MAX_UNPACKED_ODS_BYTES if is_ods else MAX_UNPACKED_BYTES
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > limit:
            raise InvalidInput("file_swells", limit=limit // MEGABYTE)
        if "META-INF/manifest.xml" in names and (
            b"encryption-data" in _read_part(archive, archive.getinfo("META-INF/manifest.xml"))
        ):
            raise InvalidInput("file_locked")
        if is_ods:
            return _ods_sheets(_read_part(archive, archive.getinfo("content.xml")))
        return _xlsx_sheets(_unpacked(archive))


def _read_part(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """No more than the size that the part declares."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInput("file_damaged")
    with archive.open(part) as source:
        return source.read(part.file_size)


def _unpacked(archive: zipfile.ZipFile) -> bytes:
    """The same archive uncompressed, so that no part can swell when openpyxl reads it."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as stored:
        for part in archive.infolist():
            stored.writestr(part.filename, _read_part(archive, part))
    return copy.getvalue()


def _check_is_xlsx(names: list[str]) -> None:
    if any(name.endswith(".iwa") for name in names):
        raise InvalidInput("file_other_sheet", kind="Numbers")
    if "encrypted-package" in names:
        raise InvalidInput("file_locked")
    if "xl/workbook.bin" in names:
        raise InvalidInput("file_other_sheet", kind="Excel (.xlsb)")
    if not any(name.startswith("xl/") for name in names):
        raise InvalidInput("file_archive")


def _xlsx_sheets(data: bytes) -> Iterator[Worksheet]:
    """Each sheet in turn. A damaged file raises almost anything."""
    with warnings.catch_warnings(), ExitStack() as stack:
        # openpyxl warns of styles and extensions that it would lose on saving.
        warnings.simplefilter("ignore")
        typed = stack.enter_context(closing(_open_xlsx(data, results=False)))
        results: list[Any] = []
        for number, sheet in enumerate(typed.worksheets):
            rows = shown = _xlsx_cells(sheet)
            # openpyxl gives either the formulas or their results, so those take a second reading.
            if any(cell.data_type == "f" for row in rows.values() for cell in row):
                if not results:
                    book = stack.enter_context(closing(_open_xlsx(data, results=True)))
                    results = book.worksheets
                shown = _xlsx_results(results[number], rows)
            texts = (map(_xlsx_text, shown[place], row) for place, row in rows.items())
            yield Worksheet(_tidy(texts), sheet.title)


def _open_xlsx(data: bytes, *, results: bool) -> "Workbook":
    from openpyxl import load_workbook

    file = io.BytesIO(data)
    return load_workbook(file, read_only=True, data_only=results, keep_links=False)


def _xlsx_cells(sheet: Any) -> _Cells:
    from openpyxl.cell.read_only import EMPTY_CELL

    rows = {}
    for number, cells in enumerate(sheet.iter_rows(**_XLSX_AREA)):
        if filled := [cell for cell in cells if cell is not EMPTY_CELL and cell.value is not None]:
            width = max(cell.column for cell in filled)
            if number >= MAX_ROWS or width > MAX_COLUMNS:
                raise too_big()
            rows[number] = cells[:width]
    return rows


def _xlsx_results(sheet: Any, typed: _Cells) -> _Cells:
    rows = enumerate(sheet.iter_rows(**_XLSX_AREA))
    return {number: cells[: len(typed[number])] for number, cells in rows if number in typed}


def _xlsx_text(cell: Any, typed: Any) -> str:
    match cell.value:
        case None if typed.value is not None and cell.data_type != "str":
            # A formula that no program has calculated must not pass for an empty box.
            return typed.value if isinstance(typed.value, str) else "=…"
        case None:
            return ""
        case datetime() as moment:
            return moment.date().isoformat()
        case float() as number:
            return f"{number:.12g}"
        case str() as text if cell.style_array.quotePrefix:
            return f"'{text}"
    return str(cell.value)


def _ods_sheets(content: bytes) -> Iterator[Worksheet]:
    """Each sheet in the file's `content.xml`. A damaged one raises almost anything."""
    from defusedxml.ElementTree import iterparse

    rows: list[list[str]] = []
    cells = 0
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_TABLE}table-row":
            # Empty rows and cells are written once, with a count that may reach a million.
            if row := _ods_row(element):
                times = _ods_repeats(element, "rows")
                cells += times * sum(map(bool, row))
                if len(rows) + times > MAX_ROWS or cells > MAX_CELLS:
                    raise too_big()
                rows += [row] * times
            element.clear()
        elif element.tag == f"{_TABLE}table":
            yield Worksheet(_tidy(rows), element.get(f"{_TABLE}name", ""))
            rows = []
        elif element.tag == f"{_OFFICE}body" and element.find(f"{_OFFICE}spreadsheet") is None:
            raise InvalidInput("file_archive")


def _ods_row(element: "Element") -> list[str]:
    row: list[str] = []
    blanks = 0
    for cell in element:
        text, times = _ods_text(cell)[:_LONGEST_ODS_CELL], _ods_repeats(cell, "columns")
        if not text:
            blanks += times
        elif len(row) + blanks + times > MAX_COLUMNS:
            raise too_big()
        else:
            row += [""] * blanks + [text] * times
            blanks = 0
    return row


def _ods_repeats(element: "Element", what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", "1")))


def _ods_text(cell: "Element") -> str:
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency" | "percentage":
            return f"{float(cell.attrib[f'{_OFFICE}value']):.12g}"
        case "date":
            return cell.attrib[f"{_OFFICE}date-value"][:10]
    # A comment on the cell has paragraphs too, but not directly under it.
    paragraphs = cell.findall(f"{_TEXT}p")
    if not paragraphs and f"{_OFFICE}value-type" not in cell.attrib:
        # A formula that no program has calculated must not pass for an empty box.
        return "=…" if f"{_TABLE}formula" in cell.attrib else ""
    return " ".join(map(_ods_words, paragraphs)).strip() or cell.get(f"{_OFFICE}string-value", "")


def _ods_words(element: "Element") -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (element.text or "") + "".join(_ods_words(part) + (part.tail or "") for part in element)
