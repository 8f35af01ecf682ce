"""Advice on what to keep and where to write, and why. NumPy loads with the first advice."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yatzy.coach.advice import Advice, Coach, Option

__all__ = ["Advice", "Coach", "Option"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'yatzy.coach' has no attribute {name!r}")
    return getattr(import_module("yatzy.coach.advice"), name)
