"""Knowing a game again by its names, totals and date, where one of the copies has no boxes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from yatzy.records.identity import TOTALS_PREFIX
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


@dataclass
class Matches:
    """Ids in the history, by ids in the file.

    `dated` are the same games too, which had no date when they were imported. A game in `near`
    has one other name or total, and one in `alike` may be the same, but has no date to tell by.
    """

    same: dict[str, Seen] = field(default_factory=dict)
    dated: dict[str, Seen] = field(default_factory=dict)
    near: dict[str, Seen] = field(default_factory=dict)
    alike: dict[str, Seen] = field(default_factory=dict)


def match(database: Database, new: Collection[Seen], taken: Collection[str]) -> Matches:
    """Each stored game is given to one of the `new` at most, and none that is `taken`."""
    are_pads = all(game.has_boxes for game in new)
    by_pair: dict[tuple[str, int], list[Seen]] = defaultdict(list)
    for game_id, when, has_boxes, seats in database.read(games.totals, without_boxes=are_pads):
        totals = frozenset((name_key(name), total) for name, total in seats)
        is_undated = game_id.startswith(TOTALS_PREFIX) and not has_own_date(when)
        for pair in () if game_id in taken else totals:
            by_pair[pair].append(Seen(game_id, totals, None if is_undated else when, has_boxes))
    found, used = Matches(), set()
    # The surest kind goes first, so that a lesser match cannot take its game.
    for kind, fits in (
        (found.same, _is_same),
        (found.dated, _is_dated_since),
        (found.near, _is_near),
        (found.alike, _may_be_same),
    ):
        for game in (game for game in new if game.id not in used):
            others = (old for pair in game.totals for old in by_pair.get(pair, ()))
            free = (o for o in others if o.id not in used and not (o.has_boxes and game.has_boxes))
            if old := next((old for old in free if fits(game, old)), None):
                kind[game.id] = old
                used |= {game.id, old.id}
    # A few equal totals are chance. If most of a list has them, dates have been written into it.
    if 2 * len(found.dated) <= len(new):
        found.alike, found.dated = found.alike | found.dated, {}
    return found


def _is_same(new: Seen, old: Seen) -> bool:
    if new.totals != old.totals or not (new.when and old.when):
        return False
    # In a whole year, one player may well get the same total twice.
    days = day_of(new.when), day_of(old.when)
    return may_be_same_day(*days) if len(new.totals) > 1 else _is_one_day(new, old)


def _is_dated_since(new: Seen, old: Seen) -> bool:
    return new.totals == old.totals and not (old.when or new.has_boxes) and bool(new.when)


def _is_near(new: Seen, old: Seen) -> bool:
    ours, theirs = new.totals - old.totals, old.totals - new.totals
    if new.has_boxes or not old.id.startswith(TOTALS_PREFIX) or not len(ours) == len(theirs) == 1:
        return False
    return bool(set(*ours) & set(*theirs)) and _is_one_day(new, old)


def _may_be_same(new: Seen, old: Seen) -> bool:
    return new.totals == old.totals and not (new.when and old.when) and len(new.totals) > 1


def _is_one_day(new: Seen, old: Seen) -> bool:
    day = new.when and day_of(new.when)
    return isinstance(day, date) and day == (old.when and day_of(old.when))
