"""Whatever the bytes, a reader gives a right result or an error that has words."""

import json

from hypothesis import assume, given
from hypothesis import strategies as st

from tests.games import played
from tests.records.samples import (
    PAD,
    as_csv,
    as_xlsx,
    cells,
    eventful,
    read,
    record_of,
    totals,
    worded,
)
from yatzy.engine import YatzyError
from yatzy.records.json_record import read_record, write_record
from yatzy.records.names import clean_names
from yatzy.records.pad_export import write_pad_csv

GAME = played(mode="real")
RECORD = write_record([record_of(eventful("yahtzee", "real", 3))])
FILES = [RECORD, PAD.encode(), PAD.encode("utf-16"), as_xlsx(Ark1=cells())]

json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.just("events"), inner),
    max_leaves=6,
)
cell_texts = (
    st.sampled_from([cell for row in cells() for cell in row])
    | st.sampled_from(["-", "x", "Max", "Gik undervejs", "Yahtzee-bonus", "100", "(maxi+x)", "=1"])
    | st.text(max_size=8)
)


def check(data):
    """The games in `data`, all of them possible, or none after a clear refusal."""
    try:
        reading = read(data)
    except YatzyError as error:
        worded(error)
        return []
    assert all(map(worded, reading.notes))
    assert read_record(write_record(reading.records)) == reading.records
    return reading.records


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=12))
def test_damaged_bytes(file, where, lost, added):
    place = int(where * len(file))
    check(file[:place] + added + file[place + lost :])


@given(st.integers(0, 10_000), json_values, st.booleans())
def test_a_record_with_a_value_changed_or_gone(place, value, remove):
    document = json.loads(RECORD)
    places = list(slots(document))
    holder, key = places[place % len(places)]
    if remove:
        del holder[key]
    else:
        holder[key] = value
    check(json.dumps(document))


@given(
    st.lists(st.tuples(st.integers(0, 19), st.integers(0, 3), cell_texts), max_size=5),
    st.sampled_from(";,\t"),
    st.booleans(),
)
def test_a_pad_with_cells_changed(changes, separator, across):
    rows = [[*row, ""] for row in [*cells(), ["", "", ""]]]
    for row, column, text in changes:
        rows[row][column] = text
    records = check(as_csv(zip(*rows, strict=True) if across else rows, separator))
    if records and all(column > 1 for _, column, _ in changes):
        assert totals(records[0])["Søren"] == 298


@given(st.lists(cell_texts | st.text("=+-@'\"1;,.e/ x", max_size=6), min_size=2, max_size=2))
def test_any_names_read_back(typed):
    try:
        names = clean_names(typed)
    except YatzyError:
        assume(False)
    record = record_of(GAME, names)
    assert totals(check(write_pad_csv(record, "da"))[0]) == totals(record)
