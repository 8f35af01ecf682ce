"""Value tables are solved once, and then kept on disk and, the latest few, in memory."""

import hashlib
import os
import struct
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from yatzy.engine import Rules, YatzyError
from yatzy.home import data_home
from yatzy.runner import Progress
from yatzy.solver import host
from yatzy.solver.arguments import check_work
from yatzy.solver.layout import Singles, StateLayout, layout_of
from yatzy.solver.limits import check_solvable, rules_to_solve, table_key
from yatzy.solver.values import ValueTable

_PLACES_IN_MEMORY = 16

# Raise this when the same layout would be given other values.
FILE_VERSION = 2

# A file is this header and then the values. The header has the fingerprint, the seconds it took to
# solve, and a checksum of the seconds and the values.
_HEADER = struct.Struct("<32sdI")
_VALUE = np.dtype("<f4")


def _share_of_memory(solved: ValueTable) -> int:
    """Even the smallest value table takes one place, and even the largest fits alone."""
    places = solved.values.nbytes * _PLACES_IN_MEMORY // host.CACHE_BYTES_IN_MEMORY
    return min(places + 1, _PLACES_IN_MEMORY)


_in_memory = LRUCache[Path, ValueTable](_PLACES_IN_MEMORY, _share_of_memory)
_in_memory_lock = host.Lock()


def value_table(
    rules: Rules | str,
    *,
    fresh: bool = False,
    progress: Progress | None = None,
    threads: int | None = None,
) -> ValueTable:
    """The value table for `rules`, solved now if it is not cached or a `fresh` one is asked for.

    Raises `InvalidInput` for a wrong argument, and `YatzyError` for rules past the limits.
    """
    rules = Rules.parse(rules)
    check_work(progress, threads)
    if not fresh and (solved := cached_table(rules)):
        return solved
    check_solvable(rules)
    path = _path(rules)
    if progress:
        progress(0.0)
    with host.file_lock(path.with_suffix(".lock")):
        if not fresh and (solved := cached_table(rules)):
            if progress:
                progress(1.0)
            return solved
        solved = _solve(rules_to_solve(rules), progress, threads)
        # A full or read-only disk only means that the next process solves again.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            _make_room(path, solved.values.nbytes)
            _write_file(path, solved)
        return _remember(path, solved)


def cached_table(rules: Rules | str) -> ValueTable | None:
    """The value table for `rules` if it can be had without solving. Raises `InvalidInput`."""
    rules = Rules.parse(rules)
    path = _path(rules)
    with _in_memory_lock:
        solved = _in_memory.get(path)
    if solved is None and os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
        solved = _read_file(path, layout_of(rules_to_solve(rules)))
    if solved is None:
        return None
    with suppress(OSError):
        os.utime(path)
    return _remember(path, solved)


def _path(rules: Rules) -> Path:
    return data_home() / "value-tables" / f"{table_key(rules)}.table"


def _solve(rules: Rules, progress: Progress | None, threads: int | None) -> ValueTable:
    from yatzy.solver.solve import solve

    try:
        return solve(rules, progress, threads)
    except MemoryError:
        raise YatzyError(host.OUT_OF_MEMORY) from None


def _make_room(path: Path, size: int) -> None:
    """Remove the stalest value tables, and what a killed solver left, until `size` bytes fit."""
    others = []
    for other in path.parent.glob("*.table*"):
        # Another process may be clearing up too.
        with suppress(OSError):
            if other != path:
                others.append((other.stat(), other))
    for status, other in sorted(others, key=lambda found: -found[0].st_mtime_ns):
        size += status.st_size
        if size > host.CACHE_BYTES_ON_DISK:
            with suppress(OSError):
                other.unlink()


def _remember(path: Path, solved: ValueTable) -> ValueTable:
    with _in_memory_lock:
        _in_memory[path] = solved
    return solved


def _read_file(path: Path, layout: StateLayout) -> ValueTable | None:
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


def _write_file(path: Path, solved: ValueTable) -> None:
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


def _fingerprint(layout: StateLayout) -> bytes:
    """Changes with whatever the values were worked out from, such as a box's scores."""
    rules = layout.rules
    digest = hashlib.sha256(repr((FILE_VERSION, rules, rules.rolls, rules.extra_yatzy)).encode())
    for array in (layout.points, layout.move_of, *layout.links):
        # One type for all, since the size of NumPy's indices differs between computers.
        digest.update(np.asarray(array, "<f8").tobytes())
    return digest.digest()


def _checksum(seconds: float, values: Singles) -> int:
    return zlib.crc32(values.data, zlib.crc32(struct.pack("<d", seconds)))
