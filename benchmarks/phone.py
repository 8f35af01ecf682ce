"""The phone app in Chromium: `python -m benchmarks.phone [start taps backups coach kills]`."""

import argparse
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.measuring import seconds
from benchmarks.seeding import seed_history
from harness.chromium import for_benchmarks
from harness.pages import move
from harness.phone import AWAKE, NEXT_BUTTON, Browser, kill_in_play, new_game
from phone_build.hosting import hosted
from phone_build.release import megabytes
from phone_build.site import build
from phone_build.tools import node_modules
from yatzy import Rules
from yatzy.history.exporting import export
from yatzy.history.queries import history_in
from yatzy.solver import value_table

# Notes when the last screen is drawn, and when it can be tapped.
WATCH_START = f"""new MutationObserver(() => {{
  if (document.querySelector("#play")) window.shownAt ??= performance.now();
  if (document.querySelector("{AWAKE} #play")) window.awakeAt ??= performance.now();
}}).observe(document, {{ subtree: true, childList: true, attributes: true }})"""

STOCK_PAGE = """<script type="module">
new Worker("worker.js", { type: "module" }).onmessage = () => (window.awakeAt = performance.now());
</script>"""
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(1);'


# Makes a move, and gives the milliseconds until the frame that shows it. Nothing at the end.
TIMED_TAP = f"""() => new Promise((resolve, reject) => {{
  const button = ({NEXT_BUTTON})(), began = performance.now();
  if (!button) return resolve();
  const watch = new MutationObserver(() => {{
    watch.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - began));
  }});
  watch.observe(document.querySelector("#live"), {{ attributeFilter: ["data-version"] }});
  setTimeout(reject, 30000, "the tap changed nothing");
  button.click();
}})"""


BACKUPS_BY_HAND = """
import asyncio, time
from yatzy.history import slices as slicing

service, advance, slices = bridge.app.site.backups, slicing._advance, []
service.close()

def timed(steps):
    began = time.perf_counter()
    try:
        return advance(steps)
    finally:
        slices.append(time.perf_counter() - began)

async def back_up():
    service.notice_commit()
    await service.back_up()
    assert service.problem is None

async def back_up_for_ever():
    while True:
        await back_up()

slicing._advance = timed
"""


def start(browser, host):
    stock = shutil.copytree(node_modules() / "pyodide", host.folder.parent / "stock")
    (stock / "index.html").write_text(STOCK_PAGE)
    (stock / "worker.js").write_text(STOCK_WORKER)
    phone = browser.start(host.url).open().ready_for_offline()
    new_game(phone)
    phone.page.wait_for_timeout(1000)
    times = {host.url: [], "stock": []}
    with hosted(stock) as other:
        for _ in range(5):
            for name, url in ((host.url, host.url), ("stock", other.url)):
                browser.close()
                page = browser.start(url).page
                # The browser is busy with its own start at first.
                page.wait_for_timeout(1500)
                page.add_init_script(WATCH_START)
                page.goto(url)
                page.wait_for_function("() => window.awakeAt", polling=200, timeout=60_000)
                times[name].append(page.evaluate("[window.shownAt ?? 0, window.awakeAt]"))
    (shown, awake), (_, bare) = (map(median, zip(*each, strict=True)) for each in times.values())
    print(f"start: last screen at {shown:.0f} ms (target 300)")
    print(f"start: taps at {awake:.0f} ms, {awake / bare:.2f}x stock Pyodide's {bare:.0f} (1.5)")


def tap_times(phone, pause=lambda: 150):
    new_game(phone)
    page, times = phone.page, []
    while milliseconds := page.evaluate(TIMED_TAP):
        times.append(milliseconds)
        page.wait_for_timeout(pause())
    return times


def import_games(phone, host):
    with tempfile.TemporaryDirectory(dir=host.folder.parent) as computer:
        seed_history(Path(computer), 1000, games_an_event=20)
        with history_in(Path(computer)) as history:
            backup = b"".join(export(history))
    began = time.perf_counter()
    phone.client().post("/api/history/import", content=backup).raise_for_status()
    stored = len(phone.history.finished())
    print(f"import: {stored} games stored after {time.perf_counter() - began:.0f} s")


def backups(browser, host):
    """Taps with no backups, and at any moment of one backup after another."""
    phone = browser.start(host.url).open().ready_for_offline()
    import_games(phone, host)
    phone.python(BACKUPS_BY_HAND)
    phone.python("await back_up(); slices.clear()")
    took = seconds(phone.python, "await back_up()")
    longest = phone.python("max(slices)") * 1000
    print(f"backup: {took:.1f} s, of which the longest step took {longest:.0f} ms")
    rng = random.Random(1)
    quiet = tap_times(phone)
    phone.python("for_ever = asyncio.ensure_future(back_up_for_ever()); 0")
    # Now and then a copy gets done, so that taps meet its check too.
    busy = tap_times(phone, lambda: rng.uniform(50, 300) + 600 * took * (rng.random() < 0.1))
    for name, figure in (("median", median), ("longest", max)):
        ratio = figure(busy) / figure(quiet)
        print(f"backup: {name} tap {figure(busy):.0f} ms, {ratio:.2f}x that without a backup")


def taps(browser, host):
    phone = browser.start(host.url).open().ready_for_offline()
    empty = median(tap_times(phone))
    import_games(phone, host)
    full = median(tap_times(phone))
    print(f"tap: median {empty:.0f} ms (50); {full / empty:.2f}x that with the games (1.5)")


def tab_megabytes(browser):
    """The memory that no other process shares."""
    return max(each.memory_full_info().uss for each in browser.tabs()) / 1e6


def coach(browser, host):
    browser.start(host.url).open().ready_for_offline()
    browser.close()
    phone = browser.start(host.url).open()
    page = phone.page
    new_game(phone, ["Ida"], hints=True)
    for _ in range(15):
        move(page, "#roll")
        page.click("#to-hint")
        page.wait_for_selector("#advice", timeout=120_000)
        page.keyboard.press("Escape")
        page.evaluate(TIMED_TAP)
    print(f"memory: {tab_megabytes(browser):.0f} MB after a game with hints (300)")
    # With memory to spare, the browser leaves garbage lying that a phone would not.
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    session.send("Memory.simulatePressureNotification", {"level": "critical"})
    page.wait_for_timeout(3000)
    print(f"memory: {tab_megabytes(browser):.0f} MB once the browser is told that it is short")
    [worker] = [each for each in page.workers if each.url.endswith("job_worker.js")]
    solve = "import yatzy.solver as s, yatzy; s.value_table(yatzy.Rules(), fresh=True) and 0"
    there, here = [], []
    for _ in range(5):
        there.append(seconds(worker.evaluate, "(code) => python.runPython(code)", solve))
        here.append(seconds(value_table, Rules(), fresh=True, threads=1))
    ratio = median(there) / median(here)
    print(f"classic: solved in {median(there):.2f} s, {ratio:.1f}x this computer's one thread (4)")


def kills(browser, host):
    moves, lost = kill_in_play(browser, host.url, 100)
    print(f"kills: {lost} of {moves} shown moves lost in 100 kills (0)")


def main():
    parts = {part.__name__: part for part in (start, taps, backups, coach, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    chosen = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        total, first = megabytes(build(Path(scratch) / "site"))
        print(f"size: {total:.1f} MB gzipped (16), {first:.1f} MB before the first game (11)")
        with hosted(Path(scratch) / "site") as host:
            for name in chosen:
                browser = Browser(playwright.chromium, Path(scratch) / name, for_benchmarks())
                parts[name](browser, host)
                browser.close()


if __name__ == "__main__":
    main()
