"""A phone whose database is damaged."""

import pytest
from playwright.sync_api import expect

from harness.phone import Phone
from tests.history.past import add, evening

pytestmark = pytest.mark.slow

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
