"""The phone app in Chromium: `python -m benchmarks.phone [start taps coach kills]`."""

import argparse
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


def tap_times(phone):
    new_game(phone)
    page, times = phone.page, []
    while milliseconds := page.evaluate(TIMED_TAP):
        times.append(milliseconds)
        page.wait_for_timeout(150)
    return median(times)


def taps(browser, host):
    phone = browser.start(host.url).open().ready_for_offline()
    empty = tap_times(phone)
    seed_history(host.folder.parent / "computer", 1000)
    with history_in(host.folder.parent / "computer") as history:
        backup = b"".join(export(history))
    began = time.perf_counter()
    phone.client().post("/api/history/import", content=backup).raise_for_status()
    stored = len(phone.history.finished())
    print(f"import: {stored} games stored after {time.perf_counter() - began:.0f} s")
    full = tap_times(phone)
    print(f"tap: median {empty:.0f} ms (50); {full / empty:.2f}x that with the games (1.5)")


def tab_megabytes(browser):
    """The memory that no other process shares."""
    tabs = [each for each in browser.processes() if "--type=renderer" in " ".join(each.cmdline())]
    return max(each.memory_full_info().uss for each in tabs) / 1e6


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
    parts = {part.__name__: part for part in (start, taps, coach, kills)}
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
