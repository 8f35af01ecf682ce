"""What the history's pages share: paging, and the rules and periods to choose from."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Generic, TypeVar

from yatzy.engine import Rules
from yatzy.i18n import Words
from yatzy.records.dates import today
from yatzy.store.periods import Period

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paged(Generic[Item]):
    """One page of a long list. `number` counts from 1."""

    items: list[Item]
    number: int
    has_more: bool


def paged(fetch: Callable[[int, int], list[Item]], number: int, size: int) -> Paged[Item]:
    """`fetch` takes a limit and an offset."""
    items = fetch(size + 1, (number - 1) * size)
    return Paged(items[:size], number, len(items) > size)


def ruleset_choices(counts: dict[str, int], chosen: Rules, limit: int = 50) -> dict[Rules, int]:
    """The most played rulesets, and always the chosen one."""
    choices = {Rules.parse(ruleset): count for ruleset, count in islice(counts.items(), limit)}
    return choices | {chosen: counts.get(str(chosen), 0)}


def usual_periods(words: Words) -> dict[str, Period]:
    """The periods that take one tap, by name."""
    now = today()
    years = {str(n): Period(date(n, 1, 1), date(n, 12, 31)) for n in (now.year, now.year - 1)}
    return {
        words("period.all"): Period(),
        words("period.month"): Period(now.replace(day=1)),
        **years,
    }


def period_query(period: Period) -> dict[str, str]:
    """The period as part of an address."""
    return {name: str(day) for name, day in (("from", period.first), ("to", period.last)) if day}
