"""Which games are known to import, so that an export need only play through those that are new."""

from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from yatzy.records.packed import PackedGame

FILE_NAME = "sound-games"
_DIGEST_BYTES = sha256().digest_size


class SoundGames:
    """A game is known by a digest of all that it holds, so any change or damage makes it new.

    Losing the file costs only time.
    """

    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME
        self._passed: set[bytes] = set()

    def check(self, game: PackedGame) -> None:
        """Raises `ValueError` if an import would refuse the game."""
        # The file format is slow to load, and no table needs it.
        from yatzy.records.json_game import checked

        digest = sha256(ascii(game).encode()).digest()
        # A game from a newer release cannot be played through here, and proves nothing.
        if digest in self._passed or digest in self._stored or checked(game):
            self._passed.add(digest)

    def store(self) -> None:
        """Once every game has been checked: keep those that passed, and no others."""
        if self._passed != self._stored:
            with suppress(OSError):
                self._path.write_bytes(b"".join(self._passed.copy()))

    @cached_property
    def _stored(self) -> set[bytes]:
        with suppress(OSError):
            data = self._path.read_bytes()
            return {data[at : at + _DIGEST_BYTES] for at in range(0, len(data), _DIGEST_BYTES)}
        return set()
