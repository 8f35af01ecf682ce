"""Our spreadsheets open right in real LibreOffice, and what it saves imports right."""

import subprocess
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest

from harness.stored import history_of
from tests.games import played
from tests.history.past import add
from tests.programs import LIBREOFFICE
from tests.records.samples import SCORECARD, TOTALS, record_of
from tests.servers import client_for, serving
from yatzy.history.exporting import results_csv, results_xlsx
from yatzy.i18n import Words
from yatzy.records.reading import read_games
from yatzy.records.scorecard_export import write_scorecard_csv, write_scorecard_xlsx

pytestmark = LIBREOFFICE.needed

# All but the first could pass for a formula, a number, a date or a truth.
NAMES = ("Søren Ærø", "=1+1", "007", "3/4", "-Bo", "TRUE")
RECORD = replace(record_of(played("maxi", 6), NAMES), occasion="=2*3")
OUR_TOTALS = dict(zip(NAMES, (seat.pad.total for seat in RECORD.game.players), strict=True))
# Semicolons, double quotes and UTF-8, with dates recognised.
OUR_CSV = "--infilter=CSV:59,34,76,1,,0,false,true"


def family_scorecard(path):
    """A scorecard as people keep one: with a date, and sums that the spreadsheet works out."""
    book = openpyxl.Workbook()
    book.active.append([datetime(1998, 12, 12)])  # noqa: DTZ001
    book.active["A1"].number_format = "d mmmm yyyy"
    for line in SCORECARD.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(";")])
    for at in "BC":
        book.active[f"{at}9"] = f"=SUM({at}3:{at}8)"
        book.active[f"{at}10"] = f"=IF({at}9>=63,50,0)"
        book.active[f"{at}20"] = f"=SUM({at}9:{at}19)"
    book.save(path)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with what LibreOffice saved, as `<format>/<file>`."""
    folder = tmp_path_factory.mktemp("libreoffice")
    with serving(folder / "home") as site, client_for(site) as client:
        add(client, RECORD)
        games = history_of(site).finished()
    ours = {
        "pad.xlsx": write_scorecard_xlsx(RECORD, "da"),
        "pad-csv.csv": write_scorecard_csv(RECORD, "sv"),
        "results.xlsx": results_xlsx(games, Words("da")),
        "results-csv.csv": results_csv(games, Words("da")),
    }
    for name, data in ours.items():
        (folder / name).write_bytes(data)
    family_scorecard(folder / "family.xlsx")

    def convert(to, *arguments):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        options = profile, "--headless", "--convert-to", to, "--outdir", to.partition(":")[0]
        command = [LIBREOFFICE.find(), *options, *arguments]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)

    convert("xlsx", OUR_CSV, "pad-csv.csv", "results-csv.csv")
    convert("xlsx", "pad.xlsx", "results.xlsx", "family.xlsx")
    convert("ods", "pad.xlsx", "family.xlsx")
    convert("csv:Text - txt - csv (StarCalc):44,34,76", "pad.xlsx", "family.xlsx")
    return folder


def rows_of(path):
    sheet = openpyxl.load_workbook(path).active
    assert "f" not in {cell.data_type for row in sheet for cell in row}
    return list(sheet.values)


def as_shown(names, file):
    """CSV can only mark text by an apostrophe, which shows."""
    return [name.removeprefix("'") if "csv" in file else name for name in names]


@pytest.mark.parametrize("file", ["pad", "pad-csv"])
def test_a_scorecard_opens_with_names_as_text_and_points_as_numbers(saved, file):
    _, (_, *names), *boxes, (_, *totals) = rows_of(saved / "xlsx" / f"{file}.xlsx")
    assert dict(zip(as_shown(names, file), totals, strict=True)) == OUR_TOTALS
    assert {type(points) for _, *row in boxes for points in row} == {int}


@pytest.mark.parametrize("file", ["results", "results-csv"])
def test_the_results_open_with_dates_names_and_numbers(saved, file):
    _, *rows = rows_of(saved / "xlsx" / f"{file}.xlsx")
    times, events, _, names, totals, *_ = zip(*rows, strict=True)
    assert dict(zip(as_shown(names, file), totals, strict=True)) == OUR_TOTALS
    assert {(time.year, time.month) for time in times} == {(2024, 12)}
    assert set(as_shown(events, file)) == {"=2*3"}


def imported(path):
    [record] = read_games(path.read_bytes()).records
    seats = zip(record.players, record.game.players, strict=True)
    return record, {who.name: seat.pad.total for who, seat in seats}


@pytest.mark.parametrize(
    "file", ["xlsx/pad.xlsx", "xlsx/pad-csv.xlsx", "ods/pad.ods", "csv/pad.csv"]
)
def test_our_scorecard_imports_after_libreoffice_has_saved_it(saved, file):
    record, totals = imported(saved / file)
    assert (record.game.rules, totals) == (RECORD.game.rules, OUR_TOTALS)


@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv"])
def test_a_scorecard_with_a_date_and_formulas_imports(saved, kind):
    record, totals = imported(saved / kind / f"family.{kind}")
    assert (f"{record.started:%F}", totals) == ("1998-12-12", TOTALS)
