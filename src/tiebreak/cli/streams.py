"""Standard streams that take all that is written to them, or fail aloud."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message


def prepare() -> None:
    """A file or a pipe gets UTF-8 whatever the console's code page is."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            # Closed. Opened the wrong way round, this fails when it is used, and not before.
            stream = os.fdopen(
                os.open(os.devnull, os.O_WRONLY if mode == "r" else os.O_RDONLY), mode
            )
        elif mode == "w" and isinstance(getattr(stream, "buffer", None), io.FileIO):
            # An unbuffered file may take part of a text and say nothing.
            stream = os.fdopen(stream.fileno(), mode, closefd=False)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        setattr(sys, name, stream)


@contextmanager
def writing_output() -> Iterator[None]:
    """A full disk or a closed pipe is an error. Click would exit with a failed audit's status."""
    try:
        yield
    except OSError as error:
        sentence = (
            "Standard output did not take the whole result: {why}. "
            "Check the disk, or the program that reads it."
        )
        raise UsageError(Message("output-cut", sentence, why=error.strerror or error)) from None


def abandon_if_broken() -> None:
    """Python flushes again as it exits, and would print a second error and change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
