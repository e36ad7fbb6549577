"""What results files and prize files share: opening them, and the ends of their lines."""

import os
from typing import IO

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place

_NOT_OPENED = {
    "web-address": "this is a web address. Save the page in your browser, and give that file.",
    "file-is-folder": "this is a folder. Give one of the files in it.",
    "file-missing": "there is no such file. Check the name and the folder.",
    "file-forbidden": (
        "no permission to read it. Close any program that has it open, or use a copy."
    ),
    "file-not-opened": "the file cannot be opened: {cause}.",
}


def open_file(path: str | os.PathLike[str], name: str) -> IO[bytes]:
    """The file, to read as bytes. Messages call it `name`."""
    # Not pathlib, which costs several milliseconds to import.
    try:
        return open(path, "rb")  # noqa: PTH123
    except (OSError, ValueError) as error:
        if "://" in name:
            code = "web-address"
        elif os.path.isdir(path):  # noqa: PTH112
            code = "file-is-folder"
        elif isinstance(error, FileNotFoundError | NotADirectoryError):
            code = "file-missing"
        else:
            code = "file-forbidden" if isinstance(error, PermissionError) else "file-not-opened"
        cause = getattr(error, "strerror", error)
        raise InputError(Message(code, _NOT_OPENED[code], at=Place(name), cause=cause)) from None


def plain_lines(text: str) -> str:
    """With line feeds only, and with neither a byte-order mark nor DOS's end-of-file mark."""
    if "\r" in text:
        # Windows makes CR CR LF of a CR LF that is written as text.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")
