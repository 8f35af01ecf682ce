"""The day that a title or a cell means."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import Literal

from yatzy.engine import InvalidInput
from yatzy.i18n import LANGUAGES, Day, Language, Note, RoughDate, Words
from yatzy.records.vocabulary import listed, numbered, squeeze, tokens, words

# Which comes first in 03-07-2019: the day or the month.
DateOrder = Literal["dmy", "mdy"]

_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_ANY_YEAR = r"(?P<year>(?:19|20)?[0-9]{2})"
_DAY, _MONTH = r"(?P<day>[0-9]{1,2})", r"(?P<month>[0-9]{1,2})"
_MONTH_NAME = r"(?P<month>[^\W\d_]{3,12})\.?"
_ORDINAL = r"(?:\.|st|nd|rd|th|:[ae])?"
_FORMS: dict[str, DateOrder | None] = {
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}": None,
    rf"{_YEAR}(?P<mark>[ _]){_MONTH}(?P=mark){_DAY}(?![:./-][0-9])": None,
    rf"{_YEAR}(?P<month>[01][0-9])(?P<day>[0-3][0-9])": None,
    rf"{_DAY}{_ORDINAL}[ /-]?(?:of )?{_MONTH_NAME},?[ /-]?'?{_ANY_YEAR}(?![:.][0-9])": None,
    rf"\b{_MONTH_NAME} {_DAY}{_ORDINAL},? {_YEAR}": None,
    # Only those who put the day first write 1.2.2024 and 1/2-2024.
    rf"{_DAY}\. ?{_MONTH}\. ?{_ANY_YEAR}": None,
    rf"{_DAY}/{_MONTH}[- ]{_ANY_YEAR}(?![:.][0-9])": None,
    rf"{_DAY}(?P<mark>[-/]){_MONTH}(?P=mark){_ANY_YEAR}": "dmy",
    rf"{_MONTH}(?P<mark>[-/]){_DAY}(?P=mark){_ANY_YEAR}": "mdy",
    # A sheet's name can have no slash.
    rf"(?<![/.-]){_DAY}(?P<mark>[ _]){_MONTH}(?P=mark){_YEAR}": "dmy",
    rf"(?<![/.-]){_MONTH}(?P<mark>[ _]){_DAY}(?P=mark){_YEAR}": "mdy",
}
# In Scandinavia "jul" is Christmas far more often than July.
_MONTH_FORMS = (
    rf"\b(?!jul\b){_MONTH_NAME},?[ /-]?{_YEAR}",
    rf"{_MONTH}[-/.]{_YEAR}",
    rf"{_YEAR}-(?P<month>[01][0-9])",
)
_LONGEST_TEXT = 2000
# A spreadsheet counts days from here, and shows the count in a cell that has lost its format.
_DAY_ZERO = date(1899, 12, 30)


def today() -> date:
    """The date where this computer is."""
    return datetime.now().astimezone().date()


def usual_order(language: Language | None) -> DateOrder | None:
    """How those who speak a language write dates, if they agree."""
    orders: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy"}
    return orders.get(Words(language)("records.date_order")) if language else None


def with_whole_years(text: str, language: Language | None) -> str:
    """`19-12-24` as `2019-12-24`, for those who begin such a date with the year."""
    if not language or Words(language)("records.short_date_begins") != "year":
        return text

    def spelled_out(found: re.Match[str]) -> str:
        with suppress(ValueError):
            day = date.fromisoformat(f"20{found[0]}")
            return f"20{found[0]}" if day <= today() else f"19{found[0]}"
        return found[0]

    return re.sub(r"(?<![0-9-])[0-9]{2}-[0-9]{2}-[0-9]{2}(?![0-9-])", spelled_out, text)


def order_shown_by(texts: Iterable[str]) -> DateOrder | None:
    """The order of all of a file's dates, if some such as 24-12-2019 give it away."""
    shown = set()
    for text in set(texts):
        orders = {order for _, order in _readings(text, today()) if order}
        shown |= orders if len(orders) == 1 else set()
    return shown.pop() if len(shown) == 1 else None


