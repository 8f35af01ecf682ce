"""What the app on a phone lets another phone do. The shell marks its requests with a token."""

import asyncio
import re
from argparse import ArgumentTypeError
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import wraps
from importlib.resources import files

import httpx
import pytest

from phone_build import servers
from tests.phone.one_thread import OneThreadRunner
from tests.servers import refusal_of
from yatzy.phone.app import PhoneApp
from yatzy.phone.site import Invitation
from yatzy.tables.access import device_of
from yatzy.web.app import App
from yatzy.web.site import SiteSettings

SITE = "https://example.org/yatzy/"
SECRET = "0123456789abcdef" * 2


def on_a_loop(test):
    """In a thread of its own, since after a browser test Playwright has a loop in this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


class Evening:
    def __init__(self, app):
        self.app, self.host = app, self.phone(None)

    def phone(self, token):
        transport = httpx.ASGITransport(
            lambda scope, receive, send: self.app({**scope, "guest": token}, receive, send)
        )
        return httpx.AsyncClient(transport=transport, base_url="http://phone")

    async def new_table(self):
        answer = await self.host.post("/", data={"name": ["Ida", "Bo"], "mode": "virtual"})
        return answer.headers["location"]

    def invite(self, *tokens):
        guests = frozenset(map(device_of, tokens))
        self.app.site.invite(Invitation(self.url[3:], SECRET, guests=guests))

    async def tap(self, phone, kind, **fields):
        version = self.app.site.tables.get(self.url[3:]).version
        command = {"type": kind, "id": f"{kind} {version}", "version": version, **fields}
        return await phone.post(f"{self.url}/commands", json=command)


@asynccontextmanager
async def open_table(home, **settings):
    app = PhoneApp(home, OneThreadRunner(), SiteSettings(**settings), SITE)
    evening = Evening(app)
    evening.url = await evening.new_table()
    evening.invite("bo")
    yield evening, evening.phone("bo")
    app.site.close()
    app.site.database.close()


def every_route():
    app = App()
    app.load_all()
    routes = (*app._routes, *app._api.fastapi.routes, *app._pages.fastapi.routes)
    return [(method, route.path) for route in routes for method in route.methods]


@on_a_loop
async def test_a_guest_is_refused_every_route_but_the_open_tables_pages(home):
    async with open_table(home) as (evening, guest):
        ours, other = evening.url[3:], (await evening.new_table())[3:]
        allowed = set()
        for method, path in every_route():
            for table in (ours, other) if method != "HEAD" and not path.endswith("/live") else ():
                url = re.sub("{.*?}", "1", path.replace("{table_id}", table))
                answer = await guest.request(method, url)
                if not (answer.status_code == 403 and "table_only" in answer.text):
                    allowed.add(url)
        assert {evening.url, f"{evening.url}/referee", "/"} <= allowed
        assert [url for url in allowed if not url.startswith(evening.url)] == ["/"]
        assert (await guest.get("/")).headers["location"] == evening.url
        for path in ("/pad.csv", "/export.xlsx", "/%2e%2e/%2e%2e/history", "0", "%0a"):
            assert refusal_of(await guest.get(evening.url + path)) == (403, "table_only")
        assert refusal_of(await guest.get(f"/t/{other}/live")) == (403, "table_only")


@on_a_loop
async def test_no_token_makes_a_guest_the_host_or_the_household(home):
    async with open_table(home) as (evening, _):
        for token in ("", "this phone", "app", "host", "\ud800"):
            guest = evening.phone(token)
            assert (await evening.tap(guest, "become_host")).status_code == 403
            assert (await evening.tap(guest, "abandon")).status_code == 403
            assert (await guest.get("/history")).status_code == 403


@on_a_loop
async def test_a_closed_table_shows_no_link_and_answers_no_guest(home):
    async with open_table(home) as (evening, guest):
        link, other = f"{SITE}join.html#{SECRET}", await evening.new_table()
        assert link in (await evening.host.get(evening.url)).text
        assert "join.html" not in (await evening.host.get(other)).text
        evening.app.site.invite(None)
        assert "join.html" not in (await evening.host.get(evening.url)).text
        for path in ("/", evening.url):
            assert refusal_of(await guest.get(path)) == (403, "table_only")


@on_a_loop
async def test_a_guest_has_the_servers_limits_and_the_host_has_none(home):
    async with open_table(home, requests_per_second=0, request_burst=2) as (evening, guest):
        name = "a" * SiteSettings.body_bytes
        too_large = await evening.tap(guest, "take_seat", name=name)
        assert refusal_of(too_large) == (413, "body_too_large")
        assert (await guest.get(evening.url)).is_success
        assert refusal_of(await guest.get(evening.url)) == (429, "too_many_requests")
        assert (await evening.phone("mor").get(evening.url)).is_success
        for _ in range(3):
            assert (await evening.host.get(evening.url)).is_success


@on_a_loop
async def test_every_screen_says_whose_phone_it_waits_for_and_the_host_can_play_on(home):
    async with open_table(home) as (evening, guest):
        host, url = evening.host, evening.url
        await evening.tap(guest, "take_seat", name="Bo")
        await evening.tap(guest, "agree")
        (await evening.tap(host, "start", first=1)).raise_for_status()
        screens = ((host, url), (evening.phone("mor"), url), (host, f"{url}?tv=1"))
        for connected, is_away in ((["bo"], False), (["mor"], True)):
            evening.invite(*connected)
            pages = [(await phone.get(address)).text for phone, address in screens]
            assert ["out of touch" in page for page in pages] == [is_away] * 3
            assert ["Roll for Bo" in page for page in pages] == [is_away, False, False]
        evening.app.site.invite(Invitation(url[3:], SECRET, has_network=False))
        assert "Bo cannot reach this phone" in (await host.get(url)).text
        (await evening.tap(host, "roll")).raise_for_status()
        evening.invite("bo")
        assert 'id="roll"' in (await guest.get(url)).text
        assert 'id="roll"' not in (await host.get(url)).text


@on_a_loop
async def test_a_guest_is_not_shown_the_standings_of_an_event(home):
    async with open_table(home) as (evening, guest):
        await evening.host.post(f"{evening.url}/event", data={"name": "Sommerhus"})
        standings, settings = f"{evening.url}/standings", f"{evening.url}/settings"
        assert standings in (await evening.host.get(settings)).text
        assert standings not in (await guest.get(settings)).raise_for_status().text
        assert refusal_of(await guest.get(standings)) == (403, "table_only")


def test_a_guests_page_keeps_every_element_that_the_templates_use():
    script = (files("yatzy.phone") / "scripts" / "peers" / "harmless.js").read_text("utf-8")
    kept = set(re.search("`(.*?)`", script, re.DOTALL)[1].split())
    web = files("yatzy.web")
    sources = [*web.glob("templates/**/*.html"), *web.glob("views/*.py")]
    used = {tag for file in sources for tag in re.findall(r"<(\w+)", file.read_text("utf-8"))}
    assert used - kept == {"html", "head", "body", "meta", "link", "script"}


def test_a_publisher_names_relays_and_servers():
    assert servers.relays_in("wss://a.example/nostr, ws://127.0.0.1:7447") == [
        "wss://a.example/nostr",
        "ws://127.0.0.1:7447",
    ]
    assert servers.ice_in("none") == []
    assert servers.ice_in("stun:a.example:3478,turns:ida:p%40ss@b.example:443?transport=tcp") == [
        {"urls": "stun:a.example:3478"},
        {"urls": "turns:b.example:443?transport=tcp", "username": "ida", "credential": "p@ss"},
    ]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (servers.relays_in, "relay.example"),
        (servers.relays_in, "ws://relay.example"),
        (servers.relays_in, "wss://a.example; script-src *"),
        (servers.relays_in, ""),
        (servers.ice_in, "turn:turn.example"),
        (servers.ice_in, "https://stun.example"),
    ],
)
def test_an_address_that_a_browser_would_not_use_stops_the_build(read, text):
    with pytest.raises(ArgumentTypeError):
        read(text)
