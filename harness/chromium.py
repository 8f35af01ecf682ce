"""Which Chromium the tests and benchmarks start, and how."""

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
_FEATURES_OFF = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,PaintHolding,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)
# Fewer processes, and no optimizing of WebAssembly: a test is over before either would pay.
_LESS_CPU = (
    f"{_FEATURES_OFF},SpareRendererForSitePerProcess,RenderDocument,AudioServiceOutOfProcess",
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    "--js-flags=--liftoff-only",
)


def system_chromium():
    """The one that `CHROMIUM` names, or the system's; None leaves it to Playwright's own."""
    found = (
        os.environ.get("CHROMIUM"),
        *map(shutil.which, _NAMES),
        *(place for place in _PLACES if Path(place).exists()),
    )
    return next(filter(None, found), None)


def headless_shell():
    """Chromium without windows or profiles, which opens a page in half the time."""
    return shutil.which("chromium-headless-shell")


def for_benchmarks():
    """Launch options for a Chromium that runs as people's does."""
    return {"executable_path": system_chromium(), "args": [_FEATURES_OFF]}


def for_installing():
    """Launch options for a test that needs the whole browser."""
    return {"executable_path": system_chromium(), "args": [*_LESS_CPU]}


def for_pages(*args):
    """Launch options for all other tests."""
    path = os.environ.get("CHROMIUM") or headless_shell() or system_chromium()
    return {"executable_path": path, "args": [*_LESS_CPU, *args]}
