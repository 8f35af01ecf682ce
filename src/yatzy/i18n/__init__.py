"""The product's languages. The texts are in `words/`, one folder for each language."""

from yatzy.engine import YatzyError
from yatzy.i18n.catalogue import FALLBACK, LANGUAGES, Language
from yatzy.i18n.language import from_header, from_locale
from yatzy.i18n.phrases import Note, Words, printable

__all__ = [
    "FALLBACK",
    "LANGUAGES",
    "Language",
    "Note",
    "Words",
    "from_header",
    "from_locale",
    "printable",
]

YatzyError.wording = Words(FALLBACK).error
