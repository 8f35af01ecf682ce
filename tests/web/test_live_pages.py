"""The routes behind a table's page."""

import random
from contextlib import ExitStack
from dataclasses import replace

from harness import load
from tests.loops import run_async
from tests.servers import arrange, following, phone_for, refusal_of, tap
from yatzy.i18n import Words


def test_two_browsers_set_up_a_table_and_play_with_their_cookies(site, client):
    url = client.post("/", data={"name": ["Ida", "Bo"], "mode": "real"}).headers["location"]

    def send(device, type, version, **fields):
        command = {"id": f"{type}-{version}", "type": type, "version": version, **fields}
        return device.post(f"{url}/commands", json=command)

    with phone_for(site, headers={"Host": "localhost"}) as phone:
        phone.get(url)
        assert tap(phone, url, "take_seat", name="Bo").json()["version"] == 1
        assert tap(phone, url, "take_seat", name="Bo").json()["version"] == 1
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
            state = next(mine)
            assert answer == {"version": state["version"]} == {"version": 5}
            assert next(hosts)["version"] == 5
        again = {"id": "strike-4", "type": "strike", "version": 4, "box": "ones"}
        assert phone.post(f"{url}/commands?draw", json=again).json() == state
        assert refusal_of(send(phone, "strike", 5, box="ones")) == (403, "not_your_seat")


def test_each_phone_at_a_table_has_its_own_language(site, client):
    url = client.post("/", data={"name": ["Ida", "Bo"], "mode": "real"}).headers["location"]
    client.post(f"{url}/commands", json={"id": "go", "version": 0, "type": "start", "first": 0})
    # The Swede's browser is English, and the switch on the page overrules it.
    wishes = {"da": ("da-DK", ""), "en": ("fi", ""), "nb": ("nn-NO", ""), "sv": ("en", "?lang=sv")}
    with ExitStack() as stack:
        streams = {}
        for language, (header, switch) in wishes.items():
            headers = {"Host": "localhost", "Accept-Language": header}
            phone = stack.enter_context(phone_for(site, headers=headers))
            assert f'<html lang="{language}">' in phone.get(url + switch).text
            streams[language] = stack.enter_context(following(phone, f"{url}/live"))
            next(streams[language])
        move = {"id": "move", "version": 1, "type": "score", "box": "ones", "points": 3}
        client.post(f"{url}/commands", json=move)
        pages = {language: next(stream)["html"] for language, stream in streams.items()}
    names = {"da": "Fire ens", "en": "Four of a kind", "nb": "Fire like", "sv": "Fyrtal"}
    for language, page in pages.items():
        words = Words(language)
        assert words("table.wrote", name="Ida", points=3, box=words("box.ones")) in page
        assert [code for code, name in names.items() if name in page] == [language]


def test_a_stream_that_skips_states_still_ends_on_the_newest_page(site, client):
    url = client.post("/", data={"name": ["Ida", "Bo"], "mode": "real"}).headers["location"]
    client.post(f"{url}/commands", json={"id": "go", "version": 0, "type": "start", "first": 0})
    table_id = url.rpartition("/")[2]

    def several_moves_at_once(table):
        game = table.game.score("ones", points=3).strike("twos").correct(0, "ones", points=4)
        return replace(table, game=game)

    with following(client, f"{url}/live") as updates:
        before = next(updates)
        arrange(site.tables, table_id, several_moves_at_once)
        after = next(updates)
    assert Words("en")("news.corrected", name="Ida", points=4, box="Ones") in after["html"]
    assert after["html"] != before["html"]
    assert after["html"] in client.get(url).text


def test_the_load_benchmark_gets_every_move_to_every_phone(tmp_path):
    async def briefly():
        async with load.club(tmp_path, count=3, seed=1) as (server, tables):
            return await load.play(server, tables, 50, 0.4, random.Random(1))

    run = run_async(briefly())
    assert run.errors == []
    assert len(run.waits) > 10
