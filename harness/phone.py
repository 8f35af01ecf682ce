"""The built app in a browser, and ways to look inside it."""

import json
import random
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil

from harness.pages import give, move, open_lobby, open_table, version
from harness.stored import Stored
from phone_build.release import write_release
from yatzy import Rules
from yatzy.store.database import FILE_NAME, Database

SCREEN = {"viewport": {"width": 390, "height": 664}, "locale": "da-DK", "reduced_motion": "reduce"}
AWAKE = "html:not([data-loading], [data-waking]) > body:not(.splash)"
STARTING_MS = 120_000
IPHONE = """
  Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""
SHORT = Rules.parse("upper-only")

# Runs in the app's worker.
_HELPERS = """
import json, random
from yatzy.phone import bridge

rng, faces = random.Random(1), []

def loaded_dice(count):
    return [faces.pop(0) if faces else rng.randint(1, 6) for _ in range(count)]

async def request(method, path, query, headers, body):
    answer = {"body": ""}

    async def receive():
        return {"type": "http.request", "body": body.encode("latin-1")}

    async def send(message):
        answer["body"] += message.get("body", b"").decode("latin-1")
        if "status" in message:
            answer["status"] = message["status"]
            answer["headers"] = [[k.decode(), v.decode()] for k, v in message["headers"]]

    scope = {
        "type": "http", "asgi": {"spec_version": "2.4"}, "method": method, "path": path,
        "query_string": query.encode(), "headers": [(k.encode(), v.encode()) for k, v in headers],
    }
    await bridge.app(scope, receive, send)
    return json.dumps(answer)
"""

_ASK_COACH = """
from functools import partial
from yatzy import Rules
from yatzy.coach import jobs

rules, job = Rules.parse(ruleset), bridge.app.site.runner.job
if solves:
    await job("solves-5", partial(jobs.solve, rules, True), lambda done: None)
await job("hints-5", partial(jobs.load, rules))
"""

_RECALL = """(name) => new Promise((resolve) => {
  indexedDB.open("yatzy /yatzy/").onsuccess = ({ target: { result: db } }) => {
    const asked = db.transaction("facts").objectStore("facts").get(name);
    asked.onsuccess = () => resolve(asked.result);
  };
})"""


def with_workers_that_begin(script, built, folder):
    """A copy of the app, in which Python's workers first run `script`."""
    shutil.copytree(built, folder)
    for worker in folder.glob("[aj]*_worker.js"):
        worker.write_bytes(script.encode() + worker.read_bytes())
    write_release(folder)
    return folder


class Phone:
    """One tab with the app in it. It also stands in for the `site` of the browser tests."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.local_url = f"{url}#"
        self.settings = SimpleNamespace(roller=SimpleNamespace(give=self._give))
        self._prepared = None

    def open(self, address=""):
        self.page.goto(self.url + (address and f"#{address}"), wait_until="commit")
        return self.awake()

    def awake(self):
        self.page.wait_for_selector(AWAKE, state="attached", timeout=STARTING_MS)
        return self

    def ready_for_offline(self):
        self.page.wait_for_selector("#offline-notice.ready", timeout=STARTING_MS)
        return self

    def begin(self):
        """Start a short game for Ida, with real dice."""
        open_table(self.page, self.local_url, ["Ida"], "real", f"?rules={SHORT}")
        # Version 1.0 has a lobby for one.
        if self.page.locator("#lobby").count():
            move(self.page, "#start")
        return self.page

    @property
    def worker(self):
        return self._latest("app_worker.js")

    @property
    def job_worker(self):
        return self._latest("job_worker.js")

    def _latest(self, script):
        return [each for each in self.page.workers if each.url.endswith(script)][-1]

    def recall(self, name):
        """What the shell has under this name in IndexedDB."""
        return self.page.evaluate(_RECALL, name)

    def ask_coach(self, solves=True, rules=SHORT):
        """The mean of a game, from the coach's storage. `solves` first writes it there."""
        return self.python(f"solves, ruleset = {solves}, '{rules}'{_ASK_COACH}")

    def python(self, code):
        """The value of Python code, run beside the app."""
        if self._prepared is not self.worker:
            self._prepared = self.worker
            self.python(_HELPERS)
        return self.worker.evaluate("(code) => python.runPythonAsync(code)", code)

    def load_dice(self):
        """Seeded dice, and computers that do not pause."""
        self.python(
            "rng.seed(1); faces.clear(); bridge.app.site.tables.roller = loaded_dice\n"
            "bridge.app.site._computers._seconds_per_step = 0"
        )

    def _give(self, *faces):
        self.python(f"faces += {faces}")

    def file(self, name):
        """A file in the phone's data folder."""
        return bytes.fromhex(self.python(f"open('/yatzy/{name}', 'rb').read().hex()"))

    @property
    def database(self):
        """A copy of the phone's database as it is now."""
        self._copy = tempfile.TemporaryDirectory()
        (Path(self._copy.name) / FILE_NAME).write_bytes(self.file(FILE_NAME))
        return Database(Path(self._copy.name))

    @property
    def history(self):
        return Stored(self.database)

    def client(self):
        """For the API, as `client` is on a computer."""

        def forward(request):
            url = request.url
            if url.fragment:
                url = httpx.URL(url.fragment)
            parts = [request.method, url.path, url.query.decode(), request.headers.multi_items()]
            call = f"await request(*{[*parts, request.read().decode('latin-1')]!r})"
            answer = json.loads(self.python(call))
            body = answer["body"].encode("latin-1")
            return httpx.Response(answer["status"], headers=answer["headers"], content=body)

        return httpx.Client(transport=httpx.MockTransport(forward), base_url="http://phone")


