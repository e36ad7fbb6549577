"""The page, its files, and the routes that only it calls. These are not promised to anybody."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from tiebreak.model.errors import TiebreakError
from tiebreak.page.answers import question
from tiebreak.page.controls import index, static_files
from tiebreak.page.requests import BESIDE
from tiebreak.server.workers import Workers


def router(workers: Workers) -> APIRouter:
    """The page's routes. Its files are read now, so no request ever names a path."""
    routes = APIRouter(include_in_schema=False)
    html, files = index(workers.limits.upload_bytes), static_files()

    @routes.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return HTMLResponse(html)

    @routes.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name][0], media_type=files[name][1])

    @routes.post("/page/{name}")
    async def answer(request: Request, name: str) -> Response:
        """A view, or with a format, a file."""
        asked = question(name, "format" in request.query_params)
        if not asked:
            raise HTTPException(404)
        try:
            content, headers = await workers.answer(request, asked.answer, asked.command, BESIDE)
        except TiebreakError as error:
            # To the page a refusal is an ordinary answer, and a browser would log another status.
            content, headers = asked.refusal(error)
        return Response(content, headers=headers)

    return routes
