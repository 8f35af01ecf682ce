"""The words that can be typed: every language's `typed.toml`, whichever language is shown."""

import re
import unicodedata
from functools import cache

from yatzy.i18n import FALLBACK, LANGUAGES, Language
from yatzy.i18n.catalogue import catalogue

VERBS = tuple(
    key.removeprefix("typed.verb.") for key in catalogue(FALLBACK) if key.startswith("typed.verb.")
)
# Unicode does not see these as letters with accents.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "ø": "o"})


def fold(text: str) -> str:
    """Alike for `Slå`, `slaa` and `sla`, since not every keyboard has Nordic letters."""
    plain = unicodedata.normalize("NFD", text.casefold()).translate(_PLAIN_LETTERS)
    return re.sub(r"[\W_]", "", plain).replace("aa", "a")


def words_in(kind: str, language: Language) -> list[str]:
    """One language's words under a key such as `yes` or `verb.roll`."""
    return catalogue(language)[f"typed.{kind}"].split(", ")


@cache
def typed_words(kind: str) -> frozenset[str]:
    """Every language's words under a key."""
    return frozenset(word for language in LANGUAGES for word in words_in(kind, language))


def split_verb(line: str) -> tuple[str | None, str]:
    """The verb that the line begins with, in two words or one, and what follows it."""
    for beginning in (r"[^\s0-9:]+\s+[^\s0-9:]+", r"[^\s0-9:]+"):
        found = re.match(beginning, line)
        if found and (verb := _verbs().get(_spelling(found[0]))):
            return verb, line[found.end() :].lstrip(": \t")
    return None, line


def _spelling(phrase: str) -> tuple[str, ...]:
    return tuple(map(fold, phrase.split()))


@cache
def _verbs() -> dict[tuple[str, ...], str]:
    return {_spelling(phrase): verb for verb in VERBS for phrase in typed_words(f"verb.{verb}")}
