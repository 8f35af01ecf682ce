"""When two games are the same game."""

import hashlib
import json
from collections.abc import Iterable

from yatzy.engine import Game
from yatzy.records.codec import encode_event, encode_rules
from yatzy.records.model import GameRecord
from yatzy.records.names import name_key

# No id from `new_id` begins so, for those are hexadecimal.
_PAD_PREFIX = "pad"


def fingerprint(record: GameRecord) -> str:
    """Equal for copies of one game, whatever its players have been renamed to or merged with."""
    game = record.game
    seats = [
        (player.computer, player.hints_allowed, player.hints_used, seat.virtual)
        for player, seat in zip(record.players, game.players, strict=True)
    ]
    events = [encode_event(event) for event in game.events]
    return _digest([game.mode, encode_rules(game.rules), game.order, seats, events, _times(record)])


def pad_id(names: Iterable[str], game: Game) -> str:
    """The id that this game's pad gets on import: it follows from the names and the scores."""
    columns = sorted(
        (name_key(name), sorted(player.pad.boxes.items()), player.pad.extra)
        for name, player in zip(names, game.players, strict=True)
    )
    return f"{_PAD_PREFIX}{_digest(columns)}"[:24]


def _times(record: GameRecord) -> list[int]:
    # A pad with no date is dated when it is imported, and is still the same pad next week.
    if record.id.startswith(_PAD_PREFIX):
        return []
    times = filter(None, (record.started, record.finished))
    return [int(max(time, record.started).timestamp()) for time in times]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
