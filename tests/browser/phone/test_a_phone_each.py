"""A host and its guests in Chromium, with a real relay, in a network that leads nowhere."""

import gzip
import os
import random
import re

from playwright.sync_api import expect

from harness.chromium import for_installing
from harness.network import join_wifi, phones_kept_apart
from harness.pages import give, move, version
from harness.peers import kill_at_table, locked, open_to_guests, sit_down
from harness.phone import SHORT, Browser, Phone
from tests.browser.engines.drivers import Firefox
from tests.browser.random_evening import SEEDS, tap_at_random
from tests.browser.steps import (
    SMALL_PHONE,
    axe_faults,
    finish_turn,
    in_step,
    layout_faults,
    table_id,
)
from tests.isolation import with_the_app_in_isolation
from tests.programs import FIREFOX, RELAY
from tests.servers import eventually
from yatzy.records.links import from_link
from yatzy.store.loading import Loader

KILLS = 50 if os.environ.get("FUZZ") else 4
GUESTS = ("Bo", "Mor", "Far")

# For the random evening. The host's own commands go to its worker, and a guest's to the host.
SLOW_NETWORK = """
window.network = { held: [], sent: [] };
const asked = new Map();
const text = (bytes) => (typeof bytes === "string" ? bytes : new TextDecoder().decode(bytes));
function holds({ id, request }, send) {
  if (request?.method !== "POST" || request.guest || !sessionStorage.isSlow) return false;
  asked.set(id, { command: JSON.parse(text(request.body)), answer: "" });
  return network.held.push(send);
}
function hear({ id, status, chunk, text: piece = chunk }) {
  const one = asked.get(id);
  if (!one || status) return;
  if (piece) one.answer += text(piece);
  else network.sent.push({ command: one.command, ...JSON.parse(one.answer) });
}
if (location.pathname.endsWith("join.html")) {
  const { send } = RTCDataChannel.prototype;
  RTCDataChannel.prototype.send = function (bytes) {
    const decoder = new TextDecoder();
    const later = () => this.readyState === "open" && send.call(this, bytes);
    let unfinished = "";
    if (!this.isHeard) this.addEventListener("message", ({ data }) => {
      const lines = (unfinished + decoder.decode(data, { stream: true })).split("\\n");
      unfinished = lines.pop();
      for (const line of lines) if (line.startsWith('{"id"')) hear(JSON.parse(line));
    });
    this.isHeard = true;
    if (!holds(JSON.parse(text(bytes).trim() || "{}"), later)) later();
  };
} else {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    if (!this.isHeard) this.addEventListener("message", ({ data }) => hear(data));
    this.isHeard = true;
    const later = () => postMessage.apply(this, message);
    if (!holds(message[0], later)) later();
  };
}
"""

# The next command gets through, and then nothing comes back on that line.
LOSE_THE_ANSWER = """() => {
  const { send } = RTCDataChannel.prototype;
  RTCDataChannel.prototype.send = function (bytes) {
    if (new TextDecoder().decode(bytes).includes('"POST"')) {
      this.onmessage = null;
      RTCDataChannel.prototype.send = send;
    }
    send.call(this, bytes);
  };
}"""

NO_STORAGE = 'IDBObjectStore.prototype.get = () => { throw new Error("lost"); };'


def stored(phone):
    return Loader(phone.database).load(phone.page.get_attribute("#top", "data-game"))


def bos_turn(device, host):
    """Ida hosts, and Bo is to roll on his own phone."""
    phone = Phone(device(), host.url).open()
    link = open_to_guests(phone, "Ida", "virtual")
    guest = sit_down(device(), link, "Bo")
    phone.load_dice()
    phone.settings.roller.give(1, 6)
    move(phone.page, "#start")
    expect(guest.locator("#roll")).to_be_visible()
    return phone, guest, link


def rolls(phone):
    return len(stored(phone).game.players[1].turn.rolls)


