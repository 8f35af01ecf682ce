"""Past games: finding, listing and deleting them."""

import json
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row

from yatzy.engine import InvalidInput, Mode, Rules
from yatzy.records.identity import PAD_PREFIX
from yatzy.records.model import Participant
from yatzy.records.packed import PackedGame
from yatzy.store import occasions, people
from yatzy.store.errors import NotFound
from yatzy.store.games import read_seat
from yatzy.store.saving import stored_time
from yatzy.store.statistics import Span

SHORTEST_ID = 4
_BEGUN = "status IN ('playing', 'finished')"


@dataclass(frozen=True)
class Score:
    """`place` counts computers too, and is None for a player who left with open boxes."""

    who: Participant
    total: int
    place: int | None
    # As in `Result`, with 1 for true.
    won: int | None = None
    got_bonus: int | None = None
    yatzys: int | None = None


@dataclass(frozen=True)
class PastGame:
    """`scores` is by seat. `rules` is their spelling if they need a newer release."""

    id: str
    finished: datetime
    rules: Rules | str
    mode: Mode
    scores: tuple[Score, ...]
    # Changed after it had ended.
    amended: bool = False
    occasion: str | None = None

    @property
    def ranked(self) -> list[Score]:
        """The best first, and those without a place last."""
        return sorted(self.scores, key=lambda score: (score.place is None, -score.total))


def finished_games(
    db: Connection,
    limit: int,
    offset: int,
    rules: Rules | None = None,
    person: str | None = None,
    occasion: str | None = None,
    span: Span | None = None,
) -> list[PastGame]:
    """The latest first."""
    kept_to = "AND ruleset = :ruleset" if rules else ""
    if span:
        kept_to += " AND finished >= :start AND finished < :end"
    ids = "SELECT id FROM games WHERE status = 'finished'"
    if person:
        ids = "SELECT game_id FROM seats WHERE person_id = :person AND finished IS NOT NULL"
    if occasion:
        in_occasion = "SELECT game_id FROM game_occasions WHERE occasion = :occasion"
        kept_to += f" AND {'game_id' if person else 'id'} IN ({in_occasion})"
        # A plus stops SQLite using that column's index, so it starts from the occasion's games.
        ids = ids.replace("WHERE status", "WHERE +status")
    values = {"ruleset": str(rules), "person": person, "occasion": occasion}
    rows = db.execute(
        f"""SELECT id, finished, ruleset, mode, id IN amended_games AS amended,
                   (SELECT name FROM game_occasions WHERE game_id = id) AS occasion
            FROM games WHERE id IN (
                {ids} {kept_to} ORDER BY finished DESC LIMIT :limit OFFSET :offset)
            ORDER BY finished DESC""",
        {**values, **(span or Span())._asdict(), "limit": limit, "offset": offset},
    ).fetchall()
    return [
        PastGame(
            row["id"],
            datetime.fromisoformat(row["finished"]),
            known_rules(row["ruleset"]) or row["ruleset"],
            row["mode"],
            tuple(map(_score, _seats(db, row["id"]))),
            bool(row["amended"]),
            row["occasion"],
        )
        for row in rows
    ]


def known_rules(ruleset: str) -> Rules | None:
    """The rules with this stored spelling, or None if they need a newer release."""
    try:
        return Rules.parse(ruleset)
    except InvalidInput:
        return None


def played_rulesets(db: Connection) -> dict[str, int]:
    """How many games were finished under each, the most played first."""
    rows = db.execute(
        """SELECT ruleset, count(*) FROM games WHERE status = 'finished'
           GROUP BY ruleset ORDER BY count(*) DESC, max(finished) DESC"""
    )
    return dict(rows.fetchall())


def begun_games(db: Connection) -> list[str]:
    """The ids of all games that have left the lobby, the oldest first."""
    rows = db.execute(f"SELECT id FROM games WHERE {_BEGUN} ORDER BY started")
    return [row["id"] for row in rows]


def games_with_scores(db: Connection, scores: str) -> list[str]:
    """The ids of the finished games with this `scores_key`."""
    query = "SELECT id FROM games WHERE scores = ? AND +status = 'finished'"
    return [row["id"] for row in db.execute(query, (scores,))]


