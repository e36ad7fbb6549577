"""The page, its files, and the routes that only it calls. These are not promised to anybody."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi import Query as InAddress
from fastapi.responses import HTMLResponse
from jinja2 import FileSystemLoader

from tiebreak.commands.job import Job
from tiebreak.engine.registry import criteria, lookup
from tiebreak.examples import EXAMPLES
from tiebreak.formats.reading import FORMATS as INPUT_FORMATS
from tiebreak.report.html.templating import ASSETS, environment
from tiebreak.rules.rulebooks import RULEBOOKS
from tiebreak.web.limits import MAX_BUDGET, Limits
from tiebreak.web.queries import QUERIES, Query
from tiebreak.web.views import view, working
from tiebreak.web.workers import Workers

PREFIX = "/page/"
_HERE = Path(__file__).parent
# Not `mimetypes`, which on Windows goes by the registry and may call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_USUAL_VARIANTS = {"BH": ("BH/C1", "BH/C2", "BH/M1", "BH/M2"), "SB": ("SB/C1",), "ARO": ("ARO/C1",)}


def router(workers: Workers) -> APIRouter:
    """The page's routes. Its files are read now, so no request ever names a path."""
    routes = APIRouter(include_in_schema=False)
    index = _index(workers.limits)
    files = {
        path.name: (path.read_bytes(), _TYPES[path.suffix])
        for folder in (ASSETS, _HERE / "static")
        for path in folder.iterdir()
        if path.suffix in _TYPES
    }

    @routes.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return HTMLResponse(index)

    @routes.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name][0], media_type=files[name][1])

    for command, query in QUERIES.items():
        if command != "convert":
            _add(routes, workers, command, query, working if command == "explain" else view)
    return routes


def _add(
    routes: APIRouter,
    workers: Workers,
    command: str,
    query: type[Query],
    work: Callable[[Job], str],
) -> None:
    @routes.post(PREFIX + command)
    async def answer(request: Request, options: Annotated[query, InAddress()]) -> Response:  # type: ignore[valid-type]
        text = await workers.answer(request, work, command, options)
        return Response(text.encode(errors="replace"), media_type="application/json")


def _index(limits: Limits) -> str:
    offered = [
        each
        for tiebreak in criteria()
        for each in (tiebreak, *map(lookup, _USUAL_VARIANTS.get(tiebreak.code, ())))
    ]
    takes = {command: [*query.names(), *query.files] for command, query in QUERIES.items()}
    templates = environment().overlay(loader=FileSystemLoader(_HERE / "templates"))
    return templates.get_template("page.html").render(
        examples=EXAMPLES,
        rulebooks=RULEBOOKS.values(),
        input_formats=INPUT_FORMATS,
        tiebreaks=offered,
        takes=json.dumps(takes),
        upload_bytes=limits.upload_bytes,
        max_budget=MAX_BUDGET,
    )
