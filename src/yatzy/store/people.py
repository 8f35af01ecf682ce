"""The people in the history: finding, renaming and merging them, and the look that each has."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from yatzy.engine import InvalidInput
from yatzy.model import ANIMALS, COLOURS, Look, Seat
from yatzy.records.model import Participant, new_id
from yatzy.records.names import clean_name, name_key, stored_name
from yatzy.store.database import remembered
from yatzy.store.errors import NotFound

_COMPUTER = Look("robot", "grey")


@dataclass(frozen=True)
class Person:
    """A human who is the same from game to game."""

    id: str
    name: str


def person(db: Connection, person_id: str) -> Person:
    """The person with this id. Raises `NotFound`."""
    row = db.execute("SELECT id, name FROM people WHERE id = ?", (person_id,)).fetchone()
    if row is None:
        raise NotFound("no_such_person")
    return Person(*row)


def person_named(db: Connection, name: str) -> Person | None:
    """The person with this name, in any letter case. Raises `InvalidInput` for a bad name."""
    key = name_key(stored_name(name))
    row = db.execute("SELECT id, name FROM people WHERE name_key = ?", (key,)).fetchone()
    return Person(*row) if row else None


def find_or_add(db: Connection, person_id: str | None, name: str) -> str:
    """The id of the person with this id, else of the one with this name, else of a new one."""
    key = name_key(name)
    known = db.execute(
        "SELECT id FROM people WHERE id = :id OR name_key = :key ORDER BY id IS :id DESC",
        {"id": person_id, "key": key},
    ).fetchone()
    if known:
        return str(known["id"])
    person_id = person_id or new_id()
    db.execute("INSERT INTO people VALUES (?, ?, ?)", (person_id, name, key))
    return person_id


def by_present_names(db: Connection, players: Sequence[Participant]) -> list[Participant]:
    """Players from a file, with the names that those who are known here have been given since."""
    query = "SELECT id, name FROM people WHERE id IN (SELECT value FROM json_each(?))"
    known = dict(db.execute(query, [json.dumps([who.person for who in players])]).fetchall())
    named = [replace(who, name=known.get(who.person, who.name)) for who in players]
    keys = [name_key(who.name) for who in named if not who.computer]
    if len(set(keys)) == len(keys):
        return named
    # One has been renamed to what another is called in the file. Then the file's names stand.
    return [replace(who, person=None) if who.person in known else who for who in players]


def in_game(db: Connection, game_id: str) -> dict[int, str]:
    """By seat: the id of each person in a game, computers aside."""
    query = "SELECT seat, person_id FROM seats WHERE game_id = ? AND person_id IS NOT NULL"
    return dict(db.execute(query, (game_id,)).fetchall())


@remembered
def everyone(db: Connection, limit: int, offset: int = 0) -> list[tuple[Person, int]]:
    """Each person with the number of games they sat down to, the most first."""
    rows = db.execute(
        """SELECT id, name, (SELECT count(*) FROM seats WHERE person_id = id) AS games
           FROM people ORDER BY games DESC, name_key LIMIT ? OFFSET ?""",
        (limit, offset),
    )
    return [(Person(row["id"], row["name"]), row["games"]) for row in rows]


@remembered
def never_met(db: Connection, who: Person, limit: int) -> list[Person]:
    """Those who could be the same person, since they never shared a game with this one."""
    rows = db.execute(
        """SELECT id, name FROM people WHERE id NOT IN (
               SELECT other.person_id FROM seats AS own JOIN seats AS other USING (game_id)
               WHERE own.person_id = ? AND other.person_id IS NOT NULL)
           ORDER BY name_key LIMIT ?""",
        (who.id, limit),
    )
    return [Person(*row) for row in rows]


def rename(db: Connection, person_id: str, typed: str) -> None:
    """Rename a person in all their games. Raises `InvalidInput` for a bad or taken name."""
    who, name = person(db, person_id), clean_name(typed)
    namesake = person_named(db, name)
    if namesake and namesake.id != who.id:
        raise InvalidInput("name_taken", name=namesake.name)
    opponents = db.execute(
        """SELECT DISTINCT other.name FROM seats AS own JOIN seats AS other USING (game_id)
           WHERE own.person_id = ? AND other.computer IS NOT NULL""",
        (who.id,),
    )
    if any(name_key(computer) == name_key(name) for (computer,) in opponents):
        raise InvalidInput("name_repeated", name=name)
    query = "UPDATE people SET name = ?, name_key = ? WHERE id = ?"
    db.execute(query, (name, name_key(name), who.id))
    _reseat(db, who, Person(who.id, name))


def check_merge(db: Connection, who: Person, into: Person) -> None:
    """Raises `InvalidInput` if the two are one already, or have shared a game."""
    if who.id == into.id:
        raise InvalidInput("merge_self", name=who.name)
    shared = db.execute(
        """SELECT count(*) FROM seats AS own JOIN seats AS other USING (game_id)
           WHERE own.person_id = ? AND +other.person_id = ?""",
        (who.id, into.id),
    ).fetchone()[0]
    if shared:
        raise InvalidInput("merge_shared_game", names=(who.name, into.name), count=shared)


def merge(db: Connection, person_id: str, into_id: str) -> None:
    """Give one person's games to another, whose name stays. Raises as `check_merge`."""
    who, into = person(db, person_id), person(db, into_id)
    check_merge(db, who, into)
    _reseat(db, who, into)
    db.execute("DELETE FROM people WHERE id = ?", (who.id,))


