"""Named events: putting games in them, and their standings."""

from dataclasses import dataclass
from typing import Literal

from yatzy.records.model import Participant
from yatzy.records.names import clean_occasion
from yatzy.store import occasions, summaries
from yatzy.store.database import Database
from yatzy.store.looks import with_looks
from yatzy.store.model import Look, Seat
from yatzy.store.occasions import Occasion, Tally

RankedBy = Literal["wins", "points"]


@dataclass(frozen=True)
class Standings:
    """`rows` has each person's place and figures, the leader first."""

    occasion: Occasion
    by: RankedBy
    rows: list[tuple[int, Tally]]


def standings(database: Database, key: str, by: RankedBy) -> Standings:
    """The other figure breaks a tie, and those equal in both share a place. Raises `NotFound`."""

    def merit(tally: Tally) -> tuple[int, int]:
        return (tally.wins, tally.points) if by == "wins" else (tally.points, tally.wins)

    with database.reading() as db:
        occasion, tallies = occasions.occasion(db, key), occasions.tallies(db, key)
    places: dict[tuple[int, int], int] = {}
    ranked = enumerate(sorted(tallies, key=merit, reverse=True), start=1)
    return Standings(occasion, by, [(places.setdefault(merit(one), n), one) for n, one in ranked])


def looks(database: Database, rows: list[tuple[int, Tally]]) -> list[Look | None]:
    """The animal of each row's person, as if they all sat at one table."""
    seats = [Seat(Participant(one.who.name)) for _, one in rows]
    with database.reading() as db:
        return [seat.look for seat in with_looks(db, seats)]


def spelled(database: Database, typed: str) -> str | None:
    """The name as it will be stored, or None if it is blank. Raises `InvalidInput`."""
    if not typed.strip():
        return None
    with database.reading() as db:
        return occasions.usual_spelling(db, clean_occasion(typed))


def assign(database: Database, game_id: str, typed: str) -> None:
    """Set the occasion of a game; a blank name is none. Raises `InvalidInput`, `NotFound`."""
    name = spelled(database, typed)
    with database.rewriting() as db:
        summaries.summary(db, game_id)
        occasions.assign(db, game_id, name)


def rename(database: Database, key: str, typed: str) -> str:
    """Rename an occasion and give its new id. Raises `InvalidInput` or `NotFound`."""
    name = clean_occasion(typed)
    with database.rewriting() as db:
        occasions.rename(db, occasions.occasion(db, key).id, name)
    return occasions.occasion_id(name)
