"""What a file holds, read and checked but not yet compared with the history."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from yatzy.engine import YatzyError
from yatzy.i18n import Day, Note
from yatzy.records.json_record import RecordReader
from yatzy.records.model import GameRecord, Looks, time_on
from yatzy.records.reading import is_record
from yatzy.records.scorecard import ScorecardOptions
from yatzy.records.scorecard_dates import Dating
from yatzy.records.scorecard_import import read_scorecards
from yatzy.records.slips import refuse
from yatzy.runner import Progress
from yatzy.store.saving import ImportedGame


@dataclass(frozen=True)
class Contents:
    """`slips` says why any games could not be read. Only a game record has `looks`.

    The rest is about spreadsheets, and the mappings go by the games' ids. `points` has each seat's
    points by box. `title_dates` has notes on the dates that were found among other words.
    """

    games: list[ImportedGame]
    notes: list[Note]
    slips: list[YatzyError]
    looks: Looks = field(default_factory=dict)
    points: dict[str, list[dict[str, int]]] = field(default_factory=dict)
    dates: dict[str, Dating] = field(default_factory=dict)
    title_dates: list[Note] = field(default_factory=list)
    order_matters: bool = False
    has_blanks: bool = False

    @property
    def doubts(self) -> list[Note]:
        """The dates that must be settled before anything is saved."""
        return [dating.doubt for dating in self.dates.values() if dating.doubt]

    def is_undated(self, game_id: str) -> bool:
        """Whether the game has just been given the present time, for want of a date."""
        return game_id in self.dates and self.dates[game_id].day is None

    def dated(self, days: Mapping[int, Day]) -> "Contents":
        """With other dates for the spreadsheet's games that have these places in `games`."""
        games, dates = list(self.games), dict(self.dates)
        for place, day in days.items():
            if place in range(len(games)) and dates:
                game, when = games[place].game, time_on(day)
                games[place] = replace(
                    games[place], game=replace(game, started=when, finished=when)
                )
                dates[game.id] = Dating(day, written=dates[game.id].written)
        return replace(self, games=games, dates=dates)


def read_contents(
    data: bytes, options: ScorecardOptions, progress: Progress | None = None
) -> Contents:
    """The games in a file, ready to store. Raises `InvalidInput` if none of them can be read."""
    if is_record(data):
        reader = RecordReader(data)
        games = list(map(ImportedGame.of, reader.games(progress)))
        refuse([] if games else reader.slips)
        return Contents(games, reader.notes, reader.slips, reader.looks)
    found = read_scorecards(data, options, progress)
    records = [scorecard.record for scorecard in found.games]
    with_boxes = (record for record in records if isinstance(record, GameRecord))
    return Contents(
        list(map(ImportedGame.of, records)),
        found.notes,
        found.slips,
        points={one.id: [player.pad.boxes for player in one.game.players] for one in with_boxes},
        dates={one.record.id: one.dating for one in found.games},
        title_dates=found.title_dates,
        order_matters=found.order_matters,
        has_blanks=any(one.has_blanks for one in found.games),
    )
