"""Whatever the bytes, a reader gives a right result or an error that has words."""

import io
import json
import zipfile

from hypothesis import assume, given
from hypothesis import strategies as st

from tests.games import played
from tests.records.samples import (
    SCORECARD,
    as_csv,
    as_ods,
    as_xlsx,
    cells,
    eventful,
    read,
    read_record,
    record_of,
    totals,
    worded,
    zipped,
)
from yatzy.engine import YatzyError
from yatzy.i18n import Note
from yatzy.records.dates import day_in, today
from yatzy.records.json_record import write_record
from yatzy.records.names import clean_names
from yatzy.records.scorecard_export import write_scorecard_csv

GAME = played(mode="real")
RECORD = write_record([record_of(eventful("yahtzee", "real", 3))])
FILES = [
    RECORD,
    SCORECARD.encode(),
    SCORECARD.encode("utf-16"),
    as_xlsx(Ark1=cells()),
    as_ods(cells()),
]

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
def test_a_scorecard_with_cells_changed(changes, separator, across):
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
    assert totals(check(write_scorecard_csv(record, "da"))[0]) == totals(record)


@given(st.floats(0, 1), st.integers(0, 30), st.text('<>/"=-0123456789 e&;', max_size=6))
def test_an_ods_file_with_damaged_xml(where, lost, added):
    text = zipfile.ZipFile(io.BytesIO(FILES[-1])).read("content.xml").decode()
    place = int(where * len(text))
    check(zipped({"content.xml": text[:place] + added + text[place + lost :]}))


@given(
    st.lists(st.sampled_from([*"0123456789-/. :", "20", "19", "dec", "jul", "½", "ß"])).map(
        "".join
    ),
    st.sampled_from([None, "dmy", "mdy"]),
)
def test_any_date_is_a_day_that_has_come_or_a_doubt(text, order):
    day = day_in(text, order, is_a_date=True)
    assert worded(day) if isinstance(day, Note) else day.isoformat() <= today().isoformat()
