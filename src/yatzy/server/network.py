"""This computer's sockets."""

import socket
import sys
from contextlib import suppress

from yatzy.engine import InvalidInput
from yatzy.server.settings import Settings

BACKLOG = 2048
LAN_INTERFACE = "0.0.0.0"
_PORTS_TO_TRY = 10
_FILES_WANTED = 10_240
# What `select` can watch in Python for Windows.
_SOCKETS_ON_WINDOWS = 512


def listen(settings: Settings) -> socket.socket:
    """A loopback socket on the wanted port, or on another unless a proxy counts on that one."""
    nearby = range(settings.port + 1, min(settings.port + _PORTS_TO_TRY, 65536))
    for port in [settings.port] if settings.public_url else [settings.port, *nearby, 0]:
        try:
            _check_free(port)
            return socket.create_server(("127.0.0.1", port), backlog=BACKLOG)
        except OSError as error:
            reason = error.strerror
    raise InvalidInput("cannot_listen", reason=reason)


def listen_beside(loopback: socket.socket) -> socket.socket:
    """A socket on the same port at every address, including those that the computer gets later."""
    # Only Linux needs both sockets to agree to that.
    shares = sys.platform == "linux"
    if sys.platform == "linux":
        loopback.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    address = LAN_INTERFACE, loopback.getsockname()[1]
    return socket.create_server(address, backlog=BACKLOG, reuse_port=shares)


def _check_free(port: int) -> None:
    """macOS lets one program have a port on loopback while another has it on every address."""
    for host in ("127.0.0.1", LAN_INTERFACE):
        with socket.socket() as trial:
            if sys.platform != "win32":
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))


def raise_file_limit() -> int:
    """How many files and sockets may be open. macOS starts at 256, too few for many phones."""
    if sys.platform == "win32":
        return _SOCKETS_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= _FILES_WANTED:
        return _FILES_WANTED
    wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
