import re
from datetime import UTC, date, datetime

import pytest

from tests.games import played
from tests.records.samples import (
    SCORECARD,
    TOTALS,
    as_csv,
    cells,
    notes,
    read,
    read_record,
    record_of,
    refusal,
    totals,
)
from yatzy import Rules
from yatzy.records.identity import is_same_game
from yatzy.records.json_record import write_record
from yatzy.records.packed import pack
from yatzy.records.scorecard_export import write_scorecard_csv

[PLAIN] = read(SCORECARD).records
BEST = "Max 5 10 15 20 25 30 105 50 12 22 18 24 15 20 28 30 50 374"
DANISH = (
    "Navn|1'ere|2’ere|3´ere|4ere|5-ere|6'ERE|Sum:|Bonus (63+)|1 par|2 PAR|3 ens|4 ens"
    "|Lille (1-5)|Stor straigth 20 p|Fuldt hus|Chancen|YATZY!|Total"
)
ENGLISH = (
    "|Aces|2s|threes|4's|Fives|Sixes|Upper total|Upper section bonus|Pair|Two Pair"
    "|3 of a kind|Four-of-a-kind|Sm. Straight|large_straight|FULL HOUSE|Chance|Yahtzee|Grand total"
)
OTHER_NAMES = {
    "norwegian": "|Enere|Toere|Treere|Firere|Femmere|Seksere|Sum|Bonus|Ett par|To par|Tre like"
    "|Fire like|Liten straight|Stor straight|Hus|Sjanse|Yatzy|Totalsum",
    "finnish": "Nimi|Ykköset|Kakkoset|Kolmoset|Neloset|Viitoset|Kuutoset|Välisumma|Bonus|Yksi pari"
    "|Kaksi paria|Kolme samaa|Neljä samaa|Pieni suora|Suuri suora|Täyskäsi|Sattuma|Yatzy|Yhteensä",
    "german": "|1er|2er|3er|4er|5er|Sechser nur Sechser zählen|gesamt|Bonus bei 63|Ein Paar"
    "|Zwei Paare|3er-Pasch|Vierling|Kl. Str.|Gr. Straße|Full-House|Chance|Kniffel|Endsumme",
    "abbreviated": "|1s|2s|3s|4s|5s|6s|Sub Total|Bonus|1Pair|TwoPairs|ThreeOfKind|4K|SmStraight"
    "|Lg. Str.|FH|Chan.|Yatz.|Total with bonus",
    "as printed": "|1'ere|2'ere|3'ere|4'ere|5'ere|6'ere|Sum før bonus|Bonus 50 point|1 par|2 par"
    "|3 ens|4 ens|Lille 1-2-3-4-5|Stor 2-3-4-5-6|Hus - 3 og 2 ens|Chance|Yatzy 5 ens|Sum i alt",
}
YAHTZEE = (
    ";Bo\nOnes;5\nTwos;6\nThrees;9\nFours;12\nFives;15\nSixes;18\nThree of a kind;22\n"
    "Four of a kind;0\nFull house;25\nSmall straight;30\nLarge straight;40\nYahtzee;50\n"
    "Chance;21\nYahtzee bonus;200\nTotal;488\n"
)


def relabelled(labels):
    return [[label, *row[1:]] for label, row in zip(labels.split("|"), cells(), strict=True)]


def with_column(values, place=1):
    return [[*row[:place], v, *row[place:]] for v, row in zip(values, cells(), strict=True)]


