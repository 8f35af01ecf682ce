"""How the kernels are compiled, and where the machine code is kept between runs."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib.resources import files
from pickle import UnpicklingError
from typing import Any, ParamSpec, TypeVar, cast

from numba import config, njit

from yatzy.home import data_home

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")

# The kernels allocate nothing, so they need no reference counts on their arrays.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def part(function: Function) -> Function:
    """Mark a piece of a kernel. It is compiled as part of each one, which is quicker than alone."""
    return cast(Function, njit(inline="always", **_OPTIONS)(function))


def kernel(function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Compile a function that Python calls, and keep the machine code if there is anywhere to."""
    # Numba files code under this name, and would only notice changes in the function's own file.
    function.__qualname__ += f"_{_checksum_of_sources():08x}"
    compiled = _cached(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
        nonlocal compiled
        try:
            compiled(*arguments, **named)
        except (OSError, EOFError, UnpicklingError):
            # The kept code is damaged or the disk is full: forget it, and do without for now.
            with suppress(OSError):
                compiled.recompile()
            compiled = njit(**_OPTIONS)(function)
            compiled(*arguments, **named)

    return call


def _cached(function: Callable[..., None]) -> Any:
    """Numba tries beside the source and then the user's cache. The data folder comes last."""
    chosen = config.CACHE_DIR
    try:
        for config.CACHE_DIR in (chosen, str(data_home() / "compiled")):
            with suppress(RuntimeError):
                return njit(cache=True, **_OPTIONS)(function)
    finally:
        config.CACHE_DIR = chosen
    return njit(**_OPTIONS)(function)


@cache
def _checksum_of_sources() -> int:
    sources = sorted(files(__package__).iterdir(), key=lambda source: source.name)
    return zlib.crc32(b"".join(s.read_bytes() for s in sources if s.name.endswith(".py")))
