"""Games as files for the browser to save."""

from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from itertools import islice

from fastapi import Response
from fastapi.responses import StreamingResponse

from yatzy.history.exporting import export, export_one, results_xlsx
from yatzy.history.queries import finished_games
from yatzy.i18n import Words
from yatzy.model import Table, record_of
from yatzy.records.model import day_of
from yatzy.records.packed import PackedGame
from yatzy.records.scorecard_export import write_scorecard_csv, write_scorecard_xlsx
from yatzy.store.database import Database
from yatzy.store.loading import Loader
from yatzy.web.site import Visit

_GAMES_IN_CHUNK = 20
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def xlsx_download(table: Table, words: Words) -> Response:
    """The scorecard as a workbook. Raises as `record_of`."""
    book = write_scorecard_xlsx(record_of(table), words.language, sums=not table.totals_are_hidden)
    headers = _attachment(table.started, f"-{table.game_id[:8]}.xlsx")
    return Response(book, headers=headers, media_type=_XLSX)


def results_download(database: Database, words: Words) -> Response:
    """Every result as a workbook, the oldest first."""
    headers = _attachment(datetime.now().astimezone(), ".xlsx")
    book = results_xlsx(reversed(finished_games(database)), words)
    return Response(book, headers=headers, media_type=_XLSX)


def csv_download(table: Table, words: Words) -> Response:
    """The scorecard as CSV with semicolons. Raises as `record_of`."""
    text = write_scorecard_csv(record_of(table), words.language, sums=not table.totals_are_hidden)
    headers = _attachment(table.started, f"-{table.game_id[:8]}.csv")
    return Response(text, headers=headers, media_type="text/csv")


def record_download(loader: Loader, record: PackedGame) -> Response:
    """One game as a game record."""
    headers = _attachment(record.started, f"-{record.id[:8]}.json")
    return Response(export_one(loader, record), headers=headers, media_type="application/json")


def history_download(visit: Visit, *, is_checked: bool = False) -> Response:
    """Every game as a game record, sent as it is read. `is_checked` is as for `export`."""
    headers = _attachment(datetime.now().astimezone(), ".json")
    pieces = export(visit.site.loader, is_checked=is_checked)
    return StreamingResponse(_chunks(visit, pieces), 200, headers, "application/json")


def _attachment(when: datetime, ending: str) -> dict[str, str]:
    name = f"yatzy-{day_of(when).isoformat()}{ending}"
    return {"content-disposition": f'attachment; filename="{name}"'}


async def _chunks(visit: Visit, pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while chunk := await visit.blocking(b"".join, islice(pieces, _GAMES_IN_CHUNK)):
        yield chunk
