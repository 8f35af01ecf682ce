"""Value tables are solved once, and then kept on disk and, the latest few, in memory."""

import os
from contextlib import closing, suppress
from pathlib import Path

from cachetools import LRUCache

from yatzy.engine import Rules, YatzyError
from yatzy.home import data_home
from yatzy.runner import Progress
from yatzy.solver import host
from yatzy.solver.arguments import check_work
from yatzy.solver.layout import StateLayout, layout_of
from yatzy.solver.limits import BYTES_PER_VALUE, check_solvable, rules_to_solve, table_key
from yatzy.solver.table_file import TableFile, is_outdated
from yatzy.solver.values import ValueTable

_PLACES_IN_MEMORY = 16


def _share_of_memory(layout: StateLayout) -> int:
    """Even the smallest value table takes one place, and any two fit, as an extra roll needs."""
    places = layout.size * BYTES_PER_VALUE * _PLACES_IN_MEMORY // host.CACHE_BYTES_IN_MEMORY
    return min(places + 1, _PLACES_IN_MEMORY // 2)


_in_memory = LRUCache[Path, ValueTable](
    _PLACES_IN_MEMORY, lambda each: _share_of_memory(each.layout)
)
_in_memory_lock = host.Lock()


def value_table(
    rules: Rules | str,
    *,
    fresh: bool = False,
    progress: Progress | None = None,
    threads: int | None = None,
) -> ValueTable:
    """The value table for `rules`, solved now if it is not cached or a `fresh` one is asked for.

    A solve that was stopped goes on where it was, unless it is to be `fresh`.
    Raises `InvalidInput` for a wrong argument, and `YatzyError` for rules past the limits.
    """
    rules = Rules.parse(rules)
    check_work(progress, threads)
    if not fresh and (solved := cached_table(rules)):
        return solved
    check_solvable(rules.for_player())
    path = _path(rules)
    if progress:
        progress(0.0)
    with host.file_lock(path.with_suffix(".lock")):
        if not fresh and (solved := cached_table(rules)):
            if progress:
                progress(1.0)
            return solved
        try:
            return _remember(path, _solve(rules, fresh, progress, threads))
        except MemoryError:
            raise YatzyError(host.OUT_OF_MEMORY) from None


def cached_table(rules: Rules | str) -> ValueTable | None:
    """The value table for `rules` if it can be had without solving. Raises `InvalidInput`."""
    rules = Rules.parse(rules)
    path = _path(rules)
    with _in_memory_lock:
        solved = _in_memory.get(path)
    if solved is None and os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
        file = _open(path, rules)
        solved = file.table if file.is_whole else None
    if solved is None:
        return None
    with suppress(OSError):
        os.utime(path)
    return _remember(path, solved)


def _path(rules: Rules) -> Path:
    return data_home() / "value-tables" / f"{table_key(rules)}.table"


def _unfinished(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def _open(path: Path, rules: Rules, *, fresh: bool = False) -> TableFile:
    """What the new value table would push out of memory goes first, to keep the peak down."""
    layout = layout_of(rules_to_solve(rules))
    with _in_memory_lock:
        while _in_memory.currsize + _share_of_memory(layout) > _PLACES_IN_MEMORY:
            _in_memory.popitem()
    return TableFile(path, layout, fresh=fresh)


def _solve(rules: Rules, fresh: bool, progress: Progress | None, threads: int | None) -> ValueTable:
    from yatzy.solver.solve import solve

    path = _path(rules)
    file = _open(_unfinished(path), rules, fresh=fresh)
    # Nothing has to give way to a solve that may be stopped, but what others left must not pile up.
    _make_room(path, 0)
    with closing(solve(file.table, file.known, threads)) as solving:
        for known in solving:
            file.extend(known)
            if progress:
                progress(known / len(file.table.values))
    _make_room(path, file.table.values.nbytes)
    file.keep_as(path)
    return file.table


def _make_room(path: Path, size: int) -> None:
    """Remove outdated value tables, and then the stalest, until `size` bytes fit at `path`."""
    others = []
    for other in path.parent.glob("*.table*"):
        # Another process may be clearing up too.
        with suppress(OSError):
            if other.suffix == path.suffix and is_outdated(other):
                other.unlink()
            elif other not in (path, _unfinished(path)):
                others.append((other.stat(), other))
    for age, (status, other) in enumerate(sorted(others, key=lambda found: -found[0].st_mtime_ns)):
        size += status.st_size
        # The latest stays, since a table with an extra roll needs two.
        if age and size > host.CACHE_BYTES_ON_DISK:
            with suppress(OSError):
                other.unlink()


def _remember(path: Path, solved: ValueTable) -> ValueTable:
    with _in_memory_lock:
        _in_memory[path] = solved
    return solved
