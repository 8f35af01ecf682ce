"""Which box a player means: by a name in any language, a common spelling or a beginning."""

import re
from collections.abc import Collection
from functools import cache

from yatzy.cli.terminal.vocabulary import fold
from yatzy.engine import Box, InvalidInput, Rules
from yatzy.i18n import LANGUAGES, Language, Words
from yatzy.records.labels import BOX_IDS, box_or_row
from yatzy.records.vocabulary import squeeze

_SHORTEST_BEGINNING = 2
# An imported pad's label may have a number that is ignored. A typed number may be points.
_STRAY_NUMBER = re.compile(r"[^\W\dx]\W*\d+\W*(p|pts)?$|^\d+\.\s")


@cache
def names_of(box: Box, languages: tuple[Language, ...] = LANGUAGES) -> tuple[str, ...]:
    """The box's name in each of the languages."""
    return tuple(Words(language).box(box) for language in languages)


def find_box(phrase: str, rules: Rules, likely: Collection[str], shown: Language) -> str | None:
    """The box's id, if any fits.

    Of several that begin alike, one of the `likely` is meant, and then one whose name begins so
    in the language that is `shown`.
    """
    if len(fold(phrase)) < _SHORTEST_BEGINNING or _STRAY_NUMBER.search(phrase):
        return None
    # A pad may call Treere just `tre`, but here that could as well be the start of Tre ens.
    spelled = None if squeeze(phrase).isdigit() else box_or_row(phrase)
    if spelled in rules.box_ids:
        return spelled
    boxes = [box for box in rules.boxes if _begins(phrase, names_of(box))]
    boxes = boxes or [box for box in rules.boxes if _is_last_word(phrase, box)]
    boxes = [box for box in boxes if box.id in likely] or boxes
    boxes = [box for box in boxes if _begins(phrase, names_of(box, (shown,)))] or boxes
    if len(boxes) > 1:
        raise InvalidInput("which_box", boxes=boxes)
    if spelled in BOX_IDS and not boxes:
        raise InvalidInput("box_not_in_game", name=phrase)
    return boxes[0].id if boxes else None


def _begins(phrase: str, names: tuple[str, ...]) -> bool:
    forms = [fold, squeeze] if len(squeeze(phrase)) >= _SHORTEST_BEGINNING else [fold]
    return any(form(name).startswith(form(phrase)) for name in names for form in forms)


def _is_last_word(phrase: str, box: Box) -> bool:
    return any(fold(name.split()[-1]) == fold(phrase) for name in names_of(box))
