"""What a file's games are to the history: new, known, changed or nearly the same."""

from collections import Counter
from dataclasses import dataclass, field

from yatzy.history.contents import Contents
from yatzy.history.near_copies import NearCopy, near_copies
from yatzy.i18n import Note
from yatzy.model import record_of
from yatzy.records.identity import fingerprint, scorecard_id
from yatzy.records.model import GameRecord, local
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame
from yatzy.store import games
from yatzy.store.loading import Loader, Unreadable
from yatzy.store.saving import ImportedGame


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
    """A played game and its pad from a spreadsheet have different ids, but are one game."""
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
