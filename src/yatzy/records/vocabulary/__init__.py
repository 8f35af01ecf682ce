"""The words on scorecards from any country, read from the files in this folder."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

_REMARK = re.compile(r"\([^()]*\)")
_ACCENT = re.compile("[\u0300-\u036f]")
_STRAIGHT = re.compile("str(aigth|aigt|aith|ait|eight|eet)|stege")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[⚀-⚅]")


def tokens(text: str) -> list[str]:
    """The words and numbers in `text`, without case, accents and remarks in brackets."""
    plain = _REMARK.sub(" ", text.casefold().replace("´", "'"))
    if not plain.isascii():
        plain = _ACCENT.sub("", unicodedata.normalize("NFKD", plain))
        plain = plain.replace("ø", "o").replace("×", "x")
    return _TOKEN.findall(_STRAIGHT.sub("straight", plain.replace("*", "x").replace("aa", "a")))


def squeeze(text: str) -> str:
    """The `tokens` of `text` run together, with number words as digits."""
    digits = _digits()
    return "".join([digits.get(token, token) for token in tokens(text)])


def listed(section: str, key: str) -> list[str]:
    """What every language has under this key, as it is written."""
    lists = (language.get(section, {}).get(key, "") for language in _languages())
    return [item for items in lists for item in items.split(", ") if item]


@cache
def words(key: str) -> frozenset[str]:
    """Every language's words of one kind, squeezed."""
    return frozenset(map(squeeze, listed("words", key)))


def numbered(key: str) -> list[tuple[str, int]]:
    """Every language's `numbers` or `months`, each with its number."""
    return [
        (token, number)
        for language in _languages()
        for number, names in enumerate(language.get(key, "").split(", "), start=1)
        for token in tokens(names)
    ]


@cache
def _digits() -> dict[str, str]:
    return {word: str(number) for word, number in numbered("numbers")}


@cache
def _languages() -> list[dict[str, Any]]:
    sources = sorted(files(__package__).iterdir(), key=lambda source: source.name)
    return [tomllib.loads(s.read_text("utf-8")) for s in sources if s.name.endswith(".toml")]
