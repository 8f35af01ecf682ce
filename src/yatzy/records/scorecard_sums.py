"""Checking the sums and the bonus that are written on a scorecard against its boxes."""

from collections.abc import Iterator

from yatzy.engine import MAX_PLAYERS, Pad
from yatzy.i18n import Note
from yatzy.records.cells import is_cross, points_in
from yatzy.records.labels import BONUS, BOX_IDS, EXTRA, LOWER, PART, SUM, UPPER
from yatzy.records.sheet_blocks import Row


def wrong_sums(rows: tuple[Row, ...], seat: int, name: str, pad: Pad) -> Iterator[Note]:
    """A note for each sum or bonus in a player's column that does not agree with the boxes."""
    filled = [row for row in rows if row.has_points]
    for place, row in enumerate(filled):
        written = points_in(row.cells[seat])
        # A cross by the bonus means yes to some and no to others.
        if (
            row.kind not in (SUM, PART, UPPER, LOWER, BONUS)
            or written is None
            or is_cross(row.cells[seat])
        ):
            continue
        if _is_a_mark(row, written, pad):
            continue
        readings = _right_sums(row, {later.kind for later in filled[place + 1 :]}, pad)
        if written not in readings:
            right = min(readings, key=lambda reading: abs(reading - written))
            yield Note(
                "pad_bonus_wrong" if row.kind == BONUS else "pad_sum_wrong",
                name=name,
                label=row.label,
                written=written,
                right=right,
                upper=pad.upper,
            )


def _is_a_mark(row: Row, written: int, pad: Pad) -> bool:
    """A log may have 1 for a bonus that was earned, and a place or a win as its `Result`."""
    if row.kind == BONUS:
        return written == 1 and pad.bonus > 0
    return row.kind == SUM and all((points_in(cell) or 0) <= MAX_PLAYERS for cell in row.cells)


def _right_sums(row: Row, below: set[str | None], pad: Pad) -> list[int]:
    """What the row may rightly say, going by its name and by the rows below it."""
    upper = [pad.upper] if BONUS in below else [pad.upper, pad.upper + pad.bonus]
    lower_sum = pad.total - pad.upper - pad.bonus
    lower = [lower_sum, lower_sum - pad.extra]
    any_sum = [*upper, *lower, pad.total, pad.total - pad.bonus, pad.total - pad.extra]
    if row.kind == PART:
        return [pad.upper + pad.bonus, *any_sum]
    if row.kind != SUM:
        return {BONUS: [pad.bonus], UPPER: upper, LOWER: lower}[str(row.kind)]
    if below & BOX_IDS:
        return upper
    return any_sum if below & {SUM, BONUS, EXTRA} else [pad.total]
