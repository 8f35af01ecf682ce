"""The people in the history: finding, renaming and merging them, and undoing a merge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from yatzy.engine import InvalidInput
from yatzy.records.model import Participant, new_id
from yatzy.records.names import clean_name, name_key, stored_name
from yatzy.store.database import remembered
from yatzy.store.errors import NotFound

# Someone whose games are all in the bin is on no list.
_SEATS = """seats WHERE person_id = people.id
            AND game_id NOT IN (SELECT id FROM games WHERE status = 'binned')"""
_ADD_TO_MERGE = "UPDATE merges SET games = json_insert(games, '$[#]', ?)"
# The ids that were once the person `:id`, or that person.
_MERGED_INTO = """WITH RECURSIVE same (id) AS (
    SELECT :id UNION SELECT merges.id FROM merges JOIN same ON into_id = same.id)"""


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


def known_as(db: Connection, name: str, person_id: str | None = None) -> Person | None:
    """Whoever has or has had this id, else whoever has this name, else whoever had it last."""
    return _followed(db, name, person_id)[0]


def _followed(db: Connection, name: str, person_id: str | None) -> tuple[Person | None, list[str]]:
    """As `known_as`, with the ids of the merges that lead there."""
    query = """SELECT :id UNION ALL SELECT id FROM people WHERE name_key = :key
               UNION ALL SELECT person_id FROM former_names WHERE name_key = :key"""
    for (start,) in db.execute(query, {"id": person_id, "key": name_key(name)}).fetchall():
        passed: list[str] = []
        current = start
        while current and current not in passed:
            if row := db.execute("SELECT id, name FROM people WHERE id = ?", [current]).fetchone():
                return Person(*row), passed
            passed.append(current)
            row = db.execute("SELECT into_id FROM merges WHERE id = ?", [current]).fetchone()
            current = row and row[0]
    return None, []


def seat_from_file(
    db: Connection, game_id: str, players: Sequence[Participant]
) -> list[Participant]:
    """A file's players, each as the person that they are here, if they are known.

    One who is found by way of a merge gets this game too, if that merge is undone.
    """
    known = [(None, []) if who.computer else _followed(db, who.name, who.person) for who in players]
    pairs = list(zip(players, (here for here, _ in known), strict=True))
    named = [replace(who, name=here.name, person=here.id) if here else who for who, here in pairs]
    keys = [name_key(who.name) for who in named if not who.computer]
    if len(set(keys)) < len(keys):
        # Two in one game are two people, whatever has become of their names. Then the file's stand.
        return [replace(who, person=None) if here else who for who, here in pairs]
    merges = [(game_id, merged) for _, passed in known for merged in passed]
    db.executemany(f"{_ADD_TO_MERGE} WHERE id = ?", merges)
    return named


def follow_game(db: Connection, game_id: str, successor: str) -> None:
    """Whoever gets a game back by undoing a merge gets the one that takes its place too."""
    query = f"{_ADD_TO_MERGE} WHERE ? IN (SELECT value FROM json_each(games))"
    db.execute(query, (successor, game_id))


def in_game(db: Connection, game_id: str) -> dict[int, str]:
    """By seat: the id of each person in a game, computers aside."""
    query = "SELECT seat, person_id FROM seats WHERE game_id = ? AND person_id IS NOT NULL"
    return dict(db.execute(query, (game_id,)).fetchall())


@remembered
def everyone(db: Connection, limit: int, offset: int = 0) -> list[tuple[Person, int]]:
    """Each person with the number of games they sat down to, the most first."""
    rows = db.execute(
        f"""SELECT id, name, (SELECT count(*) FROM {_SEATS}) AS games
            FROM people WHERE games ORDER BY games DESC, name_key LIMIT ? OFFSET ?""",
        (limit, offset),
    )
    return [(Person(row["id"], row["name"]), row["games"]) for row in rows]


@remembered
def never_met(db: Connection, who: Person, limit: int) -> list[Person]:
    """Those who could be the same person, since they never shared a game with this one."""
    rows = db.execute(
        f"""SELECT id, name FROM people WHERE EXISTS (SELECT 1 FROM {_SEATS}) AND id NOT IN (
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
    db.execute(
        """INSERT OR REPLACE INTO merges
           SELECT id, name, ?, (SELECT json_group_array(game_id) FROM seats WHERE person_id = id),
               animal, colour
           FROM people LEFT JOIN looks USING (name_key) WHERE id = ?""",
        (into.id, who.id),
    )
    _reseat(db, who, into)
    db.execute("DELETE FROM people WHERE id = ?", (who.id,))


def merged_into(db: Connection, person_id: str) -> list[Person]:
    """Those who were merged into this person, as they were then."""
    query = "SELECT id, name FROM merges WHERE into_id = ? ORDER BY name"
    return [Person(*row) for row in db.execute(query, (person_id,)).fetchall()]


def unmerge(db: Connection, into_id: str, merged_id: str) -> str:
    """Give a merged person their games back, and return their id. Raises `NotFound`.

    If the name has been in use again since, the games go to whoever has it. That raises
    `InvalidInput` if they are in one of them.
    """
    query = "SELECT * FROM merges WHERE id = ? AND into_id = ?"
    was = db.execute(query, (merged_id, into_id)).fetchone()
    if was is None:
        raise NotFound("no_such_person")
    who = person(db, find_or_add(db, merged_id, was["name"]))
    ids = {
        "who": who.id,
        "name": who.name,
        "into": into_id,
        "was": merged_id,
        "games": was["games"],
    }
    in_games = "game_id IN (SELECT value FROM json_each(:games))"
    if db.execute(f"SELECT 1 FROM seats WHERE person_id = :who AND {in_games}", ids).fetchone():
        raise InvalidInput("unmerge_name_taken", name=who.name)
    for query in (
        f"UPDATE seats SET person_id = :who, name = :name WHERE person_id = :into AND {in_games}",
        "DELETE FROM merges WHERE id = :was",
        "UPDATE merges SET into_id = :who WHERE into_id = :was",
        "UPDATE former_names SET person_id = :who WHERE person_id = :was",
    ):
        db.execute(query, ids)
    if was["animal"]:
        look = name_key(who.name), was["animal"], was["colour"]
        db.execute("INSERT OR IGNORE INTO looks VALUES (?, ?, ?)", look)
    forget_unseated(db, [into_id, who.id])
    return who.id


def forget_unseated(db: Connection, ids: Iterable[str | None]) -> None:
    """Delete those of these people who are in no game, with their looks and former names."""
    unseated = """DELETE FROM people
                  WHERE id = :id AND NOT EXISTS (SELECT 1 FROM seats WHERE person_id = :id)"""
    for who in [{"id": person_id} for person_id in ids]:
        if db.execute(unseated, who).rowcount:
            db.execute(f"{_MERGED_INTO} DELETE FROM former_names WHERE person_id IN same", who)
            db.execute(f"{_MERGED_INTO} DELETE FROM merges WHERE into_id IN same", who)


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
    db.execute("INSERT OR REPLACE INTO former_names VALUES (?, ?)", (old_key, old.id))
    db.execute("UPDATE later_names SET later_key = ? WHERE later_key = ?", (new_key, old_key))
    for game_id, seats in lobbies.items():
        if old_key in seats and (new_key == old_key or new_key not in seats):
            query = "UPDATE seats SET name = ? WHERE game_id = ? AND seat = ?"
            db.execute(query, (new.name, game_id, seats[old_key]))
