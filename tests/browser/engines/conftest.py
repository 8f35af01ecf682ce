import pytest

from tests.browser.engines.drivers import Firefox, OldChromium, WebKit
from tests.programs import FIREFOX, OLD_CHROMIUM, WEBKIT


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(Firefox, marks=FIREFOX.needed, id="firefox"),
        pytest.param(WebKit, marks=WEBKIT.needed, id="webkit"),
    ],
)
def running_engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as driver:
        yield driver.open()


@pytest.fixture
def engine(running_engine):
    """Firefox or WebKit at a phone's size. A script error on the last page fails."""
    running_engine.resize(390, 664)
    yield running_engine
    errors = running_engine.evaluate("() => window.errors")
    running_engine.goto("about:blank")
    assert not errors


@pytest.fixture(
    scope="module", params=[pytest.param(OldChromium, marks=OLD_CHROMIUM.needed, id="chromium-77")]
)
def old_tv(request):
    with request.param() as driver:
        yield driver.open()
