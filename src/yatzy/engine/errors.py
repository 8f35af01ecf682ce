"""Errors with stable codes. The words for each code live in `yatzy.i18n`."""

from collections.abc import Callable
from typing import Any, ClassVar


class YatzyError(Exception):
    """Something was refused. `code` never changes between releases; `details` fill its text."""

    # The engine has no words of its own; `yatzy.i18n` lends it English for tracebacks.
    wording: ClassVar[Callable[["YatzyError"], str] | None] = None

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        return YatzyError.wording(self) if YatzyError.wording else self.code


class InvalidInput(YatzyError, ValueError):
    """Input that means nothing in any game: a seventh face, an unknown rule."""


class IllegalMove(YatzyError):
    """A well-formed move that the rules forbid just now."""
