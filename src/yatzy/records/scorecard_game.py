"""From columns of points to a game that the engine has accepted move by move."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

from yatzy.engine import (
    FACES,
    HOUSE_RULES,
    MAX_PLAYERS,
    MAX_SEATS,
    PRESETS,
    YATZY,
    Entry,
    Game,
    HouseRule,
    IllegalMove,
    InvalidInput,
    Pad,
    Rules,
    YatzyError,
)
from yatzy.engine.game import check_table
from yatzy.records.labels import UPPER_IDS
from yatzy.records.slips import refuse

_SHORT_GAMES = [Rules(base=base, upper_only=True) for base in ("classic", "six-dice")]


@dataclass(frozen=True)
class PlayerColumn:
    """One player's points by box, and their Yahtzee bonus."""

    name: str
    points: dict[str, int]
    extra: int
    left: bool
    extra_roll: bool = False


def likeliest_rules(box_ids: Collection[str], columns: Sequence[PlayerColumn]) -> list[Rules]:
    """The base games that the boxes and the points in them contradict the least."""
    filled = {box for column in columns for box in column.points}

    def misfits(rules: Rules) -> tuple[int, bool, int]:
        own = set(rules.box_ids)
        # A template may have rows for another game, as long as they are left empty.
        odd_rows = (filled - own) | own.difference(box_ids)
        odd_points = {
            box
            for column in columns
            for box, points in column.points.items()
            if box in own and not is_possible(rules, box, points)
        }
        return (
            len(odd_rows) + len(odd_points),
            bool(odd_rows),
            len(own.intersection(box_ids) - filled),
        )

    if set(box_ids) == UPPER_IDS:
        return [min(_SHORT_GAMES, key=misfits)]
    scores = {base: misfits(Rules.parse(base)) for base in PRESETS}
    return [Rules.parse(base) for base in PRESETS if scores[base] == min(scores.values())]


def check_boxes(box_ids: Collection[str], labels: dict[str, str], rules: Rules) -> None:
    """Refuse a scorecard that lacks a row for a box, or has points in a box of another game."""
    if missing := [box for box in rules.boxes if box.id not in box_ids]:
        raise InvalidInput("pad_rows_missing", boxes=missing, base=Rules.parse(rules.base))
    for box_id, label in labels.items():
        if box_id not in rules.box_ids:
            raise InvalidInput("pad_foreign_box", label=label, base=rules)


def play(rules: Rules, columns: Sequence[PlayerColumn]) -> Game:
    """The game in which each player writes their column, and leaves where it ends."""
    leaves = [column.left or len(column.points) < len(rules.boxes) for column in columns]
    # More can have played than there is room for, if some left and others took their places.
    took_turns = len(columns) <= MAX_SEATS and leaves.count(False) <= MAX_PLAYERS
    seated = min(len(columns), MAX_PLAYERS) if took_turns else len(columns)
    check_table(rules, seated, "real")
    slips: list[InvalidInput] = []
    entries = [list(_pad(rules, column, slips).entries) for column in columns]
    refuse(slips)
    if all(leaves):
        fullest = max(columns, key=lambda column: len(column.points))
        empty = [box for box in rules.boxes if box.id not in fullest.points]
        if empty:
            raise InvalidInput("pad_unfinished", name=fullest.name, boxes=empty)
        raise InvalidInput("pad_all_left")
    # Someone who stays must have the last turn, for nobody can leave a game that is over.
    last = max(seat for seat, leaver in enumerate(leaves) if not leaver)
    with_extra = [seat for seat, column in enumerate(columns[:seated]) if column.extra_roll]
    game = Game.new(rules, seated, "real", first=(last + 1) % seated, extra_rolls=with_extra)
    while (seat := game.current) is not None:
        if entries[seat]:
            entry = entries[seat].pop(0)
            game = game.score(entry.box, points=entry.points, dice=entry.dice)
        if leaves[seat] and not entries[seat] and not game.is_over:
            game = game.leave(seat)
            if len(game.players) < len(columns) and not game.is_over:
                game = game.join()
    if len(game.players) < len(columns):
        raise InvalidInput("too_many_players", limit=MAX_PLAYERS)
    return game


