"""What a rescue tells: where the games came from, and what it could not bring back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection

from yatzy.i18n import Note
from yatzy.records.model import day_of
from yatzy.store import binning, games
from yatzy.store.backup_files import all_backups
from yatzy.store.copying import Source, first_readable, holding
from yatzy.store.database import header_of, known_time

_GAMES_NAMED = 10
# What users would miss, by the SQL tables that hold it.
_PARTS = {
    "game_occasions": Note("part_events"),
    **dict.fromkeys(("tables", "earlier_games"), Note("part_links")),
    **dict.fromkeys(("table_details", "hidden_totals"), Note("part_settings")),
    "amended_games": Note("part_marks"),
    "looks": Note("part_animals"),
    **dict.fromkeys(("former_names", "merges"), Note("part_names")),
}


@dataclass
class Rescue:
    """How far a rescue has come, from 0 to 1, and its games by where their scores came from.

    `unsure` means that games may be missing that are not counted in `lost`.
    """

    share: float = 0
    from_file: int = 0
    from_backups: int = 0
    lost: int = 0
    unsure: bool = False
    old_file: Path | None = None
    notes: list[Note] = field(default_factory=list)


class Tracker:
    """Notes where each thing came from. The damaged file is the first of the sources."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.origins: dict[str, set[Source] | None] = {}
        self.doubled: set[str] = set()
        self._sources, self._own = sources, sources[0]
        headers = {one: header_of(one.path) for one in sources}
        self._current = {one for one in sources if headers[one] == headers[self._own]}
        # The games ("" is the household) that got each part from an older backup, or from none.
        self._taken: dict[Source | None, dict[Note, list[str]]] = defaultdict(dict)

    @property
    def lost(self) -> list[str]:
        """The games of which no whole copy was found."""
        return [game_id for game_id, origin in self.origins.items() if origin is None]

    def took(self, name: str, source: Source | None, game_id: str = "") -> None:
        """An SQL table's rows, for this game if any, came from that source or from none."""
        # What comes with a whole game from a backup needs no word of its own.
        is_apart = game_id in self._own.ids if game_id else bool(self._own.ids)
        if name in _PARTS and source not in self._current and is_apart:
            self._taken[source].setdefault(_PARTS[name], []).append(game_id)

    def sum_up(self, db: Connection, report: Rescue) -> None:
        """Fill in the report, once the new database has all that it will get."""
        begun = set(games.begun(db))
        origins = [self.origins[game_id] or set() for game_id in begun]
        report.from_file = origins.count({self._own})
        report.from_backups = sum(bool(origin - {self._own}) for origin in origins)
        report.lost = len(self.lost)
        report.unsure = not any(source.is_listed for source in self._current)
        binned = {one.id for one in binning.listed(db)}
        binned = {
            one for one in binned if (self.origins[one] or set()) - self._current
        } | self.doubled
        counted = (
            Note("rescue_from_file", count=report.from_file),
            Note("rescue_from_backups", count=report.from_backups),
            Note("rescue_in_bin", count=len(binned)),
            Note("rescue_lost", count=report.lost),
        )
        doubts = list(self._doubts(begun))
        if report.unsure or report.lost:
            doubts.append(Note("rescue_unsure" if report.unsure else "rescue_import"))
        report.notes = [note for note in counted if note.details["count"]] or [
            Note("rescue_nothing")
        ]
        report.notes += doubts or [Note("rescue_complete")]
        if self._own.ids or not self._own.is_listed:
            report.notes.append(Note("rescue_old_file", path=str(report.old_file)))

    def _doubts(self, begun: set[str]) -> Iterator[Note]:
        if named := self._named(self.lost):
            yield Note("rescue_lost_games", games=named)
        made = {backup.path: backup.made for backup in all_backups(self._own.path.parent)}
        for source in (one for one in self._sources if one not in self._current):
            ids = [
                one for one, used in self.origins.items() if source in (used or ()) and one in begun
            ]
            is_few = not ids or (len(ids) <= _GAMES_NAMED and self._own.ids)
            if parts := [
                *(self._named(ids) if is_few else [Note("part_games")]),
                *self._taken[source],
            ]:
                when = made[source.path]
                backup = when and Note("backup_made", day=when)
                yield Note(
                    "rescue_older", backup=backup or Note("backup_before_update"), parts=parts
                )
        for part, ids in self._taken[None].items():
            named = self._named(list(filter(None, dict.fromkeys(ids))))
            yield Note("rescue_missing_in" if named else "rescue_missing", part=part, games=named)

    def _named(self, ids: Sequence[str]) -> list[Note]:
        """As far as the sources can tell who played and when."""
        notes = []
        for game_id in ids[:_GAMES_NAMED]:
            sources = holding(game_id, self._sources)
            seats = first_readable(sources, "seats", "game_id", game_id).rows
            heading = first_readable(sources, "games", "id", game_id).rows
            time = known_time(str(heading[0]["started"])) if heading else None
            names, day = [seat["name"] for seat in seats], time and day_of(time)
            if names or day:
                both = names and day
                notes.append(
                    Note(
                        "the_game" if both else "a_game_of" if names else "a_game_on",
                        names=names,
                        day=day,
                    )
                )
        more = len(ids) - len(notes)
        return [*notes, Note("more_games", count=more)] if notes and more else notes
