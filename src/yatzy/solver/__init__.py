"""Exact value tables for any ruleset. NumPy loads with the first table."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from yatzy.solver.limits import check_solvable, table_key
from yatzy.solver.position import Position

if TYPE_CHECKING:
    from yatzy.solver.cache import cached_table, value_table
    from yatzy.solver.simulation import Simulation, simulate
    from yatzy.solver.values import ValueTable

__all__ = [
    "Position", "Simulation", "ValueTable", "cached_table", "check_solvable", "simulate",
    "table_key", "value_table",
]  # fmt: skip

_LAZY = {
    "Simulation": "simulation",
    "ValueTable": "values",
    "cached_table": "cache",
    "simulate": "simulation",
    "value_table": "cache",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'yatzy.solver' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
