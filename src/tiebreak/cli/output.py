"""Sends results to standard output or a file, and notes and errors to standard error."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from tiebreak.cli.options import Given
from tiebreak.cli.wording import in_terminal
from tiebreak.commands.findings import Findings
from tiebreak.model.errors import TiebreakError, UsageError
from tiebreak.model.notes import Note
from tiebreak.report.renderers.printable import printable
from tiebreak.report.renderers.text import WIDTH, text
from tiebreak.report.rendering import FORMATS, file_bytes

_SUFFIXES = {each.suffix: name for name, each in FORMATS.items()} | {".htm": "html"}


def format_of(given: Given) -> str:
    """The format asked for, else the one that the output's name implies."""
    suffix = Path(given.get("output") or "").suffix.lower()
    if not given.get("format") and suffix in (".xls", ".ods", ".pdf", ".docx", ".trf"):
        raise UsageError(
            f"This command cannot write {suffix} files. "
            f"End the name in one of {', '.join(_SUFFIXES)}, or give --format."
        )
    return given.get("format") or _SUFFIXES.get(suffix, "table")


def show(given: Given, found: Findings) -> None:
    """Write the findings in the format asked for, and then their notes."""
    format, notes = format_of(given), found.notes
    content: str | bytes
    if format == "table" and _goes_to_terminal(given):
        from shutil import get_terminal_size

        columns = max(min(get_terminal_size().columns - 1, WIDTH), 40)
        content = text(
            found.document()._replace(wording=in_terminal),
            columns,
            colour=not os.environ.get("NO_COLOR"),
        )
        # The text states the warnings itself, and one screen need not show them twice.
        notes = [note for note in notes if not (note.warning and sys.stderr.isatty())]
    elif format == "table" and given.get("output") in (None, "-"):
        content = text(found.document()._replace(wording=in_terminal))
    else:
        content = found.written(format)
    deliver(given, content, format)
    tell(notes)


def _goes_to_terminal(given: Given) -> bool:
    return given.get("output") in (None, "-") and sys.stdout.isatty()


def deliver(given: Given, content: str | bytes, format: str) -> None:
    """Write to the file named by `-o`, or else to standard output."""
    if given.get("output") not in (None, "-"):
        _save(Path(given["output"]), file_bytes(content, format), _inputs())
    elif not sys.stdout.isatty():
        # A pipe gets UTF-8 whatever the console's code page is.
        click.echo(file_bytes(content, "table"), nl=False)
    elif isinstance(content, bytes):
        raise UsageError(f"A terminal cannot show {format}. Name a file with -o.")
    else:
        click.echo(_encodable(content, sys.stdout), nl=False)


def _encodable(text: str, stream: Any) -> str:
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, errors="replace").decode(encoding)


def _inputs() -> list[str]:
    """Everything typed that could name a file being read."""
    typed = click.get_current_context().params
    groups = (v if isinstance(v, tuple) else (v,) for name, v in typed.items() if name != "output")
    return [str(each) for group in groups for each in group if isinstance(each, str | Path)]


def refuse_if_input(path: Path, inputs: Iterable[str | Path]) -> None:
    """The output never replaces a file that is being read, under any of its names."""
    for other in inputs:
        with suppress(OSError, ValueError):
            status = os.fstat(0) if other == "-" else Path(other).stat()
            if path.is_file() and os.path.samestat(path.stat(), status):
                raise UsageError(f"{path} is being read, so it is not replaced. Give -o another.")


def _save(path: Path, content: bytes, inputs: Iterable[str]) -> None:
    refuse_if_input(path, inputs)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe, which must not be replaced
        else:
            _replace(path.resolve(), content)
    except (OSError, ValueError, RuntimeError) as error:
        raise UsageError(
            f"{path} cannot be written: {getattr(error, 'strerror', None) or error}. "
            "Check that its folder exists and that no program has it open, or give -o another."
        ) from None


def _replace(path: Path, content: bytes) -> None:
    """The old file stays until the new one is whole."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    draft = path.with_name(f".tiebreak-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def tell(notes: Iterable[Note]) -> None:
    """Print the notes."""
    _to_stderr(
        f"{'Warning' if note.warning else 'Note'}: {note.words(in_terminal)}" for note in notes
    )


def complain(error: TiebreakError) -> None:
    """Print every problem, one to a line."""
    _to_stderr(f"Error: {message.words(in_terminal)}" for message in error.shown())


def _to_stderr(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(_encodable(printable(line), sys.stderr), err=True)
