"""A phone that hosts three guests, each in a Chromium of its own, in a network namespace."""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.measuring import seconds
from benchmarks.phone import TIMED_TAP
from harness.chromium import for_benchmarks
from harness.network import ISOLATED, LOOPBACK, PATH, join_wifi, phones_kept_apart
from harness.pages import move, version
from harness.peers import (
    kill_at_table,
    locked,
    open_to_guests,
    own_network,
    sit_down,
    take_a_seat,
)
from harness.phone import Browser
from phone_build.hosting import hosted
from phone_build.site import build

GUESTS = ("Bo", "Mor", "Far")


def join(evening):
    """Each guest's browser is new, and has nothing of the app."""
    host, *guests = evening.browsers
    phone, times = host.start(evening.site.url).open().ready_for_offline(), []
    for _ in range(5):
        link = open_to_guests(phone, "Ida", "virtual")
        for browser, name in zip(guests, GUESTS, strict=True):
            browser.forget()
            page = browser.start(evening.site.url).page
            # The browser is busy with its own start at first.
            page.wait_for_timeout(1500)
            evening.site.requests.clear()
            times.append(seconds(take_a_seat, page, link, name))
    print(f"from link to seat: median {median(times):.2f} s, longest {max(times):.2f} s (3)")
    paths = {path.removeprefix("/yatzy/") for path in evening.site.requests}
    files = [(evening.site.folder / path).read_bytes() for path in paths]
    sent = sum(len(gzip.compress(file, 6)) for file in files)
    print(f"a guest loads {sum(map(len, files)) // 1000} kB, {sent // 1000} kB gzipped (120)")


def full_table(evening):
    host, *guests = (browser.start(evening.site.url) for browser in evening.browsers)
    link = open_to_guests(host.open().ready_for_offline(), "Ida", "virtual")
    pages = [sit_down(guest.page, link, name) for guest, name in zip(guests, GUESTS, strict=True)]
    move(host.page, "#start")
    return [host.page, *pages], link


def in_turn(pages):
    shown = f"() => document.querySelector('#live').dataset.version == {version(pages[0])}"
    for page in pages:
        page.wait_for_function(shown)
    return next((page for page in pages if page.locator("#play:not(.watched)").count()), None)


def taps(evening):
    pages, _ = full_table(evening)
    hosts, guests = [], []
    while page := in_turn(pages):
        (hosts if page is pages[0] else guests).append(page.evaluate(TIMED_TAP))
        page.wait_for_timeout(300)
    for name, each in (("host", hosts), ("guest", guests)):
        slow = quantiles(each, n=20)[-1]
        print(f"{name}: {len(each)} taps, median {median(each):.0f} ms, 95th percentile {slow:.0f}")
    print(f"a guest's tap takes {median(guests) / median(hosts):.2f}x the host's (2)")


def trouble(evening):
    pages, link = full_table(evening)
    host, guest, _, late = pages

    def time_to(what, page, selector, state="visible"):
        took = seconds(lambda: page.wait_for_selector(selector, state=state, timeout=120_000))
        print(f"{what}: {took:.1f} s")

    def open_link(what):
        late.goto("about:blank")
        late.goto(link)
        time_to(f"a new guest is told that {what} (15)", late, "#message p + p")

    with locked(host):
        began = time.perf_counter()
        time_to("a guest is told of a locked host", guest, "#connection:not(:empty)")
        guest.wait_for_selector("#trouble")
        print(f"and what to try (15): {time.perf_counter() - began:.1f} s")
        open_link("the host does not answer")
        # Until the guests knock as seldom as they ever do.
        guest.wait_for_timeout(60_000)
    time_to("back after the host is unlocked", guest, "#connection:empty", "attached")

    late.goto("about:blank")
    evening.relay.stop()
    open_link("no relay answers")
    evening.relay.start()
    time_to("in after the relay is back", late, "#live")

    late.goto("about:blank")
    with phones_kept_apart():
        open_link("the network keeps the phones apart")
    time_to("in after the network lets them talk", late, "#live")

    page = in_turn(pages)
    join_wifi("10.0.0")
    began = time.perf_counter()
    page.evaluate(TIMED_TAP)
    in_turn([page, *pages])
    print(f"a tap reaches the others after a new network: {time.perf_counter() - began:.1f} s")


def kills(evening):
    moves, lost, unseated = kill_at_table(evening.browsers, evening.site.url, 50)
    print(f"50 kills: {lost} of {moves} shown moves lost, and {unseated} seats (0)")


def measure(parts, folder):
    with ExitStack() as stack:
        relay = stack.enter_context(own_network())
        launcher = stack.enter_context(sync_playwright()).chromium
        browsers = [Browser(launcher, folder / name, for_benchmarks()) for name in ("Ida", *GUESTS)]
        site = stack.enter_context(hosted(folder / "site"))
        for part in parts:
            part(SimpleNamespace(browsers=browsers, site=site, relay=relay))
            for browser in browsers:
                browser.forget()


def main():
    parts = {part.__name__: part for part in (join, taps, trouble, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--built-in", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.built_in:
        measure([parts[name] for name in options.parts], options.built_in)
        return
    # The build may need the network, so it comes first.
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "site"), LOOPBACK)
        command = [sys.executable, "-m", __spec__.name, "--built-in", scratch, *options.parts]
        subprocess.run([*ISOLATED, *command], env={**os.environ, "PATH": PATH}, check=True)


if __name__ == "__main__":
    main()
