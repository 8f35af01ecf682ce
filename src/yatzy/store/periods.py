"""A stretch of days to keep figures to."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from yatzy.engine import InvalidInput

# Every game lies between these, and any system can place them in its time zone.
_EARLIEST, _LATEST = date(1900, 1, 1), date(2999, 12, 30)


@dataclass(frozen=True)
class Period:
    """Both days count, by the local clock, and None is no limit. Raises `InvalidInput`."""

    first: date | None = None
    last: date | None = None

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise InvalidInput("period_backwards")

    def __bool__(self) -> bool:
        return bool(self.first or self.last)

    @classmethod
    def parse(cls, first: str | None, last: str | None) -> "Period":
        """From texts such as 2026-07-01 or 2026, or blank ones. Raises `InvalidInput`."""
        return cls(_day(first, "01-01"), _day(last, "12-31"))

    @property
    def span(self) -> tuple[str, str]:
        """The stored times from which, and up to which, it lasts."""
        after_last = self.last and min(self.last, _LATEST) + timedelta(days=1)
        start = _midnight(self.first) if self.first else ""
        return start, _midnight(after_last) if after_last else "~"


ALL_TIME = Period()


def _day(typed: str | None, in_year: str) -> date | None:
    text = (typed or "").strip()
    try:
        return date.fromisoformat(f"{text}-{in_year}" if len(text) == 4 else text) if text else None
    except ValueError:
        raise InvalidInput("bad_date", text=text) from None


def _midnight(day: date) -> str:
    moment = datetime.combine(min(max(day, _EARLIEST), _LATEST), time())
    try:
        moment = moment.astimezone(UTC)
    except OSError:
        # Windows knows no zones before 1970.
        moment = moment.replace(tzinfo=UTC)
    return moment.isoformat(timespec="microseconds")
