"""The application: the page, the API, and how either says what went wrong."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from tiebreak import __version__
from tiebreak.model.errors import TiebreakError
from tiebreak.model.messages import Message
from tiebreak.report.json_data import json_text, message_data
from tiebreak.server import api, page_routes
from tiebreak.server.guard import Guard, is_loopback
from tiebreak.server.limits import Limits, RefusalError
from tiebreak.server.workers import Workers

_FAULT = "This is a fault in tiebreak, not in your file. The terminal that runs it has the details."


def create_app(host: str, limits: Limits, ready: Callable[[], None]) -> ASGIApp:
    """Everything that a server on `host` answers."""
    workers = Workers(limits, may_fetch=limits.fetch or is_loopback(host))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await workers.warm_up()
        ready()
        yield

    app = FastAPI(
        title="tiebreak",
        version=__version__,
        description=api.DESCRIPTION,
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,  # both of FastAPI's viewers load from another host
        redoc_url=None,
        lifespan=lifespan,
    )
    app.include_router(api.router(workers))
    app.include_router(page_routes.router(workers))
    for kind in (TiebreakError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)
    return Guard(app, host)


async def _explain(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    if isinstance(error, TiebreakError):
        status, said = error.status if isinstance(error, RefusalError) else 422, error.shown()
        headers = {"retry-after": "5"} if status == 429 else None
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        sentence = "{why}. {prefix}/openapi.json describes the routes."
        said = [Message("no-such-route", sentence, why=error.detail, prefix=api.PREFIX)]
    elif isinstance(error, ClientDisconnect):
        status, said = 400, [Message("connection-closed", "The connection was closed.")]
    else:
        status, said = 500, [Message("fault", _FAULT)]
    errors = [message.words(api.in_address) for message in said]
    body = json_text({"errors": errors, "problems": [*map(message_data, said)]})
    return Response(body, status, headers, "application/json")
