"""When two games are the same game."""

import hashlib
import json
from collections.abc import Iterable

from yatzy.engine import Game, Pad
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame

# Stored ids have it. None from `new_id` begins so, for those are hexadecimal.
SCORECARD_PREFIX = "pad"


def fingerprint(game: PackedGame) -> str:
    """Equal for copies of one game, whatever its players have been renamed to or merged with."""
    seats = [(w.computer, w.hints_allowed, w.hints_used, w.extra_roll) for w in game.players]
    setup = [game.mode, game.settings, game.first, seats, game.virtual]
    return _digest([setup, json.loads(game.events), _times(game)])


def scorecard_id(names: Iterable[str], game: Game) -> str:
    """The id that this game's scorecard gets on import. It follows from the names and scores."""
    columns = sorted(
        (name_key(name), *_scores(player.pad))
        for name, player in zip(names, game.players, strict=True)
    )
    return f"{SCORECARD_PREFIX}{_digest(columns)}"[:24]


def scores_key(game: Game) -> str:
    """Equal for games with the same points in the same boxes, whoever played them."""
    return _digest(sorted(_scores(player.pad) for player in game.players))[:24]


def _scores(pad: Pad) -> tuple[list[tuple[str, int]], int]:
    return sorted(pad.boxes.items()), pad.extra


def _times(game: PackedGame) -> list[int]:
    # A scorecard with no date is dated when it is imported, and is still the same next week.
    if game.id.startswith(SCORECARD_PREFIX):
        return []
    times = filter(None, (game.started, game.finished))
    return [int(max(time, game.started).timestamp()) for time in times]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