SAVED = {
    "commas": as_csv(cells(), ","),
    "tabs in utf-16": as_csv(cells(), "\t", "utf-16"),
    "utf-16 without a mark": as_csv(cells(), "\t", "utf-16-le"),
    "windows": as_csv(cells(), ";", "cp1252"),
    "mac": SCORECARD.replace("\n", "\r").encode("mac_roman"),
    "dos": as_csv(cells(), ";", "cp850"),
    "windows, with æøå far down": (" " * 99 + "\n").encode() * 3000 + SCORECARD.encode("cp1252"),
    "sep line": f"\ufeffsep=;\n{SCORECARD}",
    "title and blank rows": f"Yatzy\nHos mormor, i regnvejr;;\n\n;;\n{SCORECARD}".replace(
        "Et", "\nEt"
    ),
    "dashes": SCORECARD.replace(";0", ";–"),
    "crosses": SCORECARD.replace(";0", ";x"),
    "decimals": as_csv(cells(re.sub(r";(\d+)", r";\1,0", SCORECARD)), ","),
    "spaces and empty columns": ";" + SCORECARD.replace(";", " ; ").replace("\n", ";;;\n;"),
    "scientific": SCORECARD.replace(";28", ";2,80E+01"),
    "no sums": re.sub(r"(Sum|Bonus|I alt).*\n", "", SCORECARD),
    "unlabelled sums": re.sub(r"Sum|I alt", "", SCORECARD),
    "danish spellings": as_csv(relabelled(DANISH)),
    "english spellings": as_csv(relabelled(ENGLISH)),
    **{language: as_csv(relabelled(labels)) for language, labels in OTHER_NAMES.items()},
    "a template for six dice": SCORECARD.replace("Hus;", "Tre par;;\nTårn;;\nHus;"),
    "zeros in an unused column": as_csv(with_column(["Spiller 3", *[0] * 18], place=3)),
    "names in two languages": as_csv(with_column(ENGLISH.split("|"))),
    "boxes across": b"Yatzy\n" + as_csv(zip(*cells(), strict=True)),
    "maximum points": as_csv(with_column(BEST.split())),
    "hints": as_csv(with_column(["Krav", *["tæl øjnene"] * 15, "15", "20", "50"], place=3)),
    "line numbers": as_csv(with_column(["", *range(18)], place=0)),
    "a total across": as_csv(with_column(["I alt", *[40] * 18], place=3)),
    "an unused column": as_csv(with_column(["Spiller 3", *[""] * 18], place=3)),
    "sections": SCORECARD.replace("Enere", "Øvre del;Point;Point\nEnere").replace(
        "Et", "Nedre del\nEt"
    ),
    "a line under the names": SCORECARD.replace("Enere", "-;-;-\nEnere"),
    "a remark below": f"{SCORECARD}Placering;1;2\nYatzy\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_scorecard_is_the_same_game_however_it_was_saved(how):
    reading = read(SAVED[how])
    [record] = reading.records
    assert totals(record) == TOTALS
    assert record.id == PLAIN.id
    assert is_same_game(pack(record), pack(PLAIN))
    assert all(note.code.endswith("_skipped") for note in reading.notes)


def test_a_scorecard_is_a_finished_game_of_bare_points_that_a_record_can_hold():
    assert (PLAIN.game.mode, PLAIN.game.winners, notes(SCORECARD)) == ("real", (0,), [])
    assert all(event.dice is None for event in PLAIN.game.events)
    assert read_record(write_record([PLAIN])) == [PLAIN]


def test_other_scores_are_another_game_and_other_rules_a_changed_copy():
    assert read(SCORECARD.replace("Chance;23", "Chance;24")).records[0].id != PLAIN.id
    [forced] = read(SCORECARD, rules=Rules.parse("forced")).records
    assert forced.id == PLAIN.id
    assert not is_same_game(pack(forced), pack(PLAIN))


@pytest.mark.parametrize("name", ["Max", "Sumaya", "Chance", "7"])
def test_a_player_is_not_taken_for_a_heading(name):
    assert totals(read(SCORECARD.replace("Åse", name)).records[0])[name] == 164


@pytest.mark.parametrize("base", ["classic", "yahtzee", "six-dice", "maxi"])
def test_the_base_game_is_told_from_the_boxes(base):
    _, _, untitled = write_scorecard_csv(record_of(played(base)), "da").partition(b"\n")
    assert read(untitled).records[0].game.rules == Rules.parse(base)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Treere;9", "Treere;10", "Søren: Threes cannot score 10. It can score 0, 3, 6, 9, 12 or"),
        ("Hus;28", "Hus;30", "choose the rules classic+five-as-house"),
        ("To par;22", "To par;24", "“Four alike as two pairs”"),
        ("Yatzy;50", "Yatzy;80", "classic+yatzy-pips"),
        ("Hus;28", "Hus;12,5", "Søren has “12,5” in “Hus”"),
        ("Enere;3", "Enere;+3", "Søren has “+3” in “Enere”"),
        ("Hus;28;19\n", "", "lacks Full house"),
        ("Hus;", "Huus;", "no box called “Huus”. Did you mean Full house?"),
        (";Søren;Åse\nEnere", "Jul\n;Søren;Åse\nEenere", "“Eenere”. Did you mean Ones?"),
        ("Hus;", "Minus;", "no box called “Minus”. Correct"),
        ("Hus;", "Tårnn;", "no box called “Tårnn”. Correct"),
        ("Søren;Åse", "0;1", "not under a name"),
        ("Hus;", "Chance;", "“Chance” appears twice"),
        ("Hus;28;19", "Hus;28;19\nTårn;0;0", "no box “Tårn”"),
        ("Åse", "", "not under a name"),
        (";Søren;Åse\n", "", "not under a name"),
        ("Åse", " SØREN", "Two players are called"),
        ("I alt", "Yahtzee-bonus;100;0\nI alt", "cannot have earned"),
    ],
)
def test_a_scorecard_that_cannot_be_right_is_refused_with_the_cause(old, new, cause):
    assert cause in refusal(SCORECARD.replace(old, new))


