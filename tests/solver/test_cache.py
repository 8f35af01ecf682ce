import functools
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy import Rules, YatzyError
from yatzy.coach import jobs
from yatzy.solver import cache, cached_table, host, solve, table_file, value_table
from yatzy.solver.layout import StateLayout

FORCED = Rules.parse("forced")
MEAN = pytest.approx(122.5585, abs=1e-3)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """No value tables on disk, and none kept in memory. A test compiles each kernel once."""
    monkeypatch.setenv("YATZY_HOME", str(tmp_path))
    monkeypatch.setattr(solve, "Kernel", functools.cache(solve.Kernel))
    restart()
    return tmp_path / "value-tables"


@pytest.fixture
def solved(monkeypatch):
    """The rules that have really been solved."""
    seen, real = [], solve.solve
    monkeypatch.setattr(
        solve, "solve", lambda table, *rest: seen.append(table.rules) or real(table, *rest)
    )
    return seen


def restart():
    cache._in_memory.clear()


def files_in(folder):
    return {path.name for path in folder.glob("*.table*")}


def test_a_value_table_is_solved_once(folder, solved):
    assert cached_table(FORCED) is None
    first = value_table(FORCED)
    assert value_table(FORCED) is first
    restart()
    again = cached_table(Rules.parse("forced+floor=counts"))
    assert (again.values == first.values).all()
    assert again.seconds == first.seconds
    assert solved == [FORCED]
    value_table(FORCED, fresh=True)
    assert solved == [FORCED] * 2


def test_those_who_want_the_same_value_table_at_once_share_one_solve(folder, solved):
    with ThreadPoolExecutor(4) as pool:
        assert [each.expected for each in pool.map(value_table, [FORCED] * 4)] == [MEAN] * 4
    assert solved == [FORCED]


def test_progress_rises_from_nothing_to_all(folder):
    shares = []
    value_table(FORCED, progress=shares.append)
    assert shares == sorted(set(shares))
    assert (shares[0], shares[-1], len(shares) > 5) == (0, 1, True)


def stop_solving(rules, after):
    """The share that was done."""

    def interrupt(share):
        if share > after:
            raise KeyboardInterrupt(share)

    with pytest.raises(KeyboardInterrupt) as stop:
        value_table(rules, progress=interrupt)
    return stop.value.args[0]


@pytest.mark.parametrize("is_exact", [True, False])
def test_a_solve_goes_on_wherever_it_was_stopped(folder, monkeypatch, is_exact):
    rules = Rules.parse("yahtzee+saving+rolls=2+bonus-at=4")
    layout = StateLayout(rules, is_exact=is_exact)
    monkeypatch.setattr(cache, "layout_of", lambda _: layout)
    shares = [stop_solving(rules, after=0)]
    while shares[-1] < 1:
        assert cached_table(rules) is None
        shares.append(stop_solving(rules, after=0))
    assert shares == sorted(set(shares))
    assert len(shares) >= len(layout.layers)
    in_parts = value_table(rules)
    assert files_in(folder) == {f"{rules}.table"}
    assert (in_parts.values == value_table(rules, fresh=True).values).all()


@pytest.mark.parametrize("is_damaged", [True, False])
def test_a_stopped_solve_begins_again_if_its_file_is_damaged_or_on_request(folder, is_damaged):
    done, shares = stop_solving(FORCED, after=0.03), []
    if is_damaged:
        (path,) = folder.glob("*.partial")
        path.write_bytes(path.read_bytes()[:-2] + b"\x7f\x7f")
    assert value_table(FORCED, fresh=not is_damaged, progress=shares.append).expected == MEAN
    assert shares[1] < done


def test_a_disk_that_fills_up_during_a_solve_keeps_no_part_of_it(folder, monkeypatch):
    def fill_disk(share):
        if share > 0.03:
            monkeypatch.setattr(Path, "open", Mock(side_effect=OSError))

    assert value_table(FORCED, progress=fill_disk).expected == MEAN
    assert files_in(folder) == set()


def test_a_folder_that_is_deleted_during_a_solve_still_gets_the_value_table(folder):
    value_table(FORCED, progress=lambda share: share < 1 and shutil.rmtree(folder, True))
    restart()
    assert cached_table(FORCED).expected == MEAN


def test_the_two_value_tables_of_an_extra_roll_never_push_each_other_out(folder, monkeypatch):
    rules = Rules.parse("forced+extra-roll")
    monkeypatch.setattr(host, "CACHE_BYTES_ON_DISK", 1)
    jobs.solve(rules, False, lambda _: None)
    restart()
    assert jobs.load(rules) == MEAN