def test_a_guest_loads_at_most_120_kb_and_no_python(device, host, built):
    page = device(viewport=SMALL_PHONE)
    page.goto(f"{host.url}join.html#0123")
    expect(page.locator("#message")).to_contain_text("Der mangler noget af linket")
    assert layout_faults(page) + axe_faults(page) == []
    loaded = {built / path.removeprefix("/yatzy/") for path in host.requests}
    assert {file.suffix for file in loaded} == {".html", ".css", ".woff2", ".svg"}
    assert sum(len(gzip.compress(file.read_bytes())) for file in loaded) <= 120_000


@RELAY.needed
@with_the_app_in_isolation
def test_four_phones_play_a_whole_game_and_a_guest_keeps_it(relay, device, host):
    phone = Phone(device(viewport=SMALL_PHONE), host.url).open()
    phone.load_dice()
    ida, link = phone.page, open_to_guests(phone, "Ida", "virtual", f"?rules={SHORT}")
    expect(ida.locator("#invite .qr")).to_be_in_viewport(ratio=1)
    assert layout_faults(ida) + axe_faults(ida) == []
    locales = ("da-DK", "sv-SE", "en-GB")
    bo, mor, far = (device(locale=locale, viewport=SMALL_PHONE) for locale in locales)
    for page, name in zip((bo, mor, far), GUESTS, strict=True):
        sit_down(page, link, name)
    tv = device(viewport={"width": 1280, "height": 720})
    tv.goto(link)
    for step in ("#to-menu", "[href$=big-screen]", "#panel [href$='tv=1']"):
        tv.click(step)
    expect(tv.locator(".company li")).to_have_count(4)
    assert [page.get_attribute("html", "lang") for page in (bo, mor, far)] == ["da", "sv", "en"]
    give(ida, 1, "hints")
    pages = [ida, bo, mor, far]
    in_step(pages)
    for page in pages[1:]:
        if page.locator("#agree").count():
            move(page, "#agree")
    phone.settings.roller.give(1, 6, 1, 1)
    move(ida, "#start")

    move(bo, "#roll")
    bo.click("#to-hint")
    expect(bo.locator("#panel")).to_contain_text("Behold", timeout=120_000)
    bo.click("#panel .close")
    far.click("#to-referee")
    far.fill("#panel [name=q]", "whose turn is it")
    far.keyboard.press("Enter")
    expect(far.locator("#panel")).to_contain_text("Bo")
    far.click("#panel .close")
    finish_turn(bo)
    move(mor, "#roll")
    bo.click("#undo")
    move(ida, ida.locator(".asking button").first)
    in_step(pages)
    assert not stored(phone).game.players[1].pad.entries

    while (game := stored(phone).game).current is not None:
        page = pages[game.current]
        if not game.players[game.current].turn.dice:
            move(page, "#roll")
        finish_turn(page)
        in_step(pages)
    totals = [str(game.players[seat].pad.total) for seat in game.order]
    for page in (*pages, tv):
        expect(page.locator(".scorecard .total td")).to_have_text(totals)
    assert layout_faults(bo) + axe_faults(bo) == []
    assert not ida.locator("#keep-game").count()

    game_id = ida.get_attribute("#top", "data-game")
    with bo.context.expect_page() as opened:
        bo.click("#keep-game")
    own = Phone(opened.value, host.url).awake()
    own.page.click("#keep")
    expect(own.page.locator("#kept")).to_be_visible()
    assert own.history.game(game_id).game.players == game.players
    own.page.close()
    # A browser that has the app is a guest like any other.
    bo.reload()
    move(ida, "#rematch")
    expect(bo.locator("#seat-1, #box-ones")).to_be_visible()
    assert not bo.locator("#sit, .unseated").count()
    bo.click("#to-menu")
    bo.click("#panel [href*='/games/']")
    earlier, _ = from_link(bo.get_attribute("#keep-game", "href").partition("/shared/")[2])
    assert (earlier.id, earlier.game.players) == (game_id, game.players)


