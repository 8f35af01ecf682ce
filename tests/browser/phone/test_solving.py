"""A long solve on a phone."""

import pytest
from playwright.sync_api import expect

from harness.pages import give, move, open_lobby
from harness.phone import STARTING_MS

SHARES_DONE = """
from functools import partial
from yatzy import Rules
from yatzy.coach import jobs

shares, solve = [], partial(jobs.solve, Rules("maxi"), False)
await bridge.app.site.runner.job("solves-6", solve, shares.append)
min(filter(None, shares))
"""


@pytest.mark.slow
def test_maxi_shows_its_progress_and_goes_on_after_the_app_is_killed(chromium, host):
    phone = chromium.start(host.url).open().ready_for_offline()
    page = phone.page
    open_lobby(page, phone.local_url, ["Ida"], "virtual", "?rules=maxi")
    give(page, 0, "hints")
    move(page, "#start")
    move(page, "#roll")
    table = page.url.partition("#")[2]
    page.click("#to-hint")
    bar = "document.querySelector('#thinking progress')?.value"
    shown = page.wait_for_function(f"() => {bar} > 0.1 && {bar}", timeout=STARTING_MS).json_value()
    expect(page.locator("#thinking")).to_contain_text("Træneren tænker")
    chromium.kill()

    phone = chromium.start(host.url).open("/rules")
    assert phone.python(SHARES_DONE) > shown
    page = phone.open(table).page
    page.click("#to-hint")
    expect(page.locator("#advice")).to_be_visible(timeout=STARTING_MS)
