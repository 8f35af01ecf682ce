"""An uploaded file that waits in memory while someone looks at what it holds."""

import asyncio
from collections.abc import Coroutine, Mapping

from yatzy.engine import YatzyError
from yatzy.history.comparing import Comparison
from yatzy.history.contents import Contents
from yatzy.history.import_plan import Report, Wishes
from yatzy.history.importing import Importer
from yatzy.i18n import Day
from yatzy.records.model import new_id
from yatzy.records.reading import is_record
from yatzy.records.scorecard import ScorecardOptions
from yatzy.records.slips import kept
from yatzy.store.errors import NotFound

KEPT_SECONDS = 30 * 60


class Draft:
    """Its work goes on between requests. That leaves `contents`, a `report` or an `error`.

    Making one raises `InvalidInput` for a kind of file that cannot hold games.
    """

    def __init__(self, importer: Importer, data: bytes, name: str) -> None:
        self.id, self.name = new_id(), name
        self.is_spreadsheet = not is_record(data)
        self.contents: Contents | None = None
        self.comparison = Comparison()
        self.report: Report | None = None
        self.error: YatzyError | None = None
        self.is_saving = False
        self._importer, self._data = importer, data
        self._options: ScorecardOptions | None = None
        self._work: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether it is being read or saved."""
        return self._work is not None and not self._work.done()

    def read(self, options: ScorecardOptions) -> None:
        """Begin to read the file, unless it has been read that way or is being saved."""
        is_wanted = self._options is None or (self.is_spreadsheet and options != self._options)
        if is_wanted and not (self.is_saving or self.report):
            self.close()
            self._options, self.contents = options, None
            self._begin(self._read(self._data, options))
            # Only a spreadsheet can be read in another way, and a record may be very large.
            self._data = self._data if self.is_spreadsheet else b""

    def save(self, days: Mapping[int, Day], wishes: Wishes) -> None:
        """Begin to save what was read."""
        if self.contents and not self.is_busy:
            self.is_saving = True
            self._begin(self._save(self.contents.dated(days), wishes))

    async def wait(self, seconds: float) -> None:
        """Return when the work is done, or after this long. Raises what nobody foresaw."""
        if work := self._work:
            await asyncio.wait([work], timeout=seconds)
            if work.done() and not work.cancelled():
                work.result()

    def close(self) -> None:
        """Stop reading. Saving, once begun, goes on to its end."""
        if self._work and not self.is_saving:
            self._work.cancel()

    def _begin(self, work: Coroutine[None, None, None]) -> None:
        self.error = None
        self._work = asyncio.create_task(work)

    async def _read(self, data: bytes, options: ScorecardOptions) -> None:
        try:
            contents = await self._importer.read(data, options)
            self.comparison = await self._importer.compare(contents)
            self.contents = contents
        except YatzyError as error:
            self.error = kept(error)

    async def _save(self, contents: Contents, wishes: Wishes) -> None:
        try:
            self.report = await self._importer.save(contents, wishes)
            self.contents, self.comparison, self._data = None, Comparison(), b""
        except YatzyError as error:
            self.error = kept(error)
        finally:
            self.is_saving = False


class Drafts:
    """Holds one draft, until the next upload or until nobody has looked at it for half an hour."""

    def __init__(self, importer: Importer) -> None:
        self._importer = importer
        self._draft: Draft | None = None
        self._expiry: asyncio.TimerHandle | None = None

    def add(self, data: bytes, name: str) -> Draft:
        """A draft of this file, in place of any other. Raises what making a `Draft` raises."""
        draft = Draft(self._importer, data, name)
        self.close()
        self._draft = draft
        return self.get(draft.id)

    def get(self, draft_id: str) -> Draft:
        """Raises `NotFound` if it is no longer held."""
        if self._draft is None or self._draft.id != draft_id:
            raise NotFound("draft_gone")
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(KEPT_SECONDS, self.close)
        return self._draft

    def close(self) -> None:
        """Forget the draft."""
        if self._draft:
            self._draft.close()
        self._draft = None
