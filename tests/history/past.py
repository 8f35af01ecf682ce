"""Games with totals that a test chooses, and ways to put them in a history and read it."""

import html
import itertools
import re
from datetime import UTC, datetime, timedelta

from yatzy import Game, Rules
from yatzy.records.json_record import write_record
from yatzy.records.model import GameRecord, Participant
from yatzy.store import statistics

FIRST_DAY = datetime(2024, 3, 1, 12, tzinfo=UTC)
LEAVES = "leaves"
# 63 and the bonus.
UPPER = {"ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}

_numbers = itertools.count()


def evening(columns, rules="classic", day=0):
    """A finished game. A column is the points in Chance, or in each box, or `LEAVES`.

    All else is struck. One who leaves has 50 in Yatzy first. `Computer` is a computer.
    """
    game = Game.new(Rules.parse(rules), len(columns), "real")
    pads = [{"chance": pad} if isinstance(pad, int) else pad for pad in columns.values()]
    while not game.is_over:
        seat, player = game.in_turn()
        if pads[seat] == LEAVES:
            game = game.score("yatzy", points=50).leave(seat)
        else:
            box = player.pad.open[0]
            game = game.score(box, points=pads[seat].get(box, 0))
    players = tuple(
        Participant(name, computer="good" if name == "Computer" else None) for name in columns
    )
    when = FIRST_DAY + timedelta(days=day)
    return GameRecord(f"game-{next(_numbers):04}", players, game, when, when)


def send(client, data, **options):
    return client.post("/api/history/import", content=data, params=options)


def upload(client, data):
    """The address of the file's preview, in English."""
    answer = client.post("/history/import?lang=en", files={"file": ("a.csv", data)})
    return answer.headers["location"]


def add(client, *records):
    answer = send(client, write_record(records))
    assert answer.status_code == 200, answer.text
    return answer.json()


def standings(history, rules="classic"):
    return {
        who.name: figures for who, figures in history.read(statistics.standings, Rules.parse(rules))
    }


def stored(site):
    with site.database.reading() as db:
        return sorted(row for row in db.iterdump() if "results_stamp" not in row)


def text_of(answer):
    """What a page's main part says."""
    main = answer.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())


def finish(table, **chances):
    """Play a table with real dice to its end: these points in Chance, and all else struck."""
    state = table.state
    boxes = Rules.parse(state["rules"]).box_ids
    while state["current"] is not None:
        player = state["players"][state["current"]]
        box = next(box for box in boxes if box not in player["boxes"])
        points = chances.get(player["name"], 6) if box == "chance" else 0
        state = table.do("score", box=box, points=points, version=state["version"])
