"""What the history's pages share: paging, downloads, and a chart of a person's scores."""

import logging
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from math import ceil
from statistics import fmean
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query, Response
from fastapi.responses import StreamingResponse

from yatzy.engine import Rules
from yatzy.i18n import Words
from yatzy.records.json_record import write_record
from yatzy.records.model import GameRecord, local
from yatzy.records.pad_export import write_pad_csv
from yatzy.store.statistics import Outcome
from yatzy.tables.history import History
from yatzy.web.site import AVisit

Item = TypeVar("Item")

WIDTH, HEIGHT = 300, 140
_MOST_DOTS = 60
_GAMES_IN_TREND = 5
_GAMES_IN_CHUNK = 20


async def _history(visit: AVisit) -> History:
    return visit.site.history


async def _chosen_rules(rules: str = "") -> Rules | None:
    return Rules.parse(rules) if rules.strip() else None


AHistory = Annotated[History, Depends(_history)]
ChosenRules = Annotated[Rules | None, Depends(_chosen_rules)]
PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


@dataclass(frozen=True)
class Paged(Generic[Item]):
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


def csv_download(record: GameRecord, words: Words) -> Response:
    headers = _attachment(record.started, f"-{record.id[:8]}.csv")
    return Response(write_pad_csv(record, words.language), headers=headers, media_type="text/csv")


def record_download(record: GameRecord) -> Response:
    headers = _attachment(record.started, f"-{record.id[:8]}.json")
    return Response(write_record([record]), headers=headers, media_type="application/json")


def history_download(history: History) -> Response:
    headers = _attachment(datetime.now().astimezone(), ".json")
    return StreamingResponse(
        _chunks(history.export(logging.getLogger(__name__).warning)),
        200,
        headers,
        "application/json",
    )


def _attachment(when: datetime, ending: str) -> dict[str, str]:
    name = f"yatzy-{local(when):%Y-%m-%d}{ending}"
    return {"content-disposition": f'attachment; filename="{name}"'}


def _chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    remaining = iter(pieces)
    while chunk := b"".join(islice(remaining, _GAMES_IN_CHUNK)):
        yield chunk


@dataclass(frozen=True)
class ScoreChart:
    """A dot stands for `games_per_dot` games. `levels` has the height of each gridline's score."""

    dots: list[tuple[float, float]]
    trend: str
    levels: dict[int, float]
    games_per_dot: int
    dots_in_trend: int = _GAMES_IN_TREND
    width: int = WIDTH
    height: int = HEIGHT


def score_chart(outcomes: Sequence[Outcome]) -> ScoreChart | None:
    if len(outcomes) < 2:
        return None
    size = ceil(len(outcomes) / _MOST_DOTS)
    totals = [outcome.total for outcome in outcomes]
    # Counted from the latest, so that the last dot is not the one with the fewest games.
    means = [fmean(totals[max(0, end - size) : end]) for end in range(len(totals), 0, -size)][::-1]
    levels = _levels(min(means), max(means))

    def at(number: int, score: float) -> tuple[float, float]:
        share = (score - levels[0]) / (levels[-1] - levels[0])
        return round(number * WIDTH / (len(means) - 1), 1), round((1 - share) * HEIGHT, 1)

    trend = (fmean(means[max(0, n + 1 - _GAMES_IN_TREND) : n + 1]) for n in range(len(means)))
    return ScoreChart(
        dots=[at(*dot) for dot in enumerate(means)],
        trend=" ".join("{},{}".format(*at(*dot)) for dot in enumerate(trend)),
        levels={level: at(0, level)[1] for level in levels},
        games_per_dot=size,
    )


def _levels(low: float, high: float) -> range:
    """A few round numbers that span the scores."""
    step = next((step for step in (10, 25, 50, 100, 250) if high - low <= 4 * step), 500)
    return range(int(low // step) * step, int(high // step + 1) * step + 1, step)


def by_year(outcomes: Sequence[Outcome]) -> list[tuple[int, int, float, int]]:
    """Year, games, mean and best; the latest year first. `outcomes` has the oldest first."""
    years, end = [], len(outcomes)
    while end:
        year = _year(outcomes[end - 1])
        start = bisect_left(outcomes, year, hi=end - 1, key=_year)
        totals = [outcome.total for outcome in outcomes[start:end]]
        years.append((year, len(totals), fmean(totals), max(totals)))
        end = start
    return years


def _year(outcome: Outcome) -> int:
    return local(outcome.finished).year