def day_in(text: str, order: DateOrder | None, *, is_a_date: bool = False) -> Day | Note | None:
    """The date in `text`, or a note on why it is in doubt, or None if none is mentioned.

    `is_a_date` says that the text stands under such a heading, and so must mean some day.
    """
    if is_a_date and re.fullmatch("[2-5][0-9]{4}", text):
        text = (_DAY_ZERO + timedelta(int(text))).isoformat()
    found = _readings(text, today())
    fitting = {day for day, its_order in found if order is None or its_order in (order, None)}
    days = sorted(fitting or {day for day, _ in found})
    past = [day for day in days if day <= today()]
    if len(past) == 1:
        return past[0]
    if past:
        return Note("date_ambiguous", days=past[:4])
    if days:
        return Note("date_in_future", day=days[0])
    if rough := _rough_date(_about_the_game(text)):
        is_future = rough.isoformat() > today().isoformat()
        return Note("date_in_future", day=rough) if is_future else rough
    hint = re.search(rf"(?<![0-9]){_YEAR}(?![0-9])|{_DAY}/[0-9]{{1,2}}\b", _about_the_game(text))
    if is_a_date or hint:
        return Note("date_unclear", text=hint[0] if hint and not is_a_date else text)
    return None


def has_other_words(text: str) -> bool:
    """Whether there is more to `text` than a date, which then may be about something else."""
    plain = words("date") | words("game") | words("with_a_date")
    others = (word for word in tokens(_about_the_game(text)) if squeeze(word) not in plain)
    names = [name for name, _ in _months()]
    return any(
        len(w) > 2 and w.isalpha() and not any(n.startswith(w) for n in names) for w in others
    )


def depends_on_order(text: str) -> bool:
    """Whether `text` has a date such as 03-07-2019."""
    return len({day for day, order in _readings(text, today()) if order}) > 1


def parse_day(typed: str, language: Language) -> Day:
    """A day, month or year as someone typed it. Raises `InvalidInput` unless it has come."""
    text = typed[:100].strip()
    if not day_in(text, None):
        # On a phone, 24122019 is the quickest to type.
        text = re.sub(r"^([0-9]{2})([0-9]{2})([0-9]{2}|[0-9]{4})$", r"\1-\2-\3", text)
    day = day_in(with_whole_years(text, language), usual_order(language))
    if isinstance(day, Day):
        return day
    if day and day.code == "date_in_future":
        raise InvalidInput("future_date", day=day.details["day"])
    raise InvalidInput("bad_date", text=typed)


@lru_cache(maxsize=1024)
def _readings(text: str, latest: date) -> frozenset[tuple[date, DateOrder | None]]:
    return frozenset(_find(_about_the_game(text), latest))


def _find(text: str, latest: date) -> Iterator[tuple[date, DateOrder | None]]:
    for form, order in _FORMS.items():
        for found in _matches(form, text):
            with suppress(ValueError):
                year, month, day = int(found["year"]), _month(found["month"]), int(found["day"])
                if year < 100:
                    year += 2000 if date(2000 + year, month, day) <= latest else 1900
                yield date(year, month, day), order


def _rough_date(text: str) -> RoughDate | None:
    """The one month or year that is mentioned. A day that does not exist gives neither."""
    years = {int(found["year"]) for found in _matches(_YEAR, text)}
    if len(years) != 1 or any(_months_in(_FORMS, text)):
        return None
    months = {month for month in _months_in(_MONTH_FORMS, text) if 1 <= month <= 12}
    return RoughDate(years.pop(), months.pop() if len(months) == 1 else None)


def _months_in(forms: Iterable[str], text: str) -> Iterator[int]:
    for found in (found for form in forms for found in _matches(form, text)):
        with suppress(ValueError):
            yield _month(found["month"])


def _matches(form: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"(?<![0-9]){form}(?![0-9])", text)


def _about_the_game(text: str) -> str:
    """Without the day on which the file was made."""
    return _when_made().sub("", text[:_LONGEST_TEXT].lower())


@cache
def _when_made() -> re.Pattern[str]:
    made = "|".join(map(re.escape, listed("words", "not_played")))
    return re.compile(rf"(?<!\w)({made})(?!\w).*")


def _month(text: str) -> int:
    word = "".join(tokens(text))
    # The product's own languages come first, for `mar` also begins the Finnish November.
    named = (number for name, number in _months() if word and name.startswith(word))
    return next(named, None) or int(text)


@cache
def _months() -> list[tuple[str, int]]:
    own = (Words(language)("format.months") for language in LANGUAGES)
    pairs = [(name, number) for names in own for number, name in enumerate(tokens(names), start=1)]
    return [*pairs, *numbered("months")]
