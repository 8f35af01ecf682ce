"""The routes behind a table's page, and the reuse of what they have drawn."""

import asyncio
import json
import random
from argparse import Namespace
from dataclasses import replace

import pytest

from benchmarks import load
from tests.games import best_box, seeded
from tests.servers import following, phone_for, refusal_of
from yatzy import Rules
from yatzy.engine import YatzyError
from yatzy.i18n import Words
from yatzy.records.model import Participant
from yatzy.tables.seating import add_seat, new_table, start_game
from yatzy.web.views.reuse import Parts
from yatzy.web.views.table import TableView, Viewer


def test_two_browsers_set_up_a_table_and_play_with_their_cookies(site, client):
    url = client.post("/", data={"name": ["Ida", "Bo"], "mode": "real"}).headers["location"]

    def send(device, type, version, **fields):
        command = {"id": f"{type}-{version}", "type": type, "version": version, **fields}
        return device.post(f"{url}/commands", json=command)

    with phone_for(site, headers={"Host": "localhost"}) as phone:
        phone.get(url)
        assert phone.post(f"{url}/sit", json={"name": "Bo"}).json()["version"] == 1
        assert phone.post(f"{url}/sit", json={"name": "Bo"}).json()["version"] == 1
        forced = {"rules": "forced"}
        assert refusal_of(phone.post(f"{url}/house-rules/done", data=forced)) == (403, "host_only")
        assert client.post(f"{url}/house-rules/done", data=forced).is_redirect
        assert Words("en")("rule.forced") in phone.get(f"{url}/sheet").text
        stale = send(phone, "agree", 1)
        assert (refusal_of(stale), stale.json()["version"]) == ((409, "stale_version"), 2)
        send(phone, "agree", 2)
        send(client, "start", 3, first=1)
        with following(phone, f"{url}/live") as mine, following(client, f"{url}/live") as hosts:
            assert next(mine)["html"] != next(hosts)["html"]
            answer = send(phone, "strike", 4, box="ones").json()
            assert answer == next(mine)
            assert answer["version"] == next(hosts)["version"] == 5
        assert refusal_of(send(phone, "strike", 5, box="ones")) == (403, "not_your_seat")


def after_a_random_move(table, rng):
    game, seat = table.game, rng.randrange(len(table.seats))
    player, roller = game.in_turn()[1], seeded(rng.random())
    dice = player.turn.dice or roller(game.rules.dice)
    moves = [
        *[lambda: game.roll(roller)] * 3,
        *[lambda: game.hold({*player.turn.locked, rng.randrange(5)})] * 2,
        *[lambda: game.score(best_box(player.pad, dice), dice=dice)] * 2,
        lambda: game.undo(seat),
        lambda: game.correct(seat, next(iter(game.players[seat].pad.boxes), ""), points=0),
        lambda: game.leave(seat) if game.players[seat].active else game.come_back(seat),
    ]
    if rng.random() < 0.05 and len(table.seats) < 4:
        return add_seat(table, Participant(f"Guest {len(table.seats)}"), "guest")
    if rng.random() < 0.1:
        holder = rng.choice(["host", "guest", None])
        return table.with_seat(seat, replace(table.seats[seat], holder=holder))
    try:
        return replace(table, game=rng.choice(moves)())
    except YatzyError:
        return after_a_random_move(table, rng)


@pytest.mark.parametrize(
    ("ruleset", "mode"), [("locked-dice+upper-first", "virtual"), ("yahtzee", "real")]
)
def test_reused_parts_never_differ_from_a_fresh_drawing(ruleset, mode):
    rng, players = random.Random(3), map(Participant, ["Ida", "Bo"])
    table = start_game(new_table(players, Rules.parse(ruleset), mode, "the host"), first=0)
    viewers = [
        Viewer(Words("da"), "the host", True, None),
        Viewer(Words("da"), "guest", False, None),
        Viewer(Words("da"), "onlooker", True, None),
        Viewer(Words("da"), "", False, None, on_tv=True),
        Viewer(Words("en"), "guest", False, None),
    ]
    for version in range(50):
        table = replace(after_a_random_move(table, rng), version=version)
        for viewer in viewers:
            fresh = TableView(table, viewer)
            fresh.parts = Parts()
            sent = json.loads(TableView(table, viewer).update())
            assert sent == {"version": version, "html": fresh.html()}


def test_the_load_benchmark_gets_every_move_to_every_phone(tmp_path):
    async def briefly():
        async with load.club(Namespace(folder=tmp_path, tables=3, seed=1)) as (server, tables):
            return await load.play(server, tables, 50, 0.4, random.Random(1))

    run = asyncio.run(briefly())
    assert run.errors == []
    assert len(run.waits) > 10
