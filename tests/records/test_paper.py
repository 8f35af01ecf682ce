"""The ways in which families have kept their pads. Where one is read, Ida has 241 and Bo 206."""

from datetime import date

import pytest

from tests.records.samples import as_csv, as_ods, as_xlsx, cells, notes, read, refusal, totals
from tests.records.test_logs import SCORECARDS
from yatzy.i18n import RoughDate
from yatzy.records.model import day_of

RIGHT = {"Ida": 241, "Bo": 206}
DAYS = [date(2024, 12, 24), date(2024, 12, 25)]
TWO = [{"Ida": 231, "Bo": 204}, {"Ida": 188, "Bo": 260}]


def pad(name):
    return (SCORECARDS / f"{name}.csv").read_text(encoding="utf-8")


PLAIN = pad("year-in-title").partition("\n")[2]
EMPTY = "".join(f"{row[0]};;\n" for row in cells(PLAIN)[1:])


def results(data, **options):
    found = read(data, language="da", **options).totals
    return [dict(zip((who.name for who in one.players), one.totals, strict=True)) for one in found]


@pytest.mark.parametrize("saved_as", [as_csv, as_ods, lambda rows: as_xlsx(Ark1=rows)])
@pytest.mark.parametrize(
    ("text", "note"),
    [
        (pad("plus-minus"), "plus and minus, counted from 3 of each"),
        (pad("plus-minus").replace("+2", "2").replace("-5", "÷5"), "plus and minus"),
        (pad("plus-minus").replace("+2", "+1").replace("-5", "-1"), "plus and minus"),
        (pad("dice-counts"), "numbers of dice"),
        (pad("running-totals"), "running totals"),
        (pad("running-totals").replace("Hus;170;132", "Hus;170;-"), "running totals"),
    ],
    ids=range(6),
)
def test_another_notation_is_the_same_game_and_is_named(text, note, saved_as):
    data = saved_as(cells(text))
    [record] = read(data).records
    assert (totals(record), record.id) == (RIGHT, read(PLAIN).records[0].id)
    assert note in notes(data)[0]


def test_running_totals_may_take_in_the_bonus():
    rows = cells(pad("running-totals"))
    with_bonus = [*rows[:7], *([box, int(ida) + 50, bo] for box, ida, bo in rows[7:])]
    assert totals(read(as_csv(with_bonus)).records[0]) == RIGHT


def test_a_pad_with_no_minus_on_it_is_counted_as_the_others_in_the_file():
    level = pad("plus-minus").replace("-1", "0").replace("+2", "0").replace("-5", "0")
    found = read(
        as_xlsx(A=cells(level), B=cells(pad("plus-minus")), C=cells(PLAIN.replace("Bo", "Lis")))
    )
    assert [list(totals(one).values()) for one in found.records] == [
        [241, 260],
        [241, 206],
        [241, 206],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("Enere;3", "Enere;-3"), "Ida has “-3” in “Enere”"),
        (PLAIN.replace("Toere;6", "Toere;3"), "Ida: Twos cannot score 3"),
        (pad("plus-minus").replace("Hus;23", "Hus;4"), "Ida: Full house cannot score 4"),
        (pad("plus-minus").replace("Firere;0", "Firere;-"), "counts in plus and minus"),
        (pad("dice-counts").replace("Hus;23", "Hus;4"), "Ida: Full house cannot score 4"),
        (pad("x-and-dash"), "Does x mean that the box was scored, or struck?"),
        (pad("unknown-box-names"), "does not know the names of the boxes, from “Les 1”"),
        (pad("unknown-box-names"), "Danish, Swedish, Norwegian, Finnish, German and English"),
    ],
    ids=range(8),
)
def test_a_refusal_has_the_real_cause(text, cause):
    assert cause in refusal(text)


def test_x_means_what_it_is_said_to():
    text = pad("x-and-dash")
    assert totals(read(text, crosses="scored").records[0]) == RIGHT
    for struck in (read(text, crosses="struck"), read(text.replace("-", "x"))):
        assert totals(struck.records[0]) == {"Ida": 206, "Bo": 136}
    assert "has no fixed points" in refusal(text.replace("Hus;23", "Hus;x"), crosses="scored")


def test_every_slip_is_named():
    text = pad("two-slips").replace("3;Ida;3;6", "3;Ida;7;5")
    named = [part.split(" cannot")[0] for part in refusal(text).split("Game ")[1:]]
    assert named == ["2: Ida: Fours", "3: Ida: Ones", "3: Ida: Twos", "3: Bo: Fives"]


