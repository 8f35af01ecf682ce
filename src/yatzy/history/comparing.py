"""What a file's games are to the history: new, known, changed or nearly the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import permutations

from yatzy.history.contents import Contents
from yatzy.i18n import Note
from yatzy.model import Table, record_of
from yatzy.records.identity import fingerprint, scorecard_id
from yatzy.records.labels import BOX_IDS
from yatzy.records.model import GameRecord, local
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame
from yatzy.store import games
from yatzy.store.database import Database
from yatzy.store.loading import Loader, Unreadable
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

    old: GameRecord
    new: ImportedGame


def near_copies(loader: Loader, contents: Contents, taken: set[str]) -> dict[str, NearCopy]:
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
            when = None if game_id in contents.undated else by_id[game_id].game.started
            if different <= _allowed(len(columns), when, played):
                pairs.append((game_id != old_id, different, game_id, old_id, seats))
    found: dict[str, NearCopy] = {}
    used = set()
    for _, _, game_id, old_id, seats in sorted(pairs):
        if game_id in found or old_id in used:
            continue
        if isinstance(table := loader.load(old_id), Table):
            old, is_undated = record_of(table), game_id in contents.undated
            found[game_id] = NearCopy(old, _in_place_of(old, by_id[game_id], seats, is_undated))
            used.add(old_id)
    return found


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
    # A game with a date is stored at a whole second, and one without at the moment of import.
    is_other_day = new and not old.microsecond and local(new).date() != local(old).date()
    return -1 if is_other_day else 1


def _in_place_of(
    old: GameRecord, new: ImportedGame, seats: tuple[int, ...], is_undated: bool
) -> ImportedGame:
    game = replace(new.game, occasion=old.occasion)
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


@dataclass
class Comparison:
    """Each list has ids from the file, except that `known` gives the history's id for each.

    A game in `near` is in one of the lists as well. Those in `mending` are also in `new`: the
    history's copy is damaged, and gives way.
    """

    new: list[str] = field(default_factory=list)
    known: dict[str, str] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)
    mending: list[str] = field(default_factory=list)
    # Known games that are in no event here, with the one that the file gives them.
    joining: dict[str, str] = field(default_factory=dict)
    near: dict[str, NearCopy] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def compare(loader: Loader, contents: Contents) -> Comparison:
    """It only reads the history."""
    found, renamed = Comparison(), 0
    lookalikes: dict[str, GameRecord] = {}
    for imported in contents.games:
        game = imported.game
        loaded = loader.load_packed(game.id)
        stored = loaded if isinstance(loaded, PackedGame) else None
        is_same = stored is not None and _is_same(loader, imported, stored)
        if stored and is_same and game.occasion and not stored.occasion:
            found.joining[game.id] = game.occasion
        if stored and is_same and _name_keys(stored) == _name_keys(game):
            found.known[game.id] = game.id
        elif loaded and isinstance(loader.check(game.id), Unreadable):
            found.new.append(game.id)
            found.mending.append(game.id)
        elif is_same:
            found.known[game.id] = game.id
            renamed += 1
        elif stored:
            found.conflicts.append(game.id)
        elif twin := _twin(loader, imported, found.notes, lookalikes):
            found.known[game.id] = twin
        else:
            found.new.append(game.id)
    found.near = near_copies(loader, contents, set(found.known.values()))
    if renamed:
        found.notes.append(Note("known_by_other_names", count=renamed))
    found.notes += [
        Note("same_scores", game=described(other))
        for game_id, other in lookalikes.items()
        if game_id not in found.near
    ]
    return found


def described(game: PackedGame | GameRecord) -> Note:
    """Who played and when, as part of a sentence."""
    return Note("which_game", names=[who.name for who in game.players], day=local(game.started))


def _name_keys(game: PackedGame) -> set[str]:
    return {name_key(str(who.name)) for who in game.players}


def _is_same(loader: Loader, imported: ImportedGame, stored: PackedGame) -> bool:
    try:
        if fingerprint(stored) == fingerprint(imported.game):
            return True
    except (ValueError, TypeError):
        return False
    # The columns of a spreadsheet may come in another order.
    is_its_scorecard = (
        imported.scorecard_id == stored.id and imported.game.settings == stored.settings
    )
    alike = _with_same_scores(loader, imported) if is_its_scorecard else []
    columns = Counter((result.total, result.who.extra_roll) for result in imported.results)
    return any(record.id == stored.id and _columns(record) == columns for record in alike)


def _with_same_scores(loader: Loader, imported: ImportedGame) -> list[GameRecord]:
    tables = loader.find(games.with_scores, imported.scores) if imported.scores else []
    return list(map(record_of, tables))


def _columns(record: GameRecord) -> Counter[tuple[int | None, bool]]:
    """Each total, and whether it was made with an extra roll."""
    seats = zip(record.game.players, record.players, strict=True)
    return Counter((player.pad.total, who.extra_roll) for player, who in seats)


def _twin(
    loader: Loader, imported: ImportedGame, notes: list[Note], lookalikes: dict[str, GameRecord]
) -> str | None:
    """A played game and its imported scorecard have different ids, but are one game."""
    if imported.scores is None or imported.scorecard_id is None:
        return None
    if imported.scorecard_id != imported.game.id:
        if not isinstance(loader.load_packed(imported.scorecard_id), PackedGame):
            return None
        notes.append(Note("known_as_pad", game=described(imported.game)))
        return imported.scorecard_id
    for record in _with_same_scores(loader, imported):
        if scorecard_id((who.name for who in record.players), record.game) == imported.scorecard_id:
            lookalikes.pop(imported.scorecard_id, None)
            return record.id
        lookalikes.setdefault(imported.scorecard_id, record)
    return None
