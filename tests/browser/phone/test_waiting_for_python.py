"""What can be done before the app has started: on a first visit, and at a later start."""

import gzip
import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from harness.pages import begin, move, open_lobby, version
from harness.phone import SHORT, Phone, with_workers_that_begin
from harness.phone_pages import OPEN, every_address, is_panel
from phone_build.release import write_release
from tests.browser.steps import SMALL_PHONE, axe_faults, layout_faults, pad_row, write
from tests.servers import eventually

# The app's worker does not begin until the page says so, if the page has asked for that.
GATE = """
const gate = new BroadcastChannel("gate"), early = [];
self.onmessage = (event) => early.push(event);
await new Promise((resolve) => {
  gate.onmessage = resolve;
  gate.postMessage("may I?");
});
setTimeout(() => early.forEach((event) => self.onmessage(event)));
"""
GATEKEEPER = """
window.gate = new BroadcastChannel("gate");
gate.onmessage = () => (sessionStorage.isShut ? (window.isAsked = true) : gate.postMessage("go"));
"""
WHAT_WAITING_SAYS = "() => getComputedStyle(document.documentElement, '::after').content"


@contextmanager
def withheld(host, wanted):
    """The host keeps the app waiting for a file until the block ends."""
    has_ended = threading.Event()
    host.answers = lambda path: path != wanted or has_ended.wait(60)
    try:
        yield
    finally:
        has_ended.set()


def test_names_and_rules_are_chosen_while_the_app_is_fetched(device, host):
    page = device(viewport=SMALL_PHONE)
    with withheld(host, "release.json"):
        page.goto(host.url)
        page.locator("[name=name]").first.fill("Ida")
        asked = {path.removeprefix("/yatzy/") or "index.html" for path in host.requests}
        files = [host.folder / path for path in asked if not path.endswith(".woff2")]
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 100_000
        expect(page.locator("#offline-notice")).to_contain_text("Henter Yatzy")
        assert layout_faults(page) + axe_faults(page) == []
        page.evaluate("window.isSamePage = true")
        page.click("[formaction='/house-rules']")
        page.click("#bases >> text=Maxi")
        expect(page.locator("#in-force")).to_contain_text("Maxi")
        page.click("#footing .primary")
        expect(page.locator("#chosen-rules")).to_contain_text("Maxi")
        expect(page.locator("[name=name]").first).to_have_value("Ida")
        page.locator("[name=name]").nth(1).fill("Bo")
        page.click("[formaction='/house-rules']")
        page.check("[name=forced][value=on]")
        page.click("#footing .primary")
        assert "Henter Yatzy … 0\xa0%" in page.evaluate(WHAT_WAITING_SAYS)
    phone = Phone(page, host.url).awake()
    begin(page, "real")
    page.wait_for_selector("#lobby")
    table = phone.client().get("/api/tables/" + page.url.rpartition("/")[2]).json()
    assert table["rules"] == "maxi+forced"
    assert [player["name"] for player in table["players"]] == ["Ida", "Bo"]
    assert page.evaluate("window.isSamePage")


@pytest.mark.slow
def test_a_game_that_is_begun_during_the_download_is_opened_once(page, host):
    with withheld(host, "packs/web.pack"):
        page.goto(host.url)
        page.locator("[name=name]").first.fill("Ida")
        begin(page, "real")
        expect(page.locator("#begin")).to_have_attribute("aria-busy", "true")
        page.locator("[name=name]").nth(1).fill("Mor")
        expect(page.locator("[aria-busy]")).to_have_count(0)
        for mode in ("real", "virtual"):
            # Any sooner, it would be the second half of a double tap.
            page.wait_for_timeout(800)
            begin(page, mode)
    expect(page.locator("#lobby")).to_contain_text("Mor", timeout=120_000)
    with Phone(page, host.url).database.reading() as db:
        assert [row["mode"] for row in db.execute("SELECT mode FROM games")] == ["virtual"]


@pytest.mark.slow
def test_a_tap_is_refused_aloud_if_a_new_release_came_during_the_first_visit(page, host, tmp_path):
    later = shutil.copytree(host.folder, tmp_path / "later")
    (later / "shell.js").write_bytes((later / "shell.js").read_bytes() + b"\n")
    write_release(later)
    with withheld(host, "release.json"):
        page.goto(host.url)
        page.locator("[name=name]").first.fill("Ida")
        begin(page, "real")
        eventually(lambda: "/yatzy/release.json" in host.requests)
        host.folder = later
    expect(page.locator("#toast")).to_contain_text("Tryk igen", timeout=120_000)
    expect(page.locator("[name=name]").first).to_have_value("Ida")


@pytest.fixture
def gated(page, host, built, tmp_path):
    """A phone at a game with real dice, whose next start waits for `let_it_start`."""
    host.folder = with_workers_that_begin(GATE, built, tmp_path / "gated")
    page.add_init_script(GATEKEEPER)
    phone = Phone(page, host.url).open()
    write(phone.begin(), "ones", 3)
    eventually(lambda: f'data-version="{version(page)}"' in phone.recall("screen").get("body", ""))
    page.evaluate("sessionStorage.isShut = 1")
    return phone


