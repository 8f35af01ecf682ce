"""Whether a request is meant for us, and whether it comes from the household."""

import re
import secrets
import socket
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from fastapi import Request

from yatzy.server.settings import Settings

KEY_COOKIE = "yatzy_key"
_OPEN_TO_GUESTS = re.compile(r"/(t|api/tables|static)/[^/]|/(sheet|rules|blank-pad|tv|)$")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_our_host(request: Request, settings: Settings, *, on_network: bool) -> bool:
    """Another site can point a name of its own at us, but never an address or our own name."""
    name = _host_name(request)
    if _is_loopback(name) or is_public_host(request, settings):
        return True
    return on_network and (_address(name) is not None or name in _own_names())


def is_public_host(request: Request, settings: Settings) -> bool:
    """Whether the request came by the public address. A proxy may have left out its port."""
    return _host_name(request) == urlsplit(settings.public_url or "").hostname


def is_our_origin(request: Request, settings: Settings) -> bool:
    """Whether the request came from one of our own pages, or from no page at all."""
    origin, host = request.headers.get("origin"), request.headers.get("host", "").lower()
    return origin in (None, f"http://{host}", settings.public_url)


def is_open_to_guests(request: Request) -> bool:
    """A table's link is its own key, and rules are no secret. The start page checks for itself."""
    return _OPEN_TO_GUESTS.match(request.scope["path"]) is not None


def is_key(offered: str | None, key: str) -> bool:
    """Whether this is the key, compared in constant time."""
    return offered is not None and secrets.compare_digest(
        offered.encode(errors="replace"), key.encode()
    )


def is_household(request: Request, settings: Settings, key: str) -> bool:
    """Whether the request is from this computer, or carries the key."""
    offered = (
        request.cookies.get(KEY_COOKIE),
        request.headers.get("x-yatzy-key"),
        request.query_params.get("key"),
    )
    return is_this_computer(request, settings) or any(is_key(text, key) for text in offered)


def is_this_computer(request: Request, settings: Settings) -> bool:
    """Whether the request is from the host's own screen."""
    # A reverse proxy also connects from loopback, and need not say that it is one.
    if settings.public_url or any(name in request.headers for name in _PROXY_HEADERS):
        return False
    client = request.client.host if request.client else ""
    return _is_loopback(client) and _is_loopback(_host_name(request))


def _host_name(request: Request) -> str:
    found = re.fullmatch(
        r"(?:\[([0-9a-f:]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?",
        request.headers.get("host", "").lower(),
    )
    return (found[1] or found[2]) if found else ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return name == "localhost" or (address is not None and address.is_loopback)


@cache
def _own_names() -> tuple[str, ...]:
    name = socket.gethostname().lower()
    return name, f"{name.partition('.')[0]}.local"
