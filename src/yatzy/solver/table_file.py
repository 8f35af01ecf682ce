"""A value table in a file, which grows as it is solved, so that a stopped solve can go on."""

import hashlib
import struct
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from yatzy.solver.layout import StateLayout
from yatzy.solver.values import ValueTable

# Raise this when the same layout would be given other values.
FILE_VERSION = 3

# A file is this header and then the values. The header has the version, the fingerprint, how many
# values are known, the seconds that they took, and a checksum of those values and the seconds.
_HEADER = struct.Struct("<I32sQdI")
_VALUE = np.dtype("<f4")


class TableFile:
    """`table` is as far as the file at `path` takes it, which is `known` values.

    A file that is missing, damaged or made for anything else takes it nowhere, and so does any file
    to a solve that is `fresh`.
    """

    def __init__(self, path: Path, layout: StateLayout, *, fresh: bool = False) -> None:
        self._path, self._fingerprint = path, _fingerprint(layout)
        self.table = ValueTable(layout, np.zeros(layout.size, _VALUE), 0.0)
        self.known = self._checksum = 0
        self._can_write = True
        if not fresh:
            with suppress(OSError, struct.error):
                self._read()

    @property
    def is_whole(self) -> bool:
        """Whether every value is known."""
        return self.known == len(self.table.values)

    def extend(self, known: int) -> None:
        """Store the values that have become known.

        A full or read-only disk ends the storing, so that the next process solves again. Nothing
        waits for the disk: what a power cut leaves behind fails the checksum.
        """
        start, self.known = self.known, known
        self._checksum = zlib.crc32(self.table.values[start:known].data, self._checksum)
        if self._can_write:
            try:
                # The cache may be deleted at any time.
                self._write_from(start if self._path.exists() else 0)
            except OSError:
                self._can_write = False

    def keep_as(self, path: Path) -> None:
        """Give a whole file its name. Of one that did not fit, nothing is left to take up room."""
        with suppress(OSError):
            if self._can_write:
                self._path.replace(path)
            else:
                self._path.unlink()

    def _write_from(self, start: int) -> None:
        seconds = self.table.seconds
        checksum = _with_seconds(self._checksum, seconds)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("r+b" if start else "wb") as file:
            file.seek(_HEADER.size + start * _VALUE.itemsize)
            file.write(self.table.values[start : self.known].data)
            file.seek(0)
            file.write(_HEADER.pack(FILE_VERSION, self._fingerprint, self.known, seconds, checksum))

    def _read(self) -> None:
        with self._path.open("rb") as file:
            *made_for, known, seconds, stated = _HEADER.unpack(file.read(_HEADER.size))
            if made_for != [FILE_VERSION, self._fingerprint]:
                return
            values = self.table.values[:known]
            file.readinto(values.data)
            # Only a solve that was stopped can have written more than its header says.
            if known == len(self.table.values) and file.read(1):
                return
        checksum = zlib.crc32(values.data)
        if len(values) == known and stated == _with_seconds(checksum, seconds):
            self.known, self._checksum, self.table.seconds = known, checksum, seconds


def is_outdated(path: Path) -> bool:
    """Whether a value table's file is of another version, and so only takes up room."""
    with path.open("rb") as file:
        return int.from_bytes(file.read(4), "little") != FILE_VERSION


def _fingerprint(layout: StateLayout) -> bytes:
    """Changes with whatever the values were worked out from, such as a box's scores."""
    rules = layout.rules
    digest = hashlib.sha256(repr((rules, rules.rolls, rules.extra_yatzy)).encode())
    for array in (layout.points, layout.move_of, layout.row_start, layout.size, *layout.links):
        # One type for all, since the size of NumPy's indices differs between computers.
        digest.update(np.asarray(array, "<f8").tobytes())
    return digest.digest()


def _with_seconds(checksum: int, seconds: float) -> int:
    return zlib.crc32(struct.pack("<d", seconds), checksum)
