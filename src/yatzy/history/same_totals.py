"""Knowing a game again by its names, totals and date, where one of the copies has no boxes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from yatzy.records.identity import TOTALS_PREFIX, lineage
from yatzy.records.model import day_of, has_own_date, may_be_same_day
from yatzy.records.names import name_key
from yatzy.store import games
from yatzy.store.database import Database

# Each name's key with its total.
Totals = frozenset[tuple[str, int]]


class Seen(NamedTuple):
    """A finished game, as far as this needs it. `when` is None if it has no date."""

    id: str
    totals: Totals
    when: datetime | None
    has_boxes: bool
    is_binned: bool = False


@dataclass
class Matches:
    """Games in the history, by ids in the file."""

    # One of the two is a correction of the other.
    corrected: dict[str, Seen] = field(default_factory=dict)
    same: dict[str, Seen] = field(default_factory=dict)
    # The same too, but it had no date when it was imported.
    dated: dict[str, Seen] = field(default_factory=dict)
    # The same, in the bin.
    deleted: dict[str, Seen] = field(default_factory=dict)
    # It has one other name or total.
    near: dict[str, Seen] = field(default_factory=dict)
    # It may be the same, but there is no date to tell by.
    alike: dict[str, Seen] = field(default_factory=dict)


def match(database: Database, read: Collection[Seen], taken: Collection[str]) -> Matches:
    """Each stored game is given to one of those `read` at most. Those `taken` are in the file."""
    stored = _stored(database, with_pads=not all(game.has_boxes for game in read))
    new = [game for game in read if game.id not in taken]
    index = _index(game for game in stored if game.id not in taken)
    found, used = Matches(), set()
    # The surest kind goes first, so that a lesser match cannot take its game.
    for kind, fits in (
        (found.corrected, _is_other_version),
        (found.same, _is_same),
        (found.dated, _is_dated_since),
        (found.deleted, _is_same),
        (found.near, lambda new, old: _is_near(new, old, is_list_known=bool(taken or found.same))),
        (found.alike, lambda new, old: _may_be_same(new, old, is_list_known=len(taken) > 0)),
    ):
        in_bin = kind is found.deleted
        # A game that was imported beside its near copy can still take its place.
        for game in (game for game in (read if kind is found.near else new) if game.id not in used):
            others = (old for key in _keys(game) for old in index[key] if old.is_binned == in_bin)
            # Two pads are compared box by box, elsewhere.
            free = (
                o
                for o in others
                if o.id not in used and (in_bin or not (o.has_boxes and game.has_boxes))
            )
            if old := next((old for old in free if fits(game, old)), None):
                kind[game.id] = old
                used |= {game.id, old.id}
    # A few equal totals are chance. If most of a list has them, dates have been written into it.
    if 2 * len(found.dated) <= len(new):
        found.alike, found.dated = found.alike | found.dated, {}
    return found


def doubles(database: Database, ids: Collection[str]) -> Iterator[tuple[str, str]]:
    """Where one of these games is in the history twice: the lesser copy's id, and the other's."""
    stored = [game for game in _stored(database, with_pads=True) if not game.is_binned]
    index, used = _index(game for game in stored if game.id not in ids), set()
    for game in (game for game in stored if game.id in ids):
        others = (one for key in _keys(game) for one in index[key] if one.id not in used)
        if twin := next((one for one in others if _is_same(game, one)), None):
            used.add(twin.id)
            yield (game.id, twin.id) if twin.has_boxes > game.has_boxes else (twin.id, game.id)


def _stored(database: Database, *, with_pads: bool) -> Iterator[Seen]:
    for game in database.read(games.totals, with_pads=with_pads):
        totals = frozenset((name_key(name), total) for name, total in game.seats)
        is_undated = game.id.startswith(TOTALS_PREFIX) and not has_own_date(game.finished)
        yield Seen(
            game.id, totals, None if is_undated else game.finished, game.has_boxes, game.is_binned
        )


def _index(stored: Iterable[Seen]) -> dict[object, list[Seen]]:
    index = defaultdict(list)
    for game in stored:
        for key in _keys(game):
            index[key].append(game)
    return index


def _keys(game: Seen) -> list[object]:
    return [lineage(game.id)[0], *game.totals]


def _is_other_version(new: Seen, old: Seen) -> bool:
    (first_id, corrections), (its_first_id, its_corrections) = lineage(new.id), lineage(old.id)
    return first_id == its_first_id and corrections + its_corrections > 0


def _is_same(new: Seen, old: Seen) -> bool:
    if new.totals != old.totals or not (new.when and old.when):
        return False
    # In a whole year, one player may well get the same total twice.
    days = day_of(new.when), day_of(old.when)
    return may_be_same_day(*days) if len(new.totals) > 1 else _is_one_day(new, old)


def _is_dated_since(new: Seen, old: Seen) -> bool:
    return new.totals == old.totals and not (old.when or new.has_boxes) and bool(new.when)


def _is_near(new: Seen, old: Seen, *, is_list_known: bool) -> bool:
    """Another game of that day may share a total, so there must be more to go by than that."""
    ours, theirs = new.totals - old.totals, old.totals - new.totals
    if new.has_boxes or not old.id.startswith(TOTALS_PREFIX) or not len(ours) == len(theirs) == 1:
        return False
    [(name, total)], [(old_name, old_total)] = ours, theirs
    digits, old_digits = f"{total:04}", f"{old_total:04}"
    is_slip = sorted(digits) == sorted(old_digits) or sum(map(str.__ne__, digits, old_digits)) == 1
    is_mended = total == old_total or (name == old_name and (is_slip or is_list_known))
    return is_mended and _is_one_day(new, old)


def _may_be_same(new: Seen, old: Seen, *, is_list_known: bool) -> bool:
    """In a list that has been imported before, it may be the date that is mended."""
    is_date_open = not (new.when and old.when) or (
        is_list_known and old.id.startswith(TOTALS_PREFIX)
    )
    return new.totals == old.totals and is_date_open and len(new.totals) > 1


def _is_one_day(new: Seen, old: Seen) -> bool:
    day = new.when and day_of(new.when)
    return isinstance(day, date) and day == (old.when and day_of(old.when))
