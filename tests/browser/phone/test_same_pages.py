"""The main browser tests again, on the app inside the phone."""

from importlib import import_module
from pathlib import Path

import pytest

from harness.phone import SCREEN, Phone
from phone_build.hosting import hosted


def _for_both_hosts():
    for file in sorted(Path(__file__).parent.parent.glob("test_*.py")):
        for name, test in vars(import_module(f"tests.browser.{file.stem}")).items():
            if any(mark.name == "both_hosts" for mark in getattr(test, "pytestmark", ())):
                yield name, test


globals().update(_for_both_hosts())

_EMPTY_THE_DATABASE = """
for name in ("games", "people"):
    bridge.app.site.database.rewrite(lambda db: db.execute(f"DELETE FROM {name}").rowcount)
"""


@pytest.fixture(scope="module")
def phone(browser, built):
    """One app for all of these tests, since Python takes seconds to start."""
    with hosted(built) as host, browser.new_context(**SCREEN) as context:
        phone = Phone(context.new_page(), host.url).open().ready_for_offline()
        page, phone.faults = phone.page, []
        # It would stand beside the first test's own messages.
        page.locator("#ready-offline").evaluate_all("(all) => all.map((line) => line.remove())")
        page.on("pageerror", lambda error: phone.faults.append(error))
        page.on("console", lambda line: line.type == "error" and phone.faults.append(line.text))
        reload = page.reload

        # Only the part after the # changes, so the browser has no load to wait for.
        def goto(url):
            page.evaluate(_FOLLOW, url.removeprefix(phone.local_url).removeprefix("http://phone"))
            phone.awake()

        def reload_and_wake():
            reload()
            phone.awake().load_dice()

        page.goto, page.reload = goto, reload_and_wake
        yield phone


_FOLLOW = """(address) => {
  const link = document.body.appendChild(document.createElement("a"));
  link.setAttribute("href", address || "/");
  link.click();
}"""


@pytest.fixture
def site(phone):
    phone.page.goto("/rules")
    phone.python(_EMPTY_THE_DATABASE)
    phone.page.evaluate("localStorage.removeItem('yatzy-lineup')")
    phone.page.evaluate("localStorage.removeItem('yatzy-settings')")
    phone.load_dice()
    phone.faults.clear()
    yield phone
    assert not phone.faults


@pytest.fixture
def page(site):
    return site.page


@pytest.fixture
def client(site):
    return site.client()
