"""A pad as a CSV file that Danish Excel opens with a double click."""

import csv
import io
from collections.abc import Iterator

from yatzy.i18n import Language, Words
from yatzy.records.cells import as_text
from yatzy.records.model import GameRecord, local
from yatzy.records.pad_title import title_for


def write_pad_csv(record: GameRecord, language: Language) -> bytes:
    """Boxes down and players across, in UTF-8 with semicolons."""
    text = io.StringIO()
    # No `sep=;` line: with one, Excel disregards the byte-order mark and garbles æøå.
    csv.writer(text, delimiter=";").writerows(_rows(record, Words(language)))
    return text.getvalue().encode("utf-8-sig")


def _rows(record: GameRecord, words: Words) -> Iterator[list[object]]:
    rules, seats = record.game.rules, record.game.players
    pads = [seat.pad for seat in seats]
    yield [title_for(rules, local(record.started).date(), words), *("" for _ in pads)]
    yield [words("records.box"), *(as_text(player.name) for player in record.players)]
    for box in rules.boxes:
        yield [words.box(box), *(pad.boxes.get(box.id) for pad in pads)]
        if box == rules.upper_boxes[-1]:
            yield [words("pad.sum"), *(pad.upper for pad in pads)]
            yield [words("pad.bonus"), *(pad.bonus for pad in pads)]
    if rules.preset.extra_yatzy:
        yield [words("pad.extra"), *(pad.extra for pad in pads)]
    yield [words("pad.total"), *(pad.total for pad in pads)]
    if not all(seat.active for seat in seats):
        yield [
            words("records.left"),
            *("" if seat.active else words("records.yes") for seat in seats),
        ]
    levels = [player.computer for player in record.players]
    if any(levels):
        yield [words("records.computer"), *(level and words(f"level.{level}") for level in levels)]
