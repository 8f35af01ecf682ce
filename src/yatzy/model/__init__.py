"""Tables and results as plain values, with no SQL."""

from yatzy.model.results import PastGame, Result, results_in, results_of
from yatzy.model.table import (
    ANIMALS,
    COLOURS,
    HOST,
    Look,
    Notice,
    Request,
    RollOff,
    Seat,
    Status,
    Table,
    Terms,
    game_at,
    record_of,
)

__all__ = [
    "ANIMALS", "COLOURS", "HOST", "Look", "Notice", "PastGame", "Request", "Result", "RollOff",
    "Seat", "Status", "Table", "Terms", "game_at", "record_of", "results_in",
    "results_of",
]  # fmt: skip