def is_possible(rules: Rules, box_id: str, points: int) -> bool:
    """Whether the box can hold these points."""
    return points == 0 or points in rules.possible_points(box_id)


def _pad(rules: Rules, column: PlayerColumn, slips: list[InvalidInput]) -> Pad:
    """What is impossible is added to `slips`, and left out."""
    pad = Pad(rules)
    unwritten = [box_id for box_id in rules.box_ids if box_id in column.points]
    while unwritten:
        box_id = rules.in_order(unwritten)[0].id if rules.order_rule else unwritten[0]
        unwritten.remove(box_id)
        try:
            pad = pad.with_entry(pad.entry_for(box_id, points=column.points[box_id]))
        except YatzyError as cause:
            slips.append(_refusal(rules, column, box_id, cause))
            pad = pad.with_entry(Entry(box_id, 0))
    if not column.extra:
        return pad
    if with_jokers := _with_jokers(rules, column):
        return with_jokers
    details = {"name": column.name, "points": column.extra, "base": Rules.parse(rules.base)}
    refusal = InvalidInput("pad_extra", **details)
    if rules.extra_yatzy and _with_jokers(lenient := replace(rules, free_joker=True), column):
        refusal = _needs_rule(column, refusal, HOUSE_RULES["free-joker"], lenient)
    slips.append(refusal)
    return pad


def _refusal(rules: Rules, column: PlayerColumn, box_id: str, cause: YatzyError) -> InvalidInput:
    """Names the house rule under which the points are possible, if there is one."""
    points = column.points[box_id]
    changing = [r for r in HOUSE_RULES.values() if box_id in r.changes and rules.base in r.bases]
    for rule in changing if cause.code == "impossible_points" else ():
        # Try the points themselves as the setting, and then a round number with the dice on top.
        for setting in (points, points // 50 * 50) if rule.values else (True,):
            with suppress(InvalidInput):
                lenient = replace(rules, **{rule.field_name: setting})  # type: ignore[arg-type]
                if is_possible(lenient, box_id, points):
                    return _needs_rule(column, cause, rule, lenient)
    return InvalidInput("pad_player", name=column.name, cause=cause)


def _needs_rule(
    column: PlayerColumn, cause: YatzyError, rule: HouseRule, rules: Rules
) -> InvalidInput:
    details = {"name": column.name, "cause": cause, "rule": rule, "ruleset": str(rules)}
    return InvalidInput("pad_needs_rule", **details)


def _with_jokers(rules: Rules, column: PlayerColumn) -> Pad | None:
    """A scorecard does not say which turns earned the Yahtzee bonus, so find some that can have."""
    each = rules.extra_yatzy
    if each and column.extra % each == 0 and column.points.get(YATZY):
        boxes = [box for box in rules.box_ids if box != YATZY and _joker_faces(rules, column, box)]
        boxes.sort(key=lambda box: column.points[box] == 0)
        for jokers in combinations(boxes, column.extra // each):
            if pad := _fill(Pad(rules), column, jokers):
                return pad
    return None


def _joker_faces(rules: Rules, column: PlayerColumn, box_id: str) -> list[int]:
    box, points = rules.box(box_id), column.points.get(box_id)
    return [face for face in FACES if points in (0, box.score((face,) * rules.dice, joker=True))]


def _fill(pad: Pad, column: PlayerColumn, jokers: Collection[str]) -> Pad | None:
    """The whole column, with five alike in the `jokers` as late as the rules allow."""
    while len(pad.entries) < len(column.points):
        allowed = [box.id for box in pad.rules.in_order(pad.open) if box.id in column.points]
        allowed.sort(key=lambda box: box in jokers)
        options = (
            _joker(pad, column, box) if box in jokers else Entry(box, column.points[box])
            for box in allowed
        )
        if (entry := next(filter(None, options), None)) is None:
            return None
        pad = pad.with_entry(entry)
    return pad


def _joker(pad: Pad, column: PlayerColumn, box_id: str) -> Entry | None:
    for face in _joker_faces(pad.rules, column, box_id):
        with suppress(IllegalMove):
            dice = (face,) * pad.rules.dice
            entry = pad.entry_for(box_id, points=column.points[box_id], dice=dice)
            if entry.extra:
                return entry
    return None