@RELAY.needed
@with_the_app_in_isolation
def test_the_random_evening(relay, device, host):
    phone = Phone(device(), host.url)
    others = [device() for _ in GUESTS]
    pages = [phone.page, *others]
    for page in pages:
        page.add_init_script(SLOW_NETWORK)

    def reload(page):
        page.reload()
        page.wait_for_selector("html:not([data-waking], [data-loading]) #live", timeout=120_000)
        if page is phone.page:
            phone.load_dice()

    phone.open().load_dice()
    for mode, seed in ((mode, seed) for mode in ("real", "virtual") for seed in SEEDS):
        link = open_to_guests(phone, "Ida", mode, f"?rules={SHORT}")
        for page, name in zip(others, GUESTS, strict=True):
            sit_down(page, link, name)
        for page in pages:
            page.evaluate("sessionStorage.isSlow = true")
        at = table_id(phone.page)
        game = f"bridge.app.site.tables.get('{at}').game_id"
        tap_at_random(
            pages,
            random.Random(f"{mode} {seed}"),
            lambda game=game: Loader(phone.database).load(phone.python(game)),
            reload,
        )
        phone.database.check()
        for page in pages:
            page.evaluate("sessionStorage.clear()")
            reload(page)


@RELAY.needed
@with_the_app_in_isolation
def test_killed_browsers_lose_no_move_and_no_seat(relay, browser, host, tmp_path):
    browsers = [
        Browser(browser.browser_type, tmp_path / name, for_installing())
        for name in ("Ida", *GUESTS)
    ]
    try:
        shown, lost, unseated = kill_at_table(browsers, host.url, KILLS)
    finally:
        for each in browsers:
            each.forget()
    assert shown > KILLS
    assert (lost, unseated) == (0, 0)


@RELAY.needed
@with_the_app_in_isolation
def test_a_tap_counts_once_through_a_locked_host_a_reload_and_a_new_network(relay, device, host):
    phone, bo, _ = bos_turn(device, host)
    before = version(bo)
    with locked(phone.page):
        bo.click("#roll")
        expect(bo.locator("#connection")).to_contain_text("venter på værtens telefon")
        expect(bo.locator("#trouble")).to_contain_text("Værtens telefon svarer ikke")
        bo.reload()
        expect(bo.locator("#message")).to_have_text("Finder bordet …")
    expect(bo.locator("#live")).to_have_attribute("data-version", str(before + 1))
    assert rolls(phone) == 1

    bo.evaluate(LOSE_THE_ANSWER)
    move(bo, "#roll")
    assert rolls(phone) == 2

    join_wifi("10.0.0")
    move(bo, "#roll")
    assert (rolls(phone), version(bo)) == (3, before + 3)
    expect(bo.locator("#connection")).to_be_empty()

    with locked(bo):
        expect(phone.page.locator("#notes")).to_contain_text("Bo er uden forbindelse")
        assert layout_faults(phone.page) == []
        finish_turn(phone.page)
    move(phone.page, "#roll")
    finish_turn(phone.page)
    move(bo, "#roll")

    with locked(phone.page):
        expect(bo.locator("#connection")).not_to_be_empty()
        for _ in range(40):
            bo.dispatch_event("#to-referee", "click")
    expect(bo.locator("#panel [name=q]")).to_be_visible()


@RELAY.needed
@with_the_app_in_isolation
def test_a_guest_gets_in_without_storage_or_with_a_slow_clock(relay, device, host):
    phone, bo, link = bos_turn(device, host)
    bo.add_init_script(f"if (sessionStorage.isBroken) {NO_STORAGE}")
    bo.evaluate("sessionStorage.isBroken = true")
    bo.reload()
    expect(bo.locator("#to-sit")).to_be_visible()
    bo.evaluate("sessionStorage.clear()")
    bo.reload()
    move(bo, "#roll")
    assert rolls(phone) == 1

    late = device()
    late.add_init_script("Date.now = ((now) => () => now() - (window.behind ?? 9e5))(Date.now)")
    late.goto(link)
    expect(late.locator("#message")).to_contain_text("kan ikke nå de servere")
    late.evaluate("window.behind = 150_000; dispatchEvent(new Event('online'))")
    expect(late.locator("#to-sit")).to_be_visible()


