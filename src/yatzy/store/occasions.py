"""Named events such as "Sommerhus 2026". In code they are occasions, for an event is a move."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection
from typing import Literal

from yatzy.records.names import clean_occasion, name_key
from yatzy.store.database import known_time, remembered
from yatzy.store.errors import NotFound
from yatzy.store.games import PRESENT
from yatzy.store.people import Person

RankedBy = Literal["wins", "points"]


@dataclass(frozen=True)
class Occasion:
    """`games` counts the finished ones, and `first` and `last` are when those ended."""

    id: str
    name: str
    games: int
    first: datetime | None
    last: datetime | None
    rulesets: int


@dataclass(frozen=True)
class Tally:
    """One person's pads in an occasion's games, under any rules."""

    who: Person
    games: int
    wins: int
    points: int
    best: int


@dataclass(frozen=True)
class Standings:
    """`rows` has each person's place and figures, the leader first."""

    occasion: Occasion
    by: RankedBy
    rows: list[tuple[int, Tally]]


def occasion_id(name: str) -> str:
    """The same for names that differ only in case or spacing."""
    return hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:16]


def name_of(db: Connection, game_id: str) -> str | None:
    """The name of the game's occasion, if it has one."""
    row = db.execute("SELECT name FROM game_occasions WHERE game_id = ?", (game_id,)).fetchone()
    return str(row[0]) if row else None


def spelled(db: Connection, typed: str) -> str | None:
    """The name as it will be stored, or None if it is blank. Raises `InvalidInput`."""
    return _usual_spelling(db, clean_occasion(typed)) if typed.strip() else None


def _usual_spelling(db: Connection, name: str) -> str:
    """The name as the occasion's games have it, or as it is if the occasion is new."""
    query = "SELECT name FROM game_occasions WHERE occasion = ? LIMIT 1"
    row = db.execute(query, (occasion_id(name),)).fetchone()
    return str(row[0]) if row else name


def assign(db: Connection, game_id: str, name: str | None) -> None:
    """Put a game in the occasion with this name, or in none. A game that is gone is passed over."""
    row = name and (occasion_id(name), _usual_spelling(db, name), game_id)
    db.execute("DELETE FROM game_occasions WHERE game_id = ?", (game_id,))
    if row:
        db.execute("INSERT INTO game_occasions SELECT id, ?, ? FROM games WHERE id = ?", row)


def rename(db: Connection, key: str, typed: str) -> str:
    """Rename an occasion and give its new id. If another has that name, the two become one.

    Raises `InvalidInput` or `NotFound`.
    """
    name = clean_occasion(typed)
    query = "UPDATE game_occasions SET occasion = :new, name = :name WHERE occasion IN (:old, :new)"
    db.execute(query, {"old": occasion(db, key).id, "new": occasion_id(name), "name": name})
    return occasion_id(name)


@remembered
def listed(db: Connection, limit: int, offset: int = 0, only: str = "") -> list[Occasion]:
    """The one that was played at last comes first. `only` keeps to the one with that id."""
    rows = db.execute(
        f"""SELECT occasion, name, count(finished), min(finished), max(finished),
                   count(DISTINCT CASE WHEN finished IS NOT NULL THEN ruleset END)
            FROM game_occasions CROSS JOIN games ON id = game_id
            WHERE {PRESENT} {"AND occasion = :only" if only else ""}
            GROUP BY occasion ORDER BY max(started) DESC LIMIT :limit OFFSET :offset""",
        {"only": only, "limit": limit, "offset": offset},
    ).fetchall()
    return [
        Occasion(key, name, games, known_time(first), known_time(last), rulesets)
        for key, name, games, first, last, rulesets in rows
    ]


def occasion(db: Connection, key: str) -> Occasion:
    """The occasion with this id. Raises `NotFound`."""
    if found := listed(db, 1, only=key):
        return found[0]
    raise NotFound("no_such_occasion")


def standings(db: Connection, key: str, by: RankedBy) -> Standings:
    """The other figure breaks a tie, and those equal in both share a place. Raises `NotFound`."""

    def merit(tally: Tally) -> tuple[int, int]:
        return (tally.wins, tally.points) if by == "wins" else (tally.points, tally.wins)

    places: dict[tuple[int, int], int] = {}
    ranked = enumerate(sorted(_tallies(db, key), key=merit, reverse=True), start=1)
    rows = [(places.setdefault(merit(tally), place), tally) for place, tally in ranked]
    return Standings(occasion(db, key), by, rows)


def _tallies(db: Connection, key: str) -> list[Tally]:
    """Everyone who has played a pad to the end in the occasion, by name."""
    rows = db.execute(
        """SELECT people.id, people.name, count(*), coalesce(sum(won), 0), sum(total), max(total)
           FROM game_occasions CROSS JOIN results USING (game_id)
           CROSS JOIN people ON people.id = person_id
           WHERE occasion = ? GROUP BY people.id ORDER BY name_key""",
        (key,),
    ).fetchall()
    return [Tally(Person(*row[:2]), *row[2:]) for row in rows]
