"""The solver's host on a computer: wasmtime, threads, and locks between processes.

`browser.py` has the same names. The libraries load only when they are used.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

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

# Past these the value tables unused the longest are dropped, but never the latest two.
CACHE_BYTES_IN_MEMORY = 300_000_000
CACHE_BYTES_ON_DISK = 600_000_000
# The codes of the refusals before and during a solve, whose words name the kind of device.
TOO_BIG = "solve_too_big"
OUT_OF_MEMORY = "solve_out_of_memory"


def memory_needed(value_bytes: int) -> int:
    """The bytes that it takes to solve a value table: its own, and Python's and the libraries'."""
    return value_bytes + 150_000_000


def memory_limit() -> int:
    """The bytes that a solve may take: half of the computer's, and at most 1 GB."""
    import psutil

    return min(psutil.virtual_memory().total // 2, 1_000_000_000)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def parallel_map(threads: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` on so many threads. Leaving early drops waiting tasks, so Ctrl-C acts at once."""
    # Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise each task
    # gets its arrays from the system anew, which takes a tenth of a short solve.
    bytes(5_000_000)
    pool = ThreadPoolExecutor(threads, thread_name_prefix="solver")
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Wait for any other process or thread that holds `path`, if it can be locked at all."""
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path))
        yield


def compile_module(binary: bytes) -> Any:
    """Turn a WebAssembly module into machine code, for `Instance`."""
    import wasmtime

    engine = wasmtime.Engine()
    return engine, wasmtime.Module(engine, binary)


class WasmtimeInstance:
    """A compiled module with a memory of its own, for one thread at a time.

    Raises `MemoryError` when there is no room for that memory.
    """

    def __init__(self, compiled: Any) -> None:
        import wasmtime

        engine, module = compiled
        self._store = wasmtime.Store(engine)
        with _needing_memory():
            exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._memory, self._run = exports["memory"], exports["run"]
        self._pages = 0

    def grow_to(self, pages: int) -> None:
        """Have at least so many pages of memory. Call this before writing."""
        if pages > self._pages:
            with _needing_memory():
                self._memory.grow(self._store, max(pages - self._memory.size(self._store), 0))
            self._bytes = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
            self._pages = pages

    def write(self, address: int, source: memoryview) -> None:
        """Copy bytes into the memory."""
        self._bytes[address : address + len(source)] = source

    def read(self, address: int, target: memoryview) -> None:
        """Copy bytes out of the memory."""
        target[:] = self._bytes[address : address + len(target)]

    def run(self) -> None:
        """Call the module's function, without Python's lock."""
        self._run(self._store)


Instance = WasmtimeInstance


@contextmanager
def _needing_memory() -> Iterator[None]:
    from wasmtime import WasmtimeError

    try:
        yield
    except WasmtimeError as error:
        raise MemoryError from error