@pytest.mark.parametrize(
    ("title", "sheet", "day", "is_named"),
    [
        ("Sommerhus 2019", "Ark1", RoughDate(2019), True),
        ("", "2019", RoughDate(2019), False),
        ("Yatzy, juli 2019", "Ark1", RoughDate(2019, 7), False),
        ("2019-07", "Ark1", RoughDate(2019, 7), False),
        ("Jul 2019", "Ark1", RoughDate(2019), False),
        ("", "26 12 2021", date(2021, 12, 26), False),
        ("", "2021_12_26", date(2021, 12, 26), False),
        ("Sommerhus 2021", "3 7 2021", date(2021, 7, 3), False),
        ("Yatzy lørdag den 3. juli 2021", "Ark1", date(2021, 7, 3), False),
        ("Mormors 80 års fødselsdag (født 3/5-1944)", "Ark1", date(1944, 5, 3), True),
        ("Mormors 80 års fødselsdag (født 3/5-1944)", "3.5.2024", date(2024, 5, 3), False),
    ],
)
def test_the_date_and_whether_it_is_pointed_out(title, sheet, day, is_named):
    found = read(as_xlsx(**{sheet: [[title], *cells(PLAIN)]}), language="da")
    assert day_of(found.records[0].started) == day
    assert [str(note).endswith(f"from “{title}”.") for note in found.notes] == [True] * is_named


def test_a_given_date_is_for_the_undated_and_does_not_wipe_out_the_years():
    sheets = {
        name: cells(PLAIN.replace("Bo", f"Bo{n}"))
        for n, name in enumerate(("2018", "2019", "Ark3"))
    }
    found = read(as_xlsx(**sheets), played=date(2019, 7, 3)).records
    assert [day_of(one.started) for one in found] == [RoughDate(2018), *[date(2019, 7, 3)] * 2]


@pytest.mark.parametrize(
    "text",
    [
        pad("totals-only"),
        "Dato;Navn;Point\n24/12-2024;Ida;231\n;Bo;204\n25/12-2024;Ida;188\n;Bo;260",
        "Nr;Navn;I alt;Dato\n1;Ida;231;24.12.24\n2;Bo;204;24.12.24\n"
        "3;Ida;188;25.12.24\n4;Bo;260;25.12.24",
        "Dato;Spiller 1;Point 1;Spiller 2;Point 2\n"
        "24.12.24;Ida;231;Bo;204\n25.12.24;Ida;188;Bo;260",
        "Navn;24.12.2024;25.12.2024;I alt\nIda;231;188;419\nBo;204;260;464",
        "2024\n;Ida;Bo;Lis;Vinder;Forskel\n"
        "24. december 2024;231;204;-;Ida;27\n25.12.24;188;260;0;Bo;72",
        "Yatzy 2024\nDato;Ida;Bo\n24/12;231;204\n25.12.;188;260\n"
        "I alt;419;464\nSnit;209,5;232\nSejre;1;1",
        "Dato;Ida;Bo\n24.12.2024;231;204\nDato;Bo;Ida\n25.12.2024;260;188",
        f"24.12.2024\n;Ida;Bo\n{EMPTY}I alt;231;204\n25.12.2024\n;Ida;Bo\n{EMPTY}I alt;188;260",
        "Spil;;Point\nDato;Navn;Point\n24.12.24;Ida;231\n;Bo;204\n25.12.24;Ida;188\n;Bo;260",
        "Dato;Ida;Bo\n;point;point\nSommerhus 2024\n24/12;231;204\n25/12;188;260",
        'Dag;Måned;År;Ida;Bo\n24;12;2024;231;204\n25;12;";188;260',
        "Dato;Ida;Bo\n2024\n24. december;231;204\n25.12.;188;260\n;419;464",
        "Dato;Ida;Bo\n24.12.24;231;204\n25.12.24;188;260\nGns.;210;232\nRekord;231;260",
    ],
    ids=range(14),
)
def test_totals_alone_are_games(text):
    found = read(text, language="da")
    assert (results(text), found.records) == (TWO, [])
    assert [(day_of(one.started), str(one.rules)) for one in found.totals] == [
        (day, "classic") for day in DAYS
    ]


@pytest.mark.parametrize(
    "text", ["Ida;Bo\n231;204\n188;260", "Navn;Jul;Påske\nIda;231;188\nBo;204;260"]
)
def test_they_need_no_dates(text):
    assert results(text) == TWO


