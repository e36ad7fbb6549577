"""The routes under /api/v1: one for each command, giving what the command gives."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from tiebreak.commands.options import Option
from tiebreak.commands.table import COMMANDS, Command
from tiebreak.model import messages
from tiebreak.page.downloads import download
from tiebreak.page.requests import file_fields, parameters
from tiebreak.report.rendering import ALL_FORMATS
from tiebreak.server.limits import MAX_TEXT, most
from tiebreak.server.schemas import ANSWERS, Refusal
from tiebreak.server.workers import Workers

PREFIX = "/api/v1"
DESCRIPTION = """Computes, explains and audits chess tournament tie-breaks.

Each route gives what the command of the same name gives. Send the tournament as the body, or as
the field `file` of a multipart form, and put the options in the address. Fields may be added to
the answers; none will be taken away.
"""
_REFUSALS = {
    403: "The Host or the Origin is foreign.",
    408: "The upload was too slow.",
    413: "The upload is too large.",
    422: "The file or an option is wrong, or the work took too long.",
    429: "The server is busy.",
}
_BINARY = {"type": "string", "format": "binary"}
_TYPES: dict[type | None, str] = {str: "string", int: "integer", float: "number", bool: "boolean"}


def in_address(pointer: messages.Pointer) -> str | None:
    """The API's wording: `trust=results`, `/api/v1/list`."""
    if isinstance(pointer, messages.Action):
        return None
    if isinstance(pointer, messages.Command):
        return f"`{PREFIX}/{pointer.name}`"
    if isinstance(pointer, messages.FundKey | messages.Typed):
        return pointer.written
    value = "true" if pointer.value is True else pointer.value
    return f"`{pointer.name}`" if value is None else f"`{pointer.name}={value}`"


def router(workers: Workers) -> APIRouter:
    """Every route of the API."""
    routes = APIRouter(prefix=PREFIX)
    for command in COMMANDS.values():
        _add(routes, workers, command)
    return routes


def _add(routes: APIRouter, workers: Workers, command: Command) -> None:
    responses: dict[int | str, dict[str, Any]] = {
        200: _success(command),
        **{status: {"model": Refusal, "description": why} for status, why in _REFUSALS.items()},
    }
    taken: dict[str, Any] = {"parameters": list(map(_parameter, parameters(command).values()))}
    if files := file_fields(command):
        fields = {name: _BINARY | {"description": each.about.help} for name, each in files.items()}
        form = {"type": "object", "properties": fields, "additionalProperties": False}
        bodies = {"application/octet-stream": _BINARY, "multipart/form-data": form}
        taken["requestBody"] = {"content": {kind: {"schema": s} for kind, s in bodies.items()}}

    @routes.api_route(
        f"/{command.name}",
        methods=["POST" if files else "GET"],
        operation_id=command.name,
        summary=command.summary.rstrip("."),
        responses=responses,
        response_class=JSONResponse if "json" in command.formats else Response,
        openapi_extra=taken,
    )
    async def answer(request: Request) -> Response:
        content, headers = await workers.answer(request, download, command)
        return Response(content, headers=headers)


def _success(command: Command) -> dict[str, Any]:
    types = {ALL_FORMATS[format].media_type.partition(";")[0] for format in command.formats}
    success: dict[str, Any] = {
        "description": f"What `tiebreak {command.name}` writes in that `format`.",
        "content": {kind: {"schema": _BINARY} for kind in sorted(types - {"application/json"})},
    }
    if "json" in command.formats:
        return success | {"model": ANSWERS.get(command.name)}
    notes = {"description": "What the new file cannot hold, as JSON.", "schema": {"type": "string"}}
    return success | {"headers": {"Tiebreak-Notes": notes}}


def _parameter(option: Option) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": _TYPES[option.kind]}
    if option.only:
        schema["enum"] = list(option.only)
    elif option.kind is str:
        schema |= {"maxLength": MAX_TEXT, "examples": list(option.about.choices or ())}
    elif option.kind is not bool:
        least = (
            "exclusiveMinimum" if option.kind is float and option.about.least is None else "minimum"
        )
        schema |= {least: option.about.least or 0, "maximum": most(option.name)}
    if option.repeats:
        schema = {"type": "array", "items": schema, "default": []}
    elif not option.required and option.default is not None:
        schema["default"] = option.default
    about = {"description": option.about.help, "required": option.required}
    return {"name": option.name, "in": "query", "schema": schema, **about}
