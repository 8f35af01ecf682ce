"""A person's scores over time: as a chart, and year by year."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from statistics import fmean

from yatzy.records.model import local

WIDTH, HEIGHT = 300, 140
_MOST_DOTS = 60
_GAMES_IN_TREND = 5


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


def score_chart(games: Sequence[tuple[datetime, int]]) -> ScoreChart | None:
    """`games` has each one's time and total. None for fewer than two."""
    if len(games) < 2:
        return None
    size = ceil(len(games) / _MOST_DOTS)
    totals = [total for _, total in games]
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


def by_year(games: Sequence[tuple[datetime, int]]) -> list[tuple[int, int, float, int]]:
    """Year, games, mean and best; the latest year first. `games` has the oldest first."""
    years, end = [], len(games)
    while end:
        year = _year(games[end - 1])
        start = bisect_left(games, year, hi=end - 1, key=_year)
        totals = [total for _, total in games[start:end]]
        years.append((year, len(totals), fmean(totals), max(totals)))
        end = start
    return years


def _year(game: tuple[datetime, int]) -> int:
    return local(game[0]).year
