"""What a file's games are to the history: new, known, further on, changed or nearly the same."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache

from yatzy.history import same_totals
from yatzy.history.contents import Contents
from yatzy.history.near_copies import NearCopy, near_copies
from yatzy.history.same_totals import Seen, Totals
from yatzy.i18n import Day, Note
from yatzy.model import PastGame, Result, record_of, results_in
from yatzy.records.identity import continues, is_same_game, lineage, scorecard_id
from yatzy.records.model import GameRecord, Participant, day_of, has_own_date
from yatzy.records.names import name_key
from yatzy.records.packed import PackedGame
from yatzy.store import binning, games, people
from yatzy.store.loading import GARBLED, Loader, Unreadable, packed_game
from yatzy.store.saving import ImportedGame


@dataclass
class Comparison:
    """Each id in the file is `new`, `known` or among `conflicts`. `known` has the history's."""

    new: list[str] = field(default_factory=list)
    known: dict[str, str] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)
    # These are among the new. The history's copy is damaged, and gives way.
    mending: list[str] = field(default_factory=list)
    # The history's copy has come less far. The value is the file's, with the history's names.
    continuing: dict[str, ImportedGame] = field(default_factory=dict)
    # The history has only the totals, in the game with this id.
    filling: dict[str, str] = field(default_factory=dict)
    # It is a corrected version of the result with this id.
    correcting: dict[str, str] = field(default_factory=dict)
    # It has been deleted or abandoned. The value says whether the bin's copy can be restored.
    deleted: dict[str, bool] = field(default_factory=dict)
    # The deleted game had this other id.
    deleted_as: dict[str, str] = field(default_factory=dict)
    # These are known, and go by the history's ids. They get an event, or a better date.
    joining: dict[str, str] = field(default_factory=dict)
    redating: dict[str, Day] = field(default_factory=dict)
    near: dict[str, NearCopy] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def compare(loader: Loader, contents: Contents) -> Comparison:
    """It only reads the history."""
    return _Comparer(loader, contents).run()


def described(game: PackedGame | GameRecord | PastGame) -> Note:
    """Who played and when, as part of a sentence."""
    players = [one.who for one in game.results] if isinstance(game, PastGame) else game.players
    return Note("which_game", names=[who.name for who in players], day=day_of(game.started))


