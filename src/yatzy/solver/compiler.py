"""How the kernels are compiled, and where the machine code is kept between runs."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernels allocate nothing, so they need no reference counts on their arrays.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def part(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    return cast(Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result."""
    return cast(Function, njit(cache=True, **_OPTIONS)(function))
