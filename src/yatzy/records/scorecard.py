"""Reading one game from its cells in a spreadsheet, with boxes or with only the totals."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from yatzy.engine import PRESETS, Game, InvalidInput, Rules
from yatzy.i18n import Day, Language, Note
from yatzy.records import notations
from yatzy.records.cells import points_in
from yatzy.records.dates import DateOrder
from yatzy.records.identity import scorecard_id, totals_id
from yatzy.records.labels import BOX_IDS, COMPUTER, box_close_to, level_named, own_words
from yatzy.records.model import AnyRecord, GameRecord, Level, Participant, TotalsRecord, time_on
from yatzy.records.names import clean_names, name_key
from yatzy.records.notations import DICE, FROM_PAR, POINTS, Crosses
from yatzy.records.scorecard_dates import Dating
from yatzy.records.scorecard_game import PlayerColumn, check_boxes, likeliest_rules, play
from yatzy.records.scorecard_layout import ScorecardLayout
from yatzy.records.scorecard_sums import wrong_sums
from yatzy.records.slips import refuse
from yatzy.records.vocabulary import squeeze, tokens

_BASE_GAMES = [Rules(base) for base in PRESETS]

# What an empty box means: that it was struck, or that the player had left.
Blanks = Literal["struck", "left"]

# Hardly anyone leaves this close to the end, but many write nothing for a zero.
MOST_BLANKS_STRUCK = 3


@dataclass(frozen=True)
class ScorecardOptions:
    """What the user says about a spreadsheet. `played` is for the games that have no date.

    Without `title_dates`, a date in the midst of other words is not the game's.
    """

    rules: Rules | None = None
    played: Day | None = None
    language: Language | None = None
    date_order: DateOrder | None = None
    blanks: Blanks | None = None
    crosses: Crosses | None = None
    title_dates: bool = True


@dataclass(frozen=True)
class Scorecard:
    """A game that was read. If `dating` has no day, it is dated now."""

    record: AnyRecord
    dating: Dating
    notes: list[Note] = field(default_factory=list)
    has_blanks: bool = False
    notation: str = POINTS

    @property
    def totals(self) -> frozenset[tuple[str, int]]:
        """Each name's key with its total."""
        record = self.record
        names = (name_key(who.name) for who in record.players)
        if isinstance(record, TotalsRecord):
            return frozenset(zip(names, record.totals, strict=True))
        return frozenset(zip(names, (one.pad.total for one in record.game.players), strict=True))


def _when(dating: Dating) -> datetime:
    return time_on(dating.day) if dating.day else datetime.now(UTC)


def read_totals(
    layout: ScorecardLayout, sheet_name: str, dating: Dating, chosen: Rules | None
) -> Scorecard:
    """Raises `InvalidInput` if they are not possible ones."""
    names, cells = clean_names(layout.names), layout.rows[-1].cells
    refuse(
        [
            InvalidInput("total_not_a_number", name=name, text=cell)
            for name, cell in zip(names, cells, strict=True)
            if points_in(cell) is None
        ]
    )
    totals = tuple(points_in(cell) or 0 for cell in cells)
    box_ids = {str(row.kind) for row in layout.rows if row.kind in BOX_IDS}
    struck = PlayerColumn("", dict.fromkeys(box_ids, 0), extra=0, left=False)
    fitting = likeliest_rules(box_ids, [struck]) if box_ids else _BASE_GAMES
    named = _rules_in(layout.title) or _base_named(f"{layout.title}\n{sheet_name}", fitting)
    rules = chosen or named or fitting[0]
    is_assumed = not (chosen or named) and len(fitting) > 1
    game_id, when = totals_id(names, totals, dating.written, 0), _when(dating)
    record = TotalsRecord(game_id, tuple(map(Participant, names)), rules, totals, when, when)
    assumed = [Note("totals_rules", rules=rules)] if is_assumed else []
    return Scorecard(record, dating, [*dating.notes, *assumed])


