"""The one boundary between the app and its host. The app starts no thread or process itself."""

from collections.abc import Callable
from typing import Literal, ParamSpec, Protocol, TypeVar

Given = ParamSpec("Given")
Value = TypeVar("Value")

# Told the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]

# A host that can gives each queue a process, so that no job waits behind a longer kind.
# Six dice take far longer than five, both to solve and to load.
Queue = Literal["hints-5", "hints-6", "solves-5", "solves-6", "reviews", "imports"]
# What a phone downloads only when it is needed: the referee's model, spreadsheets' libraries, and
# the rest of the modules that no game needs.
Pack = Literal["referee", "sheets", "rest"]


class Runner(Protocol):
    """The methods are awaited on the app's event loop, and raise whatever the work raises."""

    async def blocking(
        self, work: Callable[Given, Value], /, *args: Given.args, **kwargs: Given.kwargs
    ) -> Value:
        """Run work that may wait for the disk."""

    async def job(
        self, queue: Queue, work: Callable[..., Value], progress: Progress | None = None
    ) -> Value:
        """Run long work where it holds up no move. It must pickle, and cancelling stops it.

        Given `progress`, the work is called with it as its one argument.
        """

    async def load(self, pack: Pack) -> None:
        """Make a pack's files ready to import. Raises `IllegalMove` if they cannot be had."""
