"""Was it luck? A finished game, taken apart."""

from dataclasses import replace
from functools import lru_cache

from yatzy.coach.choices import choices_made, explained
from yatzy.coach.results import PlayerReview, Review, Split
from yatzy.coach.standings import standings
from yatzy.engine import Game, IllegalMove, Rules
from yatzy.solver import Position, Simulation, simulate, value_table
from yatzy.solver.arguments import check_type

MISTAKES_SHOWN = 3
# The percentile is then right to within about one.
PERFECT_GAMES = 10_000


def review(game: Game) -> Review:
    """Each player's luck and mistakes, and the race. Raises `IllegalMove` until it is over."""
    check_type(game, Game, "game")
    if not game.is_over:
        raise IllegalMove("not_finished")
    expected = value_table(game.rules).expected
    players = tuple(_player_review(game, seat) for seat in range(len(game.players)))
    return Review(game.rules, expected, players, standings(game), game.rules.saves_rolls)


def _player_review(game: Game, seat: int) -> PlayerReview:
    pad = game.players[seat].pad
    solved = value_table(pad.rules)
    percentile = _percentile(solved.rules, pad.total) if pad.is_full else None
    plain = PlayerReview(seat, pad.total, len(pad.entries), percentile, pad)
    choices = tuple(map(explained, choices_made(game, seat)))
    if not choices:
        return plain
    cost = sum(choice.cost for choice in choices)
    # Someone who left is not expected to have made the points of their open boxes.
    expected = solved.expected - solved.value(Position.of(pad))
    mistakes = sorted((each for each in choices if each.is_costly), key=lambda each: -each.cost)
    return replace(
        plain,
        split=Split(expected, pad.total - expected + cost, cost),
        mistakes=tuple(mistakes[:MISTAKES_SHOWN]),
        cost_to_win=sum((choice.cost for choice in choices if choice.to_win), 0.0),
        choices=choices,
    )


def _percentile(rules: Rules, total: int) -> float:
    perfect = perfect_games(rules)
    lower, equal = perfect.counts[:total].sum(), perfect.counts[total : total + 1].sum()
    return float(100 * (lower + equal / 2) / perfect.games)


@lru_cache(maxsize=16)
def perfect_games(rules: Rules) -> Simulation:
    """The seeded games that a total is ranked among."""
    return simulate(rules, PERFECT_GAMES, seed=0, threads=1)
