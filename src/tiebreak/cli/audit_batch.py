"""Audits many files on all cores, a line each."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from tiebreak.cli.auditing import audit_file, table_beside
from tiebreak.cli.options import Given
from tiebreak.cli.output import deliver, format_of, refuse_if_input, show
from tiebreak.commands.findings import Findings
from tiebreak.model.errors import TiebreakError, UsageError
from tiebreak.report.documents import audit as report
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.text import text
from tiebreak.rules.rulebooks import rulebook

FEWEST_FOR_A_POOL = 4  # starting the workers costs about as much as this many audits
MOST_WORKERS = 61  # Windows can wait on no more
_STATUS = {"ok": 0, "differs": 1, "error": 2}
_SUFFIXES = frozenset(
    ".trf .trfx .trf16 .trf26 .txt .csv .tsv .html .htm .mht .mhtml .xlsx .xls .ods .md .pgn "
    ".papi .tunx .turx .tumx .tutx".split()
)
_ONE_LINE = 10_000

_Result = tuple[report.Line, Data | None]


def audit_all(arguments: Sequence[str], given: Given) -> int:
    """Write a line for each file, and return the worst exit status."""
    if "-" in arguments:
        raise UsageError("Standard input cannot be one of several files. Audit it alone.")
    for name in given["rules"]:
        rulebook(name)  # one message, not one for each file
    found = _files(arguments)
    tables = {str(table) for file in found if (table := table_beside(file))}
    files = [file for file in found if str(Path(file)) not in tables]
    if given["output"]:
        refuse_if_input(Path(given["output"]), [*files, *tables])
    results = list(_with_progress(_results(files, given), len(files)))
    lines = [line for line, _ in results]
    if len(arguments) == 1:  # the folder's name would only be repeated on every line
        lines = [each._replace(file=os.path.relpath(each.file, arguments[0])) for each in lines]
    if format_of(given) == "table":
        deliver(given, text(report.batch_document(lines), _ONE_LINE), "table")
    else:
        records = [line._asdict() | {"audit": data} for line, data in results]
        show(given, Findings((), lambda: report.batch_document(lines), lambda: {"files": records}))
    return max(_STATUS[line.status] for line in lines)


def _files(arguments: Iterable[str]) -> list[str]:
    files = []
    for argument in arguments:
        if not os.path.isdir(argument):  # noqa: PTH112 - this one never raises
            files.append(argument)
        elif inside := sorted(_walk(argument)):
            files += inside
        else:
            raise UsageError(f"The folder {argument} holds no tournament files. Name the files.")
    return list(dict.fromkeys(files))


def _walk(folder: str) -> Iterator[str]:
    """Every file below that has a tournament's extension. Hidden ones and READMEs are passed by."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in names):
            passed = path.name.startswith((".", "~$")) or path.stem.lower() == "readme"
            if path.suffix.lower() in _SUFFIXES and not passed and not path.is_fifo():
                yield str(path)


def _results(files: Sequence[str], given: Given) -> Iterator[_Result]:
    work = partial(_audit_one, given=dict(given))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(files), MOST_WORKERS)
    done = 0
    while workers > 1 and len(files) >= FEWEST_FOR_A_POOL and done < len(files):
        try:
            for result in _in_pool(work, files[done:], workers):
                done += 1
                yield result
        except BrokenExecutor:
            # A worker was killed, and any file in hand may be to blame. Try the first alone.
            try:
                yield from _in_pool(work, files[done : done + 1], 1)
            except BrokenExecutor:
                yield report.Line(files[done], "error", "The process auditing it was killed."), None
            done += 1
    yield from map(work, files[done:])


def _in_pool(work: "partial[_Result]", files: Sequence[str], workers: int) -> Iterator[_Result]:
    # `spawn` is the one method that every system has. Ctrl+C is the parent's to answer.
    quiet = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, quiet)
    try:
        yield from pool.map(work, files)
    finally:
        pool.shutdown(cancel_futures=True)


def _audit_one(file: str, given: Given) -> _Result:
    try:
        found = audit_file(file, given)
    except TiebreakError as error:
        problem = error.problems[0].removeprefix(file).lstrip(":, ")
        more = f" And {len(error.problems) - 1} more." * (len(error.problems) > 1)
        return report.Line(file, "error", problem + more), None
    except Exception as error:  # our own fault, but still no reason to lose the other files
        return report.Line(file, "error", f"Unexpected {error!r}. Audit it alone for more."), None
    data = report.data(found, given["strict"]) if format_of(given) == "json" else None
    return report.line(file, found, given["strict"]), data


def _with_progress(results: Iterable[_Result], total: int) -> Iterable[_Result]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, "Auditing", total=total, console=Console(stderr=True), transient=True)
