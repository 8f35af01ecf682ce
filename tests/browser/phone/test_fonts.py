"""The typefaces on the app's first screen, on its plain pages, and without a network."""

import pytest
from playwright.sync_api import expect

from harness.phone import Phone
from phone_build.hosting import hosted
from tests.browser.test_fonts import OURS, typefaces_used

pytestmark = pytest.mark.slow


def test_the_splash_and_the_plain_pages_have_our_typefaces(page, host):
    host.answers = lambda path: not path.endswith(".wasm")
    page.goto(f"{host.url}#/history")
    expect(page.locator(".splash #message")).to_contain_text("Forbindelsen røg")
    assert typefaces_used(page) == OURS
    page.goto(f"{host.url}sv/rules.html")
    assert typefaces_used(page) == OURS


def test_the_app_has_them_offline_and_keeps_them_from_page_to_page(page, built):
    with hosted(built) as host:
        phone = Phone(page, host.url).open().ready_for_offline()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    assert typefaces_used(phone.awake().ready_for_offline().page) == OURS
    page.evaluate("window.faces = [...document.fonts]")
    page.dispatch_event(".bar > [href^='/rules']", "click")
    page.wait_for_selector(".tabs")
    assert page.evaluate("faces.map((face) => document.fonts.has(face))") == [True, True]


def test_their_licences_are_published(built):
    licences = (built / "licences.txt").read_text(encoding="utf-8")
    assert "Reserved Font Name 'Source'" in licences
    assert "The Fraunces Project Authors" in licences
