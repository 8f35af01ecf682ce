"""Finding the games in the history of which a spreadsheet has a mended version."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import permutations

from yatzy.engine.events import Corrected
from yatzy.history.contents import Contents
from yatzy.model import PastGame, Table, record_of
from yatzy.records.identity import scorecard_id
from yatzy.records.labels import BOX_IDS
from yatzy.records.model import GameRecord, day_of, has_own_date, may_be_same_day
from yatzy.store import games
from yatzy.store.database import Database
from yatzy.store.loading import Loader
from yatzy.store.saving import ImportedGame

MOST_BOXES_DIFFERENT = 3
_GAMES_AT_A_TIME = 100

Columns = list[dict[str, int]]

# The boxes are dealt into one more group than may differ, so a near copy matches exactly in at
# least one group. That lets candidates be looked up, rather than compared with them all.
_SHARES = [sorted(BOX_IDS)[n :: MOST_BOXES_DIFFERENT + 1] for n in range(MOST_BOXES_DIFFERENT + 1)]


@dataclass(frozen=True)
class NearCopy:
    """`old` is in the history. `new` is the file's version, as it would take its place."""

    old: PastGame
    new: ImportedGame
    undoes_correction: bool = False


def near_copies(loader: Loader, contents: Contents, taken: Collection[str]) -> dict[str, NearCopy]:
    """By the id of the file's game. The stored games in `taken` are in the file as they are."""
    by_id = {each.game.id: each for each in contents.games}
    index = defaultdict(list)
    for game_id, columns in contents.points.items():
        for key in _keys(columns):
            index[key].append(game_id)
    pairs = []
    for old_id, played, columns in _imported_scores(loader.database) if index else ():
        alike = {game_id for key in _keys(columns) for game_id in index.get(key, ())}
        for game_id in () if old_id in taken else alike:
            different, seats = _closest(contents.points[game_id], columns)
            when = None if contents.is_undated(game_id) else by_id[game_id].game.started
            if different <= _allowed(len(columns), when, played):
                pairs.append((game_id != old_id, different, game_id, old_id, seats))
    found: dict[str, NearCopy] = {}
    used = set()
    for _, _, game_id, old_id, seats in sorted(pairs):
        if game_id in found or old_id in used:
            continue
        if isinstance(table := loader.load(old_id), Table):
            old, is_undated = record_of(table), contents.is_undated(game_id)
            found[game_id] = NearCopy(
                loader.database.read(games.past_game, old_id),
                _in_place_of(old, by_id[game_id], seats, is_undated),
                _undoes_correction(old, contents.points[game_id], seats),
            )
            used.add(old_id)
    return found


def mended_among(database: Database, ids: Collection[str]) -> Iterator[tuple[str, str]]:
    """Those of these stored scorecards that have a near copy among the others, each with its id."""
    stored = list(_imported_scores(database)) if ids else []
    index = defaultdict(list)
    for other in (other for other in stored if other[0] not in ids):
        for key in _keys(other[2]):
            index[key].append(other)
    for game_id, played, columns in (one for one in stored if one[0] in ids):
        for other_id, when, points in (other for key in _keys(columns) for other in index[key]):
            if _closest(columns, points)[0] <= _allowed(len(columns), when, played):
                yield game_id, other_id
                break


def _imported_scores(database: Database) -> Iterator[tuple[str, datetime, Columns]]:
    """Each game from a spreadsheet: its id, its time, and each seat's points by box."""
    after = ""
    while found := database.read(games.scorecard_points, after, _GAMES_AT_A_TIME):
        after = max(found)
        for game_id, (finished, columns) in found.items():
            yield game_id, finished, columns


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
    is_other_day = new and has_own_date(old) and not may_be_same_day(day_of(new), day_of(old))
    return -1 if is_other_day else 1


def _undoes_correction(old: GameRecord, new: Columns, seats: tuple[int, ...]) -> bool:
    """Whether the file differs in a box that has been corrected in the history."""
    return any(
        new[seats.index(event.seat)].get(box) != old.game.players[event.seat].pad.boxes.get(box)
        for event in old.game.events
        if isinstance(event, Corrected)
        for box in (event.box, event.wrong)
    )


def _in_place_of(
    old: GameRecord, new: ImportedGame, seats: tuple[int, ...], is_undated: bool
) -> ImportedGame:
    game = new.game
    by_old_seat = sorted(zip(seats, (who.name for who in game.players), strict=True))
    # If the file's names are those it had before, the history may since have merged or renamed.
    if scorecard_id((name for _, name in by_old_seat), old.game) == old.id:
        players = (
            replace(who, name=was.name, person=None if who.computer else was.person)
            for who, was in zip(game.players, map(old.players.__getitem__, seats), strict=True)
        )
        game = replace(game, players=tuple(players))
    if is_undated:
        game = replace(game, started=old.started, finished=old.finished)
    return replace(new, game=game)
