"""What a file's games are to the history: new, known, changed or nearly the same."""

from collections import Counter
from dataclasses import dataclass, field

from yatzy.history.contents import Contents
from yatzy.history.near_copies import NearCopy, near_copies
from yatzy.history.queries import History
from yatzy.i18n import Note
from yatzy.records.identity import fingerprint, pad_id
from yatzy.records.model import GameRecord, local
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame
from yatzy.store.errors import if_readable
from yatzy.store.imports import ImportedGame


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


def compare(history: History, contents: Contents) -> Comparison:
    """It only reads the history."""
    found, renamed = Comparison(), 0
    lookalikes: dict[str, GameRecord] = {}
    for imported in contents.games:
        game = imported.game
        stored = if_readable(history.packed, game.id)
        is_same = stored is not None and _is_same(history, imported, stored)
        if stored and is_same and game.occasion and not stored.occasion:
            found.joining[game.id] = game.occasion
        if stored and is_same and _name_keys(stored) == _name_keys(game):
            found.known[game.id] = game.id
        elif history.is_damaged(game.id):
            found.new.append(game.id)
            found.mending.append(game.id)
        elif is_same:
            found.known[game.id] = game.id
            renamed += 1
        elif stored:
            found.conflicts.append(game.id)
        elif twin := _twin(history, imported, found.notes, lookalikes):
            found.known[game.id] = twin
        else:
            found.new.append(game.id)
    found.near = near_copies(history, contents, set(found.known.values()))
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


def _is_same(history: History, imported: ImportedGame, stored: PackedGame) -> bool:
    try:
        if fingerprint(stored) == fingerprint(imported.game):
            return True
    except (ValueError, TypeError):
        return False
    # The columns of a spreadsheet may come in another order.
    is_its_pad = imported.pad_id == stored.id and imported.game.settings == stored.settings
    alike = history.with_scores(imported.scores) if is_its_pad and imported.scores else []
    totals = (result.total for result in imported.results)
    columns = Counter(zip(totals, (who.extra_roll for who in imported.game.players), strict=True))
    return any(record.id == stored.id and _columns(record) == columns for record in alike)


def _columns(record: GameRecord) -> Counter[tuple[int | None, bool]]:
    """Each total, and whether it was made with an extra roll."""
    seats = zip(record.game.players, record.players, strict=True)
    return Counter((player.pad.total, who.extra_roll) for player, who in seats)


def _twin(
    history: History, imported: ImportedGame, notes: list[Note], lookalikes: dict[str, GameRecord]
) -> str | None:
    """A played game and its pad from a spreadsheet have different ids, but are one game."""
    if imported.scores is None or imported.pad_id is None:
        return None
    if imported.pad_id != imported.game.id:
        if if_readable(history.packed, imported.pad_id) is None:
            return None
        notes.append(Note("known_as_pad", game=described(imported.game)))
        return imported.pad_id
    for record in history.with_scores(imported.scores):
        if pad_id((who.name for who in record.players), record.game) == imported.pad_id:
            lookalikes.pop(imported.pad_id, None)
            return record.id
        lookalikes.setdefault(imported.pad_id, record)
    return None
