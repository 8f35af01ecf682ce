"""The real programs that tests use. Run as a module, it installs what it can.

That is Node.js and Chromium, and with `--all` also the programs that `make test-all` adds. A test
is skipped, by name, when its program is missing. With `--strict` that is an error instead.
"""

import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from harness.chromium import headless_shell, system_chromium
from harness.network import RELAY_FOLDER, install_relay

SYSTEM_PYTHON = "/usr/bin/python3"
_QT = Path(__file__).parent.parent / "build" / "old-chromium"
_QT_WHEELS = ("PyQt5==5.14.2", "PyQtWebEngine==5.14.0", "PyQt5-sip==12.20.2")


@dataclass(frozen=True)
class Program:
    name: str
    debian: str
    # Commands or paths, of which any one will do.
    places: tuple[str, ...]

    def find(self):
        return next(filter(None, map(shutil.which, self.places)), None)

    @property
    def needed(self):
        """A mark for the tests that cannot run without it."""
        return pytest.mark.needs(self)


class _OldChromium(Program):
    def find(self):
        probe = f"import sys; sys.path.insert(0, {str(_QT)!r}); import PyQt5.QtWebEngineWidgets"
        return str(_QT) if _runs(sys.executable, probe) else None


class _WebKit(Program):
    def find(self):
        """The driver, if there is also a screen for it and GTK for the system's Python."""
        has_gtk = _runs(SYSTEM_PYTHON, "import gi; gi.require_version('WebKit2', '4.1')")
        return super().find() if has_gtk and shutil.which("Xvfb") else None


class _Relay(Program):
    def find(self):
        """With iproute2, since it is only ever run in a network namespace."""
        return super().find() if (RELAY_FOLDER / "nostr_relay").is_dir() else None


@cache
def _runs(python, code):
    command = [python, "-I", "-c", code]
    return shutil.which(python) and not subprocess.run(command, capture_output=True).returncode


FIREFOX = Program(
    "Firefox",
    "firefox-esr",
    ("firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox", "firefox"),
)
WEBKIT = _WebKit(
    "WebKitGTK", "webkit2gtk-driver xvfb python3-gi gir1.2-webkit2-4.1", ("WebKitWebDriver",)
)
POPPLER = Program("Poppler", "poppler-utils", ("pdftotext",))
LIBREOFFICE = Program(
    "LibreOffice",
    "libreoffice-calc",
    ("localc", "/Applications/LibreOffice.app/Contents/MacOS/soffice"),
)
NGINX = Program("nginx", "nginx-light", ("nginx", "/usr/sbin/nginx"))
IPROUTE = Program("iproute2", "iproute2", ("ip", "/usr/sbin/ip"))
RELAY = _Relay("nostr-relay", IPROUTE.debian, IPROUTE.places)
# The packages are the libraries that Qt's wheels leave to the system.
OLD_CHROMIUM = _OldChromium("Chromium 77", "libgl1 libxcursor1 libxi6 libxtst6", ())
PROGRAMS = (FIREFOX, WEBKIT, OLD_CHROMIUM, POPPLER, LIBREOFFICE, NGINX, IPROUTE, RELAY)


def missing():
    _runs.cache_clear()
    return [program for program in PROGRAMS if not program.find()]


def install_basics():
    """Chromium can be had without root, from Playwright."""
    packages = [] if shutil.which("npm") else ["nodejs", "npm"]
    packages += [] if system_chromium() else ["chromium"]
    packages += [] if headless_shell() else ["chromium-headless-shell"]
    # A browser needs some font of the system's, though the pages bring their own.
    _apt_install(packages and [*packages, "fonts-dejavu-core"])
    if not system_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def install_others():
    _apt_install([name for program in missing() for name in program.debian.split()])
    if sys.platform == "linux" and not RELAY.find():
        install_relay()
    if not _QT.exists() and (sys.platform, platform.machine()) == ("linux", "x86_64"):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
        subprocess.run([*pip, "--target", _QT, *_QT_WHEELS], check=False)


def _apt_install(packages):
    """Only as root on Debian or its kin."""
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        print("Installing", *packages, flush=True)
        apt = {"env": {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}, "check": False}
        subprocess.run(["apt-get", "update", "-qq"], **apt)
        subprocess.run(["apt-get", "install", "-yqq", "--no-install-recommends", *packages], **apt)


def main(options):
    install_basics()
    if "--all" in options:
        install_others()
        if left_out := ", ".join(program.name for program in missing()):
            if "--strict" in options:
                sys.exit(f"Could not install {left_out}.")
            print(f"Not installed, so their tests are left out: {left_out}.")


if __name__ == "__main__":
    main(sys.argv[1:])
