"""How a game ended, as the history keeps it. Statistics need no replay, since they read this."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from yatzy.engine import YATZY, Game, Mode, Pad, Rules
from yatzy.records.model import Participant


class Result(NamedTuple):
    """How one player did in a finished game."""

    who: Participant
    total: int
    # It counts computers too, and is None for a player who left with open boxes.
    place: int | None
    # This is about people alone: None unless this person and another played to the end.
    won: bool | None
    got_bonus: bool
    yatzys: int


@dataclass(frozen=True)
class PastGame:
    """`results` is by seat. `rules` is their spelling if they need a newer release."""

    id: str
    started: datetime
    finished: datetime
    rules: Rules | str
    mode: Mode
    results: tuple[Result, ...]
    # Changed after it had ended.
    amended: bool = False
    occasion: str | None = None

    @property
    def ranked(self) -> list[Result]:
        """The best first, and those without a place last."""
        return sorted(self.results, key=lambda result: (result.place is None, -result.total))


def results_of(game: Game | None, players: Sequence[Participant]) -> tuple[Result, ...]:
    """By seat. There are none until the game is over."""
    if game is None or not game.is_over:
        return ()
    places = {seat: place for place, seat in game.ranking}
    people = {seat: place for seat, place in places.items() if not players[seat].computer}
    wins = {seat: place == min(people.values()) for seat, place in people.items()}
    return tuple(
        Result(
            players[seat],
            total=player.pad.total,
            place=places.get(seat),
            won=wins.get(seat) if len(people) > 1 else None,
            got_bonus=player.pad.bonus_status == "won",
            yatzys=_yatzys(player.pad),
        )
        for seat, player in enumerate(game.players)
    )


def _yatzys(pad: Pad) -> int:
    return sum(bool(entry.extra or (entry.box == YATZY and entry.points)) for entry in pad.entries)
