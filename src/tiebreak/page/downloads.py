"""A job's findings as a file in the format asked for, under a name that is safe anywhere."""

import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import PureWindowsPath
from textwrap import shorten
from typing import Any, NamedTuple
from urllib.parse import quote

from tiebreak.commands.findings import Written
from tiebreak.commands.job import Job
from tiebreak.commands.table import run
from tiebreak.model.notes import Note
from tiebreak.report.json_data import notes_data
from tiebreak.report.rendering import ALL_FORMATS, file_bytes

LONGEST_STEM, LONGEST_HEADER, MOST_NOTES = 60, 7_000, 100


class Download(NamedTuple):
    """The body of an answer, and its headers."""

    content: bytes
    headers: dict[str, str]


def download(job: Job[Any]) -> Download:
    """The same bytes as the command writes. Notes that the file has no room for go in a header."""
    found, what, headers = run(job), job.command, {}
    if isinstance(found, Written):
        what = "games" if job.format == "csv" else job.format
        headers["tiebreak-notes"] = _in_header(found.notes)
    suffix, headers["content-type"] = ALL_FORMATS[job.format]
    headers["content-disposition"] = disposition(file_name(job.inputs.file.name, what) + suffix)
    return Download(file_bytes(found.written(job.format), job.format), headers)


def _in_header(notes: Sequence[Note]) -> str:
    """JSON in ASCII. If a client might refuse so long a header, the texts are cut short."""
    data, room = notes_data(notes[:MOST_NOTES]), LONGEST_HEADER
    while len(text := json.dumps(data).replace("\x7f", "?")) > LONGEST_HEADER and room > 1:
        room //= 2
        data = [
            {"code": n.code, "text": shorten(n.words(), room + 1, placeholder="…")}
            | {"warning": n.warning}
            for n in notes[:MOST_NOTES]
        ]
    return text


def file_name(source: str, what: str) -> str:
    """`spring-open-standings`: nothing but letters, digits and hyphens."""
    stem = unicodedata.normalize("NFC", PureWindowsPath(source).stem)
    words = re.findall(r"[^\W_]+", stem[:LONGEST_STEM])
    return "-".join([*words, what])


def disposition(name: str) -> str:
    """The header that names a download, in ASCII and in full (RFC 6266)."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = re.sub(r"[^\w.-]", "", plain).lstrip("-.")
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
