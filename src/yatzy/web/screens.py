"""Pairing a TV with a table. The TV shows a code, and someone at the table types it.

The code opens nothing, so there is nothing to gain by guessing it: only a device at a table can
give that table away, and only to the screen that shows the code.
"""

import secrets
from dataclasses import dataclass

from cachetools import TTLCache

from yatzy.store.errors import NotFound
from yatzy.tables.service import LimitReached

CODE_DIGITS = 6
_MOST_WAITING = 50
_CODE_SECONDS = 600


@dataclass
class WaitingScreen:
    """A device that waits to be shown a table."""

    code: str
    table_id: str | None = None


class Screens:
    """The screens that are waiting for a table. Use it on the app's event loop only."""

    def __init__(self) -> None:
        self._waiting: TTLCache[str, WaitingScreen] = TTLCache(_MOST_WAITING, _CODE_SECONDS)

    def ask(self, device: str) -> WaitingScreen:
        """The device's screen, which is forgotten once it has a table. Raises `LimitReached`."""
        screen = self._waiting.get(device)
        if screen is None:
            codes = {each.code for each in self._waiting.values()}
            if len(codes) >= _MOST_WAITING:
                raise LimitReached("too_many_streams", limit=_MOST_WAITING)
            while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in codes:
                pass
            screen = self._waiting[device] = WaitingScreen(code)
        elif screen.table_id:
            self._waiting.pop(device, None)
        return screen

    def show(self, typed: str, table_id: str) -> None:
        """Give a table to the screen with that code. Raises `NotFound`."""
        code = "".join(typed.split())
        screen = next((each for each in self._waiting.values() if each.code == code), None)
        if screen is None or screen.table_id not in (None, table_id):
            raise NotFound("no_such_screen")
        screen.table_id = table_id
