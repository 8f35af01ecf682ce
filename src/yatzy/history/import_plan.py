"""What an import is to do with each game in a file, and what it then tells the user."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from yatzy.engine import InvalidInput
from yatzy.history.comparing import Comparison, described
from yatzy.history.contents import Contents
from yatzy.history.near_copies import NearCopy
from yatzy.i18n import Note
from yatzy.records.model import Looks
from yatzy.records.packed import PackedGame
from yatzy.records.scorecard_import import shortened
from yatzy.records.slips import named, refuse
from yatzy.store.saving import ImportedGame

_GAMES_NAMED = 3

# What to do with a near copy: put it in the old one's place, keep both, or leave it out.
NearChoice = Literal["replace", "keep", "skip"]


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What the user has said. `corrected` is for the near copies that would undo a correction."""

    skip_conflicts: bool = False
    skip_invalid: bool = False
    skip_deleted: bool = False
    near: NearChoice = "keep"
    corrected: NearChoice = "keep"
    dry_run: bool = False


@dataclass
class Report:
    """Ids of games, by what became of them. `Words.note` words the notes.

    `near_copies` and `replaced` are games of the history's: those that stayed and those that went.
    """

    added: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    near_copies: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass
class Plan:
    """`new` are the games to write, and `replacing` has their ids by those that they replace."""

    found: Comparison
    looks: Looks
    report: Report = field(default_factory=Report)
    new: list[ImportedGame] = field(default_factory=list)
    restoring: list[str] = field(default_factory=list)
    replacing: dict[str, str] = field(default_factory=dict)
    # The ids among `new` that a stored game may have, be it in the bin.
    in_use: set[str] = field(default_factory=set)

    @property
    def fresh(self) -> list[ImportedGame]:
        """The games that can be written ahead, where nobody sees them."""
        return [each for each in self.new if each.game.id not in self.in_use]

    @property
    def over_others(self) -> list[ImportedGame]:
        """The rest."""
        return [each for each in self.new if each.game.id in self.in_use]


def plan(contents: Contents, found: Comparison, wishes: Wishes) -> Plan:
    """Raises `InvalidInput` for slips, conflicts and dates in doubt, unless they are wished away.

    A dry run has notes on the last two instead.
    """
    if not wishes.skip_invalid:
        refuse(contents.slips, InvalidInput("others_valid", count=len(contents.games)))
    if contents.doubts and not wishes.dry_run:
        is_order = contents.order_matters and len(contents.doubts) > 1
        cause = contents.doubts[0]
        raise InvalidInput("date_order_needed" if is_order else "date_needed", cause=cause)
    made = Plan(found, contents.looks)
    report, is_new, remarks = made.report, set(found.new), []
    for imported in contents.games:
        game_id, near = imported.game.id, found.near.get(imported.game.id)
        choice = near and (wishes.corrected if near.undoes_correction else wishes.near)
        if game_id in found.deleted and wishes.skip_deleted:
            continue
        if near and choice == "replace":
            _add(made, near.new, near.old.id)
            remarks.append(_about(near, is_replaced=not wishes.dry_run))
            continue
        if near:
            report.near_copies.append(near.old.id)
            remarks.append(_about(near, is_replaced=False))
        if game_id in is_new and choice != "skip":
            old_id = found.filling.get(game_id) or found.correcting.get(game_id)
            _add(made, found.continuing.get(game_id, imported), old_id)
        elif near and choice == "skip":
            report.known.append(near.old.id)
        elif game_id in found.known:
            report.known.append(found.known[game_id])
        else:
            report.conflicts.append(game_id)
    slips = [Note("slip_skipped", cause=slip) for slip in named(contents.slips)]
    notes = [*contents.doubts, *_summary(contents, made, wishes), *remarks, *found.notes]
    report.notes = [*slips, *shortened(notes), *contents.title_dates, *contents.notes]
    if report.conflicts:
        report.notes.append(_conflict(_first(contents, set(report.conflicts)), report, wishes))
    return made


def _add(made: Plan, imported: ImportedGame, old_id: str | None) -> None:
    found, game_id = made.found, imported.game.id
    if old_id and old_id != game_id == found.known.get(game_id):
        # It was imported beside the old one, which only has to go.
        made.replacing[old_id] = game_id
        made.report.replaced.append(old_id)
        return
    made.report.added.append(game_id)
    if replaced := old_id or found.deleted_as.get(game_id):
        made.replacing[replaced] = game_id
    if old_id or game_id in found.continuing:
        made.report.replaced.append(old_id or game_id)
    if found.deleted.get(game_id) and not old_id:
        made.restoring.append(game_id)
        if game_id not in found.continuing:
            return
    made.new.append(imported)
    kinds = (found.deleted, found.continuing, found.known, found.near, found.mending)
    if any(game_id in kind for kind in kinds):
        made.in_use.add(game_id)


def _about(near: NearCopy, *, is_replaced: bool) -> Note:
    game = described(near.old)
    if near.undoes_correction:
        return Note("replaced_corrected" if is_replaced else "near_corrected", game=game)
    return Note("replaced" if is_replaced else "near_copy", game=game)


def _summary(contents: Contents, made: Plan, wishes: Wishes) -> Iterator[Note]:
    found, is_dry = made.found, wishes.dry_run
    if found.deleted:
        count, games = len(found.deleted), list(map(described, _first(contents, {*found.deleted})))
        if wishes.skip_deleted:
            yield Note("left_deleted", count=count, games=games)
        else:
            yield Note("will_bring_back" if is_dry else "brought_back", count=count, games=games)
    yield from changes_in(found, is_done=not is_dry)


def changes_in(found: Comparison, *, is_done: bool) -> list[Note]:
    """What the import does to games that the history has, beside replacing near copies."""
    notes = (
        Note("mended" if is_done else "will_mend", count=len(found.mending)),
        Note(
            "continued" if is_done else "will_continue",
            count=len({*found.continuing, *found.correcting} - {*found.deleted}),
        ),
        Note("filled" if is_done else "will_fill", count=len(found.filling)),
        Note("joined" if is_done else "will_join", count=len(found.joining)),
        Note("redated" if is_done else "will_redate", count=len(found.redating)),
    )
    return [note for note in notes if note.details["count"]]


def _first(contents: Contents, ids: set[str]) -> list[PackedGame]:
    return [each.game for each in contents.games if each.game.id in ids][:_GAMES_NAMED]


def _conflict(first: list[PackedGame], report: Report, wishes: Wishes) -> Note:
    count = len(report.conflicts)
    if wishes.skip_conflicts or wishes.dry_run:
        games = list(map(described, first))
        return Note(
            "conflicts_found" if wishes.dry_run else "conflicts_skipped", count=count, games=games
        )
    with_ids = [Note("with_id", game=described(game), id=game.id) for game in first]
    raise InvalidInput("import_conflict", count=count, games=with_ids)
