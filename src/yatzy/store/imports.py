"""Adding games from outside: staged unseen, a few at a time, and then revealed all at once."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from yatzy.engine import Game
from yatzy.records.identity import pad_id, scores_key
from yatzy.records.model import GameRecord, Participant, new_id
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame, pack
from yatzy.store import occasions
from yatzy.store.model import Seat
from yatzy.store.results import Result, results_of
from yatzy.store.saving import insert_seat, stored_time


@dataclass(frozen=True)
class ImportedGame:
    """A game with all that the store needs. Only a finished one has `scores` and `pad_id`."""

    game: PackedGame
    results: tuple[Result, ...]
    scores: str | None = None
    pad_id: str | None = None

    @classmethod
    def of(cls, record: GameRecord) -> "ImportedGame":
        """Work out what the store needs from the game itself."""
        return cls.ending(pack(record), record.game)

    @classmethod
    def ending(cls, game: PackedGame, end: Game) -> "ImportedGame":
        """Like `of`, for a game that is packed already. `end` need not have its events."""
        names = (who.name for who in game.players)
        pad = (scores_key(end), pad_id(names, end)) if end.is_over else ()
        return cls(game, results_of(end, game.players), *pad)


def stage(db: Connection, games: Iterable[ImportedGame]) -> None:
    """Write the events, which are nearly all of the work. Nothing reads a staged game."""
    for imported in games:
        game = imported.game
        rules = (json.dumps(game.settings), str(game.rules))
        times = (stored_time(game.started), stored_time(game.finished))
        db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, 'arriving', ?, '[]', ?, ?, ?)",
            (game.id, *rules, game.mode, game.first, *times, imported.scores),
        )
        db.execute(
            "INSERT INTO events SELECT ?, key, value FROM json_each(?)", (game.id, game.events)
        )
        if game.occasion:
            occasions.assign(db, game.id, game.occasion)


def reveal(db: Connection, games: Iterable[ImportedGame]) -> None:
    """Give the staged games their people, and each a table that has no host yet."""
    people = _People(db)
    for imported in games:
        game = imported.game
        seats = zip(people.seat(game.players), game.virtual, imported.results, strict=True)
        for number, (who, virtual, result) in enumerate(seats):
            insert_seat(db, game.id, number, Seat(who), virtual, result)
        db.execute(
            "INSERT INTO tables VALUES (?, ?, 0, '[]', ?)",
            (new_id(), game.id, stored_time(game.started)),
        )
    db.execute(
        """UPDATE games SET status = CASE WHEN finished IS NULL THEN 'playing' ELSE 'finished' END
           WHERE status = 'arriving'"""
    )


def unstage(db: Connection, limit: int) -> int:
    """Remove some of what an import that failed left behind, and say how many games that was."""
    return db.execute(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE status = 'arriving' LIMIT ?)",
        (limit,),
    ).rowcount


class _People:
    """Finds each player by id, so that an old name finds a renamed person, or else by name."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        rows = db.execute("SELECT * FROM people").fetchall()
        self._names: dict[str, str] = {row["id"]: row["name"] for row in rows}
        self._ids: dict[str, str] = {row["name_key"]: row["id"] for row in rows}
        self._keys: dict[str, str] = {}

    def seat(self, players: Sequence[Participant]) -> list[Participant]:
        named = [
            replace(who, name=self._names[who.person]) if who.person in self._names else who
            for who in players
        ]
        keys = [self._key(who.name) for who in named if not who.computer]
        # One may have been renamed to what another is called in the file. Then its names stand.
        seated = named if len(set(keys)) == len(keys) else players
        return [who if who.computer else replace(who, person=self._id(who)) for who in seated]

    def _key(self, name: str) -> str:
        if name not in self._keys:
            self._keys[name] = name_key(name)
        return self._keys[name]

    def _id(self, who: Participant) -> str:
        key = self._key(who.name)
        if key not in self._ids:
            person = who.person if who.person and who.person not in self._names else new_id()
            self._db.execute("INSERT INTO people VALUES (?, ?, ?)", (person, who.name, key))
            self._ids[key], self._names[person] = person, who.name
        return self._ids[key]
