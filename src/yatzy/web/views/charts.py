"""Charts, as SVG's coordinates: what choices cost, scores over time, and the chances of winning."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from statistics import fmean

from yatzy.coach.results import GameCost, Review
from yatzy.records.model import local

WIDTH = 300
_COST_HEIGHT, _SCORE_HEIGHT, _WIN_HEIGHT = 120, 140, 160
# Fewer games than this in each half say nothing about a trend.
_FEWEST_COMPARED = 3
# With fewer bars than this, they get no wider.
_FEWEST_PLACES = 8
_MOST_DOTS = 60
_GAMES_IN_TREND = 5


@dataclass(frozen=True)
class CostChart:
    """`bars` have their left edge and height. `halves` are the earlier and later games' means."""

    bars: list[tuple[float, float]]
    bar_width: float
    top: int
    mean: float
    halves: tuple[float, float] | None
    width: int = WIDTH
    height: int = _COST_HEIGHT


def cost_chart(games: Sequence[GameCost]) -> CostChart | None:
    """None if there are no games. They come oldest first."""
    if not (costs := [game.cost for game in games]):
        return None
    top, half = 10 * max(1, ceil(max(costs) / 10)), len(costs) // 2
    step = WIDTH / max(len(costs), _FEWEST_PLACES)
    return CostChart(
        bars=[
            (round(at * step, 1), round(cost / top * _COST_HEIGHT, 1))
            for at, cost in enumerate(costs)
        ],
        bar_width=round(0.75 * step, 1),
        top=top,
        mean=fmean(costs),
        halves=(fmean(costs[:-half]), fmean(costs[-half:])) if half >= _FEWEST_COMPARED else None,
    )


@dataclass(frozen=True)
class ScoreChart:
    """A dot stands for `games_per_dot` games. `levels` has the height of each gridline's score."""

    dots: list[tuple[float, float]]
    trend: str
    levels: dict[int, float]
    games_per_dot: int
    dots_in_trend: int = _GAMES_IN_TREND
    width: int = WIDTH
    height: int = _SCORE_HEIGHT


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
        return round(number * WIDTH / (len(means) - 1), 1), round((1 - share) * _SCORE_HEIGHT, 1)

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


@dataclass(frozen=True)
class WinChart:
    """`lines` has each seat's SVG points; `rounds` has where each round ends, and the chances."""

    lines: list[str]
    rounds: dict[int, tuple[float, tuple[float | None, ...]]]
    width: int = WIDTH
    height: int = _WIN_HEIGHT


def win_chart(review: Review) -> WinChart:
    """Each player's chance of winning, as a line."""
    step = WIDTH / max(1, len(review.standings) - 1)
    lines = [
        " ".join(
            f"{turn * step:.1f},{(1 - chance) * _WIN_HEIGHT:.1f}"
            for turn, standing in enumerate(review.standings)
            if (chance := standing.chances[player.seat]) is not None
        )
        for player in review.players
    ]
    rounds: dict[int, tuple[float, tuple[float | None, ...]]] = {}
    for turn, standing in enumerate(review.standings):
        # A latecomer's catching up does not turn the clock back.
        rounds[max([standing.round, *rounds])] = (round(turn * step, 1), standing.chances)
    return WinChart(lines, rounds)
