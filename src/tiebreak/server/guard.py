"""Turns away requests that another site made, and puts the safety headers on every answer."""

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
EVERYWHERE = ("0.0.0.0", "::")


def is_loopback(name: str) -> bool:
    """Whether a name or an address can only mean this computer."""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.lower() == "localhost"


def is_ours(host_header: str, listening_on: str) -> bool:
    """Any other name could be one that a stranger's page has pointed at this computer."""
    found = _HOST.fullmatch(host_header.lower())
    if not found:
        return False
    name = found[1] or found[2]
    if is_loopback(name) or name == listening_on.lower():
        return True
    if listening_on not in EVERYWHERE:
        return False
    try:
        return bool(ip_address(name))
    except ValueError:
        return name.removesuffix(".local") == socket.gethostname().lower().removesuffix(".local")


class Guard:
    """Middleware around the whole application, so that no answer goes without the headers."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app, self.host = app, host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        problem = self._problem(Headers(scope=scope))
        app = JSONResponse({"errors": [problem]}, 403) if problem else self.app
        return await app(scope, receive, send_guarded)

    def _problem(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not is_ours(host, self.host):
            return "This server does not answer to that name. Use the address that it printed."
        own = (f"http://{host}", f"https://{host}")
        if any(origin.lower() not in own for origin in headers.getlist("origin")):
            return "Pages of other sites may not call this server. Call it from your own server."
        return None
