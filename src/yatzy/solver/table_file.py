"""A value table on disk: a header, then the values as little-endian float32."""

import hashlib
import os
import struct
import zlib
from pathlib import Path

import numpy as np

from yatzy.solver.layout import Layout, Singles
from yatzy.solver.table import ValueTable

# Raise this when the same layout would be given other values.
VERSION = 2

# The fingerprint, the seconds it took to solve, and a checksum of the seconds and the values.
_HEADER = struct.Struct("<32sdI")
_VALUE = np.dtype("<f4")


def read(path: Path, layout: Layout) -> ValueTable | None:
    """The value table at `path`, unless it is missing, damaged or made for anything else."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size != _HEADER.size + layout.size * _VALUE.itemsize:
                return None
            fingerprint, seconds, checksum = _HEADER.unpack(file.read(_HEADER.size))
            if fingerprint != _fingerprint(layout):
                return None
            values = np.fromfile(file, _VALUE)
    except OSError:
        return None
    if checksum != _checksum(seconds, values):
        return None
    return ValueTable(layout, values.astype(np.float32, copy=False), seconds)


def write(path: Path, solved: ValueTable) -> None:
    """Put the whole value table at `path`, or leave what is there.

    Nothing waits for the disk: what a power cut leaves behind fails the checksum.
    """
    values = solved.values.astype(_VALUE, copy=False)
    checksum = _checksum(solved.seconds, values)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(_HEADER.pack(_fingerprint(solved.layout), solved.seconds, checksum))
            file.write(values.data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _fingerprint(layout: Layout) -> bytes:
    """Changes with whatever the values were worked out from, such as a box's scores."""
    rules = layout.rules
    digest = hashlib.sha256(repr((VERSION, rules, rules.rolls, rules.extra_yatzy)).encode())
    for array in (layout.points, layout.move_of, *layout.links):
        # One type for all, since the size of NumPy's indices differs between computers.
        digest.update(np.asarray(array, "<f8").tobytes())
    return digest.digest()


def _checksum(seconds: float, values: Singles) -> int:
    return zlib.crc32(values.data, zlib.crc32(struct.pack("<d", seconds)))
