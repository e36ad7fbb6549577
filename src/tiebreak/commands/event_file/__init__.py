"""The event file: one TOML file that names the results and holds the organiser's settings."""

import os
import re
from contextlib import suppress

from tiebreak.commands.inputs import File
from tiebreak.links import is_link

VERSION = 1
_HEAD_BYTES = 4096
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|#[^\n]*+)*+(?:version|results)[ \t]*=", re.I)


def is_event_file(file: File) -> bool:
    """By its name, or else by its first key, since an upload may have no name."""
    if is_link(file.content):  # it could name files of this computer
        return False
    if file.name.lower().endswith(".toml"):
        return True
    head, content = b"", file.content
    with suppress(OSError, ValueError):  # reading it as results will say what is wrong
        if isinstance(content, bytes):
            head = content[:_HEAD_BYTES]
        elif not isinstance(content, str):
            head = content.peek(_HEAD_BYTES) if hasattr(content, "peek") else b""
        elif os.path.isfile(content):  # noqa: PTH113 - a named pipe could be read only once
            with open(content, "rb") as opened:  # noqa: PTH123
                head = opened.read(_HEAD_BYTES)
    return bool(_OPENING.match(head))