def test_a_player_whose_numbers_cannot_be_read_is_not_passed_over():
    assert "Åse has “2 (1+1)”" in refusal(re.sub(r"(?m)(\d)$", r"\1 (1+1)", SCORECARD))


def test_seven_players_are_too_many():
    rows = [["", *"ABCDEFG"], *([row[0], *[row[1]] * 7] for row in cells()[1:])]
    assert "at most 6 players" in refusal(as_csv(rows))


@pytest.mark.parametrize(
    ("base", "old", "new"),
    [
        ("six-dice", ["Royal", "Hus"], ["Royale 1-2-3-4-5-6", "Fuldt hus 3+2 ens"]),
        ("maxi", ["Hus", "To gange tre ens", "Tårn"], ["Kåk", "Hus", "Torn"]),
    ],
)
def test_the_boxes_for_six_dice_go_by_other_names_too(base, old, new):
    record = record_of(played(base))
    names = dict(zip(old, new, strict=True))
    rows = cells(write_scorecard_csv(record, "da").decode())[1:]
    [copy] = read(as_csv([names.get(label, label), *rest] for label, *rest in rows)).records
    assert (totals(copy), copy.game.rules) == (totals(record), record.game.rules)


def test_a_scorecard_between_two_games_is_refused():
    scorecard = re.sub(r";\d+", ";0", SCORECARD).replace("To par;0;0\n", "")
    assert "could be from Classic Yatzy or Yahtzee" in refusal(scorecard)


def test_a_classic_scorecard_without_its_pairs_is_not_taken_for_yahtzee():
    assert "lacks One pair and Two pairs" in refusal(re.sub(r".. par.*\n", "", SCORECARD))


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("Sum;63", "Sum;64", "Søren has 64 in “Sum”, but it adds up to 63."),
        ("I alt;298", "I alt;248", "Søren has 248 in “I alt”, but it adds up to 298."),
        ("I alt;298", ";299", "299"),
        ("Bonus;50;0", "Bonus;50;50", "Åse has a bonus of 50, but 60 in the upper section earns 0"),
    ],
)
def test_a_wrong_sum_is_pointed_out_and_not_used(old, new, note):
    scorecard = SCORECARD.replace(old, new)
    [message] = notes(scorecard)
    assert note in message
    assert totals(read(scorecard).records[0]) == TOTALS


def test_a_few_empty_boxes_are_struck():
    scorecard = SCORECARD.replace("Fire ens;0", "Fire ens;")
    assert read(scorecard).records[0].id == PLAIN.id
    assert read(scorecard).records[0].game.winners == (0,)
    assert notes(scorecard) == ["Søren has nothing in Four of a kind. That counts as struck."]


def test_a_column_that_stops_early_is_a_player_who_left():
    top, _, end = SCORECARD.partition("Stor straight")
    scorecard = top + "Stor straight" + re.sub(r"(?m)\d+$", "", end)
    assert read(scorecard).records[0].game.active == (0,)
    assert "Chance and Yatzy and so counts as having left" in notes(scorecard)[0]
    assert "Nobody has filled the whole" in refusal(top + "Stor straight" + re.sub(r"\d", "", end))


def test_the_yahtzee_bonus_counts_if_it_can_have_been_earned():
    assert (totals(read(YAHTZEE).records[0]), notes(YAHTZEE)) == ({"Bo": 488}, [])
    for old, new in [(";200", ";150"), (";200", ";900"), ("Yahtzee;50", "Yahtzee;0")]:
        assert "cannot have earned" in refusal(YAHTZEE.replace(old, new))
    assert "yes or no" in refusal(YAHTZEE.replace(";200", ";x"))


@pytest.mark.parametrize(
    "title",
    [
        "Jul 2024-02-13",
        "13. februar 2024",
        "Feb 13th, 2024",
        "13/2-24",
        "Dato;13.02.24",
        "2/13/2024",
        "13-Feb-24",
        "13. helmikuuta 2024",
        "Dato;45335",
        "Dato;;2024-02-13 19:30",
    ],
)
def test_a_date_in_the_title_is_used(title):
    [record] = read(f"{title}\nUdskrevet;2025-05-05\n{SCORECARD}", played=date(2020, 1, 1)).records
    assert record.started == record.finished == datetime(2024, 2, 13, 12, tzinfo=UTC)


