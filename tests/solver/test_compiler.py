"""Where compiled code is kept. A tiny kernel stands in for the solver's, to keep this quick."""

import runpy

import numpy as np
import pytest
from numba import config

from yatzy.solver import compiler

SOURCE = """
from yatzy.solver.compiler import kernel

@kernel
def double(numbers):
    numbers[0] *= 2
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "package"
    folder.mkdir()
    (folder / "doubling.py").write_text(SOURCE)
    monkeypatch.setattr(config, "CACHE_DIR", "")
    monkeypatch.setenv("YATZY_HOME", str(tmp_path / "data"))
    monkeypatch.syspath_prepend(folder)
    return folder


@pytest.fixture
def read_only(package, tmp_path, monkeypatch):
    """Files stand where the folders should be, since permissions do not stop every user."""
    (package / "__pycache__").touch()
    (tmp_path / "user").touch()
    for name in ("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user"))


def doubles(package):
    """Whether the kernel works when it is loaded anew."""
    numbers = np.array([21])
    runpy.run_path(str(package / "doubling.py"), run_name="doubling")["double"](numbers)
    return numbers[0] == 42


def test_a_read_only_install_keeps_its_code_in_the_data_folder(package, read_only, tmp_path):
    assert doubles(package)
    assert list((tmp_path / "data" / "compiled").rglob("*.nbc"))
    assert config.CACHE_DIR == ""


def test_it_runs_with_nowhere_to_keep_its_code(package, read_only, tmp_path):
    (tmp_path / "data").touch()
    assert doubles(package)


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_damaged_code_is_compiled_again(package, pattern):
    assert doubles(package)
    (kept,) = package.rglob(pattern)
    kept.write_bytes(kept.read_bytes()[:40])
    assert doubles(package)
    assert doubles(package)
    assert kept.stat().st_size > 40


def test_code_is_not_reused_once_any_of_the_solver_has_changed(package, monkeypatch):
    assert doubles(package)
    monkeypatch.setattr(compiler, "_checksum_of_sources", lambda: 1)
    assert doubles(package)
    assert len(list(package.rglob("*.nbc"))) == 2
