"""Listens on an address, and serves the application there until interrupted."""

import errno
import os
import socket
from collections.abc import Callable

import uvicorn

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.server.app import create_app
from tiebreak.server.guard import EVERYWHERE
from tiebreak.server.limits import Limits

USUAL_PORTS = range(8064, 8074)


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on `port`, or on the first of the usual ones that is free."""
    problem: Exception | None = None
    for each in USUAL_PORTS if port is None else [port]:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            plain = socket.create_server((host, each), family=family)
            # asyncio sends small answers at once only on a socket that is labelled TCP.
            return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, plain.detach())
        except (OSError, TypeError, UnicodeError) as error:
            problem = error
    if getattr(problem, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
        sentence = "{port:?Port {port} is|Ports {first} to {last} are} in use or not allowed."
        remedy = Remedy("Give another {}, or 0 for any.", "port")
        first, last = USUAL_PORTS[0], USUAL_PORTS[-1]
        raise UsageError(
            Message("port-taken", sentence, remedy=remedy, port=port, first=first, last=last)
        )
    sentence = "{host!r} is not an address of this computer."
    remedy = Remedy("Give another {}, or none.", "host")
    raise UsageError(Message("host-foreign", sentence, remedy=remedy, host=host))


def address(listener: socket.socket) -> str:
    """Where a browser on this computer finds the page."""
    host, port = listener.getsockname()[:2]
    if host in EVERYWHERE:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(listener: socket.socket, host: str, ready: Callable[[], None], limits: Limits) -> None:
    """Answer requests, and call `ready` once they can be answered."""
    # Workers start with `python -m`, which would import from the folder that we were started in.
    os.environ["PYTHONSAFEPATH"] = "1"
    config = uvicorn.Config(
        create_app(host, limits, ready),
        log_level="warning",
        access_log=False,  # an address can hold a player's name
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