class Browser:
    """A Chromium whose storage lies in `profile`, so that it can be killed and started again."""

    def __init__(self, browser_type, profile, launch_options):
        self._type, self._profile = browser_type, profile
        self._options = {**launch_options, **SCREEN}
        self.context = None

    def start(self, url, **options):
        self.context = self._type.launch_persistent_context(
            self._profile, **{**self._options, **options}
        )
        return Phone(self.context.pages[0], url)

    def processes(self):
        mine = psutil.Process().children(recursive=True)
        for process in mine:
            with suppress(psutil.Error):
                line = " ".join(process.cmdline())
                if f"--user-data-dir={self._profile}" in line and "--type=" not in line:
                    return [process, *process.children(recursive=True)]
        return []

    def tabs(self):
        return [each for each in self.processes() if "--type=renderer" in " ".join(each.cmdline())]

    def kill(self):
        processes = self.processes()
        assert processes
        # Stopped first, so that none gets to tidy up after another.
        for end in (psutil.Process.suspend, psutil.Process.kill):
            for process in processes:
                with suppress(psutil.Error):
                    end(process)
        self.close()

    def close(self):
        if self.context:
            with suppress(Exception):
                self.context.close()
        self.context = None

    def forget(self):
        """Close it, and delete all that it has stored."""
        self.close()
        shutil.rmtree(self._profile, ignore_errors=True)


# The button for the next move. A box that gives 0 is opened first, since it asks.
NEXT_BUTTON = """() => {
  const one = (selector) => document.querySelector(selector);
  if (one("#boxes .offer") || !one("#boxes .zero")) return one("#boxes .offer") ?? one("#roll");
  one("#boxes .zero").click();
  return one("dialog[open] .strike");
}"""
# Plays on by itself, and tells each version that it has shown.
PLAY_ON = f"""() => {{
  const live = document.querySelector("#live");
  const tap = () => (({NEXT_BUTTON})() ?? document.querySelector("#rematch, #start"))?.click();
  new MutationObserver(() => {{
    console.log(`shown ${{live.dataset.version}}`);
    setTimeout(tap);
  }}).observe(live, {{ attributeFilter: ["data-version"] }});
  tap();
}}"""


def new_game(phone, names=("Ida", "Bo", "Mor", "Far"), hints=False):
    open_lobby(phone.page, phone.local_url, names, "virtual")
    if hints:
        # Version 1.0 has the button in the lobby itself.
        old = phone.page.locator("#hints-0")
        move(phone.page, old) if old.count() else give(phone.page, 0, "hints")
    move(phone.page, "#start")


def kill_in_play(browser, url, kills, seed=1):
    """Kill the browser in mid-game. Gives the moves that were shown, and those of them lost."""
    rng, shown, lost = random.Random(seed), [0], 0
    phone = browser.start(url).open()
    new_game(phone)
    table = phone.page.url.partition("#")[2]
    for _ in range(kills):
        page = phone.page
        page.on("console", lambda line: shown.extend(map(int, line.text.split("shown ")[1:])))
        with page.expect_console_message(lambda line: "shown" in line.text):
            page.evaluate(PLAY_ON)
        page.wait_for_timeout(rng.uniform(0, 400))
        browser.kill()
        phone = browser.start(url).open(table)
        lost += max(0, max(shown) - version(phone.page))
        phone.database.check()
    return len(set(shown)) - 1, lost
