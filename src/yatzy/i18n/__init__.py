"""The product's languages. The texts are in `words/`, one folder for each language."""

from yatzy.engine import YatzyError
from yatzy.i18n.catalogue import FALLBACK, LANGUAGES, Language
from yatzy.i18n.language import from_header, from_locale
from yatzy.i18n.phrases import Day, Note, RoughDate, Words, printable

__all__ = [
    "FALLBACK",
    "LANGUAGES",
    "Day",
    "Language",
    "Note",
    "RoughDate",
    "Words",
    "from_header",
    "from_locale",
    "printable",
]

YatzyError.wording = Words(FALLBACK).error
