"""Every text, by language and dotted key. Each folder in `words/` is a language."""

import json
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

# The name of a folder in `words/`, such as "da".
Language: TypeAlias = str

FALLBACK = "en"
WORDS = files(__package__) / "words"
# The phone app is built with this in place of the TOML files, which are slow to read.
MERGED = "texts.json"
LANGUAGES = tuple(sorted(folder.name for folder in WORDS.iterdir() if folder.is_dir()))


_preferred: list[str] = []


def prefer_texts(section: str) -> None:
    """From now on, let each text in `section` stand in for the one with the rest of its key."""
    _preferred.append(f"{section}.")
    catalogue.cache_clear()


@cache
def catalogue(language: Language) -> dict[str, str]:
    """A language's texts, with English for those that it lacks."""
    own = own_texts(language)
    for prefix in _preferred:
        own |= {k.removeprefix(prefix): text for k, text in own.items() if k.startswith(prefix)}
    if language == FALLBACK:
        return own
    # English lends no `.one` form to a text that is translated, so that languages never mix there.
    lent = {k: text for k, text in catalogue(FALLBACK).items() if k.removesuffix(".one") not in own}
    return lent | own


def own_texts(language: Language) -> dict[str, str]:
    """The texts in the TOML files at the top of a language's folder."""
    if (merged := WORDS / language / MERGED).is_file():
        return dict(json.loads(merged.read_bytes()))
    sources = (source for source in (WORDS / language).iterdir() if source.name.endswith(".toml"))
    documents = (tomllib.loads(source.read_text(encoding="utf-8")) for source in sources)
    return dict(pair for document in documents for pair in flatten(document))


def flatten(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each text in nested TOML sections, with its dotted key."""
    for name, value in section.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
