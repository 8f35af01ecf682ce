"""The backups in the data folder: their names, their order, and which of them are kept."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

LATEST_KEPT = 2
DAYS_KEPT = 3
_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(
    r"yatzy\.(?:v(?P<schema>\d+)|(?P<made>\d{4}-\d\d-\d\d-\d{6})(?:\.(?P<number>\d+))?)\.backup\.db"
)
# Backups with a date but no number were made under this schema.
_UNNUMBERED_SCHEMA = 5


class Backup(NamedTuple):
    """`made` is by the local clock, and None for the copy from before an update."""

    path: Path
    number: int
    made: datetime | None


def all_backups(home: Path) -> list[Backup]:
    """The newest first. They go by their numbers, since a clock is sometimes wrong."""
    found, now = [], f"{datetime.now().astimezone():{_STAMP}}"
    for path in home.glob("yatzy.*.backup.db"):
        if not (name := _NAME.fullmatch(path.name)):
            continue
        with suppress(ValueError):
            number, stamp = int(name["number"] or 0), name["made"] or ""
            made = datetime.strptime(stamp, _STAMP).astimezone() if stamp else None
            age = number, int(name["schema"] or _UNNUMBERED_SCHEMA), not stamp, stamp <= now, stamp
            found.append((age, Backup(path, number, made)))
    return [backup for _, backup in sorted(found, reverse=True)]


def dated_backups(home: Path) -> list[Backup]:
    """Those that were made for a change to the games, the newest first."""
    return [backup for backup in all_backups(home) if backup.made]


def is_numbered(path: Path) -> bool:
    """Only such a backup knows which games were deleted before it was made."""
    name = _NAME.fullmatch(path.name)
    return bool(name and name["number"])


def next_path(home: Path, now: datetime) -> Path:
    """A name such as `yatzy.2026-12-24-193000.17.backup.db`."""
    number = 1 + max((backup.number for backup in all_backups(home)), default=0)
    return home / f"yatzy.{now:{_STAMP}}.{number}.backup.db"


def before_rescue_path(home: Path, now: datetime) -> Path:
    """A name for the file that a rescue replaces, which no other has."""
    while (path := home / f"yatzy.{now:{_STAMP}}.before-rescue.db").exists():
        now += timedelta(seconds=1)
    return path


def prune(home: Path, spared: Collection[str]) -> None:
    """Keep the latest, the last of the latest days and of an earlier month, and the largest.

    The largest is what saves a history that gave way to an older copy without anyone noticing.
    """
    backups = [backup for backup in dated_backups(home) if backup.path.name not in spared]

    def last_of_each(period: str) -> list[Backup]:
        return [next(run) for _, run in groupby(backups, key=lambda one: f"{one.made:{period}}")]

    kept = [*backups[:LATEST_KEPT], *last_of_each("%Y%m%d")[:DAYS_KEPT], *last_of_each("%Y%m")[:2]]
    kept.append(max(backups, key=lambda backup: backup.path.stat().st_size))
    for backup in backups:
        if backup not in kept:
            backup.path.unlink()
