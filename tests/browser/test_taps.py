"""A tap shows at once that it was taken, and as saved only when it is."""

import pytest
from playwright.sync_api import expect

from harness.pages import move, open_lobby, version
from tests.browser.steps import sit_at

# What the tap has changed about an element's looks, before anything can have answered it.
TAP = """(selector) => {
  const target = document.querySelector(selector);
  const looks = () => {
    const { opacity, backgroundColor, borderStyle } = getComputedStyle(target);
    return [opacity, backgroundColor, borderStyle, target.ariaPressed].join();
  };
  const before = looks();
  target.click();
  return looks() !== before;
}"""


def shows_at_once(page, target):
    return page.evaluate(TAP, target)


@pytest.mark.both_hosts
def test_each_kind_of_tap_shows_before_its_answer_comes(page, site):
    open_lobby(page, site.local_url, ["Ida"], "virtual")
    site.settings.roller.give(2, 2, 3, 4, 6)
    for target in ("#start", "#roll", "#die-0", "#box-twos", ".undo"):
        before = version(page)
        assert shows_at_once(page, target), target
        expect(page.locator("#live")).to_have_attribute("data-version", str(before + 1))
    assert shows_at_once(page, "#to-menu")
    page.wait_for_selector("#panel[open]")
    page.goto(f"{site.local_url}/rules")
    assert shows_at_once(page, "#bar [href='/history']")


def test_a_slow_roll_shows_no_faces_and_that_work_goes_on(device, site, client):
    page, held_up = device(reduced_motion="no-preference"), []
    sit_at(page, client)
    site.settings.roller.give(1, 2, 2, 4, 6, *[5] * 5)
    move(page, "#roll")
    page.route("**/commands", lambda route: held_up.append(route), times=1)
    page.click("#roll")
    expect(page.locator("#die-0 .die path")).to_have_css("visibility", "hidden")
    bar = "document.getAnimations().some((each) => each.animationName === 'working')"
    assert page.evaluate(bar)
    held_up[0].continue_()
    expect(page.locator("#die-0 .die path")).to_have_css("visibility", "visible")
    assert not page.evaluate(bar)


def test_taps_are_shown_when_a_proxy_holds_the_stream_back(page, site, client):
    table = sit_at(page, client)
    page.route("**/live", lambda _: None)
    page.reload()
    site.settings.roller.give(2, 2, 3, 4, 6)
    for target in ("#roll", "#die-0", "#box-twos"):
        move(page, target)
    assert table.state["players"][0]["boxes"] == {"twos": 4}
    assert version(page) == table.state["version"]
