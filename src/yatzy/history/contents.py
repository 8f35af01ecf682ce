"""What a file holds, read and checked but not yet compared with the history."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from yatzy.i18n import Note
from yatzy.records.dates import time_on
from yatzy.records.json_record import records_in
from yatzy.records.reading import is_record
from yatzy.records.scorecard_import import ScorecardOptions, read_scorecards
from yatzy.runner import Progress
from yatzy.store.saving import ImportedGame


@dataclass(frozen=True)
class Contents:
    """All but `games` and `notes` are about spreadsheets, and go by the games' ids.

    `points` has each seat's points by box. `undated` has why the date is in doubt, or None if the
    scorecard just has none.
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
        """With other dates for the scorecards that have these places in `games`."""
        games, undated = list(self.games), dict(self.undated)
        for place, day in days.items():
            if place in range(len(games)) and self.points:
                game, when = games[place].game, time_on(day)
                games[place] = replace(
                    games[place], game=replace(game, started=when, finished=when)
                )
                undated.pop(game.id, None)
        return replace(self, games=games, undated=undated)


def read_contents(
    data: bytes, options: ScorecardOptions, progress: Progress | None = None
) -> Contents:
    """The games in a file, ready to store. Raises `InvalidInput` if any of it is refused."""
    if is_record(data):
        notes: list[Note] = []
        games = [ImportedGame.of(record) for record in records_in(data, notes, progress)]
        return Contents(games, notes)
    found = read_scorecards(data, options, progress)
    records = [scorecard.record for scorecard in found.games]
    return Contents(
        [ImportedGame.of(record) for record in records],
        found.notes,
        points={one.id: [player.pad.boxes for player in one.game.players] for one in records},
        undated={one.record.id: one.doubt for one in found.games if not one.day},
        order_matters=found.order_matters,
        has_blanks=any(one.has_blanks for one in found.games),
    )
