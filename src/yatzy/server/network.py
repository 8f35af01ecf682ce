"""This computer's sockets, and which of its addresses a phone at home is most likely to reach."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

from yatzy.engine import InvalidInput

BACKLOG = 2048
LAN_INTERFACE = "0.0.0.0"
_PORTS_TO_TRY = 10
_FILES_WANTED = 10_240
# What `select` can watch in Python for Windows.
_SOCKETS_ON_WINDOWS = 512
# Reserved for documentation, so no network has a route of its own to it.
_ELSEWHERE = ("192.0.2.1", 9)
_VPN_NAMES = ("utun", "tun", "tap", "wg", "ppp", "ipsec", "zt", "zerotier", "tailscale")
# Windows calls most adapters "Ethernet 2" or the like, but their hardware addresses tell:
# OpenVPN's, Cisco's, Fortinet's and GlobalProtect's.
_VPN_HARDWARE = ("00:ff:", "00:05:9a", "00:09:0f", "02:50:41")
# Networks that exist only inside this computer, for its containers and virtual machines.
_INNER_NAMES = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
_INNER_HARDWARE = ("0a:00:27",)


def listen(wanted: int, *, is_fixed: bool) -> socket.socket:
    """A loopback socket on the wanted port, or on another unless the port `is_fixed`."""
    nearby = range(wanted + 1, min(wanted + _PORTS_TO_TRY, 65536))
    for port in [wanted] if is_fixed else [wanted, *nearby, 0]:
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


def lan_addresses() -> list[str]:
    """The best guess first: that of the default route, unless a VPN has taken the route over."""
    routed, stats = _default_route_address(), psutil.net_if_stats()
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        if name not in stats or not stats[name].isup:
            continue
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        label, hardware = name.lower(), hardware.lower().replace("-", ":")
        is_inner = label.startswith(_INNER_NAMES) or hardware.startswith(_INNER_HARDWARE)
        is_vpn = (
            not hardware.strip("0:")
            or hardware.startswith(_VPN_HARDWARE)
            or label.startswith(_VPN_NAMES)
            or "vpn" in label
        )
        for address in (entry.address for entry in entries if entry.family == socket.AF_INET):
            ip = IPv4Address(address)
            if ip.is_loopback or ip.is_link_local or (is_inner and address != routed):
                continue
            # At home the router is number 1. Where we are, the network is of our own making.
            is_own_network = ip.packed[3] == 1
            guesses = is_own_network, not ip.is_private, ip.packed[0] != 192
            ranked.append((is_vpn, address != routed, *guesses, address))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def _default_route_address() -> str | None:
    """Connecting a datagram socket sends nothing. It only makes the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None
