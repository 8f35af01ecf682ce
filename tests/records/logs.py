"""The same games, written down in each of the ways that people keep many."""

from datetime import date
from itertools import zip_longest

from tests.games import played
from tests.records.samples import NAMES, record_of
from yatzy import Words


def games(count, ruleset="classic", seed=0):
    """Records of two to four players, on days in March 2021."""
    tables = (played(ruleset, 2 + (seed + n) % 3, "real", seed + n) for n in range(count))
    return [record_of(game, NAMES[n % 3 :]) for n, game in enumerate(tables)]


def day_of(number):
    return date(2021, 3, 13 + number // 2)


def cards(record):
    """A row of labels, and a row for each player."""
    rules, words = record.game.rules, Words("da")
    rows = [["Navn", *map(words.box, rules.boxes), "Yahtzee-bonus", "Bonus", "I alt"]]
    for who, player in zip(record.players, record.game.players, strict=True):
        pad = player.pad
        rows.append([who.name, *map(pad.boxes.get, rules.box_ids), pad.extra, pad.bonus, pad.total])
    return rows


def turned(rows):
    return [list(row) for row in zip_longest(*rows, fillvalue="")]


def row_per_card(records, once=False):
    """With `once`, the number and the date are on a game's first line only."""
    rows = [["Spil", "Dato", "Vandt", *cards(records[0])[0]]]
    for number, record in enumerate(records):
        for seat, card in enumerate(cards(record)[1:]):
            key = ["", ""] if once and seat else [number + 1, f"{day_of(number):%d-%m-%Y}"]
            rows.append([*key, int(seat in record.game.winners), *card])
    return rows


def row_per_box(records):
    header, *lines = row_per_card(records)
    return [
        ["Dato", "Spil", "Spiller", "Rubrik", "Point"],
        *(
            [line[1], line[0], line[3], label, points]
            for line in lines
            for label, points in zip(header[4:], line[4:], strict=True)
        ),
    ]


def scorecards(records):
    return [[[f"Yatzy {day_of(n)}"], *turned(cards(one))] for n, one in enumerate(records)]


def stacked(blocks):
    return [row for block in blocks for row in [*block, []]]


def beside(blocks):
    return turned(stacked(map(turned, blocks)))


def across(records):
    return [[[f"Yatzy {day_of(n)}"], *cards(one)] for n, one in enumerate(records)]


LAYOUTS = {
    "a row for each card": row_per_card,
    "a column for each card": lambda records: turned(row_per_card(records)),
    "the number written once": lambda records: row_per_card(records, once=True),
    "merged cells": lambda records: turned(row_per_card(records, once=True)),
    "names last": lambda records: [[*row[4:], *row[:4]] for row in row_per_card(records)],
    "a row for each box": row_per_box,
    "one under another": lambda records: stacked(scorecards(records)),
    "side by side": lambda records: beside(scorecards(records)),
    "two by two": lambda records: stacked(
        [beside(scorecards(records)[:2]), beside(scorecards(records)[2:])]
    ),
    "across, one under another": lambda records: stacked(across(records)),
    "across, side by side": lambda records: beside(across(records)),
    "dates under the scorecards": lambda records: stacked(
        [*turned(cards(one)), ["Dato", day_of(n)]] for n, one in enumerate(records)
    ),
}
