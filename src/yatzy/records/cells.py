"""What one cell of a spreadsheet says, and how to keep a name from being calculated."""

import re
import unicodedata

from yatzy.records.labels import GAME, HEADINGS, NAME, box_or_row, heads_a_total, is_numbered

DITTOS = frozenset(('"', "”", "〃", '-"-', '- " -', "-||-", "-//-", "do.", "ditto"))

_NUMBER = re.compile(r"=?([0-9]{1,6})(?:[.,]0*)?\s*(?:p|pt|pts|points?)?\.?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+0?[0-3]")
_THOUSANDS = re.compile(r"[1-9][., ][0-9]{3}")
_DASHES = re.compile(r"[-‐‑‒–—―−÷/\\]+|streg(et)?|struck", re.IGNORECASE)
_SIGNED = re.compile(r"(?:[+±]|(?P<minus>[-‐‑‒–—−÷])) ?(?P<size>[0-9]{1,2})(?:[.,]0*)?")
_QUOTED = re.compile(r'="((?:[^"]|"")*)"')
_CROSS = re.compile("[xX×✕✗✘❌]")
_CONVERTED = re.compile(
    r"(true|false|sand|falsk)$|(jan|feb|mar|apr|ma[jy]|ju[nl]|aug|sep|o[ck]t|nov|dec|kr|dkk).*\d",
    re.IGNORECASE,
)


def as_text(name: str) -> str:
    """`name` after an apostrophe, if it could pass for a formula, number, date or heading."""
    harmless = name[0].isalpha() or unicodedata.category(name[0]) == "So"
    misleads = _CONVERTED.match(name) or heads_a_total(name) or _is_a_heading(name)
    return name if harmless and not misleads and name not in DITTOS else f"'{name}"


def for_xml(text: str) -> str:
    """`text` with a stand-in for the two characters that a name may have but no workbook."""
    return re.sub("[\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", text)


def _is_a_heading(name: str) -> bool:
    return box_or_row(name) in HEADINGS or is_numbered(name, GAME) or is_numbered(name, NAME)


def is_marked_as_text(cell: str) -> bool:
    """Whether `as_text` has put its apostrophe in front."""
    return cell.startswith("'")


def plain(cell: str) -> str:
    """The cell without the apostrophe or the `="…"` that kept it text."""
    if cell.startswith("=") and (quoted := _QUOTED.fullmatch(cell)):
        return quoted[1].replace('""', '"')
    return cell.removeprefix("'")


def is_cross(cell: str) -> bool:
    """Whether the cell holds just a cross, of any kind."""
    return _CROSS.fullmatch(plain(cell)) is not None


def is_dash(cell: str) -> bool:
    """Whether the cell holds just a dash, a slash or a word for one."""
    return _DASHES.fullmatch(plain(cell)) is not None


def signed_in(cell: str) -> int | None:
    """The number in a cell such as `+2` or `-5`, or None if it has no sign."""
    found = _SIGNED.fullmatch(plain(cell))
    return int(found["size"]) * (-1 if found["minus"] else 1) if found else None


def looks_like_points(cell: str) -> bool:
    """Also true of `-3`, `12 (4+4+4)` and formulas, which are refused rather than passed over."""
    if cell.isdecimal():
        return True
    has_figures = any(char.isdigit() for char in cell) and not re.search(r"[^\W\d]{3}", cell)
    return has_figures or cell.startswith("=") or points_in(cell) is not None


def points_in(cell: str) -> int | None:
    """The whole number in a cell, 0 if it is struck, or None."""
    if len(cell) < 4 and cell.isascii() and cell.isdecimal():
        return int(cell)
    text = plain(cell)
    if number := _NUMBER.fullmatch(text):
        return int(number[1])
    if _SCIENTIFIC.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return int(value)
    if _THOUSANDS.fullmatch(text):
        return int(text[0] + text[2:])
    return 0 if _DASHES.fullmatch(text) or _CROSS.fullmatch(text) else None
