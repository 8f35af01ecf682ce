"""Which language someone wants."""

import locale
import os
import re
from typing import Literal

Language = Literal["da", "en"]
LANGUAGES: tuple[Language, ...] = ("da", "en")


def from_locale() -> Language:
    """The language of the user's terminal."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    # Windows spells it Danish_Denmark.
    return "da" if name.lower().startswith("da") else "en"


def from_header(accept_language: str) -> Language:
    """The browser's favourite among our languages, or English."""
    wishes: list[tuple[float, Language]] = []
    for wish in accept_language.lower().split(",")[:30]:
        found = re.fullmatch(r"\s*(da|en)(?:-[\w-]*)?\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*", wish)
        if found and (weight := float(found[2] or 1)):
            wishes.append((weight, "da" if found[1] == "da" else "en"))
    return max(wishes, key=lambda wish: wish[0])[1] if wishes else "en"
