"""A phone whose database is damaged."""

import pytest
from playwright.sync_api import expect

from harness.phone import Phone
from tests.browser.steps import pad_row, write
from tests.history.past import add, evening
from tests.servers import eventually

pytestmark = pytest.mark.slow

IS_BEHIND = "import yatzy.history.backups as b; b.is_behind(bridge.app.site.database)"
OVERWRITE = "bridge.app.site.database.suspend(); open('/yatzy/yatzy.db', 'wb').close()"


def test_an_emptied_database_is_new_until_there_is_a_backup_and_is_then_rescued(device, host):
    phone = Phone(device(), host.url).open()
    page = phone.page
    phone.python(OVERWRITE)
    page.reload()
    expect(phone.awake().page.locator("#who")).to_be_visible()
    add(phone.client(), evening({"Ida": 20, "Bo": 9}))
    phone.python("await bridge.app.site.backups.back_up()")
    phone.python(OVERWRITE)
    page.reload()
    phone.awake().page.get_by_role("button", name="Red spillene").click()
    expect(page.locator("#report")).to_contain_text("Ét spil er hentet", timeout=30_000)
    page.get_by_role("link", name="Se historikken").click()
    expect(page.locator("#games")).to_contain_text("Ida 20")


def test_a_move_is_backed_up_by_itself_and_a_missing_database_offers_it(device, host):
    phone = Phone(device(), host.url).open()
    page = phone.begin()
    write(page, "sixes", 24)
    eventually(lambda: not phone.python(IS_BEHIND))
    table = page.url
    phone.python("bridge.app.site.database.suspend(); __import__('os').remove('/yatzy/yatzy.db')")
    page.goto(f"{host.url}#/")
    page.reload()
    phone.awake().page.get_by_role("button", name="Hent spillene tilbage").click()
    expect(page.locator("#report")).to_contain_text("Ét spil er hentet", timeout=30_000)
    page.goto(table)
    expect(page.locator("#play")).to_be_visible()
    assert pad_row(page, "I alt") == ["24"]
