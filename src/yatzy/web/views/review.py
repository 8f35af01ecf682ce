"""Each player's chance of winning, turn by turn, as lines for a chart."""

from dataclasses import dataclass

from yatzy.coach.results import Review

WIDTH, HEIGHT = 300, 160


@dataclass(frozen=True)
class Chart:
    """`lines` has each seat's SVG points; `rounds` has where each round ends, and the chances."""

    lines: list[str]
    rounds: dict[int, tuple[float, tuple[float | None, ...]]]
    width: int = WIDTH
    height: int = HEIGHT


def win_chart(review: Review) -> Chart:
    step = WIDTH / max(1, len(review.standings) - 1)
    lines = [
        " ".join(
            f"{turn * step:.1f},{(1 - chance) * HEIGHT:.1f}"
            for turn, standing in enumerate(review.standings)
            if (chance := standing.chances[player.seat]) is not None
        )
        for player in review.players
    ]
    rounds: dict[int, tuple[float, tuple[float | None, ...]]] = {}
    for turn, standing in enumerate(review.standings):
        # A latecomer's catching up does not turn the clock back.
        rounds[max([standing.round, *rounds])] = (round(turn * step, 1), standing.chances)
    return Chart(lines, rounds)
