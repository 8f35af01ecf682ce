"""Pads that were imported once before, with a few boxes or the names different."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import permutations

from yatzy.history.contents import Contents
from yatzy.history.queries import History, record_of
from yatzy.records.identity import pad_id
from yatzy.records.labels import BOX_IDS
from yatzy.records.model import GameRecord, local
from yatzy.store.errors import if_readable
from yatzy.store.imports import ImportedGame

MOST_BOXES_DIFFERENT = 3

Columns = list[dict[str, int]]

# The boxes are dealt into one more group than may differ, so a near copy matches exactly in at
# least one group. That lets candidates be looked up, rather than compared with every pad.
_SHARES = [sorted(BOX_IDS)[n :: MOST_BOXES_DIFFERENT + 1] for n in range(MOST_BOXES_DIFFERENT + 1)]


@dataclass(frozen=True)
class NearCopy:
    """`old` is in the history. `new` is the file's version, as it would take its place."""

    old: GameRecord
    new: ImportedGame


def near_copies(history: History, contents: Contents, taken: set[str]) -> dict[str, NearCopy]:
    """By the id of the file's game. The stored games in `taken` are in the file as they are."""
    games = {each.game.id: each for each in contents.games}
    index = defaultdict(list)
    for game_id, columns in contents.points.items():
        for key in _keys(columns):
            index[key].append(game_id)
    pairs = []
    for old_id, played, columns in history.pads() if index else ():
        alike = {game_id for key in _keys(columns) for game_id in index.get(key, ())}
        for game_id in () if old_id in taken else alike:
            different, seats = _closest(contents.points[game_id], columns)
            when = None if game_id in contents.undated else games[game_id].game.started
            if different <= _allowed(len(columns), when, played):
                pairs.append((game_id != old_id, different, game_id, old_id, seats))
    found: dict[str, NearCopy] = {}
    used = set()
    for _, _, game_id, old_id, seats in sorted(pairs):
        if (
            game_id not in found
            and old_id not in used
            and (table := if_readable(history.game, old_id))
        ):
            old, is_undated = record_of(table), game_id in contents.undated
            found[game_id] = NearCopy(old, _in_place_of(old, games[game_id], seats, is_undated))
            used.add(old_id)
    return found


def _keys(columns: Columns) -> Iterator[object]:
    for number, boxes in enumerate(_SHARES):
        yield number, *sorted(tuple(column.get(box, 0) for box in boxes) for column in columns)


def _closest(new: Columns, old: Columns) -> tuple[int, tuple[int, ...]]:
    """How many boxes differ, and for each of the new seats the old one that it then is."""
    costs = [
        [sum(one.get(box, 0) != other.get(box, 0) for box in one | other) for other in old]
        for one in new
    ]
    orders = permutations(range(len(old)))
    return min((sum(map(list.__getitem__, costs, seats)), seats) for seats in orders)


def _allowed(players: int, new: datetime | None, old: datetime) -> int:
    """In a long log, two cards that were played alone can be much alike by chance."""
    if players > 1:
        return MOST_BOXES_DIFFERENT
    # A pad with a date is stored at a whole second, and one without at the moment of import.
    is_other_day = new and not old.microsecond and local(new).date() != local(old).date()
    return -1 if is_other_day else 1


def _in_place_of(
    old: GameRecord, new: ImportedGame, seats: tuple[int, ...], is_undated: bool
) -> ImportedGame:
    game = replace(new.game, occasion=old.occasion)
    by_old_seat = sorted(zip(seats, (who.name for who in game.players), strict=True))
    # If the file's names are those it had before, the history may since have merged or renamed.
    if pad_id((name for _, name in by_old_seat), old.game) == old.id:
        players = (
            replace(who, name=was.name, person=None if who.computer else was.person)
            for who, was in zip(game.players, map(old.players.__getitem__, seats), strict=True)
        )
        game = replace(game, players=tuple(players))
    if is_undated:
        game = replace(game, started=old.started, finished=old.finished)
    return replace(new, game=game)
