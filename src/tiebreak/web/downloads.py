"""A job's findings as a file in the format asked for, under a name that is safe anywhere."""

import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote

from tiebreak.commands.job import Job
from tiebreak.formats.writing import write
from tiebreak.model.notes import Note
from tiebreak.report.json_data import notes_data
from tiebreak.report.rendering import FORMATS, file_bytes
from tiebreak.rules.labels import with_codes
from tiebreak.web.job import findings

LONGEST_STEM, LONGEST_HEADER = 60, 7_000


class Download(NamedTuple):
    """The body of an answer, and its headers."""

    content: bytes
    headers: dict[str, str]


def download(job: Job) -> Download:
    """The same bytes as the command writes with `-o`."""
    format = job.given["format"]
    content = findings(job).written(format)
    return Download(file_bytes(content, format), _headers(job, job.command, *FORMATS[format]))


def converted(job: Job) -> Download:
    """The tournament itself. Such a file has no room for notes, so they go in a header."""
    target = job.given["format"]
    text, notes = write(with_codes(job.event), target)
    format = "csv" if target == "csv" else "table"
    what, suffix = ("games", ".csv") if target == "csv" else (target, ".trf")
    headers = _headers(job, what, suffix, FORMATS[format].media_type)
    return Download(file_bytes(text, format), headers | {"tiebreak-notes": _in_header(notes)})


def _headers(job: Job, what: str, suffix: str, media_type: str) -> dict[str, str]:
    name = file_name(job.files["file"].name, what) + suffix
    return {"content-type": media_type, "content-disposition": disposition(name)}


def _in_header(notes: Sequence[Note]) -> str:
    """JSON in ASCII, with codes for texts if a client might refuse so long a header."""
    text = json.dumps(notes_data(notes)).replace("\x7f", "?")
    if len(text) <= LONGEST_HEADER:
        return text
    return json.dumps(notes_data(Note(note.code, note.code, note.warning) for note in notes[:100]))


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
