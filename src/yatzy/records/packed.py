"""A game with its events left as text, for a whole history is slow to play through again."""

import json
from dataclasses import dataclass
from datetime import datetime

from yatzy.engine import Mode, Rules
from yatzy.records.codec import encode_event
from yatzy.records.model import GameRecord, Participant


@dataclass(frozen=True)
class PackedGame:
    """`players` and `virtual` are by seat. `events` is a JSON list."""

    id: str
    started: datetime
    finished: datetime | None
    mode: Mode
    rules: Rules
    players: tuple[Participant, ...]
    virtual: tuple[bool, ...]
    first: int
    events: str


def pack(record: GameRecord) -> PackedGame:
    game = record.game
    return PackedGame(
        id=record.id,
        started=record.started,
        finished=record.finished,
        mode=game.mode,
        rules=game.rules,
        players=record.players,
        virtual=tuple(player.virtual for player in game.players),
        first=game.order[0],
        events=json.dumps([encode_event(event) for event in game.events], separators=(",", ":")),
    )
