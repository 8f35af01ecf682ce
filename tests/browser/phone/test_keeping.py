"""Asking the browser to keep the games, and reminding the family to save a copy."""

import pytest
from playwright.sync_api import expect

from harness.phone import IPHONE, SHORT, Phone
from tests.browser.steps import axe_faults, layout_faults, write

pytestmark = pytest.mark.slow

NOTE_ANSWERS = """window.answers = [];
StorageManager.prototype.persist = new Proxy(StorageManager.prototype.persist, {
  apply: (ask, storage) => ask.call(storage).then((answer) => (answers.push(answer), answer)),
})"""
SHARE_SHEET = """navigator.canShare = () => window.sheet !== "missing";
navigator.share = async () => { if (sheet !== "works") throw new DOMException("", sheet); };"""
UNSAVED = 'localStorage["/yatzy/unsavedGames"]'


def play_to_the_start_page(phone):
    page = phone.begin()
    for box in SHORT.box_ids:
        write(page, box, 0)
    page.click("#final-scorecard [href='/']")
    page.wait_for_selector("#offline-notice")


def test_each_game_asks_for_lasting_storage_until_it_is_granted(chromium, host):
    phone = chromium.start(host.url)
    page, reminder = phone.page, phone.page.locator("#backup-notice")
    page.add_init_script(NOTE_ANSWERS)
    phone.open().ready_for_offline()
    assert page.evaluate("answers") == []
    play_to_the_start_page(phone)
    expect(reminder).to_contain_text("selv finde på at slette")
    assert layout_faults(page) + axe_faults(page) == []
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    page.wait_for_function("() => answers.length === 2")

    devtools = page.context.new_cdp_session(page)
    devtools.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})
    play_to_the_start_page(phone)
    expect(reminder).to_have_count(0)
    write(phone.begin(), "ones", 3)
    assert page.evaluate("answers") == [False, False, True]


def with_three_unsaved_games(page, host, device_script):
    page.add_init_script(f"""{SHARE_SHEET} {device_script}; {UNSAVED} ??= '["a", "b", "c"]'""")
    return Phone(page, host.url).open().ready_for_offline().page


def test_a_download_counts_as_a_copy_in_a_tab_of_safari(device, host):
    page = with_three_unsaved_games(device(), host, IPHONE)
    page.click("#backup-notice .primary")
    with page.expect_download():
        page.click("text=Hent filen")
    expect(page.locator("#backup-notice, #save-file")).to_have_count(0)


def test_only_a_share_counts_as_a_copy_on_the_home_screen_of_an_iphone(device, host):
    page = with_three_unsaved_games(device(), host, f"{IPHONE} navigator.standalone = true")
    save, share = page.locator("#backup-notice .primary"), page.locator("#save-file .primary")
    page.evaluate("sheet = 'missing'")
    with page.expect_download():
        save.click()
    page.evaluate("sheet = 'AbortError'")
    save.click()
    share.click()
    with page.expect_download():
        page.click("text=Hent filen")
    expect(page.locator("#save-file")).to_contain_text("kan ikke se, om filen blev gemt")
    assert layout_faults(page) + axe_faults(page) == []
    page.evaluate("sheet = 'NotAllowedError'")
    with page.expect_download():
        share.click()
    assert page.evaluate(f"JSON.parse({UNSAVED})") == ["a", "b", "c"]
    page.evaluate("sheet = 'works'")
    share.click()
    expect(page.locator("#backup-notice, #save-file")).to_have_count(0)
    assert page.evaluate(UNSAVED) == "[]"


def test_a_result_that_is_typed_in_is_kept_as_a_game_is(chromium, host):
    phone = chromium.start(host.url)
    page = phone.page
    page.add_init_script(NOTE_ANSWERS)
    phone.open("/history/results/new")
    page.get_by_label("Spiller 1", exact=True).fill("Ida")
    page.get_by_label("Point for spiller 1").fill("231")
    page.get_by_role("button", name="Gem resultatet").click()
    page.wait_for_function("() => answers.length === 1")
    page.click("#bar [href='/']")
    expect(page.locator("#backup-notice")).to_contain_text("Ét spil findes kun på denne enhed")