class _Comparer:
    def __init__(self, loader: Loader, contents: Contents) -> None:
        self.loader, self.read, self.contents = loader, loader.database.read, contents
        self.found = Comparison()
        self.by_id = {each.game.id: each for each in contents.games}
        # The file's games that the history has corrected, replaced or played on.
        self.outdated: set[str] = set()
        self.renamed = 0
        self.lookalikes: dict[str, GameRecord | PastGame] = {}
        self.present_name = cache(self._present_name)

    def run(self) -> Comparison:
        found = self.found
        for imported in self.contents.games:
            if loaded := self.loader.load_packed(imported.game.id):
                self._compare_with(imported, loaded)
            else:
                self._look_for(imported)
        taken = {here for game_id, here in found.known.items() if game_id not in self.outdated}
        found.near |= near_copies(self.loader, self.contents, taken)
        self._match_totals()
        for game_id in self.outdated & found.near.keys():
            found.near[game_id] = replace(found.near[game_id], undoes_correction=True)
        found.notes += self._notes()
        return found

    def _compare_with(self, imported: ImportedGame, loaded: PackedGame | Unreadable) -> None:
        found, game = self.found, imported.game
        stored = loaded if isinstance(loaded, PackedGame) else None
        is_same = stored is not None and self._is_same(imported, stored)
        has_same_names = stored is not None and _name_keys(stored) == _name_keys(game)
        is_plain = is_same and has_same_names
        if not stored or not (is_plain or isinstance(self.loader.check(game.id), PackedGame)):
            found.new.append(game.id)
            found.mending.append(game.id)
        elif is_same or continues(stored, game):
            self._know(game, stored)
            self.renamed += is_same and not has_same_names
            self.outdated |= set() if is_same else {game.id}
        elif continues(game, stored):
            found.new.append(game.id)
            found.continuing[game.id] = _with_names_of(stored, imported)
        else:
            found.conflicts.append(game.id)
            if not game.has_boxes and game.id in self.contents.dates:
                self._offer_in_place_of(game.id, game.id)

    def _know(self, game: PackedGame, stored: PackedGame) -> None:
        self.found.known[game.id] = stored.id
        if game.occasion and not stored.occasion:
            self.found.joining[stored.id] = game.occasion
        dating = self.contents.dates.get(game.id)
        if dating and dating.day:
            # The history had no date for it, or took one from the title that is now turned down.
            day = day_of(stored.started)
            if dating.day != day and (dating.written == day or not has_own_date(stored.started)):
                self.found.redating[stored.id] = dating.day

    def _look_for(self, imported: ImportedGame) -> None:
        found, game = self.found, imported.game
        fate = self.read(binning.fate, game.id)
        if twin := self._twin(imported):
            found.known[game.id] = twin
        elif fate and (newer := self.read(binning.replacement, game.id)):
            found.known[game.id] = newer
            self.outdated.add(game.id)
        else:
            found.new.append(game.id)
            if fate:
                self._compare_with_binned(imported)

    def _compare_with_binned(self, imported: ImportedGame) -> None:
        game = imported.game
        self.found.deleted[game.id] = False
        with suppress(*GARBLED):
            binned = self.read(packed_game, game.id, or_binned=True)
            if binned and binned.started == game.started:
                if continues(game, binned):
                    self.found.continuing[game.id] = _with_names_of(binned, imported)
                is_same = is_same_game(binned, game)
                self.found.deleted[game.id] = is_same or game.id in self.found.continuing

    def _is_same(self, imported: ImportedGame, stored: PackedGame) -> bool:
        try:
            if is_same_game(stored, imported.game):
                return True
        except (ValueError, TypeError):
            return False
        # The columns of a spreadsheet may come in another order.
        is_from_sheet = imported.scorecard_id == stored.id or stored.id in self.contents.dates
        if not is_from_sheet or imported.game.settings != stored.settings:
            return False
        if not stored.has_boxes:
            return True
        alike = (record for record in self._with_same_scores(imported) if record.id == stored.id)
        return any(_columns(results_in(one)) == _columns(imported.results) for one in alike)

    def _with_same_scores(self, imported: ImportedGame) -> list[GameRecord]:
        tables = self.loader.find(games.with_scores, imported.scores) if imported.scores else []
        return list(map(record_of, tables))

    def _twin(self, imported: ImportedGame) -> str | None:
        """A played game and its imported scorecard have different ids, but are one game."""
        if imported.scorecard_id is None:
            return None
        if imported.scorecard_id != imported.game.id:
            if not isinstance(self.loader.load_packed(imported.scorecard_id), PackedGame):
                return None
            self.found.notes.append(Note("known_as_pad", game=described(imported.game)))
            return imported.scorecard_id
        alike = self._with_same_scores(imported)
        for record in alike:
            its_id = scorecard_id((who.name for who in record.players), record.game)
            has_its_names = self._totals(results_in(record)) == self._totals(imported.results)
            if its_id == imported.game.id or has_its_names:
                return record.id
        if alike:
            self.lookalikes[imported.game.id] = alike[0]
        return None

    def _match_totals(self) -> None:
        found = self.found
        settled = {*found.mending, *found.continuing, *found.near}
        known = (
            one for one, here in found.known.items() if one == here and one in self.contents.dates
        )
        results = [game_id for game_id in known if not self.by_id[game_id].game.has_boxes]
        new = [
            Seen(
                game_id,
                self._totals(each.results),
                None if self.contents.is_undated(game_id) else each.game.finished,
                each.game.has_boxes,
            )
            for game_id in (*found.new, *results)
            if game_id not in settled and (each := self.by_id[game_id]).results
        ]
        if not new:
            return
        matches = same_totals.match(self.loader.database, new, set(found.known.values()))
        for game_id, old in (matches.same | matches.dated).items():
            game = self.by_id[game_id].game
            if game.has_boxes:
                found.filling[game_id] = old.id
            else:
                found.known[game_id] = old.id
                found.deleted.pop(game_id, None)
            if game_id in matches.dated:
                found.redating[old.id] = day_of(game.started)
        for game_id, old in matches.corrected.items():
            theirs, ours = lineage(game_id)[1], lineage(old.id)[1]
            if theirs > ours:
                found.correcting[game_id] = old.id
            elif theirs < ours:
                found.known[game_id] = old.id
                found.deleted.pop(game_id, None)
                self.outdated.add(game_id)
            else:
                self._offer_in_place_of(game_id, old.id)
                self.outdated.add(game_id)
        for game_id, old in matches.deleted.items():
            if game_id not in found.deleted:
                found.deleted[game_id], found.deleted_as[game_id] = False, old.id
        found.new = [game_id for game_id in found.new if game_id not in found.known]
        for game_id, old in matches.near.items():
            self._offer_in_place_of(game_id, old.id)
        for game_id, old in matches.alike.items():
            self.lookalikes[game_id] = self.read(games.past_game, old.id)

    def _offer_in_place_of(self, game_id: str, old_id: str) -> None:
        self.found.near[game_id] = NearCopy(self.read(games.past_game, old_id), self.by_id[game_id])

    def _totals(self, results: Iterable[Result]) -> Totals:
        return frozenset((name_key(self.present_name(one.who)), one.total) for one in results)

    def _present_name(self, who: Participant) -> str:
        here = None if who.computer else self.read(people.known_as, who.name, who.person)
        return here.name if here else who.name

    def _notes(self) -> Iterable[Note]:
        found = self.found
        if self.renamed:
            yield Note("known_by_other_names", count=self.renamed)
        if outdated := len(self.outdated - found.near.keys()):
            yield Note("outdated", count=outdated)
        for game_id in (game_id for game_id in found.new if game_id not in found.continuing):
            players = self.by_id[game_id].game.players
            names = [self.present_name(who) for who in players]
            # Where two would become one, the file's names stand.
            for who, name in zip(players, names, strict=True):
                if name_key(name) != name_key(who.name) and len(set(names)) == len(names):
                    yield Note("former_name", former=who.name, name=name)
        for game_id, other in self.lookalikes.items():
            if game_id not in found.near:
                yield Note("same_scores", game=described(other))


def _name_keys(game: PackedGame) -> set[str]:
    return {name_key(str(who.name)) for who in game.players}


def _columns(results: Iterable[Result]) -> Counter[tuple[int, bool]]:
    """Each total, and whether it was made with an extra roll."""
    return Counter((result.total, result.who.extra_roll) for result in results)


def _with_names_of(stored: PackedGame, imported: ImportedGame) -> ImportedGame:
    """The history's names stay, unless a latecomer in the file has one of them."""
    players = list(imported.game.players)
    for seat, was in enumerate(stored.players):
        players[seat] = replace(players[seat], name=was.name, person=was.person)
    game = replace(imported.game, players=tuple(players))
    return replace(imported, game=game) if len(_name_keys(game)) == len(players) else imported
