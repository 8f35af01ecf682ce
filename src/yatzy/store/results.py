"""What the history keeps of a game's end, so that statistics need not replay it."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy.engine import YATZY, Game, Pad
from yatzy.records.model import Participant


class Result(NamedTuple):
    """`won` is about people alone: None unless this person and another played to the end."""

    total: int | None = None
    got_bonus: bool | None = None
    yatzys: int | None = None
    place: int | None = None
    won: bool | None = None


def results_of(game: Game | None, players: Sequence[Participant]) -> tuple[Result, ...]:
    """By seat, and blank until the game is over."""
    if game is None or not game.is_over:
        return (Result(),) * len(players)
    places = {seat: place for place, seat in game.ranking}
    people = {seat: place for seat, place in places.items() if not players[seat].computer}
    wins = {seat: place == min(people.values()) for seat, place in people.items()}
    return tuple(
        Result(
            total=player.pad.total,
            got_bonus=player.pad.bonus_status == "won",
            yatzys=_yatzys(player.pad),
            place=places.get(seat),
            won=wins.get(seat) if len(people) > 1 else None,
        )
        for seat, player in enumerate(game.players)
    )


def _yatzys(pad: Pad) -> int:
    return sum(bool(entry.extra or (entry.box == YATZY and entry.points)) for entry in pad.entries)
