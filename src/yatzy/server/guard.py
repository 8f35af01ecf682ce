"""The checks that every request passes, and the headers and cookies on every answer."""

import re
import secrets
import socket
from asyncio import CancelledError
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yatzy.engine import YatzyError
from yatzy.i18n import Language, Words
from yatzy.i18n.language import chosen_or_header
from yatzy.server.site import ServedSite, Settings
from yatzy.tables.access import Forbidden, device_of, new_token
from yatzy.web.errors import refusal
from yatzy.web.limits import Limits
from yatzy.web.site import Visit

_DEVICE_COOKIE = "yatzy_device"
_LANGUAGE_COOKIE = "yatzy_lang"
# The longest that browsers allow.
_COOKIE_SECONDS = 400 * 24 * 3600
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # Links hold secrets. `no-referrer` would also blank the Origin of our own forms.
    "referrer-policy": "same-origin",
}
_KEY_COOKIE = "yatzy_key"
_OPEN_TO_GUESTS = re.compile(r"/(t|api/tables|static)/[^/]|/(sheet|rules|blank-pad|tv|)$")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class Guard:
    """`uploads` is as for `Limits`."""

    def __init__(self, app: ASGIApp, site: ServedSite, uploads: Mapping[str, int]) -> None:
        self._app = app
        self._site = site
        self._limits = Limits(site.settings, uploads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on to the app, or refuse it."""
        receive = self._limits.limited(scope, receive)
        request, site = Request(scope, receive), self._site
        token = _device_token(request)
        visit = request.state.visit = Visit(
            site,
            request,
            words=Words(_language(request)),
            device=device_of(token),
            is_household=_is_household(request, site.settings, site.key),
            phones=site.phones if _is_this_computer(request, site.settings) else None,
        )

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(MutableHeaders(scope=message), visit, token)
            await send(message)

        try:
            # Neither a phone that loses Wi-Fi in mid-form nor Ctrl-C is a fault to report.
            with suppress(ClientDisconnect, CancelledError):
                await self._app_or_refusal(visit)(scope, receive, send_with_headers)
        finally:
            # Visit and request refer to each other, and would stay until a full collection.
            del request.state.visit

    def _app_or_refusal(self, visit: Visit) -> ASGIApp:
        try:
            self._check(visit)
        except YatzyError as error:
            return refusal(visit, error)
        return self._app

    def _check(self, visit: Visit) -> None:
        request, settings = visit.request, self._site.settings
        self._limits.count_request(request.client.host if request.client else "")
        if not _is_our_host(request, settings, on_network=self._site.phones.is_on):
            raise Forbidden("unknown_host")
        if not _is_our_origin(request, settings):
            raise Forbidden("foreign_origin")
        if not _is_open_to_guests(request):
            visit.require_household()
        self._limits.check_stated_size(request)

    def _add_headers(self, headers: MutableHeaders, visit: Visit, token: str) -> None:
        headers.update(_HEADERS)
        request = visit.request
        is_static = request.scope["path"].startswith("/static/")
        headers.setdefault("cache-control", "no-cache" if is_static else "no-store")
        if is_static or request.scope["path"].startswith("/api/"):
            return
        cookies = {}
        # A form posted from another site comes without the cookie, and must not replace it.
        is_page = headers.get("content-type", "").startswith("text/html") or "location" in headers
        if is_page and _is_our_origin(request, self._site.settings):
            cookies[_DEVICE_COOKIE] = token
        if "lang" in request.query_params:
            cookies[_LANGUAGE_COOKIE] = visit.words.language
        if _is_key(request.query_params.get("key"), self._site.key):
            cookies[_KEY_COOKIE] = self._site.key
        settings = self._site.settings
        is_public = _is_public_host(request, settings)
        is_https = is_public and str(settings.public_url).startswith("https:")
        flags = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax" + "; Secure" * is_https
        for name, value in cookies.items():
            headers.append("set-cookie", f"{name}={value}; {flags}")


def _device_token(request: Request) -> str:
    token = request.cookies.get(_DEVICE_COOKIE, "")
    return token if re.fullmatch(r"[A-Za-z0-9_-]{32}", token) else new_token()


def _language(request: Request) -> Language:
    chosen = (request.query_params.get("lang"), request.cookies.get(_LANGUAGE_COOKIE))
    return chosen_or_header(chosen, request.headers.get("accept-language", ""))


def _is_our_host(request: Request, settings: Settings, *, on_network: bool) -> bool:
    """Another site can point a name of its own at us, but never an address or our own name."""
    name = _host_name(request)
    if _is_loopback(name) or _is_public_host(request, settings):
        return True
    return on_network and (_address(name) is not None or name in _own_names())


def _is_public_host(request: Request, settings: Settings) -> bool:
    """Whether the request came by the public address. A proxy may have left out its port."""
    return _host_name(request) == urlsplit(settings.public_url or "").hostname


def _is_our_origin(request: Request, settings: Settings) -> bool:
    """Whether the request came from one of our own pages, or from no page at all."""
    origin, host = request.headers.get("origin"), request.headers.get("host", "").lower()
    return origin in (None, f"http://{host}", settings.public_url)


def _is_open_to_guests(request: Request) -> bool:
    """A table's link is its own key, and rules are no secret. The start page checks for itself."""
    return _OPEN_TO_GUESTS.match(request.scope["path"]) is not None


def _is_key(offered: str | None, key: str) -> bool:
    """Whether this is the key, compared in constant time."""
    return offered is not None and secrets.compare_digest(
        offered.encode(errors="replace"), key.encode()
    )


def _is_household(request: Request, settings: Settings, key: str) -> bool:
    """Whether the request is from this computer, or carries the key."""
    offered = (
        request.cookies.get(_KEY_COOKIE),
        request.headers.get("x-yatzy-key"),
        request.query_params.get("key"),
    )
    return _is_this_computer(request, settings) or any(_is_key(text, key) for text in offered)


def _is_this_computer(request: Request, settings: Settings) -> bool:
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
