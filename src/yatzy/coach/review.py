"""A finished game, taken apart: each player's luck and choices, and their chances as it went."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from yatzy.coach.choices import choices_made, explained, pads_before
from yatzy.coach.distributions import estimated_spreads, exact_spread
from yatzy.coach.results import ENDGAME_BOXES, PlayerReview, Review, Split, Standing
from yatzy.engine import MAX_PLAYERS, Game, IllegalMove, Pad, Rules
from yatzy.engine.events import Left, Returned
from yatzy.solver import Position, Simulation, ValueTable, simulate, value_table
from yatzy.solver.arguments import check_type
from yatzy.solver.limits import is_exact
from yatzy.solver.simulation import games_to_compare_with
from yatzy.solver.turn import Floats

MISTAKES_SHOWN = 3

Spreads = dict[Position, Floats]

# For averaging over the lot that settles ties in `_chances`. The chance of beating everyone is a
# polynomial in that lot, which Gauss–Legendre with this many nodes integrates exactly.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss((MAX_PLAYERS + 1) // 2)


def review(game: Game) -> Review:
    """Each player's luck and mistakes, and the race. Raises `IllegalMove` until it is over."""
    check_type(game, Game, "game")
    if not game.is_over:
        raise IllegalMove("not_finished")
    expected = value_table(game.rules).expected
    players = tuple(_player_review(game, seat) for seat in range(len(game.players)))
    return Review(game.rules, expected, players, standings(game), not is_exact(game.rules))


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
    return simulate(rules, games_to_compare_with(rules), seed=0, threads=1)


def standings(game: Game) -> tuple[Standing, ...]:
    """The chances at the start of a finished game and after each of its entries."""
    moments = [(round_, seat, pads_before(game, event)) for round_, seat, event in _moments(game)]
    contested = [pad for _, _, pads in moments if len(pads) > 1 for pad in pads.values()]
    spreads = {
        rules: _spreads(value_table(rules), [pad for pad in contested if pad.rules == rules])
        for rules in {pad.rules for pad in contested}
    }
    seats = range(len(game.players))
    return tuple(
        Standing(round_, seat, tuple(map(_chances(pads, spreads).get, seats)))
        for round_, seat, pads in moments
    )


def _moments(game: Game) -> Iterator[tuple[int, int | None, int]]:
    """The round, who had just written, and the number of the next event."""
    entries = sorted(
        (event, seat, round_)
        for seat, player in enumerate(game.players)
        for round_, event in enumerate(player.entered_at, start=1)
    )
    yield 0, None, 0
    for event, seat, round_ in entries:
        yield round_, seat, event + 1
    if any(isinstance(event, Left | Returned) for event in game.events[entries[-1][0] :]):
        yield len(game.rules.boxes), None, len(game.events)


def _spreads(solved: ValueTable, pads: list[Pad]) -> Spreads:
    positions = dict.fromkeys(map(Position.of, pads))
    early = [position for position in positions if len(position.open) > ENDGAME_BOXES]
    spreads = dict(zip(early, estimated_spreads(solved, early), strict=True))
    late = (position for position in positions if position not in spreads)
    return spreads | {position: exact_spread(solved, position) for position in late}


def _chances(pads: Mapping[int, Pad], spreads: Mapping[Rules, Spreads]) -> dict[int, float]:
    """Each seat's share of the win, on average."""
    if len(pads) == 1:
        return dict.fromkeys(pads, 1.0)
    futures = [(pad.total, spreads[pad.rules][Position.of(pad)]) for pad in pads.values()]
    exactly = np.zeros((len(pads), max(total + len(spread) for total, spread in futures)))
    for row, (total, spread) in zip(exactly, futures, strict=True):
        row[total : total + len(spread)] = spread
    # A tie is settled by a lot from 0 to 1; with lot t a player beats a share t of equal totals.
    beaten = exactly.cumsum(axis=1) - exactly * (1 - _NODES[:, None, None]) / 2
    wins = [
        _WEIGHTS @ np.delete(beaten, player, axis=1).prod(axis=1) @ own
        for player, own in enumerate(exactly)
    ]
    return {seat: float(win / sum(wins)) for seat, win in zip(pads, wins, strict=True)}