def find_game(db: Connection, typed: str) -> str:
    """The id of the game with this id, at the table with this id, or whose id begins so."""
    exact = db.execute(
        """SELECT id FROM games WHERE id = :id AND status != 'arriving'
           UNION ALL SELECT game_id FROM tables WHERE id = :id""",
        {"id": typed},
    ).fetchone()
    if exact:
        return str(exact[0])
    query = f"SELECT id FROM games WHERE {_BEGUN} AND instr(id, ?) = 1 LIMIT 2"
    found = db.execute(query, (typed,)).fetchall() if len(typed) >= SHORTEST_ID else []
    if len(found) > 1:
        raise InvalidInput("game_id_ambiguous", id=typed)
    if not found:
        raise NotFound("no_game_with_id", id=typed)
    return str(found[0]["id"])


def packed_game(db: Connection, game_id: str) -> PackedGame | None:
    """A game that has begun, read without replaying it."""
    row = db.execute(f"SELECT * FROM games WHERE id = ? AND {_BEGUN}", (game_id,)).fetchone()
    if row is None:
        return None
    query = "SELECT event FROM events WHERE game_id = ? ORDER BY number"
    events = db.execute(query, (game_id,)).fetchall()
    seats = _seats(db, game_id)
    return PackedGame(
        id=game_id,
        started=datetime.fromisoformat(row["started"]),
        finished=row["finished"] and datetime.fromisoformat(row["finished"]),
        mode=row["mode"],
        settings=json.loads(row["rules"]),
        players=tuple(read_seat(seat).who for seat in seats),
        virtual=tuple(bool(seat["virtual"]) for seat in seats),
        first=row["first_seat"],
        events=f"[{','.join(event for (event,) in events)}]",
        occasion=occasions.name_of(db, game_id),
    )


def usual_names(db: Connection, game_id: str) -> tuple[str, ...]:
    """By seat: each person's name in the history, however it was typed that night."""
    return tuple(seat["usual_name"] for seat in _seats(db, game_id))


def delete_game(db: Connection, game_id: str) -> None:
    """Its table goes with it, and so does anyone who played in no other game."""
    seats = db.execute("SELECT person_id FROM seats WHERE game_id = ?", (game_id,)).fetchall()
    if not db.execute(
        "DELETE FROM games WHERE id = ? AND status != 'arriving'", (game_id,)
    ).rowcount:
        raise NotFound("no_such_game")
    people.forget_unseated(db, (person for (person,) in seats))


def _seats(db: Connection, game_id: str) -> list[Row]:
    return db.execute(
        """SELECT seats.*, coalesce(people.name, seats.name) AS usual_name
           FROM seats LEFT JOIN people ON people.id = person_id
           WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    ).fetchall()


def _score(seat: Row) -> Score:
    who = Participant(
        seat["usual_name"], seat["person_id"], seat["computer"], extra_roll=bool(seat["extra_roll"])
    )
    return Score(who, *(seat[name] for name in ("total", "place", "won", "got_bonus", "yatzys")))


def pad_scores(
    db: Connection, after: str, limit: int
) -> dict[str, tuple[str, list[dict[str, int]]]]:
    """The next games by id that came from spreadsheets: the time, and each seat's points by box."""
    games = db.execute(
        """SELECT id, finished FROM games WHERE id > max(:after, :prefix) AND id < :prefix || '~'
           AND +status = 'finished' ORDER BY id LIMIT :limit""",
        {"after": after, "prefix": PAD_PREFIX, "limit": limit},
    ).fetchall()
    return {game_id: (finished, _points(db, game_id)) for game_id, finished in games}


def _points(db: Connection, game_id: str) -> list[dict[str, int]]:
    seats = db.execute("SELECT count(*) FROM seats WHERE game_id = ?", (game_id,)).fetchone()[0]
    columns: dict[int, dict[str, int]] = {seat: {} for seat in range(seats)}
    for seat, box, points in db.execute(
        """SELECT json_extract(event, '$.seat'), json_extract(event, '$.box'),
                  json_extract(event, '$.points')
           FROM events WHERE game_id = ? AND json_valid(event) ORDER BY number""",
        (game_id,),
    ):
        if seat in columns and isinstance(points, int):
            columns[seat][box] = points
    return list(columns.values())


def set_times(db: Connection, game_id: str, started: datetime, finished: datetime) -> None:
    """Move a finished game in time."""
    times = {"id": game_id, "started": stored_time(started), "finished": stored_time(finished)}
    query = "UPDATE games SET started = :started, finished = :finished WHERE id = :id"
    db.execute(query, times)
    db.execute("UPDATE seats SET finished = :finished WHERE game_id = :id", times)
