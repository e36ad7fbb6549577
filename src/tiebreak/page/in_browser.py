"""Answers the page where there is no server: in a web worker, under Pyodide."""

import json
from collections.abc import Iterable
from urllib.parse import parse_qsl

from tiebreak.commands.inputs import File
from tiebreak.commands.table import COMMANDS
from tiebreak.model.errors import TiebreakError
from tiebreak.page.downloads import download
from tiebreak.page.requests import job_of, values_of
from tiebreak.page.views import refusal, view


def answer(address: str, files: Iterable[tuple[str, str, bytes]]) -> tuple[bytes, dict[str, str]]:
    """A view, or with a format, a file; and its headers. Each of `files` has a field and a name."""
    name, _, query = address.partition("?")
    uploads = {field: File(called, bytes(data)) for field, called, data in files if len(data)}
    try:
        values = values_of(COMMANDS[name], parse_qsl(query, keep_blank_values=True))
        job = job_of(COMMANDS[name], values, uploads)
        if "format" in values:
            return (*download(job),)
        text = view(job)
    except TiebreakError as error:
        text = json.dumps(refusal(error, name))
    return text.encode(errors="replace"), {}
