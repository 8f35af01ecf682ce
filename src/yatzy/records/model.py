"""A game together with who played it and when."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from yatzy.engine import Game

Level = Literal["easy", "good", "perfect"]
LEVELS: tuple[Level, ...] = ("easy", "good", "perfect")

# Both a table and a record keep to this, so that whatever was played can be imported again.
MAX_EVENTS_IN_A_GAME = 20_000


def new_id() -> str:
    """Unguessable, and safe in a link, a file name or a command line."""
    return secrets.token_hex(12)


def local(time: datetime) -> datetime:
    """In this computer's time zone, or as it is: Windows knows no zones before 1970."""
    try:
        return time.astimezone()
    except OSError:
        return time


@dataclass(frozen=True)
class Participant:
    """Whoever had a seat. `person` is a human's id, once the store has given them one."""

    name: str
    person: str | None = None
    computer: Level | None = None
    hints_allowed: bool = False
    hints_used: int = 0
    extra_roll: bool = False


def extra_rolls(players: Iterable[Participant]) -> list[int]:
    """The seats of those who have an extra roll."""
    return [seat for seat, who in enumerate(players) if who.extra_roll]


@dataclass(frozen=True)
class GameRecord:
    """`players` is by seat. Times are in UTC; `finished` is None while the game is on."""

    id: str
    players: tuple[Participant, ...]
    game: Game
    started: datetime
    finished: datetime | None = None
    # The named event that it belongs to.
    occasion: str | None = None
