"""The phone app in Chromium. A first visit, a start, taps and memory are measured in turn with an
earlier commit's app.
"""

import argparse
import gzip
import random
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.earlier import checked_out, run_module
from benchmarks.measuring import seconds
from benchmarks.seeding import seed_history
from harness.chromium import for_benchmarks
from harness.network import LOOPBACK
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

NOW = "now"

# Notes when the last screen is drawn, when the app is awake, and when it has answered a tap that
# was made as soon as the page would take one.
WATCH_START = f"""new MutationObserver(() => {{
  const version = document.querySelector("#live:has(#play)")?.dataset.version;
  if (!version) return;
  window.shownAt ??= performance.now();
  if (document.querySelector("{AWAKE}")) window.awakeAt ??= performance.now();
  if (!window.tappedAt && !document.body.inert) {{
    window.tappedAt = version;
    setTimeout(() => ({NEXT_BUTTON})().click());
  }}
  if (window.tappedAt && version !== tappedAt) window.answeredAt ??= performance.now();
}}).observe(document, {{ subtree: true, childList: true, attributes: true }})"""

STOCK_PAGE = """<script type="module">
new Worker("worker.js", { type: "module" }).onmessage = () => {
  window.awakeAt = window.answeredAt = performance.now();
};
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


def visit(apps):
    """On loopback. The bytes are those of the files, gzipped, that the start page waits for."""
    for name, (browser, host) in apps.items():
        phone, began = browser.start(host.url), time.perf_counter()
        phone.page.goto(host.url, wait_until="commit")
        phone.page.wait_for_selector("#who", timeout=60_000)
        shown = time.perf_counter() - began
        phone.awake()
        print(f"{name}: start page at {shown:.2f} s, app at {time.perf_counter() - began:.1f} s")
        browser.close()
    browser, host = apps[NOW]
    browser.forget()
    host.requests.clear()
    host.answers = lambda path: path != "release.json"
    page = browser.start(host.url).page
    page.goto(host.url)
    page.wait_for_selector("#who")
    host.answers = lambda path: True
    paths = {path.removeprefix("/yatzy/") or "index.html" for path in host.requests}
    files = [host.folder / path for path in paths if not path.endswith((".woff2", "release.json"))]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"{NOW}: the start page takes {size / 1000:.0f} kB, fonts aside (target 100)")


def start(apps):
    browser, host = apps[NOW]
    stock = shutil.copytree(node_modules() / "pyodide", host.folder.parent / "stock")
    (stock / "index.html").write_text(STOCK_PAGE)
    (stock / "worker.js").write_text(STOCK_WORKER)
    for each, its_host in apps.values():
        phone = each.start(its_host.url).open().ready_for_offline()
        new_game(phone)
        phone.page.wait_for_timeout(1000)
        each.close()
    times = {name: [] for name in (*apps, "stock")}
    with hosted(stock) as other:
        for _ in range(9):
            for name, (each, its_host) in {**apps, "stock": (browser, other)}.items():
                page = each.start(its_host.url).page
                # The browser is busy with its own start at first.
                page.wait_for_timeout(1500)
                page.add_init_script(WATCH_START)
                page.goto(its_host.url)
                page.wait_for_function("() => window.answeredAt", polling=200, timeout=60_000)
                times[name].append(page.evaluate("[window.shownAt ?? 0, awakeAt, answeredAt]"))
                page.wait_for_timeout(1000)
                each.close()
    medians = {name: list(map(median, zip(*each, strict=True))) for name, each in times.items()}
    now, earlier, (_, bare, _) = medians.values()
    for name in apps:
        shown, awake, answered = medians[name]
        print(f"{name}: last screen at {shown:.0f} ms (target 300)")
        print(f"{name}: awake at {awake:.0f} ms, {awake / bare:.2f}x stock Pyodide's {bare:.0f}")
        print(f"{name}: the earliest tap is answered at {answered:.0f} ms")
    print(f"start: answered in {now[2] / earlier[1]:.2f} of the time that it was deaf (0.6)")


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


def backups(apps):
    """Taps with no backups, and at any moment of one backup after another."""
    browser, host = apps[NOW]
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


def taps(apps):
    times = {name: [] for name in apps}
    for _ in range(2):
        for name, (browser, host) in apps.items():
            times[name] += tap_times(browser.start(host.url).open("/").ready_for_offline())
            browser.close()
    for name, each in times.items():
        slow = quantiles(each, n=20)[-1]
        print(f"{name}: tap median {median(each):.0f} ms, 95th percentile {slow:.0f} ms")
    now, earlier = map(median, times.values())
    print(f"tap: {now / earlier:.2f} of the earlier median (0.33)")
    browser, host = apps[NOW]
    phone = browser.start(host.url).open("/").ready_for_offline()
    import_games(phone, host)
    print(f"tap: {median(tap_times(phone)) / now:.2f}x that with the games (1.5)")


def tab_megabytes(browser):
    """The memory that no other process shares."""
    return max(each.memory_full_info().uss for each in browser.tabs()) / 1e6


def memory(apps):
    for name, (browser, host) in apps.items():
        page = play_with_hints(browser, host).page
        print(f"{name}: {tab_megabytes(browser):.0f} MB after a game with hints")
        page.wait_for_timeout(45_000)
        print(f"{name}: {tab_megabytes(browser):.0f} MB after 45 s with nothing to do (250)")
        # With memory to spare, the browser leaves garbage lying that a phone would not.
        session = page.context.new_cdp_session(page)
        session.send("HeapProfiler.collectGarbage")
        session.send("Memory.simulatePressureNotification", {"level": "critical"})
        page.wait_for_timeout(3000)
        print(f"{name}: {tab_megabytes(browser):.0f} MB once the browser is told that it is short")
        browser.close()


def play_with_hints(browser, host):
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
    return phone


def coach(apps):
    browser, host = apps[NOW]
    phone = play_with_hints(browser, host)

    def solve(ruleset):
        return seconds(phone.ask_coach, rules=ruleset)

    there, here, saving = [], [], []
    for _ in range(5):
        there.append(solve("classic"))
        here.append(seconds(value_table, Rules(), fresh=True, threads=1))
        saving.append(solve("classic+saving"))
    ratio = median(there) / median(here)
    print(f"classic: solved in {median(there):.2f} s, {ratio:.1f}x this computer's one thread (4)")
    ratio = median(saving) / median(there)
    print(f"classic+saving: solved in {median(saving):.1f} s, {ratio:.1f}x classic (10)")
    for ruleset in ("maxi", "maxi+no-saving", "maxi+extra-roll"):
        browser.close()
        phone = browser.start(host.url).open()
        print(f"{ruleset}: solved in {solve(ruleset):.0f} s, in {tab_megabytes(browser):.0f} MB")


def kills(apps):
    browser, host = apps[NOW]
    moves, lost = kill_in_play(browser, host.url, 100)
    print(f"kills: {lost} of {moves} shown moves lost in 100 kills (0)")


def main():
    parts = {part.__name__: part for part in (visit, start, taps, memory, backups, coach, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--beside", default="754fcf9", help="the earlier commit")
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        total, first = megabytes(build(scratch / NOW, LOOPBACK))
        print(f"size: {total:.1f} MB gzipped (16), {first:.2f} MB before the first game (8)")
        with checked_out(options.beside) as tree:
            print(run_module(tree, "phone_build", "--output", scratch / options.beside), end="")
        launcher = stack.enter_context(sync_playwright()).chromium
        apps = {
            name: (
                Browser(launcher, scratch / f"profile-{name}", for_benchmarks()),
                stack.enter_context(hosted(scratch / name)),
            )
            for name in (NOW, options.beside)
        }
        for part in options.parts:
            parts[part](apps)
            for browser, _ in apps.values():
                browser.forget()


if __name__ == "__main__":
    main()
