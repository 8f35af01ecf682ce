"""The solver's host under Pyodide: the browser's own WebAssembly engine, on one thread.

`native.py` has the same names, and says what each is for.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from yatzy.solver.wasm import PAGE

__all__ = [
    "CACHE_BYTES_IN_MEMORY",
    "CACHE_BYTES_ON_DISK",
    "OUT_OF_MEMORY",
    "TOO_BIG",
    "Instance",
    "Lock",
    "compile_module",
    "cores",
    "file_lock",
    "memory_limit",
    "memory_needed",
    "parallel_map",
]  # fmt: skip

CACHE_BYTES_IN_MEMORY = 20_000_000
# Room for Maxi and a few other games, so that a family that plays them in turn solves each once.
CACHE_BYTES_ON_DISK = 250_000_000
TOO_BIG = "solve_too_big_for_phone"
OUT_OF_MEMORY = "phone_out_of_memory"

Lock = nullcontext

# Safari and Firefox do not tell how much memory there is.
_USUAL_GIGABYTES = 4


def memory_needed(value_bytes: int) -> int:
    """The bytes that the whole app takes with value tables of this size."""
    return value_bytes + 220_000_000


def memory_limit() -> int:
    """An eighth of the phone's memory, and from 300 MB to 1 GB: browsers close greedy pages."""
    gigabytes = getattr(getattr(js, "navigator", None), "deviceMemory", None) or _USUAL_GIGABYTES
    return min(max(int(gigabytes * 10**9) // 8, 300_000_000), 1_000_000_000)


def cores() -> int:
    """Always one."""
    return 1


def parallel_map(threads: int) -> AbstractContextManager[Callable[..., Iterator[Any]]]:
    """Plain `map`, however many threads are asked for."""
    return nullcontext(map)


def file_lock(path: Path) -> AbstractContextManager[None]:
    """Nobody else uses these files, so there is nothing to wait for."""
    return nullcontext()


def compile_module(binary: bytes) -> Any:
    """Turn a WebAssembly module into machine code, for `Instance`."""
    return js.WebAssembly.Module.new(to_js(binary))


class BrowserInstance:
    """A compiled module with a memory of its own. Raises `MemoryError` when there is no room."""

    def __init__(self, compiled: Any) -> None:
        try:
            exports = js.WebAssembly.Instance.new(compiled).exports
        except JsException as error:
            raise MemoryError from error
        self._memory, self._run = exports.memory, exports.run

    def grow_to(self, pages: int) -> None:
        """Have at least so many pages of memory. Call this before writing."""
        missing = pages - self._memory.buffer.byteLength // PAGE
        if missing > 0:
            try:
                self._memory.grow(missing)
            except JsException as error:
                raise MemoryError from error

    def write(self, address: int, source: memoryview) -> None:
        """Copy bytes into the memory."""
        js.Uint8Array.new(self._memory.buffer, address, len(source)).assign(source)

    def read(self, address: int, target: memoryview) -> None:
        """Copy bytes out of the memory."""
        js.Uint8Array.new(self._memory.buffer, address, len(target)).assign_to(target)

    def run(self) -> None:
        """Call the module's function."""
        self._run()


Instance = BrowserInstance
