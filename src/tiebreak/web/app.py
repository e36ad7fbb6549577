"""The application: the page, the API, and how either says what went wrong."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from tiebreak import __version__
from tiebreak.model.errors import TiebreakError
from tiebreak.web import api, page
from tiebreak.web.guard import Guard
from tiebreak.web.limits import Limits, RefusalError
from tiebreak.web.queries import complaint
from tiebreak.web.workers import Workers

_FAULT = "This is a fault in tiebreak, not in your file. The terminal that runs it has the details."


def create_app(host: str, limits: Limits, ready: Callable[[], None]) -> ASGIApp:
    """Everything that a server on `host` answers."""
    workers = Workers(limits)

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
    app.include_router(page.router(workers))
    for kind in (TiebreakError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)
    return Guard(app, host)


async def _explain(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    if isinstance(error, TiebreakError):
        status, lines = error.status if isinstance(error, RefusalError) else 422, error.lines()
        headers = {"retry-after": "5"} if status == 429 else None
    elif isinstance(error, RequestValidationError):
        status, lines = 422, [complaint(each) for each in error.errors()]
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        lines = [f"{error.detail}. {api.PREFIX}/openapi.json describes the routes."]
    elif isinstance(error, ClientDisconnect):
        status, lines = 400, ["The connection was closed."]
    else:
        status, lines = 500, [_FAULT]
    # To the page a refusal is an ordinary answer, and a browser would log any other status.
    if request.url.path.startswith(page.PREFIX) and status in (413, 422, 429):
        status = 200
    return JSONResponse({"errors": lines}, status, headers)
