"""The bin, where a deleted, abandoned or replaced game lies until it is restored or emptied."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import Literal, NamedTuple

from yatzy.records.identity import SCORECARD_PREFIX, TOTALS_PREFIX
from yatzy.records.model import new_id
from yatzy.store import games, people
from yatzy.store.database import known_time, stored_time
from yatzy.store.errors import NotFound

KEPT = timedelta(days=30)

Reason = Literal["deleted", "abandoned", "replaced"]


class Binned(NamedTuple):
    """A game in the bin. It is there `until` that time."""

    id: str
    reason: Reason
    binned: datetime

    @property
    def until(self) -> datetime:
        """When it is emptied from the bin."""
        return self.binned + KEPT


def put(db: Connection, game_id: str, reason: Reason, successor: str | None = None) -> None:
    """Take a game off every list. One that has not begun is just deleted. Raises `NotFound`."""
    query = f"""UPDATE games SET status = 'binned', binned = ?, binned_as = ?, successor = ?
                WHERE id = ? AND ({games.BEGUN} OR status = 'binned')"""
    if db.execute(query, (stored_time(datetime.now(UTC)), reason, successor, game_id)).rowcount:
        db.execute("UPDATE seats SET finished = NULL WHERE game_id = ?", (game_id,))
        if successor:
            people.follow_game(db, game_id, successor)
    else:
        games.delete(db, game_id)


def listed(db: Connection, limit: int = -1, offset: int = 0) -> list[Binned]:
    """The latest to be put there first."""
    rows = db.execute(
        """SELECT id, binned_as, binned FROM games WHERE status = 'binned' AND binned > ?
           ORDER BY binned DESC LIMIT ? OFFSET ?""",
        (_oldest_kept(), limit, offset),
    ).fetchall()
    return [Binned(game_id, why, known_time(at) or datetime.now(UTC)) for game_id, why, at in rows]


def restore(db: Connection, game_id: str) -> str | None:
    """Bring a game back. Raises `NotFound`.

    A game that had replaced it goes to the bin, so that they do not both count. Its id is returned.
    """
    query = "SELECT successor FROM games WHERE id = ? AND status = 'binned'"
    row = db.execute(query, (game_id,)).fetchone()
    if row is None:
        raise NotFound("not_in_bin", id=game_id)
    ids, newer = {"id": game_id, "successor": row["successor"]}, replacement(db, game_id)
    if newer:
        put(db, newer, "replaced", game_id)
    if db.execute(
        "SELECT 1 FROM games WHERE id = :successor AND status = 'abandoned'", ids
    ).fetchone():
        # Nothing has been played at its table since, so everyone there gets the game back.
        db.execute("DELETE FROM tables WHERE game_id = :id", ids)
        query = "UPDATE tables SET game_id = :id, version = version + 1 WHERE game_id = :successor"
        db.execute(query, ids)
        games.delete(db, row["successor"])
    db.execute(
        """UPDATE games SET binned = NULL, binned_as = NULL, successor = NULL,
               status = CASE WHEN finished IS NULL THEN 'playing' ELSE 'finished' END
           WHERE id = :id""",
        ids,
    )
    query = """UPDATE seats SET finished = (SELECT finished FROM games WHERE id = :id)
               WHERE game_id = :id"""
    db.execute(query, ids)
    return newer


def empty(db: Connection, ids: Iterable[str] | None = None) -> int:
    """Delete these games, or all that are in the bin, for good. Returns how many there were."""
    query = """SELECT id, binned_as, successor FROM games WHERE status = 'binned'
               AND (:ids IS NULL OR id IN (SELECT value FROM json_each(:ids)))"""
    rows = db.execute(query, {"ids": None if ids is None else json.dumps(list(ids))}).fetchall()
    for row in rows:
        db.execute("INSERT OR REPLACE INTO emptied_games VALUES (?, ?, ?)", tuple(row))
        games.delete(db, row["id"])
    return len(rows)


def overdue(db: Connection, limit: int) -> list[str]:
    """Games that have had their time in the bin."""
    query = "SELECT id FROM games WHERE status = 'binned' AND binned <= ? LIMIT ?"
    return [game_id for (game_id,) in db.execute(query, (_oldest_kept(), limit)).fetchall()]


def _oldest_kept() -> str | None:
    return stored_time(datetime.now(UTC) - KEPT)


def fate(db: Connection, game_id: str) -> tuple[Reason, str | None] | None:
    """Why a game went, and which took its place. None unless it is or has been in the bin."""
    row = db.execute(
        """SELECT binned_as, successor FROM games WHERE id = :id AND status != 'arriving'
           UNION ALL SELECT binned_as, successor FROM emptied_games WHERE id = :id""",
        {"id": game_id},
    ).fetchone()
    return (row[0], row[1]) if row and row[0] else None


def replacement(db: Connection, game_id: str) -> str | None:
    """The game in the history that has taken this one's place, perhaps by way of others."""
    passed = {game_id}
    while (gone := fate(db, game_id)) and gone[0] == "replaced" and gone[1] not in passed:
        passed.add(game_id := str(gone[1]))
    query = f"SELECT 1 FROM games WHERE id = ? AND {games.BEGUN}"
    return game_id if len(passed) > 1 and db.execute(query, (game_id,)).fetchone() else None


def make_way(db: Connection, game_id: str) -> None:
    """Leave a game in the bin under a new id, as replaced by the one that is to have its own."""
    put(db, game_id, "replaced")
    prefix = game_id[:3] if game_id.startswith((SCORECARD_PREFIX, TOTALS_PREFIX)) else ""
    ids = {"old": game_id, "new": f"{prefix}{new_id()}"[:24]}
    db.execute("PRAGMA defer_foreign_keys = ON")
    query = "UPDATE games SET id = :new, binned_as = 'replaced', successor = :old WHERE id = :old"
    db.execute(query, ids)
    referring = """SELECT m.name FROM sqlite_master AS m, pragma_foreign_key_list(m.name) AS key
                   WHERE key."table" = 'games'"""
    people.follow_game(db, ids["old"], ids["new"])
    for (name,) in db.execute(referring).fetchall():
        db.execute(f"UPDATE {name} SET game_id = :new WHERE game_id = :old", ids)
