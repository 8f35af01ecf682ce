"""The browsers that Playwright cannot drive: Debian's Firefox and WebKit, and an old Chromium.

Each takes WebDriver's commands, over a wire of its own. Selenium would need geckodriver, which
Debian lacks.
"""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.programs import FIREFOX, OLD_CHROMIUM, SYSTEM_PYTHON
from tests.servers import eventually, spare_port

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_NOTE_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""


class Refused(Exception):
    """The browser could not carry out a command."""


class Driver(ExitStack):
    """One window. `goto` and `evaluate` are as on Playwright's page, so checks serve both."""

    def command(self, name, **fields):
        raise NotImplementedError

    def start(self, *arguments, env=(), **options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(arguments, env={**os.environ, **dict(env)}, **quiet | options)
        self.enter_context(process)
        self.callback(_end, process.pid)
        return process

    def goto(self, url):
        self.command("Navigate", url=url)
        self.note_errors()

    def note_errors(self):
        """From now on, what the page's scripts throw is listed in its `errors`."""
        self.evaluate(_NOTE_ERRORS)

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.command("ExecuteScript", script=script, args=[argument])

    def texts(self, selector):
        read = "(css) => [...document.querySelectorAll(css)].map((each) => each.textContent.trim())"
        return self.evaluate(read, selector)

    def wait_for(self, selector):
        def is_there():
            # A page that is being left cannot answer.
            with suppress(Refused):
                return self.texts(selector)

        return eventually(is_there)

    def click(self, selector):
        self.command("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        self.command("ElementSendKeys", id=self._find(selector), text=text)

    def _find(self, selector):
        self.wait_for(selector)
        return self.command("FindElement", using="css selector", value=selector)[_ELEMENT]

    def resize(self, width, height):
        self.command("SetWindowRect", width=width, height=height)
        eventually(lambda: self.evaluate("() => [innerWidth, innerHeight]") == [width, height])


class Firefox(Driver):
    """By Marionette, which is built in: each message is its length, a colon and JSON."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._port = folder, spare_port()
        settings = {
            "marionette.port": self._port,
            "toolkit.legacyUserProfileCustomizations.stylesheets": True,
            "intl.accept_languages": "da",
            "ui.prefersReducedMotion": 1,
            "ui.useOverlayScrollbars": 1,
            # Offline, Firefox still lets a worker fetch from loopback's own names. So the app
            # gets another name for this computer, which must pass for HTTPS.
            "network.dns.localDomains": "yatzy.test",
            "dom.securecontext.allowlist": "yatzy.test",
            "dom.caches.testing.enabled": True,
            "dom.serviceWorkers.testing.enabled": True,
            "fission.autostart": False,
            "dom.ipc.processPrelaunch.enabled": False,
        }
        (folder / "chrome").mkdir(parents=True, exist_ok=True)
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
        (folder / "user.js").write_text("\n".join(lines))
        # The toolbars would keep the window wider than a phone.
        narrow = "* { min-width: 0 !important } #navigator-toolbox { display: none !important }"
        (folder / "chrome" / "userChrome.css").write_text(narrow)

    def open(self):
        options = "--headless", "--marionette", "--no-remote", "--profile", self._folder
        env = {"HOME": str(self._folder), "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"}
        self.start(FIREFOX.find(), *options, env=env)
        self._wire = self.enter_context(eventually(lambda: _connection(self._port)))
        self._answers = self.enter_context(self._wire.makefile("rb"))
        self._read()
        self.command("NewSession")
        return self

    @contextmanager
    def offline(self):
        """As with Work Offline in its menu, or a phone in flight mode."""
        self._set_offline(True)
        try:
            yield
        finally:
            self._set_offline(False)

    def _set_offline(self, is_offline):
        self._send("Marionette:SetContext", value="chrome")
        self.evaluate("(value) => { Services.io.offline = value; }", is_offline)
        self._send("Marionette:SetContext", value="content")

    def _read(self):
        length = b""
        while (byte := self._answers.read(1)) not in b":":
            length += byte
        return json.loads(self._answers.read(int(length)))

    def command(self, name, **fields):
        return self._send(f"WebDriver:{name}", **fields)

    def _send(self, name, **fields):
        message = json.dumps([0, 1, name, fields])
        self._wire.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = self._read()
        if error:
            raise Refused(error["message"])
        return (result or {}).get("value")


class WebKit(Driver):
    """Safari's engine as GTK has it, by WebDriver's HTTP. It needs a screen, which Xvfb is."""

    _PATHS = {  # noqa: RUF012
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "FindElement": "element",
        "ElementClick": "element/{id}/click",
        "ElementSendKeys": "element/{id}/value",
        "SetWindowRect": "window/rect",
    }

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def open(self):
        screen = "-displayfd", "1", "-screen", "0", "2000x1300x24"
        display = self.start("Xvfb", *screen, stdout=subprocess.PIPE, text=True).stdout.readline()
        port = spare_port()
        env = {
            "DISPLAY": f":{display.strip()}",
            "HOME": str(self._folder),
            # Without a graphics card, drawing layers costs several times as much.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "NO_AT_BRIDGE": "1",
        }
        self.start("WebKitWebDriver", f"--port={port}", env=env)
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
        self._http = self.enter_context(client)
        eventually(lambda: _connection(port)).close()
        window = Path(__file__).with_name("webkit_window.py")
        options = {"binary": SYSTEM_PYTHON, "args": ["-I", str(window), str(self._folder)]}
        wish = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
        session = _value(client.post("/session", json=wish))["sessionId"]
        client.base_url = client.base_url.join(f"/session/{session}")
        return self

    def command(self, name, **fields):
        return _value(self._http.post(self._PATHS[name].format(**fields), json=fields))


class OldChromium(Driver):
    """Chromium 77, as Qt 5.14 carries it. It shows and runs scripts, and takes no taps."""

    def open(self):
        env = {
            "PYTHONPATH": OLD_CHROMIUM.find(),
            "QT_QPA_PLATFORM": "offscreen",
            "QT_QUICK_BACKEND": "software",
            # Its sandbox predates the system calls that today's C library makes.
            "QTWEBENGINE_DISABLE_SANDBOX": "1",
            "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --force-prefers-reduced-motion",
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        window = Path(__file__).with_name("qt_window.py")
        self._process = self.start(sys.executable, window, env=env, **pipes)
        return self

    def command(self, name, **fields):
        print(json.dumps([name, fields]), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        if "error" in answer:
            raise Refused(answer["error"])
        return answer.get("value")


def _connection(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), timeout=120)


def _value(answer):
    if answer.is_error:
        raise Refused(answer.text)
    return answer.json()["value"]


def _end(pid):
    """End a process and all that it has started."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (*parent.children(recursive=True), parent):
            with suppress(psutil.NoSuchProcess):
                # Xvfb has a socket to remove. A browser may take long over it, or never finish.
                process.terminate() if process.name() == "Xvfb" else process.kill()
