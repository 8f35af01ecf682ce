"""Everyone's chance of winning after each entry, from the pads alone."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

import numpy as np

from yatzy.coach.finishes import exact_spread
from yatzy.coach.playouts import estimated_spreads
from yatzy.coach.results import ENDGAME_BOXES, Standing
from yatzy.engine import MAX_PLAYERS, Game, Pad, Rules
from yatzy.engine.events import Joined, Left, Returned
from yatzy.solver import Position, ValueTable, value_table
from yatzy.solver.turn import Floats

Spreads = dict[Position, Floats]

# For averaging over the lot that settles ties in `_chances`. The chance of beating everyone is a
# polynomial in that lot, which Gauss–Legendre with this many nodes integrates exactly.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss((MAX_PLAYERS + 1) // 2)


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


def pads_before(game: Game, event: int) -> dict[int, Pad]:
    """By seat in the game just then: its pad before that event, as later undone or corrected."""
    present = set(game.order) - {
        joined.seat for joined in game.events if isinstance(joined, Joined)
    }
    for earlier in game.events[:event]:
        if isinstance(earlier, Joined | Returned):
            present.add(earlier.seat)
        elif isinstance(earlier, Left):
            present.discard(earlier.seat)
    pads = (
        Pad(player.pad.rules, player.pad.entries[: bisect_left(player.entered_at, event)])
        for player in game.players
    )
    # A full pad counts, even if its player has left.
    return {seat: pad for seat, pad in enumerate(pads) if seat in present or pad.is_full}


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
