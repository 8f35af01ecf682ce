"""Players' names: any text a person would go by, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from yatzy.engine import InvalidInput
from yatzy.i18n.phrases import is_control

MAX_NAME_LENGTH = 24
# Hangul fillers and the empty braille cell count as letters, but show nothing.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(typed: str) -> str:
    """The name without stray spaces, or an error."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput("name_too_long", name=name, limit=MAX_NAME_LENGTH)
    if any(map(is_control, name)):
        raise InvalidInput("name_unprintable", name=name)
    if not name_key(name):
        raise InvalidInput("name_empty")
    return name


def clean_names(typed: Iterable[str]) -> tuple[str, ...]:
    """The names at one table, no two alike."""
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if name_key(name) in names:
            raise InvalidInput("name_repeated", name=name)
        names[name_key(name)] = name
    return tuple(names.values())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible marks."""
    visible = "".join(char for char in name if _is_visible(char))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def _is_visible(char: str) -> bool:
    return unicodedata.category(char) != "Cf" and char not in _BLANK_LETTERS
