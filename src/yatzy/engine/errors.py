"""Errors with stable codes. The words for each code live in `yatzy.i18n`."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from numbers import Integral
from typing import Any, ClassVar, TypeVar

Item = TypeVar("Item")

# For `isinstance`, which is several times slower with an abstract class than with the usual two.
ITERABLES = (tuple, list, Iterable)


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


def check_items(values: Iterable[Item], kind: type, name: str) -> tuple[Item, ...]:
    """The items of the argument `name`. Raises `InvalidInput` unless all are of that kind."""
    if isinstance(values, ITERABLES) and not isinstance(values, str):
        items = tuple(values)
        # NumPy's integers are not `int`, but can be used as one.
        wanted = (int, Integral) if kind is int else kind
        for item in items:
            if not isinstance(item, wanted):
                break
        else:
            return items
    raise InvalidInput("bad_argument", name=name, value=values)


def close_match(name: object, valid: Iterable[str]) -> str | None:
    """The valid name of which `name` looks like a misspelling or the beginning, if any."""
    typed, names = str(name)[:60], list(valid)
    begun = [other for other in names if len(typed) > 2 and other.startswith(typed)]
    return next(iter(get_close_matches(typed, names, n=1, cutoff=0.7) or begun), None)


def nearest(name: object, valid: Iterable[str]) -> str:
    """The valid name that is spelled most like `name`."""
    return get_close_matches(str(name)[:60], list(valid), n=1, cutoff=0)[0]
