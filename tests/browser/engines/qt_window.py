"""A window of Qt's Chromium that takes one command a line and answers each with a line."""

import json
import sys

from PyQt5.QtCore import QEventLoop, QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication

app = QApplication(["old-chromium"])
view = QWebEngineView()
view.page().profile().setHttpAcceptLanguage("da")
view.show()


def awaited(start):
    """What `start` hands to the callback that it is given."""
    loop, results = QEventLoop(), []
    start(lambda result: (results.append(result), loop.quit()))
    if not results:
        loop.exec()
    return results[0]


def navigate(url):
    view.load(QUrl(url))
    awaited(view.loadFinished.connect)
    view.loadFinished.disconnect()
    return {}


def execute(script, args):
    call = f"(function () {{ {script} }})(...{json.dumps(args)})"
    code = f"try {{ JSON.stringify({{value: {call}}}) }} catch (e) {{ JSON.stringify({{error: `${{e}}`}}) }}"  # noqa: E501
    answer = awaited(lambda done: view.page().runJavaScript(code, done))
    return json.loads(answer) if answer else {"error": "the script did not run"}


def resize(width, height):
    view.resize(width, height)
    return {}


COMMANDS = {
    "Navigate": navigate,
    "ExecuteScript": execute,
    "SetWindowRect": resize,
}


def answer():
    line = sys.stdin.readline()
    if not line:
        return app.quit()
    name, fields = json.loads(line)
    return print(json.dumps(COMMANDS[name](**fields)), flush=True)


commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
commands.activated.connect(answer)
app.exec()
