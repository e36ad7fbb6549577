"""The library's results in the formats that the command writes, and as plain records."""

import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.job import Job
from tiebreak.commands.opened_event import EventFile
from tiebreak.commands.saving import format_named, save
from tiebreak.commands.table import COMMANDS, Command, run
from tiebreak.commands.together import together
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.report.document import Cell, as_cell
from tiebreak.report.json_data import number
from tiebreak.report.rendering import file_bytes

Record = dict[str, str | int | float | None]

_TRF = ("trf26", "trf16")
_ALSO: dict[str | None, str] = {"trf": "trf26"}
# The module of documents for each kind of result, and whether that lays out CSV in its own way.
_DOCUMENTS = {
    "Advice": ("advise", True),
    "Audit": ("audit", False),
    "BoardList": ("boards", False),
    "ClubStandings": ("clubs", False),
    "Comparison": ("compare", True),
    "Explanation": ("explain", False),
    "Outlook": ("outlook", True),
    "PrizeList": ("prizes", True),
}


def render(result: object, format: str = "table") -> str | bytes:
    """What the command prints for a result: text, or for `xlsx` bytes.

    A result is `table`, `json`, `csv`, `markdown`, `xlsx` or `html`, and so is a mapping of
    sections' names to results. A `Tournament` is `trf26`, `trf16` or `csv`. An `EventFile` gives
    its standings, or its TRF.
    """
    format = format_named(_writer(result), _ALSO.get(format, format), "")
    return _findings(result, format).written(format)


def write(
    result: object, output: str | os.PathLike[str] | IO[bytes], format: str | None = None
) -> tuple[Note, ...]:
    """Save what `render` gives, by default in the format that the name implies.

    The notes that it returns include what a TRF cannot hold.
    """
    name = os.fspath(output) if isinstance(output, str | os.PathLike) else ""
    format = format_named(_writer(result), _ALSO.get(format, format), name)
    found = _findings(result, format)
    content = file_bytes(found.written(format), format)
    if isinstance(output, str | os.PathLike):
        save(Path(output), content)
        return tuple(found.notes)
    try:
        output.write(content)
    except (AttributeError, TypeError):
        sentence = "Give a path to write to, or a file that is open as binary, with mode 'wb'."
        raise UsageError(Message("not-a-file", sentence)) from None
    return tuple(found.notes)


def records(result: object) -> list[Record]:
    """The rows of a result's CSV as dicts of text, `int`, `float` and None, for json or pandas."""
    table = _report(result, "csv").document().main_table
    if table is None:
        return []
    keys = table.keys
    return [dict(zip(keys, map(_plain, map(as_cell, row)), strict=True)) for row in table.rows]


def in_notebook(result: object) -> str:
    """The report's article, with its warnings and without any script."""
    from tiebreak.report.html import fragment

    return fragment(_report(result, "html").document())


def _plain(cell: Cell) -> str | int | float | None:
    if cell.number is not None:
        return number(cell.number)
    return None if cell.text in ("", "-") else cell.text


def _writer(result: object) -> Command:
    """The command that writes the same formats."""
    if isinstance(result, Tournament):
        return COMMANDS["convert"]
    reports = COMMANDS["standings"]
    return reports._replace(formats=reports.formats + _TRF * isinstance(result, EventFile))


def _findings(result: Any, format: str) -> Findings | Written:
    if isinstance(result, Tournament):
        return run(_job("convert", format, result))
    if isinstance(result, EventFile) and format in _TRF:
        return run(result._job("convert", format))
    return _report(result, format)


def _job(command: str, format: str, event: Tournament) -> Job[Any]:
    """The command's own job, with its reading done."""
    job = COMMANDS[command].job({"players": event.of_team_players}, format)
    job.as_read = job.event = event
    return job


def _report(result: Any, format: str) -> Findings:
    if isinstance(result, EventFile | Standings):
        if isinstance(result, EventFile):
            job = result._job("standings", format)
        else:
            job = _job("standings", format, result.event)
            job.table = result
        found = run(job)
        assert isinstance(found, Findings)
        return found
    if isinstance(result, Mapping) and result:
        return together({str(name): _report(each, format) for name, each in result.items()})
    # By name, so that writing one kind of result imports no other.
    ours = (kind for kind in type(result).__mro__ if kind.__module__.startswith("tiebreak."))
    if kind := next((kind.__name__ for kind in ours if kind.__name__ in _DOCUMENTS), None):
        return _documented(result, kind, flat=format == "csv")
    sentence = "Give a result, such as rank() or prizes() returns, and not {kind}."
    raise UsageError(Message("not-a-result", sentence, kind=type(result).__name__))


def _documented(result: Any, kind: str, flat: bool) -> Findings:
    name, has_flat = _DOCUMENTS[kind]
    module = import_module(f"tiebreak.report.documents.{name}")
    explains = kind == "Explanation"
    layout = module.terms_document if explains and flat else module.document
    return Findings(
        (result.table if explains else result).notes,
        lambda: layout(result, *[flat] * has_flat),
        lambda: module.data(result),
    )
