"""Audits one file as the command does: finds its table, and reads both as leniently as is safe."""

import os
import sys
from io import BytesIO
from pathlib import Path

from tiebreak.analysis.audit import audit
from tiebreak.analysis.audit.findings import Audit
from tiebreak.cli.loading import choices, load, origin
from tiebreak.cli.options import Given
from tiebreak.formats.reading import read_published
from tiebreak.model.errors import InputError, NoGamesError, UsageError
from tiebreak.model.limits import MAX_FILE_BYTES
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament

TABLE_SUFFIX = ".published.csv"


def table_beside(file: str) -> Path | None:
    """`open.published.csv` for `open.trf`, if there is one."""
    if file == "-" or file.lower().endswith(TABLE_SUFFIX):
        return None
    path = Path(str(origin(file)))
    beside = path.parent / (path.stem + TABLE_SUFFIX)
    return beside if os.path.isfile(beside) else None  # noqa: PTH113 - this one never raises


def audit_file(file: str, given: Given) -> tuple[Audit, list[str]]:
    """The audit, and the files that were read for it."""
    if file == given.get("published") == "-":
        raise UsageError("Standard input can be FILE or --published, but not both.")
    piped = _standard_input() if file == "-" else None
    beside = None if given.get("published") else table_beside(file)
    source = given.get("published") or (beside and str(beside))
    notes = []
    if beside:
        text = f"The table is {beside.name}, found beside the file. --published names another."
        notes.append(Note("table-beside", text))
    table = read_published(origin(source), name=_name(source)) if source else None
    try:
        event = _event(file, piped, given)
    except NoGamesError as error:
        if given.get("published") and not _same(file, given["published"]):
            raise
        found = audit(None, table or _own_table(file, piped, given))
        notes.append(Note("no-games", error.problems[0], True))
    else:
        chosen = choices(given, event)
        found = audit(
            event,
            table,
            rules=chosen["rules"],
            round=chosen["round"],
            system=chosen["system"],
            unrated=chosen["unrated"],
            primary=chosen["primary"],
        )
    return found._replace(notes=(*notes, *found.notes)), [file, *([source] if source else [])]


def _standard_input() -> bytes:
    """Kept whole, as it may have to be read twice."""
    content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"Standard input is over {MAX_FILE_BYTES:,} bytes. Name the file instead.")
    return content


def _name(file: str) -> str | None:
    return "standard input" if file == "-" else None


def _same(first: str, second: str) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def _event(file: str, piped: bytes | None, given: Given) -> Tournament:
    """Totals that the results do not give are a finding here, and no reason to refuse the file."""
    try:
        return load(file, given, None if piped is None else BytesIO(piped))
    except InputError as error:
        if given.get("trust") or not any("--trust" in problem for problem in error.problems):
            raise
    return load(file, {**given, "trust": "results"}, None if piped is None else BytesIO(piped))


def _own_table(file: str, piped: bytes | None, given: Given) -> PublishedTable:
    return read_published(
        origin(file) if piped is None else BytesIO(piped),
        format=given.get("input_format"),
        encoding=given.get("encoding"),
        name=_name(file),
    )
