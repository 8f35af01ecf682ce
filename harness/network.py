"""A network of our own, from which nothing outside can be reached, and a Nostr relay in it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from phone_build.servers import Servers

ISOLATED = ["unshare", "--map-root-user", "--net"]
PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/sbin"])
RELAY_FOLDER = Path(__file__).parent.parent / "build" / "nostr-relay"
RELAY_PORTS = (7447, 7448)
# Every build that a test or a benchmark makes has these in place of the public ones.
LOOPBACK = Servers([f"ws://127.0.0.1:{port}" for port in RELAY_PORTS], ice=[])


def can_isolate():
    """Whether this machine lets us make a network namespace with an adapter in it."""
    trial = [*ISOLATED, "ip", "link", "add", "type", "veth"]
    env = {**os.environ, "PATH": PATH}
    return bool(shutil.which("unshare")) and not subprocess.run(trial, env=env).returncode


def is_isolated():
    """Whether this is a new namespace, which has no address and no adapter that is up."""
    return not any(adapter.isup for adapter in psutil.net_if_stats().values())


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def add_adapter(name, address):
    ip(
        f"link add {name} type veth peer name {name}-end",
        f"address add {address}/24 dev {name}",
        f"link set {name}-end up",
        f"link set {name} up",
    )


def join_wifi(network):
    """Move to another network that leads nowhere, such as `192.168.1`. WebRTC shuns loopback."""
    ip(
        "address flush dev wlan0",
        f"address add {network}.2/24 dev wlan0",
        f"route add default via {network}.1",
    )


@contextmanager
def phones_kept_apart():
    """As on a guest network: the relays can be reached, and the other phones cannot."""
    # The rule for this machine's own addresses comes first, and must make way.
    ip("rule add pref 2 lookup local", "rule delete pref 0")
    ip("rule add pref 1 to 192.168.1.2 blackhole")
    yield
    ip("rule delete pref 1")


def install_relay():
    """Apart from our own packages, since it would change how uvicorn runs."""
    pins = Path(__file__).with_name("relay-requirements.txt")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--requirement", pins]
    subprocess.run([*pip, "--target", RELAY_FOLDER], check=False)


class Relay:
    """PyPI's nostr-relay on loopback. It checks each event's signature and time."""

    def __init__(self, port):
        self.port, self.process = port, None

    def start(self):
        self._folder = tempfile.TemporaryDirectory()
        checks = ("is_not_too_large", "is_signed", "is_recent")
        storage = {
            "sqlalchemy.url": "sqlite+aiosqlite:///events.db",
            "validators": [f"nostr_relay.validators.{check}" for check in checks],
        }
        server = {"bind": f"127.0.0.1:{self.port}", "loglevel": "warning"}
        # Most public relays run strfry, which takes no passing event that is a minute old.
        settings = {"storage": storage, "gunicorn": server, "oldest_event": 60}
        Path(self._folder.name, "config.yaml").write_text(json.dumps(settings))
        serve = "from nostr_relay.cli import main; main()"
        self.process = psutil.Popen(
            [sys.executable, "-S", "-c", serve, "-c", "config.yaml", "serve", "--use-uvicorn"],
            cwd=self._folder.name,
            env={"PYTHONPATH": str(RELAY_FOLDER)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while self.process.poll() is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        raise RuntimeError("the relay did not start")

    def callers(self):
        """How many sockets are open to it."""
        return sum(each.status == "ESTABLISHED" for each in self.process.net_connections())

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self._folder.cleanup()
        self.process = None
