"""Which of this computer's addresses a phone at home is most likely to reach."""

import socket
from ipaddress import IPv4Address

import psutil

# Reserved for documentation, so no network has a route of its own to it.
_ELSEWHERE = ("192.0.2.1", 9)
_VPN_NAMES = ("utun", "tun", "tap", "wg", "ppp", "ipsec", "zt", "zerotier", "tailscale")
# Windows calls most adapters "Ethernet 2" or the like, but their hardware addresses tell:
# OpenVPN's, Cisco's, Fortinet's and GlobalProtect's.
_VPN_HARDWARE = ("00:ff:", "00:05:9a", "00:09:0f", "02:50:41")
# Networks that exist only inside this computer, for its containers and virtual machines.
_INNER_NAMES = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
_INNER_HARDWARE = ("0a:00:27",)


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
