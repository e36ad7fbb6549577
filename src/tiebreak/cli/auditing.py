"""Audits one file with any table saved beside it, or many files on all cores, a line each."""

import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tiebreak.cli.output import Destination
from tiebreak.cli.progress import Progress
from tiebreak.cli.wording import in_terminal
from tiebreak.commands import audit
from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.inputs import File
from tiebreak.commands.job import Job
from tiebreak.commands.table import COMMANDS
from tiebreak.model.errors import InputError, TiebreakError, UsageError
from tiebreak.model.limits import MAX_FILE_BYTES
from tiebreak.model.messages import Message, Place, Setting
from tiebreak.report.documents import audit as report
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.text import text
from tiebreak.rules.rulebooks import rulebook

TABLE_SUFFIX = ".published.csv"
FEWEST_FOR_A_POOL = 4  # starting the workers costs about as much as this many audits
_STATUS = {"ok": 0, "differs": 1, "error": 2}
_SUFFIXES = frozenset(
    ".trf .trfx .trf16 .trf26 .txt .csv .tsv .html .htm .mht .mhtml .xlsx .xls .ods .md .pgn "
    ".papi .tunx .turx .tumx .tutx".split()
)
_ONE_LINE = 10_000

_Values = Mapping[str, Any]
_Result = tuple[report.Line, Data | None]


def audit_files(
    given: Sequence[File], values: _Values, to: Destination, progress: Progress | None
) -> Findings | Written:
    """The audit of one file, or a line for each of several. The status is the worst."""
    folder = _is_folder(given[0])
    if len(given) == 1 and not folder:
        to.spare(filter(None, [_table_beside(given[0])]))
        return audit.run(_job(given[0], values, to.format))
    _check_batch(given, values)
    found = list(dict.fromkeys(file for each in given for file in _files_in(each)))
    tables = {table for file in found if (table := _table_beside(file))}
    files = [file for file in found if str(Path(file.name)) not in tables]
    to.spare([*(file.name for file in files), *tables])
    lines, audits = [], []
    for line, data in _results(files, values, to.format):
        # One folder's name would only be repeated on every line.
        name = os.path.relpath(line.file, given[0].name) if len(given) == 1 else line.file
        audits.append(line._asdict() | {"audit": data})
        lines.append(line._replace(file=name))
        if progress:
            progress("files", len(lines), len(files))
    document, status = report.batch_document(lines), max(_STATUS[line.status] for line in lines)
    if to.format == "table":
        return Written((), text(document, _ONE_LINE), status)
    return Findings((), lambda: document, lambda: {"files": audits}, status=status)


def _check_batch(given: Sequence[File], values: _Values) -> None:
    if "published" in values or "set" in values:
        sentence = (
            "{table} and {set} are for one file. With several, save each table beside its file "
            "as NAME.published.csv."
        )
        table, set = Setting("published"), Setting("set")
        raise UsageError(Message("for-one-file", sentence, table=table, set=set))
    if any(not isinstance(file.content, str | bytes) for file in given):
        sentence = "Standard input cannot be one of several files. Audit it alone."
        raise UsageError(Message("piped-among-files", sentence))
    if "rules" in values:
        rulebook(values["rules"])  # one message, not one for each file


def _is_folder(file: File) -> bool:
    return isinstance(file.content, str) and os.path.isdir(file.content)  # noqa: PTH112


def _table_beside(file: File) -> str | None:
    """`open.published.csv` for `open.trf`, if there is one."""
    if not isinstance(file.content, str) or file.name.lower().endswith(TABLE_SUFFIX):
        return None
    beside = str(Path(file.name).parent / (Path(file.name).stem + TABLE_SUFFIX))
    return beside if os.path.isfile(beside) else None  # noqa: PTH113 - this one never raises


def _job(file: File, values: _Values, format: str) -> Job[audit.Settings]:
    if not isinstance(file.content, str | bytes):  # it may have to be read twice
        file = file._replace(content=_whole(file.name, file.content))
    job: Job[audit.Settings] = COMMANDS["audit"].job({**values, "file": file}, format)
    if table := job.own.published:
        if os.path.realpath(file.name) == os.path.realpath(table.name):
            job.own = replace(job.own, published=None)
    elif beside := _table_beside(file):
        job.own = replace(job.own, beside=File(Path(beside).name, beside))
    return job


def _whole(name: str, stream: Any) -> bytes:
    try:
        content: bytes = stream.read(MAX_FILE_BYTES + 1)
    except OSError:
        return b""  # closed, which reading reports as empty
    if len(content) > MAX_FILE_BYTES:
        sentence = "it is over {limit:,} bytes. Name the file instead."
        raise InputError(Message("pipe-too-large", sentence, at=Place(name), limit=MAX_FILE_BYTES))
    return content


def _files_in(given: File) -> list[File]:
    """Every file below a folder that has a tournament's extension, but hidden ones and READMEs."""
    if not _is_folder(given):
        return [given]
    names = []
    for parent, folders, inside in os.walk(given.name):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in inside):
            passed = path.name.startswith((".", "~$")) or path.stem.lower() == "readme"
            if path.suffix.lower() in _SUFFIXES and not passed and not path.is_fifo():
                names.append(str(path))
    if not names:
        sentence = "The folder {folder} holds no tournament files. Name the files."
        raise UsageError(Message("folder-empty", sentence, folder=given.name))
    return [File(name, name) for name in sorted(names)]


def _results(files: Sequence[File], values: _Values, format: str) -> Iterator[_Result]:
    work = partial(_audit_one, values=values, format=format)
    if len(files) < FEWEST_FOR_A_POOL:
        yield from map(work, files)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # `spawn` is the one method that every system has. Ctrl+C is the parent's to answer.
    quiet = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(None, get_context("spawn"), signal.signal, quiet)
    try:
        for file, result in [(file, pool.submit(work, file)) for file in files]:
            try:
                yield result.result()
            except BrokenExecutor:
                yield report.Line(file.name, "error", "A process was killed. Audit it again."), None
    finally:
        pool.shutdown(cancel_futures=True)


def _audit_one(file: File, values: _Values, format: str) -> _Result:
    try:
        job = _job(file, values, format)
        found, strict = audit.audited(job), job.own.strict
    except TiebreakError as error:
        first, *more = error.messages
        if first.place and first.place.source == file.name:
            first = first.placed(first.place._replace(source=""))
        fault = Message("not-audited", "{first}{n:? And {n} more.|}", first=first, n=len(more))
    except Exception as error:  # our own fault, but still no reason to lose the other files
        fault = Message("fault", "Unexpected {error!r}. Audit it alone for more.", error=error)
    else:
        data = report.data(found, strict) if format == "json" else None
        return report.line(file.name, found, strict), data
    return report.Line(file.name, "error", fault.words(in_terminal)), None
