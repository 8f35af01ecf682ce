"""Players' names: any text a person would go by, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from yatzy.engine import InvalidInput
from yatzy.i18n.phrases import is_control

MAX_NAME_LENGTH = 24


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
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
