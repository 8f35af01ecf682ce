import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from harness.chromium import for_installing
from harness.network import LOOPBACK
from harness.peers import own_network
from harness.phone import Browser
from phone_build.hosting import hosted


@pytest.fixture(scope="session")
def built(value_tables):
    """The app's folder, built once for the whole run."""
    if handed_down := os.environ.get("BUILT_APP"):
        return Path(handed_down)
    folder = value_tables.parent / "site"
    with FileLock(value_tables.parent / "site.lock"):
        if not (folder / "release.json").exists():
            servers = ["--relays", ",".join(LOOPBACK.relays), "--ice", "none"]
            command = [sys.executable, "-m", "phone_build", "--output", folder, *servers]
            subprocess.run(command, check=True)
    return folder


@pytest.fixture
def host(built):
    """A static host with the app under a path."""
    with hosted(built) as running:
        yield running


@pytest.fixture
def chromium(browser, tmp_path):
    """A browser of this test's own, whose storage outlives it."""
    own = Browser(browser.browser_type, tmp_path / "profile", for_installing())
    yield own
    own.forget()


@pytest.fixture
def relay():
    """For a test `with_the_app_in_isolation`. Ask for it first, since it brings loopback up."""
    with own_network() as running:
        yield running


def pytest_itemcollected(item):
    both_hosts = item.get_closest_marker("both_hosts")
    if both_hosts and both_hosts.kwargs.get("is_slow_on_phone"):
        item.add_marker(pytest.mark.slow)