def read_boxes(
    layout: ScorecardLayout, dating: Dating, options: ScorecardOptions, seen: Collection[str]
) -> Scorecard:
    """Raises `InvalidInput` if it is not a possible game."""
    names, rows, stated = clean_names(layout.names), layout.rows, _rules_in(layout.title)
    written = notations.written_columns(rows, names)
    box_ids = {str(row.kind) for row in rows if row.kind in BOX_IDS}
    # The notation is judged under the likeliest rules, and the rules again once it is known.
    rules = options.rules or stated or likeliest_rules(box_ids, written)[0]
    notation = notations.likeliest_notation(rows, written, rules, seen)
    written = notations.in_points(rows, written, rules, notation)
    rules = _rules(layout, written, options.rules or stated)
    written = notations.with_crosses(rows, written, rules, options.crosses)
    # Our own export writes every struck box, so its empty ones have not been played.
    blanks = options.blanks or ("left" if stated else None)
    game = play(rules, [_with_blanks_struck(column, rules, blanks) for column in written])
    players = tuple(
        Participant(name, computer=_level(layout, seat), extra_roll=seat in game.extra_rolls)
        for seat, name in enumerate(names)
    )
    record = GameRecord(scorecard_id(names, game), players, game, _when(dating), _when(dating))
    has_blanks = any(not one.left and len(one.points) < len(rules.boxes) for one in written)
    notes = [*dating.notes, *_notes(layout, written, game, notation)]
    return Scorecard(record, dating, notes, has_blanks, notation)


def _rules(layout: ScorecardLayout, columns: list[PlayerColumn], chosen: Rules | None) -> Rules:
    boxes = [row for row in layout.rows if row.kind in BOX_IDS]
    box_ids = {str(row.kind) for row in boxes}
    rules, *others = [chosen] if chosen else likeliest_rules(box_ids, columns)
    for label in layout.strays:
        lacking = {box.id: box for one in (rules, *others) for box in one.boxes}
        meant = box_close_to(label, lacking.keys() - box_ids)
        raise InvalidInput("pad_unknown_row", label=label, nearest=meant and lacking[meant])
    if others:
        raise InvalidInput("pad_which_game", bases=[rules, *others])
    check_boxes(box_ids, {str(row.kind): row.label for row in boxes if any(row.cells)}, rules)
    return rules


def _with_blanks_struck(column: PlayerColumn, rules: Rules, blanks: Blanks | None) -> PlayerColumn:
    empty = dict.fromkeys((box for box in rules.box_ids if box not in column.points), 0)
    are_struck = blanks == "struck" if blanks else len(empty) <= MOST_BLANKS_STRUCK
    return (
        replace(column, points=column.points | empty) if are_struck and not column.left else column
    )


def _level(layout: ScorecardLayout, seat: int) -> Level | None:
    levels = (level_named(row.cells[seat]) for row in layout.rows if row.kind == COMPUTER)
    return next(filter(None, levels), None)


def _notes(
    layout: ScorecardLayout, columns: list[PlayerColumn], game: Game, notation: str
) -> Iterator[Note]:
    if notation in FROM_PAR:
        yield Note("pad_from_par", par=notations.par_of(game.rules))
    elif notation != POINTS:
        yield Note("pad_dice_counts" if notation == DICE else "pad_running_totals")
    for seat, column in enumerate(columns):
        pad = game.players[seat].pad
        empty = [box for box in game.rules.boxes if box.id not in column.points]
        if empty and not column.left:
            yield Note("pad_left" if pad.open else "pad_struck", name=column.name, boxes=empty)
        # In the other notations the sums are counted in other ways too.
        if notation in (POINTS, DICE):
            yield from wrong_sums(layout.rows, seat, column.name, pad)


def _rules_in(title: str) -> Rules | None:
    """The ruleset that export puts in brackets. Raises `InvalidInput` if it is none."""
    bases = "|".join(map(re.escape, PRESETS))
    found = re.search(rf"\(((?:{bases})(?:\+[^()]*)?)\)", title, re.IGNORECASE)
    return Rules.parse(found[1]) if found else None


def _base_named(title: str, fitting: Sequence[Rules]) -> Rules | None:
    """The one of these games that the title names. Its first line is the most particular."""
    for line in filter(None, title.splitlines()):
        for rules in fitting:
            names = own_words(f"base.{rules.base}")
            if rules.base in tokens(line) or any(name in squeeze(line) for name in names):
                return rules
    return None
