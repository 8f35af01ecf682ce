import re

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.chromium import for_pages
from tests.servers import spare_port

PHONE = {"width": 390, "height": 664}

# The second is how the phone's Python tells of a fault outside any request.
FAULTS = re.compile("Content Security|Exception in callback|exception was never retrieved")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # `yatzy.test` is plain http on a name other than localhost: not a secure context.
        rules = "MAP yatzy.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        # WebRTC hides a phone's address behind a name under `.local`.
        rules += ", EXCLUDE *.local"
        chromium = playwright.chromium.launch(**for_pages(f"--host-resolver-rules={rules}"))
        yield chromium
        chromium.close()


@pytest.fixture
def device(browser):
    """Makes phones with cookies of their own. A script error or a blocked resource fails."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: FAULTS.search(line.text) and faults.append(line.text))

    def new(**options):
        defaults = {"viewport": PHONE, "locale": "da-DK", "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**{**defaults, **options}))
        contexts[-1].on("page", watch)
        return contexts[-1].new_page()

    yield new
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(device):
    return device()


@pytest.fixture
def with_stars():
    """Asked for by a test that wants hints shown as stars, as they are for people."""


@pytest.fixture(autouse=True)
def _without_stars(request):
    """Stars fetch hints in the background, so the number of hints would depend on timing."""
    if "page" in request.fixturenames and "with_stars" not in request.fixturenames:
        page = request.getfixturevalue("page")
        turn_off = """try { localStorage["yatzy-settings"] ??= '{"stars": false}' } catch {}"""
        page.add_init_script(turn_off)
        # The phone app is loaded already.
        page.evaluate(turn_off)


@pytest.fixture
def address():
    """Settings for a server that phones reach under a name that is not a secure context."""
    port = spare_port()
    return {"port": port, "public_url": f"http://yatzy.test:{port}"}
