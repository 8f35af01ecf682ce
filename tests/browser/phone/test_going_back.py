"""Back and Forward: each entry of the history keeps its place and its state."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from harness.phone import SCREEN, Phone
from phone_build.hosting import hosted
from phone_build.release import write_release

pytestmark = pytest.mark.slow

# Sees what each page's script is about to be mounted with, and acts as a part of that script.
PAGE_SCRIPT = """(host) => {
  const { history, signal } = host;
  window.pageHistory = history;
  document.querySelector("main").style.paddingBottom = `${history.state.room ?? 0}px`;
  signal.addEventListener("abort", () => history.replaceState({ hasEnded: true }, ""));
  return host;
}"""
FOLLOW = """(href) => {
  const link = document.body.appendChild(document.createElement("a"));
  link.setAttribute("href", href);
  link.click();
  link.remove();
}"""
# Once the history has moved, and before the app can answer.
BACK_AND_THEN = """() => new Promise((resolve) => {
  const loading = new MutationObserver(() => (loading.disconnect(), %s, resolve()));
  loading.observe(document.documentElement, { attributeFilter: ["data-loading"] });
  history.back();
})"""


@pytest.fixture(scope="module")
def running(browser, built, tmp_path_factory):
    """One app for these tests, since Python takes seconds to start."""
    folder = shutil.copytree(built, tmp_path_factory.mktemp("back") / "app")
    shell = folder / "shell.js"
    script, count = re.subn(
        r"\.mount\((\{[^{}]*\})\)",
        lambda found: f".mount(({PAGE_SCRIPT})({found[1]}))",
        shell.read_text(encoding="utf-8"),
    )
    assert count == 1
    shell.write_text(script, encoding="utf-8")
    write_release(folder)
    with hosted(folder) as host, browser.new_context(**SCREEN) as context:
        yield Phone(context.new_page(), host.url).open().ready_for_offline()


@pytest.fixture
def phone(running):
    follow(running, "/")
    return running


def follow(phone, address):
    phone.page.evaluate(FOLLOW, address)
    phone.awake()


def step(phone, steps):
    phone.page.evaluate("(steps) => { document.body.inert = true; history.go(steps); }", steps)
    phone.awake()


def scroll(phone, top):
    assert phone.page.evaluate("(top) => (scrollTo(0, top), scrollY)", top) == top


def place(phone):
    return phone.page.evaluate("scrollY")


def state(phone):
    return phone.page.evaluate("(({ entry, ...others }) => others)(history.state)")


def test_each_visit_to_a_page_keeps_its_own_place(phone):
    for address, top in (("/rules", 900), ("/rules?rules=maxi", 300), ("/rules", 600)):
        follow(phone, address)
        assert place(phone) == 0
        scroll(phone, top)
    for steps, top in ((-2, 900), (1, 300), (1, 600), (-1, 300)):
        step(phone, steps)
        assert place(phone) == top
    scroll(phone, 450)
    phone.page.reload()
    assert place(phone.awake()) == 450
    step(phone, -1)
    assert place(phone) == 900


def test_the_state_stays_with_its_entry_and_scripts_run_before_the_place_is_found(phone):
    follow(phone, "/rules")
    phone.page.evaluate("pageHistory.replaceState({ room: 50000 }, '')")
    phone.page.evaluate("pageHistory.replaceState(null, '', '/rules?rules=maxi')")
    follow(phone, "/rules?rules=maxi")
    scroll(phone, 40000)
    follow(phone, "/history")
    assert state(phone) == {}
    step(phone, -1)
    assert state(phone) == {"room": 50000, "hasEnded": True}
    assert place(phone) == 40000


def test_a_page_that_is_being_left_cannot_write_in_the_entry_before_it(phone):
    follow(phone, "/rules")
    follow(phone, "/history")
    phone.page.evaluate(BACK_AND_THEN % "pageHistory.replaceState({ isLate: true }, '')")
    assert phone.awake().page.url.endswith("#/rules")
    assert "isLate" not in state(phone)


def test_forward_straight_after_back_ends_where_it_began(phone):
    follow(phone, "/history")
    follow(phone, "/rules")
    scroll(phone, 700)
    # The app is kept from answering until both steps are taken.
    phone.worker.evaluate("""() => {
      const answer = onmessage, held = [];
      onmessage = (message) => held.push(message);
      self.letGo = () => held.forEach((onmessage = answer));
    }""")
    phone.page.go_back()
    phone.page.go_forward()
    phone.worker.evaluate("letGo()")
    assert phone.awake().page.url.endswith("#/rules")
    assert place(phone) == 700


def test_back_closes_a_panel_that_a_link_was_followed_from_and_then_leaves_the_game(phone):
    page = phone.begin()
    page.click("#to-menu")
    page.wait_for_selector("#panel[open]")
    follow(phone, "/rules")
    step(phone, -1)
    page.click("#to-menu")
    page.wait_for_selector("#panel[open]")
    page.go_back()
    expect(page.locator("#panel")).to_be_hidden()
    expect(page.locator("#play")).to_be_visible()
    page.go_back()
    expect(page.locator("#who")).to_be_visible()


def test_the_reloads_of_a_first_visit_are_forgotten_once_it_runs(device, host):
    assert "reloads" not in state(Phone(device(), host.url).open())