@pytest.mark.parametrize("mark", ['"', '""""', "-||-"])
def test_a_ditto_mark_is_the_cell_above(mark):
    found = read(f'Dato;"Ida\n";Bo\n1.2.2020;231;204\n{mark};188;260\n{mark};199;{mark}').totals
    assert [(day_of(one.started).day, *one.totals) for one in found] == [
        (1, 231, 204),
        (1, 188, 260),
        (1, 199, 260),
    ]


def test_a_line_at_the_foot_that_is_no_game_is_named():
    assert "“Rekord” is not a game" in notes("Spil;Ida;Bo\n1;231;204\n2;188;260\nRekord;231;260")[0]


def test_no_player_is_dropped_in_silence():
    assert results("Dato;Navn;Point\n1.2.2020;Ida;100\n;Bo;120\n;Lis;220") == [
        {"Ida": 100, "Bo": 120, "Lis": 220}
    ]
    assert "“Baby” does not look like a player" in notes("Ida;Baby\n231;30\n188;25")[0]


def test_the_nearest_year_counts_and_a_name_is_no_ruleset():
    [one] = read("Yatzy 2015\nMaximilian;Bo\nSommerhus 2019\n231;204").totals
    assert (day_of(one.started), str(one.rules)) == (RoughDate(2019), "classic")


def test_each_heading_has_its_own_year():
    found = read("Navn;Jul 2018;Påske 2019\nIda;231;188\nBo;204;260").totals
    assert [day_of(one.started) for one in found] == [RoughDate(2018), RoughDate(2019)]


def test_a_sheets_name_may_have_the_rules_and_another_sheet_may_repeat_a_game():
    sheets = {
        "Maxi 2020": cells("Spil;Ida;Bo\n1;311;291"),
        "Rekorder": cells("År;Ida;Bo\n2020;311;291"),
    }
    assert [str(one.rules) for one in read(as_xlsx(**sheets)).totals] == ["maxi"]


def test_a_year_between_the_lines_dates_those_below_it():
    for text in (
        "Ida;Bo\n2018\n231;204\n2019\n188;260",
        "Navn;Point\n2018\nIda;231\nBo;204\n2019\nIda;188\nBo;260",
    ):
        assert results(text) == TWO
        assert [day_of(one.started).year for one in read(text).totals] == [2018, 2019]


def test_the_rules_are_in_the_title_or_a_column_or_are_said_to_be_assumed():
    assert "count as Classic Yatzy" in notes(pad("totals-only"))[0]
    for text in ("Maxi Yatzy\nIda;Bo\n431;404", "Regler;Ida;Bo\nMaxi;431;404"):
        assert (str(read(text).totals[0].rules), notes(text)) == ("maxi", [])


def test_the_same_totals_are_one_game_only_for_several_players_on_one_day():
    assert len(results("Dato;Ida;Bo" + "\n1.2.2020;231;204" * 2)) == 1
    assert len(results("År;Ida;Bo" + "\n2020;231;204" * 2)) == 2
    assert len(results("Dato;Ida" + "\n1.2.2020;231" * 2)) == 2


def test_a_sheet_that_sums_up_the_pads_adds_only_games_of_its_own():
    summary = cells("Dato;Ida;Bo\n1.2.2020;241;206\n2.2.2020;188;260")
    standings = cells("Navn;Point\nIda;4290\nBo;466")
    found = read(as_xlsx(Alle=summary, Stilling=standings, Blok=cells(PLAIN)))
    assert (len(found.records), [one.totals for one in found.totals]) == (1, [(188, 260)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Dato;Ida;Bo\n1.2.2020;431;204",
            "Ida cannot have got 431. The highest in Classic Yatzy is 374",
        ),
        ("Dato;Ida;Bo\n1.2.2020;231;syg\n2.2.2020;231;204", "Game 1: Bo has “syg” as the total"),
        ("Dato;Ida;Bo\n1.2.2020;231;204\n2.2.2020;n/a;DNF\n3.2.2020;200;201", "Game 2: Ida has"),
        ("Dato;Ida;\n1.2.2020;231;200", "not under a name"),
        (f";Ida;Bo\n{EMPTY}I alt;0;0", "no filled-in pad or list"),
        ("Vare;Antal\nMælk;2\nÆg;12", "no filled-in pad or list"),
    ],
    ids=range(6),
)
def test_totals_that_cannot_be_right_are_refused(text, cause):
    assert cause in refusal(text)


def test_a_workbook_may_have_a_thousand_sheets():
    sheets = {f"Ark{n}": cells(f"Ida;Bo\n{100 + n};200") for n in range(159)}
    assert len(read(as_xlsx(**sheets)).totals) == 159
    assert "1,000 sheets at most" in refusal(as_xlsx(**{f"Ark{n}": [] for n in range(1001)}))
