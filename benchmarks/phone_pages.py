"""Every page and panel of the phone app on a slow phone, the slowest first.

Each is opened from a game just after the app has been started again, and then once more.
Chromium's own throttling leaves workers at full speed, and Python runs in one. So the tab's whole
process is stopped for three quarters of the time instead.
"""

import argparse
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measuring import print_table
from benchmarks.phone import import_games
from harness.chromium import for_benchmarks
from harness.network import LOOPBACK
from harness.phone import Browser
from harness.phone_pages import OPEN, every_address, is_panel
from phone_build.hosting import hosted
from phone_build.site import build

SLOWER = 4
RUNS_SECONDS = 0.002
# As long as it takes to look at the table.
SETTLES_MS = 2500


@contextmanager
def slowed(browser):
    tabs, is_over = browser.tabs(), threading.Event()

    def take_turns():
        while not is_over.is_set():
            began = time.perf_counter()
            time.sleep(RUNS_SECONDS)
            signal_each(psutil.Process.suspend)
            time.sleep((time.perf_counter() - began) * (SLOWER - 1))
            signal_each(psutil.Process.resume)

    def signal_each(signal):
        for tab in tabs:
            with suppress(psutil.Error):
                signal(tab)

    thread = threading.Thread(target=take_turns)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def first_and_later(browser, phone, route, addresses):
    table, page, times = addresses["/t/{table_id}"], phone.page, []
    page.reload()
    phone.awake().page.wait_for_timeout(SETTLES_MS)
    for _ in range(2):
        with slowed(browser):
            times.append(page.evaluate(OPEN, [addresses[route], is_panel(route)]) / 1000)
        page.keyboard.press("Escape")
        page.evaluate(OPEN, [table, False])
    print(route, *(f"{each:.2f}" for each in times), file=sys.stderr)
    return times


def time_pages(browser, host, has_games, only):
    phone = browser.start(host.url).open().ready_for_offline()
    # Stars would keep the coach's worker running, and hide what it takes to start.
    phone.page.evaluate("""localStorage["yatzy-settings"] = '{"stars": false}'""")
    if has_games:
        import_games(phone, host)
    addresses = every_address(phone)
    # The rules are solved once on a phone, which the coach's own benchmark times.
    phone.page.evaluate(OPEN, [addresses["/t/{table_id}/hint"], True])
    chosen = [route for route in addresses if any(word in route for word in only)]
    return {route: first_and_later(browser, phone, route, addresses) for route in chosen}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="only routes with these words")
    only, times = parser.parse_args().only, []
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch) / "site", LOOPBACK)
        with hosted(Path(scratch) / "site") as host, sync_playwright() as playwright:
            for has_games in (False, True):
                profile = Path(scratch) / f"profile-{has_games}"
                browser = Browser(playwright.chromium, profile, for_benchmarks())
                times.append(time_pages(browser, host, has_games, only))
                browser.close()
    empty, full = times
    rows = {route: [*empty.get(route, [None, None]), *full[route]] for route in full}
    print_table(
        ["page", "no games, first", "later", "1,000 games, first", "later"],
        [
            [f"`{route}`", *("" if each is None else f"{each:.2f} s" for each in rows[route])]
            for route in sorted(rows, key=lambda route: -max(filter(None, rows[route])))
        ],
    )


if __name__ == "__main__":
    main()
