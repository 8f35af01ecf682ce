"""How big a file may be."""

from yatzy.engine import InvalidInput

MEGABYTE = 1_000_000


def check_size(data: bytes, limit: int) -> None:
    """Raise `InvalidInput` if there are more than `limit` bytes."""
    if len(data) > limit:
        raise InvalidInput("file_too_big", limit=limit // MEGABYTE)
