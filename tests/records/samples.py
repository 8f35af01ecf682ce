"""Records, scorecards and spreadsheets for the tests of the file formats."""

import csv
import io
import random
import zipfile
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from xml.sax.saxutils import escape

import openpyxl
import pytest

from tests.games import play_turn
from yatzy import Game, Rules
from yatzy.engine import YatzyError
from yatzy.i18n import LANGUAGES, Words, printable
from yatzy.records.json_record import RecordReader
from yatzy.records.model import GameRecord, Participant
from yatzy.records.reading import read_games
from yatzy.records.slips import refuse

NAMES = ("Søren", "Åse", "Mormor", "Bo", "Max", "Ida")
STARTED = datetime(2024, 12, 24, 12, 30, 5, 123456, tzinfo=UTC)
RULESETS = (
    "classic",
    "classic+locked-dice+five-as-house+four-as-two-pairs+yatzy-pips",
    "classic+forced+bonus-at=42",
    "yahtzee",
    "yahtzee+upper-first",
    "six-dice+rolls=2",
    "maxi",
    "maxi+no-saving+bonus-at=75+bonus=50",
    "yahtzee+upwards+free-joker+saving",
    "six-dice+lower-first+yatzy=100",
    "classic+upper-only",
)
SCORECARD = """\
;Søren;Åse
Enere;3;2
Toere;6;4
Treere;9;12
Firere;12;8
Femmere;15;10
Seksere;18;24
Sum;63;60
Bonus;50;0
Et par;12;10
To par;22;0
Tre ens;15;18
Fire ens;0;16
Lille straight;15;0
Stor straight;20;20
Hus;28;19
Chance;23;21
Yatzy;50;0
I alt;298;164
"""
TOTALS = {"Søren": 298, "Åse": 164}


def record_of(game, names=NAMES, game_id="a1"):
    players = tuple(Participant(name) for name in names[: len(game.players)])
    finished = STARTED + timedelta(minutes=30) if game.is_over else None
    return GameRecord(game_id, players, game, STARTED, finished)


def eventful(ruleset, mode, seed):
    """A finished game in which people undo, correct, come late, leave and come back."""
    rng = random.Random(seed)
    game = Game.new(Rules.parse(ruleset), 2, mode, first=seed % 2, virtual_seats=[1])
    while not game.is_over:
        seat = rng.randrange(len(game.players))
        with suppress(YatzyError):
            match rng.randrange(25):
                case 0:
                    game = game.undo()
                case 1 if len(game.players) < 4:
                    game = game.join()
                case 2:
                    game = game.leave(seat)
                case 3:
                    game = game.come_back(seat)
                case 4:
                    game = game.correct(seat, rng.choice(game.rules.box_ids), points=0)
                    game = game.undo_last(seat) if rng.random() < 0.5 else game
        game = game if game.is_over else play_turn(game, rng)
    return game


def cells(text=SCORECARD):
    return [line.split(";") for line in text.splitlines()]


def as_csv(rows, separator=";", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdecimal() else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_ods(rows, kind="spreadsheet", repeated=1):
    """As LibreOffice writes it: equal cells once with a count, and empty ones to the very edge."""
    lines = [
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        + "".join(ods_cell(cell, len(list(run))) for cell, run in groupby([*row, *[""] * 900]))
        + "</table:table-row>"
        for row in rows
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:{kind}>"
        f'<table:table table:name="Ark1">{"".join(lines)}'
        '<table:table-row table:number-rows-repeated="999999"><table:table-cell/></table:table-row>'
        f"</table:table></office:{kind}></office:body></office:document-content>"
    )
    return zipped({"mimetype": "", "content.xml": content})


def ods_cell(value, times):
    text, start = escape(str(value)), f'<table:table-cell table:number-columns-repeated="{times}"'
    if not text or text.startswith("="):
        return start + (f' table:formula="of:{text}"/>' if text else "/>")
    if isinstance(value, date):
        kind = f'"date" office:date-value="{value}"'
    else:
        kind = f'"float" office:value="{text}"' if text.isdecimal() else '"string"'
    comment = "<office:annotation><text:p>99</text:p></office:annotation>"
    shown = text.replace(" ", "<text:s/>")
    return f"{start} office:value-type={kind}>{comment}<text:p>{shown}</text:p></table:table-cell>"


def read(data, **options):
    return read_games(data.encode() if isinstance(data, str) else data, **options)


def read_record(data):
    """The games in a game record, none of which may be left out as a newer release's."""
    reader = RecordReader(data)
    records = list(reader.games())
    refuse(reader.slips)
    assert "newer_skipped" not in [note.code for note in reader.notes]
    return records


def totals(record):
    seats = zip(record.players, record.game.players, strict=True)
    return {player.name: seat.pad.total for player, seat in seats}


def worded(error):
    """The English for an error or a note, once it is known to have words in every language."""
    texts = {language: Words(language).format_field(error, "") for language in LANGUAGES}
    assert all(text == printable(text) for text in texts.values())
    return texts["en"]


def refusal(data, **options):
    with pytest.raises(YatzyError) as caught:
        read(data, **options)
    return worded(caught.value)


def notes(data, **options):
    return [worded(note) for note in read(data, **options).notes]
