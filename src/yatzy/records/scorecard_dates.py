"""Which of the texts on and around a scorecard gives its date."""

import re
from dataclasses import dataclass, field
from datetime import date

from yatzy.i18n import Day, Note, RoughDate
from yatzy.records.dates import DateOrder, day_in, has_other_words
from yatzy.records.model import may_be_same_day
from yatzy.records.scorecard_layout import ScorecardLayout


@dataclass(frozen=True)
class Dating:
    """A game's date. With no `day`, `doubt` may say why.

    `written` is the date in the file, also if it was turned down. If that stands in the midst of
    other words, they are in `title`.
    """

    day: Day | None = None
    doubt: Note | None = None
    written: Day | None = None
    title: str | None = None
    notes: list[Note] = field(default_factory=list)


def written_date(layout: ScorecardLayout, sheet_name: str, order: DateOrder | None) -> Dating:
    """The date under its heading, or else the clearest one in the title or the sheet's name."""
    texts = (layout.number, *layout.title.splitlines(), sheet_name)
    dated = (_dating(text, order) for text in texts if any(map(str.isdigit, text)))
    found = min(dated, key=_vagueness, default=Dating())
    if not layout.day:
        return found
    own = day_in(layout.day, order, is_a_date=True)
    if isinstance(own, Note) and own.code == "date_unclear" and found.day:
        # A list may have the year in its title, and only the day and month on each line.
        start = re.sub(r"(?<=[0-9])\.(?=[0-9])", "/", layout.day.rstrip("."))
        whole = day_in(f"{start} {found.day.year}", order)
        own = whole if isinstance(whole, date) else own
    return Dating(own, written=own) if isinstance(own, Day) else Dating(doubt=own)


def settled(found: Dating, played: Day | None, *, trusts_titles: bool, is_alone: bool) -> Dating:
    """With the date that the user has given, which is meant for the games that have none.

    It also overrules a date that is rough or among other words, if the file has no other game.
    """
    day = found.day if trusts_titles or not found.title else None
    if day and played:
        is_closer = isinstance(day, RoughDate) and may_be_same_day(day, played)
        is_unsure = found.title or isinstance(day, RoughDate)
        day = None if is_closer or (is_unsure and is_alone) else day
    if day is None:
        return Dating(played, None if played else found.doubt, found.written)
    notes = [Note("pad_date_in_title", day=day)] if played and played != day else []
    return Dating(day, None, day, found.title, notes)


def _dating(text: str, order: DateOrder | None) -> Dating:
    day = day_in(text, order)
    if isinstance(day, Day):
        # Our own export has the ruleset's name beside the date.
        is_ours = " · " in text and text.endswith(")")
        return Dating(
            day, written=day, title=text if has_other_words(text) and not is_ours else None
        )
    return Dating(doubt=day)


def _vagueness(found: Dating) -> tuple[int, bool]:
    """A whole date that is in doubt comes before half of one that is not."""
    if isinstance(found.day, date):
        return 0, bool(found.title)
    if found.day:
        return 2 + (found.day.month is None), False
    if found.doubt:
        return 4 if found.doubt.code == "date_unclear" else 1, False
    return 5, False
