"""A server on this computer that stands in for both sites. No request gets past it."""

import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib import request
from urllib.parse import parse_qsl

import pytest

from tiebreak.links import fetching, visit


class Asked(NamedTuple):
    address: str  # without the scheme
    headers: object
    form: dict


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.asked = Asked(self.headers["host"] + self.path, self.headers, dict(parse_qsl(body)))
        self.server.asked.append(self.asked)
        self.close_connection = True
        page = self.server.pages.get(self.asked.address, answer(404))
        with suppress(OSError):
            (page if callable(page) else answer(200, page))(self)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def answer(status, content=b"", **headers):
    """A page with this status. A header given as None is left out."""

    def send(handler):
        handler.send_response(status)
        for name, value in {
            "content_length": len(content),
            "connection": "close",
            **headers,
        }.items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return send


@pytest.fixture
def sites(monkeypatch):
    """Its `pages` are bytes or handlers, by address. `asked` lists the requests."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.pages, server.asked = {}, []

    class Here(request.HTTPSHandler):
        """Whatever host is asked for, the connection goes to this server."""

        def __init__(self):
            request.AbstractHTTPHandler.__init__(self)

        def https_open(self, asked):
            def connection(_, timeout):
                return HTTPConnection("127.0.0.1", server.server_port, timeout)

            return self.do_open(connection, asked)

    monkeypatch.setattr(request, "HTTPSHandler", Here)
    monkeypatch.setattr(request, "getproxies", dict)
    monkeypatch.setattr(visit, "PAUSE", 0)
    fetching.fetcher.cache_clear()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
    fetching.fetcher.cache_clear()
