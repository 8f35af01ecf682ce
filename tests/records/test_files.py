import io
import re
import subprocess
import sys
import zipfile
from datetime import date

import pytest

from tests.records.samples import (
    SCORECARD,
    TOTALS,
    as_csv,
    as_ods,
    as_xlsx,
    cells,
    notes,
    read,
    refusal,
    totals,
    zipped,
)
from yatzy.records.json_record import write_record

SHEET = "xl/worksheets/sheet1.xml"


def edited(workbook, old, new):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[SHEET]
    return zipped({**parts, SHEET: parts[SHEET].replace(old, new)})


def test_a_workbook_is_the_same_game_as_its_csv():
    [record] = read(as_xlsx(Ark1=[["Yatzy", date(2023, 4, 5)], [], *cells()])).records
    assert (totals(record), record.id) == (TOTALS, read(SCORECARD).records[0].id)
    assert record.started.date() == date(2023, 4, 5)


def test_an_ods_file_is_the_same_game_as_its_csv():
    scorecard = SCORECARD.replace("Søren", "Søren B").replace("Åse", "007")
    [record] = read(as_ods([["Yatzy", date(2023, 4, 5)], [], *cells(scorecard)])).records
    assert totals(record) == {"Søren B": 298, "7": 164}
    assert record.started.date() == date(2023, 4, 5)
    assert "has the formula" in refusal(as_ods(cells(SCORECARD.replace("Hus;28", "Hus;=18+10"))))


def test_a_formula_counts_by_its_saved_result():
    workbook = as_xlsx(Ark1=cells(SCORECARD.replace("Hus;28", "Hus;=18+10")))
    assert "Søren has the formula “=18+10” in “Hus”" in refusal(workbook)
    calculated = edited(workbook, b"<v />", b"<v>28</v>")
    assert totals(read(calculated).records[0]) == TOTALS


def test_sums_that_were_never_calculated_do_no_harm():
    assert notes(as_xlsx(Ark1=cells(SCORECARD.replace("Sum;63", "Sum;=SUM(B2:B7)")))) == []


def test_a_sheet_that_understates_its_size_is_read_in_full():
    workbook = edited(as_xlsx(Ark1=cells()), b'ref="A1:C19"', b'ref="A1:A1"')
    assert totals(read(workbook).records[0]) == TOTALS


def test_each_sheet_is_a_game():
    other = cells(SCORECARD.replace("Åse", "Bo"))
    blank = [row[:1] for row in cells()]
    workbook = as_xlsx(Skabelon=blank, Jul=cells(), Kopi=cells(), Tom=[], **{"2024-03-31": other})
    _, easter = read(workbook).records
    assert (list(totals(easter)), easter.started.date()) == (["Søren", "Bo"], date(2024, 3, 31))
    undated, *others = notes(workbook)
    assert undated.startswith("One game has no date")
    assert [note.split(":")[0] for note in others] == ["Sheet “Skabelon”", "Sheet “Kopi”"]


def test_one_bad_sheet_refuses_the_workbook():
    workbook = as_xlsx(Jul=cells(), Påske=cells(SCORECARD.replace("Enere;3", "Enere;7")))
    assert refusal(workbook).startswith("Sheet “Påske”: Søren: Ones cannot score 7.")


REFUSED = {
    "The file is empty": b" \r\n",
    "no filled-in pad": b"Navn;Alder\nBo;7\n",
    "old Excel format": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    "Save it without one": zipped(
        {"META-INF/manifest.xml": "<encryption-data>", "content.xml": ""}
    ),
    "or a document": as_ods(cells(), kind="text"),
    "50 MB at most when": zipped({"content.xml": bytes(50_000_001)}),
    "is too big": as_ods([["x"]], repeated=1_000_000),
    "Split it": as_xlsx(Ark1=[*cells(), [""] * 200 + ["x"]]),
    "300,000 cells": ("x;" * 100 + "\n") * 3001,
    "3,000 games": f"Spil{as_csv([[row[0] for row in cells()]]).decode()}".replace(
        "Spil;", "Spil;Navn;"
    )
    + "".join(f"{n};Bo{';0' * 18}\n" for n in range(3001)),
    "nor a spreadsheet": b"x" * 200_000,
    "saved as Numbers": zipped({"Index/Document.iwa": ""}),
    "saved as HTML": b"<html><table>",
    "packed archive": zipped({"blok.csv": SCORECARD}),
    "or a PDF": b"%PDF-1.7",
    "a picture": b"\xff\xd8\xff\xe0",
    "a database": b"SQLite format 3\x00",
    "neither a game record": bytes(range(256)),
    "its text is damaged": SCORECARD.encode("utf-16")[:-1],
    "workbook is damaged": as_xlsx(Ark1=cells())[:-40],
    "2 MB at most": b"x" * 2_000_001,
    "be 10 MB at most": b"PK\x03\x04" + bytes(10_000_000),
    "20 MB at most when unpacked": zipped({SHEET: bytes(20_000_001)}),
    "10,000 rows": SCORECARD + "x\n" * 10_000,
    "200 columns": SCORECARD + ";" * 200 + "x",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_another_kind_of_file_is_refused_with_the_cause(cause):
    assert cause in refusal(REFUSED[cause])


def test_xml_entities_are_not_expanded():
    entity = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]><worksheet '
    assert "damaged" in refusal(edited(as_xlsx(Ark1=cells()), b"<worksheet ", entity))


@pytest.mark.parametrize(
    ("data", "libraries"),
    [
        (write_record([]), []),
        (SCORECARD.encode(), ["chardet"]),
        (as_ods(cells()), ["defusedxml"]),
        (as_xlsx(Ark1=cells()), ["defusedxml", "openpyxl"]),
    ],
    ids=["record", "csv", "ods", "xlsx"],
)
def test_a_library_is_loaded_only_for_its_kind_of_file(data, libraries):
    code = """
import sys
from yatzy.records.reading import read_games
read_games(sys.stdin.buffer.read())
print(*sorted({"chardet", "defusedxml", "openpyxl"} & sys.modules.keys()))
"""
    run = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True, check=True)
    assert run.stdout.decode().split() == libraries


def test_storing_a_game_loads_none_of_the_spreadsheet_code():
    code = "import sys, yatzy.records.identity, yatzy.records.json_record; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True)
    assert not re.findall(r"yatzy\.records\.(?:spreadsheet|scorecard|labels|cells)", run.stdout)
