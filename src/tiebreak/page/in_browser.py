"""Answers the page where there is no server: in a web worker, under Pyodide."""

from collections.abc import Iterable
from urllib.parse import parse_qsl

from tiebreak.commands.inputs import File
from tiebreak.model.errors import TiebreakError
from tiebreak.page.answers import question
from tiebreak.page.requests import job_of, values_of


def answer(address: str, files: Iterable[tuple[str, str, bytes]]) -> tuple[bytes, dict[str, str]]:
    """A view, or with a format, a file; and its headers. Each of `files` has a field and a name."""
    name, _, query = address.partition("?")
    pairs = parse_qsl(query, keep_blank_values=True)
    asked = question(name, "format" in dict(pairs))
    assert asked
    uploads = [(field, File(called, bytes(data))) for field, called, data in files if len(data)]
    try:
        return (*asked.answer(job_of(asked.command, values_of(asked.command, pairs), uploads)),)
    except TiebreakError as error:
        return (*asked.refusal(error),)
