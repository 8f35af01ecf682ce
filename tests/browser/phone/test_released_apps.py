"""An app that was installed from an earlier release updates to this one, with all that it holds."""

import io
import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from harness.pages import move, open_lobby
from harness.phone import SHORT
from phone_build.tools import HERE, cached_folder
from tests.browser.steps import pad_row, write
from tests.servers import eventually

pytestmark = pytest.mark.slow

# The commit of each release whose way of storing things must still be understood.
RELEASES = ["754fcf9"]


@pytest.fixture(params=RELEASES)
def released(request):
    """That release's app, built by its own code, and kept between runs."""
    command = ["git", "archive", "--format=zip", request.param, "src", "phone_build", "LICENSE"]
    try:
        archive = subprocess.run(command, cwd=HERE.parent, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this copy has no git history to build the earlier release from")

    def build(folder):
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        env = {**os.environ, "PYTHONPATH": str(folder / "src")}
        subprocess.run([sys.executable, "-m", "phone_build"], cwd=folder, env=env, check=True)
        # If it were dated after this release's, the host would answer that nothing has changed.
        os.utime(folder / "site" / "service_worker.js", (0, 0))

    return cached_folder(f"release-{request.param}", [], build) / "site"


def test_it_updates_and_opens_its_games_offline(chromium, host, built, released):
    host.folder = released
    phone = chromium.start(host.url).open().ready_for_offline()
    page, old = phone.begin(), phone.recall("current")["version"]
    for box in SHORT.box_ids:
        write(page, box, 3 if box == "ones" else 0)
    mean = phone.ask_coach()
    open_lobby(page, phone.local_url, ["Bo"], "real")
    move(page, "#start")
    write(page, "twos", 6)
    table = page.url.partition("#")[2]
    phone.open("/?lang=en")

    host.folder = built
    # The browser may replace the service worker long before the app switches.
    page.evaluate("""async () => {
      navigator.serviceWorker.oncontrollerchange = () => (window.isReplaced = true);
      await (await navigator.serviceWorker.ready).update();
    }""")
    page.wait_for_function("() => window.isReplaced")
    page.reload()
    expect(phone.awake().page.locator("#update-notice")).to_be_visible()
    assert phone.recall("current")["version"] == old
    with page.expect_event("load"):
        page.click("text=Update now")
    phone.awake()
    assert phone.recall("current")["version"] != old
    eventually(lambda: phone.recall("screen"))
    chromium.close()

    host.answers = lambda path: False
    phone = chromium.start(host.url, offline=True).open().ready_for_offline()
    page = phone.page
    expect(page.locator("#backup-notice")).to_contain_text("One game is on this device only")
    assert [game.results[0].total for game in phone.history.finished()] == [3]
    phone.open(table)
    write(page, "threes", 9)
    assert pad_row(page, "Total") == ["15"]
    phone.database.check()
    # A value table is only a cache. One in an earlier format is solved again, in the same storage.
    assert phone.ask_coach() == mean
