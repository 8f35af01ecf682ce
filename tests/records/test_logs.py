"""Many games on a sheet."""

from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import FUZZ
from tests.records.logs import LAYOUTS, cards, day_of, games, row_per_box, row_per_card, turned
from tests.records.samples import as_csv, as_ods, as_xlsx, notes, read, refusal, totals
from tests.records.test_fuzz import cell_texts, check

SCORECARDS = Path(__file__).parent / "scorecards"
BOTH = [{"Ida": 192, "Bo": 273}]
GAMES = games(4)
FORMATS = [as_csv, as_ods, lambda rows: as_xlsx(Ark1=rows)]


def found(records):
    return sorted((record.started.date(), sorted(totals(record).items())) for record in records)


def expected(records):
    return sorted((day_of(n), sorted(totals(record).items())) for n, record in enumerate(records))


@pytest.mark.parametrize(
    ("name", "ruleset", "right"),
    [
        ("won-column", "yahtzee", BOTH),
        ("run-together-headings", "yahtzee", BOTH),
        ("sum-before-bonus", "yahtzee", BOTH),
        ("one-row-per-box", "yahtzee", BOTH),
        ("german", "yahtzee", BOTH),
        ("one-row-per-card", "yahtzee", [{"Ida": 192}, {"Ida": 273}, {"Bo": 192}]),
        ("swedish", "classic", [{"Ida": 241, "Bo": 206}]),
    ],
)
def test_files_that_were_once_misread_or_refused(name, ruleset, right):
    reading = read((SCORECARDS / f"{name}.csv").read_bytes())
    assert (list(map(totals, reading.records)), reading.notes) == (right, [])
    assert {str(record.game.rules) for record in reading.records} == {ruleset}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_every_game_with_its_date(layout):
    for save in FORMATS:
        reading = read(save(LAYOUTS[layout](GAMES)))
        assert (found(reading.records), reading.notes) == (expected(GAMES), [])


@settings(max_examples=FUZZ or 25)
@given(
    st.sampled_from(list(LAYOUTS)),
    st.sampled_from(["classic", "yahtzee", "six-dice", "maxi"]),
    st.integers(1, 5),
    st.integers(0, 10_000),
)
def test_any_games_in_any_layout_are_read_right(layout, ruleset, count, seed):
    records = games(count, ruleset, seed)
    assert found(read(as_csv(LAYOUTS[layout](records))).records) == expected(records)


@given(
    st.sampled_from(list(LAYOUTS)),
    st.lists(
        st.tuples(
            st.integers(0, 300),
            st.integers(0, 40),
            cell_texts | st.sampled_from(["Spil", "Dato", "Navn", "Rubrik", "Nr", "Spil 1", "1/2"]),
        ),
        max_size=4,
    ),
)
def test_a_log_with_cells_changed_is_read_or_refused_in_words(layout, changes):
    rows = [[*row, ""] for row in LAYOUTS[layout](GAMES[:2])]
    for row, column, text in changes:
        cells = rows[row % len(rows)]
        cells[column % len(cells)] = text
    check(as_csv(rows))


def test_games_of_one_day_keep_their_order():
    records = read(as_csv(row_per_card(GAMES))).records
    assert sorted({record.started for record in records}) == [one.started for one in records]


def test_a_log_sorted_by_player_and_summed_up_is_the_same_games():
    header, *lines = row_per_card(GAMES)
    rows = [header, *sorted(lines, key=lambda line: line[3]), ["Snit", *[""] * 3, *["7,5"] * 18]]
    assert found(read(as_csv(rows)).records) == expected(GAMES)
    assert "also where they stand apart" in notes(as_csv(rows))[0]


def test_without_numbers_games_go_by_date_or_by_the_names_coming_again():
    same_players = games(7)[::3]
    for kept in (1, 3):
        data = as_csv(row[kept:] for row in row_per_card(same_players))
        assert list(map(totals, read(data).records)) == list(map(totals, same_players))
        assert notes(data) == ["A new game is taken to begin each time the same names come again."]
    assert "Add a column headed Game" in refusal(as_csv(row[1:] for row in row_per_card(GAMES)))


def test_one_persons_card_has_a_column_for_each_game():
    labels, *columns = cards(GAMES[1])
    rows = turned([labels, *columns])[1:]
    data = as_csv([["Name", "Ida"], ["", "Game #1", "Game #2", "Game #3", "Game #4"], *rows])
    assert list(map(totals, read(data).records)) == [{"Ida": card[-1]} for card in columns]


def test_a_line_for_each_box_may_have_the_players_across():
    rows = [["Game", "Box", "Søren", "Åse"]]
    records = games(4)[::3]
    for number, record in enumerate(records):
        rows += ([number, *row] for row in turned(cards(record))[1:])
    assert list(map(totals, read(as_csv(rows)).records)) == list(map(totals, records))


def test_one_clear_date_settles_the_order_of_all():
    rows = row_per_card(GAMES)
    for row in rows[1:]:
        row[1] = "12/24/2019" if row[0] == 1 else "03/07/2019"
    days = {record.started.date() for record in read(as_csv(rows), language="da").records}
    assert days == {date(2019, 12, 24), date(2019, 3, 7)}


def test_a_fault_is_said_with_its_game():
    rows = row_per_card(GAMES)
    rows[3][-1] = 999
    assert notes(as_csv(rows))[0].startswith("Game 2: Åse has 999 in “I alt”")
    rows[3][4] = 7
    assert refusal(as_csv(rows)).startswith("Game 2: Åse: Ones cannot score 7.")


@pytest.mark.parametrize("number", ["", "n/a", "nr. 1"])
def test_an_odd_game_number_does_not_part_the_players(number):
    rows = row_per_card(GAMES)
    rows[1][0] = number
    assert "One of Søren’s games has no plain number" in refusal(as_csv(rows))


@pytest.mark.parametrize("line", [1, -5])
def test_a_misspelt_box_on_one_line_does_not_lose_its_points(line):
    rows = row_per_box(GAMES)
    rows[line][3] = "Noget"
    assert "no box called “Noget”" in refusal(as_csv(rows))


def test_names_without_a_heading_are_not_mistaken_for_the_weather():
    (_, *labels), *lines = cards(GAMES[1])
    rows = [["", "Vejr", *labels], *([name, "Sol", *points] for name, *points in lines)]
    assert list(map(totals, read(as_csv(rows)).records)) == [totals(GAMES[1])]
