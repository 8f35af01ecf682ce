"""The servers through which phones find each other, unless the publisher names others."""

import re
from argparse import ArgumentTypeError
from typing import NamedTuple
from urllib.parse import unquote

# From the list of Trystero 0.26 (github.com/dmotz/trystero), which uses relays in the same way.
RELAYS = (
    "wss://nos.lol,wss://nostr.robosats.org,wss://cdn.satellite.earth,"
    "wss://nostr.stakey.net,wss://relay.routstr.com,wss://relay.degmods.com"
)
ICE = "stun:stun.cloudflare.com:3478,stun:stun.l.google.com:19302"

_HOST = r"[A-Za-z0-9.-]+(?::[0-9]{1,5})?"
# A page on HTTPS may open a plain socket only to its own computer.
_RELAY = re.compile(rf"(wss://{_HOST}|ws://(?:127\.0\.0\.1|localhost):[0-9]{{1,5}})(?:/[\w./-]*)?")
_STUN = re.compile(f"stun:{_HOST}")
_TURN = re.compile(rf"(turns?:)([^:@]+):([^@]+)@({_HOST}(?:\?transport=(?:udp|tcp))?)")


class Servers(NamedTuple):
    """`relays` are Nostr relays, and `ice` is as `RTCPeerConnection` takes its servers."""

    relays: list[str]
    ice: list[dict[str, str]]


def relays_in(text: str) -> list[str]:
    """Raises `ArgumentTypeError` unless it is addresses with commas between them."""
    urls = [url.strip() for url in text.split(",")]
    for url in urls:
        if not _RELAY.fullmatch(url):
            raise ArgumentTypeError(f"{url!r} is no relay, such as wss://relay.example.org")
    return urls


def ice_in(text: str) -> list[dict[str, str]]:
    """The same for STUN and TURN servers, or `none`."""
    return [] if text == "none" else [_ice_server(url.strip()) for url in text.split(",")]


def _ice_server(url: str) -> dict[str, str]:
    if _STUN.fullmatch(url):
        return {"urls": url}
    if found := _TURN.fullmatch(url):
        scheme, user, password, place = found.groups()
        return {"urls": scheme + place, "username": unquote(user), "credential": unquote(password)}
    raise ArgumentTypeError(f"{url!r} is neither stun:HOST:PORT nor turn:USER:PASSWORD@HOST:PORT")
