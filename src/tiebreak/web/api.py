"""The routes under /api/v1: one for each command, giving what the command gives."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi import Query as InAddress
from fastapi.responses import JSONResponse

from tiebreak.engine.registry import criteria
from tiebreak.report.documents import catalogue
from tiebreak.report.json_data import json_text
from tiebreak.report.rendering import FORMATS
from tiebreak.web.downloads import converted, download
from tiebreak.web.queries import QUERIES, Query
from tiebreak.web.schemas import ANSWERS, Catalogue, Refusal
from tiebreak.web.workers import Workers

PREFIX = "/api/v1"
DESCRIPTION = """Computes, explains and audits chess tournament tie-breaks.

Each route gives what the command of the same name gives. Send the tournament as the body, or as
the field `file` of a multipart form, and put the options in the address. Fields may be added to
the answers; none will be taken away.
"""
_SUMMARIES = {
    "standings": "Rank a tournament",
    "explain": "Show why somebody stands where they do",
    "audit": "Find the rules behind a published table, and its mistakes",
    "compare": "Rank under several rulebooks or lists, side by side",
    "outlook": "Work out who can still win",
    "prizes": "Share out the prizes",
    "convert": "Write a tournament as TRF or as a list of games",
}
_REFUSALS = {
    403: "The Host or the Origin is foreign.",
    408: "The upload was too slow.",
    413: "The upload is too large.",
    422: "The file or an option is wrong, or the work took too long.",
    429: "The server is busy.",
}
_BINARY = {"type": "string", "format": "binary"}


def router(workers: Workers) -> APIRouter:
    """Every route of the API."""
    routes = APIRouter(prefix=PREFIX)
    for command, query in QUERIES.items():
        _add(routes, workers, command, query)

    @routes.get("/list", operation_id="list", summary="Describe the tie-breaks and rulebooks")
    async def describe() -> Catalogue:
        return Response(json_text(catalogue.data(criteria())), media_type="application/json")  # type: ignore[return-value]

    return routes


def _success(command: str) -> dict[str, Any]:
    formats = ("table", "csv") if command == "convert" else FORMATS.keys() - {"json"}
    types = sorted(FORMATS[format].media_type.partition(";")[0] for format in formats)
    success: dict[str, Any] = {
        "description": f"What `tiebreak {command}` writes in that `format`.",
        "content": {media_type: {"schema": _BINARY} for media_type in types},
    }
    if command != "convert":
        return success | {"model": ANSWERS[command]}
    notes = {"description": "What the new file cannot hold, as JSON.", "schema": {"type": "string"}}
    return success | {"headers": {"Tiebreak-Notes": notes}}


def _add(routes: APIRouter, workers: Workers, command: str, query: type[Query]) -> None:
    work = converted if command == "convert" else download
    responses: dict[int | str, dict[str, Any]] = {
        200: _success(command),
        **{status: {"model": Refusal, "description": why} for status, why in _REFUSALS.items()},
    }
    fields = {name: _BINARY | {"description": what} for name, what in query.files.items()}
    form = {"type": "object", "properties": fields, "additionalProperties": False}
    bodies = {"application/octet-stream": _BINARY, "multipart/form-data": form}

    @routes.post(
        f"/{command}",
        operation_id=command,
        summary=_SUMMARIES[command],
        responses=responses,
        response_class=Response if command == "convert" else JSONResponse,
        openapi_extra={"requestBody": {"content": {k: {"schema": v} for k, v in bodies.items()}}},
    )
    async def answer(request: Request, options: Annotated[query, InAddress()]) -> Response:  # type: ignore[valid-type]
        content, headers = await workers.answer(request, work, command, options)
        return Response(content, headers=headers)
