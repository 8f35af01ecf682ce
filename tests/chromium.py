"""Finds a Chromium for the browser tests."""

import os
import shutil
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)

# Chromium draws its address bar's pop-ups for every new window, which doubles a short test's time.
# This list replaces Playwright's own, so it also has what the tests need of that.
QUICK = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,PaintHolding,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)


def system_chromium():
    """The one that `CHROMIUM` names, or the system's; None leaves it to Playwright's own."""
    found = (
        os.environ.get("CHROMIUM"),
        *map(shutil.which, _NAMES),
        *(place for place in _PLACES if Path(place).exists()),
    )
    return next(filter(None, found), None)
