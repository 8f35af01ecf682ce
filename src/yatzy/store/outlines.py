"""A few events that stand in for a very long game in a list, where only its progress is shown."""

from sqlite3 import Connection

from yatzy.engine import Rules
from yatzy.engine.events import Event, Joined, Left, Scored

# Six players who hold and release dice freely stay below this.
_LONG_GAME = 2000


def outline(db: Connection, game_id: str, rules: Rules) -> list[Event] | None:
    """None for a game of ordinary length. Otherwise, events that give the same round and company.

    The points are all 0, and the boxes are filled from the top.
    """
    query = "SELECT max(number) FROM events WHERE game_id = ?"
    if (db.execute(query, (game_id,)).fetchone()[0] or 0) < _LONG_GAME:
        return None
    # `LIMIT -1` keeps SQLite from merging the two queries and parsing each event many times.
    seats = db.execute(
        """SELECT seat, sum(type = 'joined'), sum(type = 'scored') - sum(type = 'undone'),
                  sum(type = 'left') - sum(type = 'returned')
           FROM (SELECT json_extract(event, '$.seat') AS seat, json_extract(event, '$.type') AS type
                 FROM events WHERE game_id = ? AND json_valid(event) LIMIT -1)
           GROUP BY seat ORDER BY seat""",
        (game_id,),
    ).fetchall()
    events: list[Event] = []
    for seat, joined, entries, left in seats:
        events += [Joined(seat, virtual=False)] * joined
        events += [Scored(seat, box, 0) for box in rules.box_ids[:entries]]
        events += [Left(seat)] * left
    return events
