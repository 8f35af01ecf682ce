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
from yatzy.store.database import known_time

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
        self._sources, self._own = sources, sources[0]
        self._current = {one for one in sources if one.header == self._own.header}
        self._older: dict[Source, dict[Note, None]] = defaultdict(dict)
        self._missing: dict[Note, dict[str, None]] = defaultdict(dict)

    @property
    def lost(self) -> list[str]:
        """The games of which no whole copy was found."""
        return [game_id for game_id, origin in self.origins.items() if origin is None]

    def took(self, name: str, source: Source | None, game_id: str = "") -> None:
        """An SQL table's rows, for this game if any, came from that source or from none."""
        if name in _PARTS and source is None:
            self._missing[_PARTS[name]][game_id] = None
        elif name in _PARTS and source and source not in self._current:
            self._older[source][_PARTS[name]] = None

    def sum_up(self, db: Connection, report: Rescue) -> None:
        """Fill in the report, once the new database has all that it will get."""
        origins = {game_id: self.origins[game_id] or set() for game_id in games.begun(db)}
        report.from_file = sum(origin == {self._own} for origin in origins.values())
        report.from_backups = sum(bool(origin - {self._own}) for origin in origins.values())
        report.lost = len(self.lost)
        report.unsure = not any(source.games[1] for source in self._current)
        present = {*games.every_id(db)} - {*origins}
        binned = [one for one in present if one not in self._own.games[0] and self._own.games[1]]
        counted = (
            Note("rescue_from_file", count=report.from_file),
            Note("rescue_from_backups", count=report.from_backups),
            Note("rescue_in_bin", count=sum(binning.fate(db, one) is not None for one in binned)),
            Note("rescue_lost", count=report.lost),
        )
        notes = [note for note in counted if note.details["count"]] or [Note("rescue_nothing")]
        doubts = list(self._doubts(origins))
        if report.unsure or report.lost:
            doubts.append(Note("rescue_unsure" if report.unsure else "rescue_import"))
        last = Note("rescue_old_file", path=str(report.old_file))
        report.notes = [*notes, *(doubts or [Note("rescue_complete")]), last]

    def _doubts(self, origins: dict[str, set[Source]]) -> Iterator[Note]:
        if named := self._named(self.lost):
            yield Note("rescue_lost_games", games=named)
        for backup in all_backups(self._own.path.parent):
            for source in (one for one in self._sources if one.path == backup.path):
                ids = [game_id for game_id, origin in origins.items() if source in origin]
                parts = [*self._older[source]]
                if ids and source not in self._current:
                    few = len(ids) <= _GAMES_NAMED and self._own.games[0]
                    parts[:0] = self._named(ids) if few else [Note("part_games")]
                made = backup.made
                which = (
                    Note("backup_made", day=made, time=f"{made:%H:%M}")
                    if made
                    else Note("backup_before_update")
                )
                yield from [Note("rescue_older", backup=which, parts=parts)] if parts else ()
        for part, lacking in self._missing.items():
            named = self._named([game_id for game_id in lacking if game_id])
            yield Note("rescue_missing_in" if named else "rescue_missing", part=part, games=named)

    def _named(self, ids: Sequence[str]) -> list[Note]:
        """As far as the sources can tell who played and when."""
        notes = []
        for game_id in ids[:_GAMES_NAMED]:
            sources = holding(game_id, self._sources)
            names = [
                seat["name"] for seat in first_readable(sources, "seats", "game_id", game_id)[1]
            ]
            heading = first_readable(sources, "games", "id", game_id)[1]
            time = known_time(str(heading[0]["started"])) if heading else None
            if names and time:
                notes.append(
                    Note("the_game", game=Note("which_game", names=names, day=day_of(time)))
                )
            elif names or time:
                notes.append(
                    Note(
                        "a_game_of" if names else "a_game_on",
                        names=names,
                        day=time and day_of(time),
                    )
                )
        more = len(ids) - len(notes)
        return [*notes, Note("more_games", count=more)] if notes and more else notes