def forget_unseated(db: Connection, ids: Iterable[str | None]) -> None:
    """Delete those of these people who are in no game. A trigger deletes their looks too."""
    db.executemany(
        """DELETE FROM people
           WHERE id = ? AND NOT EXISTS (SELECT 1 FROM seats WHERE person_id = people.id)""",
        [(person_id,) for person_id in ids],
    )


def _reseat(db: Connection, old: Person, new: Person) -> None:
    query = "UPDATE seats SET person_id = ?, name = ? WHERE person_id = ?"
    db.execute(query, (new.id, new.name, old.id))
    # A lobby knows only names, and would bring the old one back when its game starts.
    lobbies: dict[str, dict[str, int]] = {}
    for seat in db.execute(
        """SELECT game_id, seat, name FROM games JOIN seats ON game_id = id
           WHERE status = 'lobby' AND computer IS NULL"""
    ):
        lobbies.setdefault(seat["game_id"], {})[name_key(seat["name"])] = seat["seat"]
    old_key, new_key = name_key(old.name), name_key(new.name)
    db.execute("UPDATE later_names SET later_key = ? WHERE later_key = ?", (new_key, old_key))
    for game_id, seats in lobbies.items():
        if old_key in seats and (new_key == old_key or new_key not in seats):
            query = "UPDATE seats SET name = ? WHERE game_id = ? AND seat = ?"
            db.execute(query, (new.name, game_id, seats[old_key]))


def with_looks(
    db: Connection, seats: Sequence[Seat], before: Sequence[Seat] = ()
) -> tuple[Seat, ...]:
    """The seats with their people's looks. Of two who share one, the later borrows another.

    A seat that has been renamed since `before`, to someone known, takes on that person's look.
    """
    names_before = {seat.who.name for seat in before}
    shown = [
        None if seat.who.name not in names_before and _remembered(db, seat) else seat.look
        for seat in seats
    ]
    wishes = [look or _remembered(db, seat) for look, seat in zip(shown, seats, strict=True)]
    # Those who are shown already keep what they have, and newcomers take what is left.
    order = sorted(range(len(seats)), key=lambda n: (not shown[n], not wishes[n]))
    known = [] if all(wishes) else db.execute("SELECT animal, colour FROM looks").fetchall()
    in_use = Counter(part for look in (*known, *filter(None, wishes)) for part in look)
    looks: dict[int, Look] = {}
    for number in order:
        taken = {part for look in looks.values() for part in look}
        animal, colour = wishes[number] or ("", "")
        looks[number] = Look(
            _free(animal, ANIMALS, taken, in_use), _free(colour, COLOURS, taken, in_use)
        )
    return tuple(replace(seat, look=looks[number]) for number, seat in enumerate(seats))


def save_looks(db: Connection, seats: Sequence[Seat], before: Sequence[Seat]) -> None:
    """Remember the looks that are new, or have been changed since `before`."""
    had = {seat.who.name: seat.look for seat in before}
    for seat in seats:
        if seat.look and not seat.who.computer:
            is_chosen = had.get(seat.who.name) not in (None, seat.look)
            query = f"INSERT OR {'REPLACE' if is_chosen else 'IGNORE'} INTO looks VALUES (?, ?, ?)"
            db.execute(query, (name_key(seat.who.name), *seat.look))


def _remembered(db: Connection, seat: Seat) -> Look | None:
    if seat.who.computer:
        return _COMPUTER
    query = "SELECT animal, colour FROM looks WHERE name_key = ?"
    row = db.execute(query, (name_key(seat.who.name),)).fetchone()
    return Look(*row) if row else None


def _free(wish: str, choices: Sequence[str], taken: set[str], in_use: Counter[str]) -> str:
    """The wish if it is free or nothing is, or else what the household uses the least."""
    if wish and (wish not in taken or (wish in choices and taken.issuperset(choices))):
        return wish
    return min(choices, key=lambda choice: (choice in taken, in_use[choice]))
