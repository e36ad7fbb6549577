"""Sends results to standard output or a file, and notes and errors to standard error."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING

import click

from tiebreak.cli.streams import writing_output
from tiebreak.cli.wording import in_terminal
from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.saving import format_named, save
from tiebreak.commands.table import Command
from tiebreak.model.errors import TiebreakError, UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.report.renderers.printable import printable
from tiebreak.report.renderers.text import WIDTH, text
from tiebreak.report.rendering import file_bytes

if TYPE_CHECKING:
    from pathlib import Path


class Destination:
    """Where the result goes, and in which format. Without a `path` it is standard output."""

    def __init__(self, command: Command, format: str | None, output: str | None) -> None:
        self.path = None if output in (None, "-") else _path(str(output))
        self.format = format_named(command, format, output or "")

    def spare(self, inputs: Iterable[str]) -> None:
        """The output never replaces a file that is being read, under any of its names."""
        if self.path and any(_is_file(self.path, name) for name in inputs):
            sentence, path = "{path} is being read, so it is not replaced.", str(self.path)
            remedy = Remedy("Give {} another.", "output")
            raise UsageError(Message("output-is-input", sentence, remedy=remedy, path=path))

    @property
    def folder(self) -> str:
        """Where the file will be."""
        return str(self.path.parent) if self.path else "."

    def keep(self) -> None:
        """For a file that its owner edits, and so is never replaced."""
        if self.path and os.path.isfile(self.path):  # noqa: PTH113 - this one never raises
            sentence, path = "{path} exists, and is not replaced.", str(self.path)
            remedy = Remedy("Delete it first, or give {} another.", "output")
            raise UsageError(Message("output-exists", sentence, remedy=remedy, path=path))

    def for_each(self, names: Sequence[str], mark: str) -> "list[Destination]":
        """One for each name, which takes the place of `mark` in the path."""
        words = [re.sub(r"\W+", "-", name).strip("-") for name in names]
        if not all(words) or len({word.casefold() for word in words}) < len(words):
            words = [f"{n}-{word}".strip("-") for n, word in enumerate(words, 1)]
        places = [copy(self) for _ in words]
        for place, word in zip(places, words, strict=True):
            place.path = _path(str(self.path).replace(mark, word))
        return places

    def show(self, found: Findings | Written) -> None:
        """Write the findings, and then their notes."""
        notes, on_screen = found.notes, not self.path and sys.stdout.isatty()
        content: str | bytes
        if self.path or self.format != "table" or isinstance(found, Written):
            content = found.written(self.format)
        elif not on_screen:
            content = text(found.document()._replace(wording=in_terminal))
        else:
            from shutil import get_terminal_size

            columns = max(min(get_terminal_size().columns - 1, WIDTH), 40)
            document = found.document()._replace(wording=in_terminal)
            content = text(document, columns, colour=not os.environ.get("NO_COLOR"))
            # The text states the warnings itself, and one screen need not show them twice.
            notes = [note for note in notes if not (note.warning and sys.stderr.isatty())]
        if self.path:
            save(self.path, file_bytes(content, self.format))
        elif on_screen and isinstance(content, bytes):
            sentence = "A terminal cannot show {format}."
            remedy = Remedy("Name a file with {}.", "output")
            raise UsageError(Message("not-text", sentence, remedy=remedy, format=self.format))
        else:
            with writing_output():
                click.echo(content if on_screen else file_bytes(content, "table"), nl=False)
        tell(("Warning" if note.warning else "Note", note) for note in notes)


def _path(name: str) -> "Path":
    from pathlib import Path  # most runs write no file, and loading this would slow them

    return Path(name)


def _is_file(path: "Path", name: str) -> bool:
    with suppress(OSError, ValueError):
        status = os.fstat(0) if name == "-" else _path(name).stat()
        return path.is_file() and os.path.samestat(path.stat(), status)
    return False


def complain(error: TiebreakError) -> None:
    """Print every problem, one to a line."""
    tell(("Error", message) for message in error.shown())


def tell(messages: Iterable[tuple[str, Message]]) -> None:
    """Print each on standard error, after the word for its kind."""
    # With nowhere left to say so, a failure here must not turn the command's status into another.
    with suppress(OSError):
        for kind, message in messages:
            click.echo(printable(f"{kind}: {message.words(in_terminal)}"), err=True)