def test_a_row_with_the_date_may_stand_below():
    assert read(f"{SCORECARD}Dato;24-12-2019").records[0].started.date() == date(2019, 12, 24)


def test_an_ambiguous_date_is_not_guessed():
    scorecard, before = f"Yatzy 01/02/2024\n{SCORECARD}", datetime.now(UTC)
    assert read(scorecard).records[0].started >= before
    assert "2 January 2024 or 1 February 2024" in notes(scorecard)[0]
    assert read(scorecard, played=date(2024, 2, 1)).records[0].started.date() == date(2024, 2, 1)


@pytest.mark.parametrize(
    ("title", "language", "day"),
    [
        ("03-07-2019", "da", date(2019, 7, 3)),
        ("19-12-24", "nb", date(2024, 12, 19)),
        ("19-12-24", "sv", date(2019, 12, 24)),
        ("87-12-24", "sv", date(1987, 12, 24)),
        ("03-07-2019", "sv", date(2019, 7, 3)),
        ("den 3:e maj 2019", "sv", date(2019, 5, 3)),
        ("24-Dec-23", "en", date(2023, 12, 24)),
        ("24/12-58", "en", date(1958, 12, 24)),
        ("13 Mar 2021", "en", date(2021, 3, 13)),
        ("13. marraskuuta 2021", "en", date(2021, 11, 13)),
        ("1. März 1999", "en", date(1999, 3, 1)),
    ],
)
def test_a_date_is_read_by_the_users_language_and_in_the_past(title, language, day):
    reading = read(f"Yatzy {title}\n{SCORECARD}", language=language)
    assert (reading.records[0].started.date(), reading.notes) == (day, [])


@pytest.mark.parametrize(
    ("title", "doubt"),
    [
        ("03-07-2019", "7 March 2019 or 3 July 2019"),
        ("Yatzy 1987-1989", "“1987”, which is not a whole date"),
        ("31. februar 2020", "not a whole date"),
        ("Yatzy 2099", "has not come yet"),
        ("Dato;i går", "“i går”, which is not a whole date"),
        ("31.2.2020", "not a whole date"),
        ("24.12.2099", "has not come yet"),
    ],
)
def test_a_date_in_doubt_is_never_passed_over_in_silence(title, doubt):
    [note] = notes(f"{title}\n{SCORECARD}", language="en")
    assert doubt in note


def short_scorecard(sixes):
    rows = ["Enere;3", "Toere;4", "Treere;9", "Firere;-", "Femmere;15", f"Seksere;{sixes}"]
    return "\n".join([";Ida", *rows, "Bonus;0"]).encode()


@pytest.mark.parametrize(("sixes", "ruleset"), [(18, "classic"), (36, "six-dice")])
def test_a_scorecard_of_the_upper_section_and_its_bonus_is_the_short_game(sixes, ruleset):
    [record] = read(short_scorecard(sixes)).records
    assert (str(record.game.rules), totals(record)) == (
        f"{ruleset}+upper-only",
        {"Ida": 31 + sixes},
    )


@pytest.mark.parametrize(("base", "points"), [("classic", 100), ("six-dice", 124)])
def test_a_yatzy_of_a_hundred_is_refused_with_the_rule_that_allows_it(base, points):
    rows = [f"{box};{points if box == 'yatzy' else 0}" for box in Rules.parse(base).box_ids]
    data = "\n".join([";Ida", *rows]).encode()
    assert f"{base}+yatzy=100" in str(refusal(data))
    assert totals(read(data, rules=Rules.parse(f"{base}+yatzy=100")).records[0]) == {"Ida": points}


def test_a_yahtzee_bonus_that_takes_a_free_joker_is_refused_with_that_rule():
    # Bo left with Sixes open, where five sixes must officially go.
    points = {"yatzy": 50, "chance": 30}
    rows = [f"{box};0;{points.get(box, '')}" for box in Rules.parse("yahtzee").box_ids]
    data = "\n".join([";Ida;Bo", *rows, "Yahtzee bonus;0;100"]).encode()
    assert "choose the rules yahtzee+free-joker" in str(refusal(data))
    [record] = read(data, rules=Rules.parse("yahtzee+free-joker")).records
    assert totals(record) == {"Ida": 0, "Bo": 180}