@FIREFOX.needed
@RELAY.needed
@with_the_app_in_isolation
def test_a_guest_plays_in_firefox(relay, device, host, tmp_path):
    phone = Phone(device(), host.url).open()
    link = open_to_guests(phone, "Ida", "virtual")
    with Firefox(tmp_path / "profile") as guest:
        guest.open().goto(link)
        guest.type("#sit-form input", "Bo")
        for button in ("#sit-form button", "#agree"):
            guest.click(button)
        phone.load_dice()
        phone.settings.roller.give(1, 6)
        eventually(lambda: not guest.texts("#agree"))
        move(phone.page, "#start")
        guest.click("#roll")
        guest.wait_for("#boxes :is(.offer, .zero)")
        assert rolls(phone) == 1
        assert guest.evaluate("() => window.errors") == []


@RELAY.needed
@with_the_app_in_isolation
def test_with_no_relay_or_no_route_each_says_so_and_recovers(relay, device, host):
    phone, bo, link = bos_turn(device, host)
    relay.stop()
    move(bo, "#roll")
    late = device(viewport=SMALL_PHONE)
    late.goto(link)
    phone.page.click("#to-players")
    expect(late.locator("#message")).to_contain_text("kan ikke nå de servere")
    assert layout_faults(late) + axe_faults(late) == []
    expect(phone.page.locator("#no-relay")).to_be_visible()
    with phones_kept_apart():
        relay.start()
        expect(late.locator("#message")).to_contain_text("netværket lader dem ikke tale sammen")
        expect(phone.page.locator("#no-relay")).to_have_count(0)
    expect(late.locator("#to-sit")).to_be_visible()
    move(bo, "#roll")


@RELAY.needed
@with_the_app_in_isolation
def test_it_is_off_until_pressed_and_off_again_when_switched_off_or_unused(relay, device, host):
    ida, asked = device(), []
    ida.on("websocket", lambda socket: asked.append(socket.url))
    ida.context.on("request", lambda request: asked.append(request.url))
    ida.add_init_script("Date.now = ((now) => () => now() + (window.ahead ?? 0))(Date.now)")
    phone = Phone(ida, host.url).open().ready_for_offline()
    phone.begin()
    move(ida, "#to-lobby")
    ida.click("#phones > summary")
    expect(ida.locator("#phones")).to_contain_text("ser deres adresser, men ikke spillet")
    assert [url for url in asked if not url.startswith(host.url)] == []

    said = []
    ida.on("websocket", lambda socket: socket.on("framesent", lambda frame: said.append(frame)))
    ida.click("#phones-on")
    link, table = ida.text_content("#invite .address"), table_id(ida)
    bo = sit_down(device(), link, "Bo")
    secret = link.partition("#")[2]
    assert said
    assert not re.search(f"{secret}|{table}|Ida|candidate", "".join(said + host.requests))

    ida.click("#phones-out summary")
    ida.click("#phones-off")
    expect(bo.locator("#connection")).to_have_text("Venter på værtens telefon …")
    # Bo's is the one that is left.
    eventually(lambda: relay.callers() == 1)
    asked.clear()
    ida.reload()
    phone.awake().page.click("#phones > summary")
    assert [url for url in asked if not url.startswith(host.url)] == []
    ida.click("#phones-on")
    expect(bo.locator("#connection")).to_be_empty()
    expect(bo.locator("#edit-1")).to_be_visible()

    phone.open("/history")
    assert layout_faults(ida) == []
    ida.click("#to-guests")
    expect(ida.locator("#to-guests")).to_have_count(0)
    bo.close()
    expect(ida.locator("#seat-1")).to_contain_text("Uden forbindelse")
    phone.open("/")
    expect(ida.locator("#hosting-notice")).to_be_visible()
    assert not ida.locator("#to-guests").count()
    ida.evaluate("window.ahead = 13 * 3600_000")
    expect(ida.locator("#hosting-notice")).to_have_count(0)
    eventually(lambda: relay.callers() == 0)
