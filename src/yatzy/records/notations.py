"""From what a scorecard's cells say to points. Not every family writes the points themselves."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Literal

from yatzy.engine import YATZY, InvalidInput, Rules
from yatzy.records.cells import is_cross, is_dash, points_in, signed_in
from yatzy.records.labels import BOX_IDS, EXTRA, EXTRA_ROLL, LEFT, UPPER_IDS, own_words
from yatzy.records.scorecard_game import PlayerColumn, is_possible
from yatzy.records.sheet_blocks import Row
from yatzy.records.slips import refuse
from yatzy.records.vocabulary import squeeze

# What a cross in a box means: that it was struck, or that it got its fixed points.
Crosses = Literal["struck", "scored"]
Points = dict[str, int]

_FACES = {box.id: box.face or 0 for box in Rules().upper_boxes}
# With fewer impossible numbers than this, they are slips and not another way of writing.
_FEWEST_SIGNS = 2


def par_of(rules: Rules) -> int:
    """How many dice of each face the upper boxes may be counted from."""
    return Rules(rules.base).par or 3


def _upper(points: Callable[[int, int, int], int]) -> Callable[[Points, Rules], Points]:
    """`points` takes the number that is written, the box's face and the par."""

    def read(written: Points, rules: Rules) -> Points:
        par, boxes = par_of(rules), UPPER_IDS & written.keys()
        return written | {box: points(written[box], _FACES[box], par) for box in boxes}

    return read


def _running(written: Points, _: Rules, bonus: int = 0) -> Points:
    """A struck box may have a dash in place of the same sum again."""
    points, before = {}, 0
    for box, so_far in written.items():
        if box not in UPPER_IDS:
            before, bonus = before + bonus, 0
        points[box], before = (so_far - before, so_far) if so_far else (0, before)
    return points


def _running_with_bonus(written: Points, rules: Rules) -> Points:
    upper = max((written[box] for box in UPPER_IDS & written.keys()), default=0)
    return _running(written, rules, rules.bonus * (upper >= rules.bonus_at))


POINTS, DICE = "points", "dice"
FROM_PAR = ("points from par", "dice from par")
# Of two that fit equally well, the first is taken.
NOTATIONS: dict[str, Callable[[Points, Rules], Points]] = {
    POINTS: lambda written, _: written,
    FROM_PAR[0]: _upper(lambda more, face, par: par * face + more),
    FROM_PAR[1]: _upper(lambda more, face, par: (par + more) * face),
    DICE: _upper(lambda count, face, _: count * face),
    "running": _running,
    "running with bonus": _running_with_bonus,
}


def written_columns(rows: Sequence[Row], names: Sequence[str]) -> list[PlayerColumn]:
    """Each player's numbers as they stand. Raises `InvalidInput` for every cell that has none."""
    slips: list[InvalidInput] = []
    columns = [_column(rows, seat, name, slips) for seat, name in enumerate(names)]
    refuse(slips)
    return columns


def _column(rows: Sequence[Row], seat: int, name: str, slips: list[InvalidInput]) -> PlayerColumn:
    def number(row: Row) -> int:
        cell = row.cells[seat]
        found = points_in(cell)
        if found is None and row.kind in UPPER_IDS:
            found = signed_in(cell)
        if found is None:
            slips.append(not_points(name, row.label, cell))
        return found or 0

    filled = [row for row in rows if row.cells[seat]]
    points = {str(row.kind): number(row) for row in filled if row.kind in BOX_IDS}
    extras = [row for row in filled if row.kind == EXTRA]
    # On an American scorecard a cross there is a Yahtzee won, on a Danish one a box struck.
    if points.get(YATZY) and any(is_cross(row.cells[seat]) for row in extras):
        slips.append(InvalidInput("pad_extra_cross", name=name))
    yes = {"x", *own_words("records.yes")}
    questions = (row for row in filled if row.kind in (LEFT, EXTRA_ROLL))
    ticked = {row.kind for row in questions if squeeze(row.cells[seat]) in yes}
    extra = sum(map(number, extras))
    return PlayerColumn(name, points, extra, left=LEFT in ticked, extra_roll=EXTRA_ROLL in ticked)


