"""A review as its page shows it: the answer in a sentence, and the chances as a chart."""

from dataclasses import dataclass

from yatzy.coach.results import PlayerReview, Review
from yatzy.i18n import Words
from yatzy.records.model import GameRecord

WIDTH, HEIGHT = 300, 160
# A winner whose chance was once below this share of an even one came from behind.
_COMEBACK = 0.6


@dataclass(frozen=True)
class Chart:
    """`lines` has each seat's SVG points; `rounds` has where each round ends, and the chances."""

    lines: list[str]
    rounds: dict[int, tuple[float, tuple[float | None, ...]]]
    width: int = WIDTH
    height: int = HEIGHT


def win_chart(review: Review) -> Chart:
    """Each player's chance of winning, as a line."""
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


def verdict(review: Review, record: GameRecord, words: Words) -> str:
    """What put the winner ahead of the runner-up, or how the dice treated a lone player."""
    first, *others = (review.players[seat] for _, seat in record.game.ranking[:2])
    name = record.players[first.seat].name
    second = others[0] if others else None
    if first.split is None or (second and second.split is None):
        return _result(review, first, second, record, words)
    if second is None or second.split is None:
        kind = "lucky" if first.split.luck >= 0 else "unlucky"
        return words(f"review_page.{kind}", name=name, points=round(abs(first.split.luck)))
    luck, choices = first.split.luck - second.split.luck, second.split.cost - first.split.cost
    extra_roll = first.split.expected - second.split.expected
    causes = {"by_choices": choices, "by_luck": luck, "by_extra_roll": extra_roll}
    kind = "level" if first.total == second.total else max(causes, key=causes.__getitem__)
    other = record.players[second.seat].name
    return words(f"review_page.{kind}", name=name, other=other, lead=first.total - second.total)


def _result(
    review: Review,
    first: PlayerReview,
    second: PlayerReview | None,
    record: GameRecord,
    words: Words,
) -> str:
    """What the points alone can tell, where the rolls are not known."""
    name = record.players[first.seat].name
    if second is None:
        return words("review_page.alone", name=name, count=first.total)
    names = {"name": name, "other": record.players[second.seat].name}
    if first.total == second.total:
        return words("review_page.shared", **names)
    chances = (standing.chances[first.seat] for standing in review.standings)
    lowest = min(chance for chance in chances if chance is not None)
    kind = "comeback" if lowest < _COMEBACK / len(review.players) else "won"
    return words(f"review_page.{kind}", lead=first.total - second.total, chance=lowest, **names)
