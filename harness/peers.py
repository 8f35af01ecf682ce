"""A table on one phone, with guests on others."""

import random
from contextlib import contextmanager

from harness.network import RELAY_PORTS, Relay, add_adapter, ip, is_isolated, join_wifi
from harness.pages import move, open_lobby, version
from harness.phone import NEXT_BUTTON, STARTING_MS


@contextmanager
def own_network():
    """Wi-Fi and the first of the app's two relays. The second is down, as some always are."""
    assert is_isolated(), "this must run in a new network namespace"
    ip("link set lo up")
    add_adapter("wlan0", "192.168.1.2")
    join_wifi("192.168.1")
    relay = Relay(RELAY_PORTS[0]).start()
    try:
        yield relay
    finally:
        relay.stop()


def let_in(page):
    """Press the button in the lobby. Gives the link."""
    page.click("#phones > summary")
    page.click("#phones-on")
    return page.text_content("#invite .address")


def open_to_guests(phone, name, mode, query=""):
    """A lobby with the host alone in it. Gives the link."""
    open_lobby(phone.page, phone.local_url, [name], mode, query)
    return let_in(phone.page)


def take_a_seat(page, link, name):
    page.goto(link)
    page.fill("#sit-form input", name)
    move(page, "#sit-form button")


def sit_down(page, link, name):
    take_a_seat(page, link, name)
    move(page, "#agree")
    return page


@contextmanager
def locked(page):
    """A phone stops the scripts of a page that is out of view."""
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    yield
    debugger.detach()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


# Makes this phone's moves, and tells each version that it has shown and each tap that it has made.
PLAY_OWN_TURNS = f"""() => {{
  const live = document.querySelector("#live");
  const tap = () => {{
    if (JSON.parse(sessionStorage.getItem(live.dataset.url) ?? "[]").length) return;
    const next = document.querySelector("#play:not(.watched)") && ({NEXT_BUTTON})();
    (next ?? document.querySelector("#rematch, #agree, #start"))?.click();
  }};
  new MutationObserver(() => console.log(`shown ${{live.dataset.version}}`))
    .observe(live, {{ attributeFilter: ["data-version"] }});
  window.playing = setInterval(tap, 40);
}}"""


def kill_at_table(browsers, url, kills, seed=1):
    """Kill the first browser, which hosts, or a guest's, while all play as fast as they can.

    Gives the moves that were shown, those of them lost, and how often a guest lost their seat.
    """
    rng, shown, lost, unseated = random.Random(seed), [0], 0, 0
    host = browsers[0].start(url).open()
    link = open_to_guests(host, "Ida", "virtual")
    pages = [host.page]
    for number, browser in enumerate(browsers[1:]):
        pages.append(sit_down(browser.start(url).page, link, f"Gæst {number}"))
    table = host.page.url.partition("#")[2]
    holders = f"str([s.holder for s in bridge.app.site.tables.get('{table[3:]}').seats])"
    seats = sorted(host.python(holders)[1:-1].split(", "))

    def play(page):
        page.on("console", lambda line: shown.extend(map(int, line.text.split("shown ")[1:])))
        page.evaluate(PLAY_OWN_TURNS)

    def wait_for_a_round():
        """Everyone has had a turn, and so is in touch and seated."""
        goal = max(*shown, version(host.page)) + 3 * len(pages)
        reached = f"Number(document.querySelector('#live').dataset.version) >= {goal}"
        for page in pages:
            page.wait_for_function(f"() => {reached}", timeout=STARTING_MS)

    for page in pages:
        play(page)
    for kill in range(kills):
        wait_for_a_round()
        host.page.wait_for_timeout(rng.uniform(0, 400))
        victim = rng.randrange(1, len(pages)) if kill % 2 else 0
        browsers[victim].kill()
        phone = browsers[victim].start(url)
        if victim:
            phone.page.goto(link)
            phone.page.wait_for_selector("#live")
            unseated += phone.page.locator("#sit, .unseated").count() > 0
        else:
            seen, host = max(shown), phone.open(table)
            stored = host.python(f"bridge.app.site.tables.get('{table[3:]}').version")
            lost += max(0, seen - stored)
            host.database.check()
        pages[victim] = phone.page
        play(phone.page)
    wait_for_a_round()
    unseated += sorted(host.python(holders)[1:-1].split(", ")) != seats
    return len(set(shown)) - 1, lost, unseated