def not_points(name: str, label: str, cell: str) -> InvalidInput:
    """The error for a cell that should have had a number."""
    code = "pad_formula" if cell.startswith("=") else "pad_not_points"
    return InvalidInput(code, name=name, label=label, text=cell)


def likeliest_notation(
    rows: Sequence[Row], columns: Sequence[PlayerColumn], rules: Rules, seen: Collection[str]
) -> str:
    """The one that leaves the fewest impossible points. `seen` are those of the other scorecards.

    One that fits as points may still be in another notation, if the rest of the file is.
    """

    def misfits(notation: str) -> int:
        boxes = (pair for one in columns for pair in NOTATIONS[notation](one.points, rules).items())
        return sum(box in rules.box_ids and not is_possible(rules, box, n) for box, n in boxes)

    as_points = misfits(POINTS)
    has_signs = any(_signed(rows))
    if not (as_points or has_signs or seen):
        return POINTS
    fitting = [name for name in NOTATIONS if name in seen]
    if has_signs:
        fitting += FROM_PAR
    elif as_points >= _FEWEST_SIGNS:
        fitting += [name for name in NOTATIONS if name not in (POINTS, *FROM_PAR)]
    best = min(fitting, key=misfits, default=POINTS)
    return best if 2 * misfits(best) <= as_points + has_signs else POINTS


def _signed(rows: Sequence[Row]) -> list[tuple[Row, int]]:
    upper = (row for row in rows if row.kind in UPPER_IDS)
    cells = ((row, seat) for row in upper for seat in range(len(row.cells)))
    return [(row, seat) for row, seat in cells if signed_in(row.cells[seat]) is not None]


def in_points(
    rows: Sequence[Row], columns: Sequence[PlayerColumn], rules: Rules, notation: str
) -> list[PlayerColumn]:
    """The columns as points. Raises `InvalidInput` for marks that the notation has no use for."""
    slips = []
    for row, seat in _signed(rows) if notation not in FROM_PAR else ():
        slips.append(not_points(columns[seat].name, row.label, row.cells[seat]))
    for row in (row for row in rows if row.kind in UPPER_IDS) if notation in FROM_PAR else ():
        # It may mean neither over nor under, or that the box was struck.
        unclear = (n for n, cell in enumerate(row.cells) if is_dash(cell) or is_cross(cell))
        slips += (
            InvalidInput("pad_par_mark", name=columns[seat].name, label=row.label)
            for seat in unclear
        )
    refuse(slips)
    return [replace(one, points=NOTATIONS[notation](one.points, rules)) for one in columns]


def with_crosses(
    rows: Sequence[Row], columns: Sequence[PlayerColumn], rules: Rules, crosses: Crosses | None
) -> list[PlayerColumn]:
    """The columns with points for their crosses, if that is what they mean.

    Raises `InvalidInput` if nobody has said, and the scorecard has dashes too.
    """
    boxes = [row for row in rows if row.kind in rules.box_ids]
    crossed = [(row, n) for row in boxes for n, cell in enumerate(row.cells) if is_cross(cell)]

    def has_fixed_points(row: Row) -> bool:
        return len(rules.possible_points(str(row.kind))) == 1

    is_open = crosses is None and any(has_fixed_points(row) for row, _ in crossed)
    if is_open and any(is_dash(cell) for row in boxes for cell in row.cells):
        raise InvalidInput("pad_cross_unclear")
    if crosses != "scored":
        return list(columns)
    refuse(
        [
            InvalidInput("pad_cross_no_points", name=columns[seat].name, label=row.label)
            for row, seat in crossed
            if not has_fixed_points(row)
        ]
    )
    points = [dict(column.points) for column in columns]
    for row, seat in crossed:
        points[seat][str(row.kind)] = rules.most_points(str(row.kind))
    return [replace(one, points=own) for one, own in zip(columns, points, strict=True)]
