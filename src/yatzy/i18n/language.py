"""Which language someone wants."""

import locale
import os
import re
import tomllib
from collections.abc import Iterable
from functools import cache

from yatzy.i18n.catalogue import FALLBACK, LANGUAGES, WORDS, Language


def language_called(name: str) -> Language | None:
    """Our language for a code or a locale, such as `no`, `sv-FI` or `Danish_Denmark.1252`."""
    return _by_name().get(re.split("[^a-z]", name.lower())[0])


def from_locale() -> Language:
    """The language of the user's terminal."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return language_called(name) or FALLBACK


def from_header(accept_language: str) -> Language:
    """The browser's favourite among our languages, or English."""
    wishes: list[tuple[float, Language]] = []
    for wish in accept_language.lower().split(",")[:30]:
        found = re.fullmatch(r"\s*([a-z]+)(?:-[\w-]*)?\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*", wish)
        if found and found[1] in _by_name() and (weight := float(found[2] or 1)):
            wishes.append((weight, _by_name()[found[1]]))
    return max(wishes, key=lambda wish: wish[0])[1] if wishes else FALLBACK


def chosen_or_header(chosen: Iterable[str | None], accept_language: str) -> Language:
    """The first of someone's own choices that we speak, or else their browser's favourite."""
    spoken = (language_called(name) for name in chosen if name)
    return next(filter(None, spoken), None) or from_header(accept_language)


@cache
def about(language: Language) -> dict[str, str]:
    """A language's `name` and `known_as`, read without loading the rest of its words."""
    source = WORDS / language / "language.toml"
    given = tomllib.loads(source.read_text(encoding="utf-8")) if source.is_file() else {}
    return {"name": language, "known_as": language, **given.get("language", {})}


@cache
def _by_name() -> dict[str, Language]:
    return {name: code for code in LANGUAGES for name in (code, *about(code)["known_as"].split())}
