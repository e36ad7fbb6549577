"""The format that a file's name implies, and saving that file."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from tiebreak.commands.table import Command
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.report.rendering import ALL_FORMATS

if TYPE_CHECKING:
    from pathlib import Path

_OTHER_NAMES = {"text": "table", "md": "markdown"}
_OTHER_SUFFIXES = {".htm": "html", ".trf26": "trf26", ".trf16": "trf16"}
_NOT_PLAIN_TEXT = (".xls", ".ods", ".pdf", ".docx", ".trf")


def format_named(command: Command, format: str | None, output: str) -> str:
    """The format that was asked for, or else the one that goes with the name `output`."""
    suffix = os.path.splitext(output)[1]  # noqa: PTH122 - pathlib is slow to load
    format = str(format or _implied(command, suffix.lower()))
    chosen: str = command.format.value([_OTHER_NAMES.get(format.lower(), format)])
    return chosen


def _implied(command: Command, suffix: str) -> str:
    if len(command.formats) == 1:
        return command.formats[0]
    by_suffix = {ALL_FORMATS[name].suffix: name for name in reversed(command.formats)}
    format = (by_suffix | _OTHER_SUFFIXES).get(suffix)
    if format not in command.formats:
        format = None if suffix in _NOT_PLAIN_TEXT else "table"
    if format and format in command.formats:
        return format
    sentence = "{suffix:?This command cannot write {suffix} files|Say what to write}."
    remedy = Remedy(
        "Give {} a name that ends in {ends:or}, or give {} {all:or}.", "output", "format"
    )
    ends, all = list(by_suffix)[::-1], command.formats
    raise UsageError(
        Message("format-unknown", sentence, remedy=remedy, suffix=suffix, ends=ends, all=all)
    )


def save(path: "Path", content: bytes) -> None:
    """Write a file whole, or not at all."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe, which must not be replaced
        else:
            _replace(path.resolve(), content)
    except (OSError, ValueError, RuntimeError) as error:
        sentence = (
            "{path} cannot be written: {why}. "
            "Check that its folder exists and that no program has it open."
        )
        why = getattr(error, "strerror", None) or error
        remedy = Remedy("Or give {} another.", "output")
        problem = Message("output-unwritable", sentence, remedy=remedy, path=str(path), why=why)
        raise UsageError(problem) from None


def _replace(path: "Path", content: bytes) -> None:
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
