"""The adapters of systems that cannot be set up here. `home_network.py` has real ones."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from yatzy.server import network

CARD = "a4:83:e7:12:34:56"
MAC = [
    ("lo0", "127.0.0.1", ""),
    ("bridge100", "192.168.64.1", "a6:83:e7:00:00:64"),
    ("en0", "192.168.68.57", CARD),
    ("utun4", "10.5.0.2", ""),
]
WINDOWS = [
    ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0B"),
    ("Ethernet 3", "192.168.0.9", "00-05-9A-3C-7A-00"),
    ("Ethernet 4", "169.254.3.4", CARD),
    ("VMware Network Adapter VMnet8", "192.168.17.1", "00-50-56-C0-00-08"),
    ("vEthernet (WSL)", "172.20.0.1", "00-15-5D-01-02-03"),
    ("Wi-Fi", "10.0.0.5", CARD),
]


@pytest.mark.parametrize(
    ("adapters", "routed", "wanted"),
    [
        (MAC, "192.168.68.57", "192.168.68.57 192.168.64.1 10.5.0.2"),
        (MAC, "10.5.0.2", "192.168.68.57 192.168.64.1 10.5.0.2"),
        (MAC, None, "192.168.68.57 192.168.64.1 10.5.0.2"),
        (WINDOWS, "192.168.0.9", "10.0.0.5 192.168.0.9"),
        (WINDOWS[2:5], None, ""),
        ([("vEthernet (External)", "10.0.0.5", CARD)], "10.0.0.5", "10.0.0.5"),
    ],
)
def test_the_home_networks_address_comes_first(monkeypatch, adapters, routed, wanted):
    entries = {
        name: [
            SimpleNamespace(family=socket.AF_INET, address=address),
            *[SimpleNamespace(family=psutil.AF_LINK, address=hardware)] * bool(hardware),
        ]
        for name, address, hardware in adapters
    }
    up = dict.fromkeys(entries, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(network, "_default_route_address", lambda: routed)
    assert network.lan_addresses() == wanted.split()
