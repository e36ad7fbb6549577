"""Audits one file as the command does, with any table that is saved beside it."""

import os
import sys
from pathlib import Path

from tiebreak.analysis.audit.findings import Audit
from tiebreak.cli.loading import EXAMPLE_PREFIX, job
from tiebreak.cli.options import Given
from tiebreak.commands.audit import audited
from tiebreak.commands.job import File
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_FILE_BYTES

TABLE_SUFFIX = ".published.csv"


def table_beside(file: str) -> Path | None:
    """`open.published.csv` for `open.trf`, if there is one."""
    if file == "-" or file.startswith(EXAMPLE_PREFIX) or file.lower().endswith(TABLE_SUFFIX):
        return None
    beside = Path(file).parent / (Path(file).stem + TABLE_SUFFIX)
    return beside if os.path.isfile(beside) else None  # noqa: PTH113 - this one never raises


def audit_file(file: str, given: Given) -> Audit:
    """The audit of FILE's own table, of the one named, or of the one beside it."""
    asked = job("audit", {**given, "file": file})
    if file == "-":
        asked.files["file"] = asked.files["file"]._replace(content=_standard_input())
    if given["published"]:
        if os.path.realpath(file) == os.path.realpath(given["published"]):
            del asked.files["published"]
    elif beside := table_beside(file):
        asked.files["beside"] = File(beside.name, str(beside))
    return audited(asked)


def _standard_input() -> bytes:
    """Kept whole, as it may have to be read twice."""
    content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"Standard input is over {MAX_FILE_BYTES:,} bytes. Name the file instead.")
    return content