def let_it_start(phone):
    phone.page.wait_for_function("() => window.isAsked")
    phone.page.evaluate("gate.postMessage('go')")
    phone.awake()


def tap_in(page, box, points):
    page.click(f"#box-{box}")
    page.click(f"dialog[open] [data-value='{points}']")


def test_a_tap_on_the_last_screen_waits_and_counts_once_even_across_a_reload(gated):
    page, before = gated.page, version(gated.page)
    page.reload()
    tap_in(page, "twos", 6)
    expect(page.locator("#box-twos.pending")).to_contain_text("6")
    assert "Et øjeblik" in page.evaluate(WHAT_WAITING_SAYS)
    page.reload()
    let_it_start(gated)
    expect(page.locator("#live")).to_have_attribute("data-version", str(before + 1))
    assert pad_row(page, "I alt") == ["9"]
    expect(page.locator("#toast")).to_be_empty()


@pytest.mark.slow
def test_a_tap_on_a_last_screen_that_is_out_of_date_is_refused_aloud(gated):
    page = gated.page
    # As if the browser were killed before it had stored the new screen.
    page.evaluate("IDBObjectStore.prototype.put = () => {}; 0")
    write(page, "twos", 4)
    page.reload()
    tap_in(page, "twos", 6)
    let_it_start(gated)
    expect(page.locator("#toast")).not_to_be_empty()
    assert pad_row(page, "I alt") == ["7"]


@pytest.mark.slow
def test_the_last_screen_is_never_the_boxes_of_the_player_who_has_just_written(page, host):
    phone = Phone(page, host.url).open()
    open_lobby(page, phone.local_url, ["Ida", "Bo"], "real")
    move(page, "#go >> text=Ida")
    page.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      window.pictures = [];
      IDBObjectStore.prototype.put = function (value, key) {
        if (key === "screen") pictures.push(value.body ?? "none");
        return put.call(this, value, key);
      };
    }""")
    write(page, "ones", 3)
    page.wait_for_function("() => pictures.at(-1)?.includes('Bos tur')")
    assert not [each for each in page.evaluate("pictures") if "lingering" in each]


@pytest.mark.slow
def test_after_a_game_the_start_page_takes_a_tap_at_once(gated):
    page = gated.page
    for box in SHORT.box_ids[1:]:
        write(page, box, 0)
    eventually(lambda: 'value="Ida"' in gated.recall("start")["body"])
    eventually(lambda: not gated.recall("screen").get("gameInProgress"))
    page.goto(gated.url)
    begin(page, "real")
    expect(page.locator("[data-waking] #begin")).to_have_attribute("aria-busy", "true")
    let_it_start(gated)
    expect(page.locator("#play")).to_have_attribute("data-whose", "Ida")


@pytest.mark.slow
def test_a_last_screen_that_cannot_be_mounted_does_not_stop_the_start(gated):
    page = gated.page
    page.evaluate(
        "Object.defineProperty(HTMLBodyElement.prototype, 'outerHTML', { value: '<p>' }); 0"
    )
    write(page, "twos", 4)
    eventually(lambda: gated.recall("screen").get("body") == "<p>")
    page.reload()
    let_it_start(gated)
    assert pad_row(page, "I alt") == ["7"]


@pytest.mark.slow
def test_no_page_fails_for_want_of_the_modules_that_come_later(page, host):
    host.answers = lambda path: path != "packs/rest.pack"
    phone, faults = Phone(page, host.url).open(), []
    page.on("console", lambda line: "Traceback" in line.text and faults.append(line.text))
    phone.begin()
    for box in ("ones", "twos", "threes", "fours", "fives", "sixes"):
        write(page, box, 0)
    phone.python("await bridge.app.site.backups.back_up()")
    addresses = every_address(phone)
    assert len(addresses) > 50
    for route, address in addresses.items():
        if not route.endswith(("coach", "hint", "practice", "review", "choices")):
            page.evaluate(OPEN, [address, is_panel(route)])
            page.evaluate(OPEN, [addresses["/t/{table_id}"], False])
    assert faults == []


@pytest.mark.slow
def test_the_coachs_worker_stops_once_no_game_needs_it_and_starts_again(page, host):
    phone = Phone(page, host.url).open()
    phone.python("import yatzy.phone.runner as runner; runner._IDLE_SECONDS = 1")
    phone.python("bridge.app.site.coach.followed.add('a table')")
    mean = phone.ask_coach()
    worker = phone.job_worker
    page.wait_for_timeout(2500)
    with worker.expect_event("close"):
        assert worker.evaluate("'python' in self")
        phone.python("bridge.app.site.coach.followed.clear()")
    assert phone.ask_coach(solves=False) == mean