def test_a_solve_makes_room_in_memory_first_and_on_the_disk_last(folder, monkeypatch):
    monkeypatch.setattr(host, "CACHE_BYTES_IN_MEMORY", 1)
    _, latest = (value_table(f"forced+bonus={bonus}") for bonus in (1, 2))
    full = sum(path.stat().st_size for path in folder.glob("*.table"))
    monkeypatch.setattr(host, "CACHE_BYTES_ON_DISK", full)
    stop_solving(FORCED, after=0)
    assert list(cache._in_memory.values()) == [latest]
    assert len(list(folder.glob("*.table"))) == 2


@given(at=st.integers(0, 500), remove=st.integers(0, 500), insert=st.binary(max_size=8))
def test_a_damaged_value_table_is_solved_again(folder, at, remove, insert):
    value_table(FORCED)
    (path,) = folder.glob("*.table")
    whole = path.read_bytes()
    damaged = whole[:at] + insert + whole[at + (remove if remove % 2 else len(insert)) :]
    path.write_bytes(damaged)
    restart()
    assert (cached_table(FORCED) is None) == (damaged != whole)
    assert value_table(FORCED).expected == MEAN


def test_a_value_table_from_another_version_or_for_other_rules_is_not_used(folder, monkeypatch):
    other = Rules.parse("forced+bonus=49")
    value_table(FORCED)
    (path,) = folder.glob("*.table")
    path.with_name(f"{other}.table").write_bytes(path.read_bytes())
    assert cached_table(other) is None
    restart()
    monkeypatch.setattr(table_file, "FILE_VERSION", table_file.FILE_VERSION + 1)
    assert cached_table(FORCED) is None
    value_table(other)
    assert files_in(folder) == {f"{other}.table"}


def test_a_file_is_the_same_where_indices_have_32_bits(folder):
    solved = value_table(FORCED)
    narrow = copy(solved.layout)
    narrow.move_of = narrow.move_of.astype(np.int32)
    narrow.links = narrow.links._replace(next_row=narrow.links.next_row.astype(np.int32))
    (path,) = folder.glob("*.table")
    assert table_file.TableFile(path, narrow).table.expected == solved.expected


def test_the_value_tables_unused_the_longest_make_room(folder, monkeypatch):
    first, second, third = (Rules.parse(f"forced+bonus={bonus}") for bonus in (1, 2, 3))
    value_table(first), value_table(second)
    (folder / "classic.table.partial").write_bytes(b"left by a killed solver" * 20)
    for age, name in enumerate(sorted(files_in(folder)), start=1):
        os.utime(folder / name, (age, age))
    monkeypatch.setattr(host, "CACHE_BYTES_ON_DISK", 2 * (folder / f"{first}.table").stat().st_size)
    cached_table(first)
    value_table(third)
    assert files_in(folder) == {f"{first}.table", f"{third}.table"}


@pytest.mark.parametrize(("room", "kept"), [(10**9, 16), (1400, 3), (1, 2)])
def test_only_the_latest_value_tables_stay_in_memory(folder, monkeypatch, room, kept):
    monkeypatch.setattr(host, "CACHE_BYTES_IN_MEMORY", room)
    # The bonus is no part of a kernel, so one serves them all.
    monkeypatch.setattr(host, "compile_module", functools.cache(host.compile_module))
    made = [value_table(Rules.parse(f"forced+bonus={n}")) for n in range(1, kept + 2)]
    assert set(cache._in_memory.values()) == set(made[1:])


def test_a_folder_that_cannot_be_written_costs_only_the_cache(folder):
    folder.write_text("a file where the folder should be")
    assert value_table(FORCED).expected == MEAN


def test_running_out_of_memory_is_a_clear_error(folder, monkeypatch):
    def no_room(*_):
        raise MemoryError

    monkeypatch.setattr(host.Instance, "grow_to", no_room)
    with pytest.raises(YatzyError, match="ran out of memory"):
        value_table(FORCED)


def test_wasmtime_loads_only_to_solve_and_numpy_only_with_a_value_table(home):
    value_table(Rules.parse("yahtzee"))
    script = """
import sys
from yatzy import Rules
from yatzy.cli.app import build_app
build_app()
from yatzy.solver import Position, check_solvable, table_key
check_solvable(Rules.parse("maxi")), table_key(Rules()), Position.start(Rules()).check(Rules())
print("numpy" in sys.modules)
from yatzy import Coach
Coach(Rules.parse("yahtzee")).advise([1, 2, 3, 4, 6], 2)
print("numpy" in sys.modules, "wasmtime" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["False", "True", "False"]
