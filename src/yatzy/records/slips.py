"""Several mistakes as one refusal, so that a file can be put right in one go."""

from collections.abc import Iterator, Sequence

from yatzy.engine import InvalidInput, YatzyError

MOST_NAMED = 100


def refuse(slips: Sequence[YatzyError], *advice: YatzyError) -> None:
    """Raise the first, if there is one, with the others and any advice as its `also`."""
    if slips:
        first, *others = *named(slips), *advice
        raise type(first)(first.code, **first.details, also=others) if others else first


def named(slips: Sequence[YatzyError]) -> list[YatzyError]:
    """As many as anyone would read, and then a count of the rest."""
    more = len(slips) - MOST_NAMED
    return [*slips[:MOST_NAMED], InvalidInput("more_slips", count=more)] if more > 1 else [*slips]


def slips_in(error: YatzyError) -> list[YatzyError]:
    """The separate mistakes that an error names."""
    details = dict(kept(error).details)
    others = details.pop("also", ())
    return [type(error)(error.code, **details), *others]


def kept(error: YatzyError) -> YatzyError:
    """The error without its tracebacks, which would hold all that had been read in memory."""
    for each in causes_in(error):
        each.__traceback__ = each.__cause__ = each.__context__ = None
    return error


def causes_in(error: object) -> Iterator[YatzyError]:
    """The error, and every one that it wraps."""
    if isinstance(error, YatzyError):
        yield error
        for cause in (error.details.get("cause"), *error.details.get("also", ())):
            yield from causes_in(cause)
