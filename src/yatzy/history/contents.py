"""What a file holds, read and checked but not yet compared with the history."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from yatzy.i18n import Note
from yatzy.records.dates import time_on
from yatzy.records.json_record import records_in
from yatzy.records.pad_import import PadOptions
from yatzy.records.reading import is_record, read_spreadsheet
from yatzy.runner import Progress
from yatzy.store.saving import ImportedGame


@dataclass(frozen=True)
class Contents:
    """All but `games` and `notes` are about spreadsheets, and go by the games' ids.

    `points` has each seat's points by box. `undated` has why the date is in doubt, or None if the
    pad just has none.
    """

    games: list[ImportedGame]
    notes: list[Note]
    points: dict[str, list[dict[str, int]]] = field(default_factory=dict)
    undated: dict[str, Note | None] = field(default_factory=dict)
    order_matters: bool = False
    has_blanks: bool = False

    @property
    def doubts(self) -> list[Note]:
        """The dates that must be settled before anything is saved."""
        return [doubt for doubt in self.undated.values() if doubt]

    def dated(self, days: Mapping[int, date]) -> "Contents":
        """With other dates for the pads that have these places in `games`."""
        games, undated = list(self.games), dict(self.undated)
        for place, day in days.items():
            if place in range(len(games)) and self.points:
                game, when = games[place].game, time_on(day)
                games[place] = replace(
                    games[place], game=replace(game, started=when, finished=when)
                )
                undated.pop(game.id, None)
        return replace(self, games=games, undated=undated)


def read_contents(data: bytes, options: PadOptions, progress: Progress | None = None) -> Contents:
    """The games in a file, ready to store. Raises `InvalidInput` if any of it is refused."""
    if is_record(data):
        notes: list[Note] = []
        games = [ImportedGame.of(record) for record in records_in(data, notes, progress)]
        return Contents(games, notes)
    sheet = read_spreadsheet(data, options, progress)
    return Contents(
        [ImportedGame.of(pad.record) for pad in sheet.games],
        sheet.notes,
        points={
            pad.record.id: [player.pad.boxes for player in pad.record.game.players]
            for pad in sheet.games
        },
        undated={pad.record.id: pad.doubt for pad in sheet.games if not pad.day},
        order_matters=sheet.order_matters,
        has_blanks=any(pad.has_blanks for pad in sheet.games),
    )
