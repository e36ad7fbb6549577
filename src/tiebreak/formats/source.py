"""The file being read: a path, a link or an open binary file, with the user's options for it."""

import hashlib
import io
import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any, Literal, Self, get_args

from tiebreak.links import is_link
from tiebreak.model.decoding import decode, decode_as, guess_encoding
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.files import open_file, plain_lines
from tiebreak.model.limits import MAX_FILE_BYTES, MAX_PGN_BYTES
from tiebreak.model.messages import Message, Place, Remedy, Setting
from tiebreak.model.notes import Note

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

HEAD_BYTES = 65_536
_DECLARED = re.compile(rb"""<meta\b[^<>]{0,200}?charset ?= ?["']?([\w-]{1,40})""", re.IGNORECASE)

Origin = str | os.PathLike[str] | IO[bytes]
Trust = Literal["results", "points"]


class Source:
    """Reads no more than is asked for. As a context manager it closes a file that it opened."""

    def __init__(
        self,
        origin: Origin,
        *,
        name: str | None = None,
        encoding: str | None = None,
        trust: Trust | None = None,
        section: str | int | None = None,
    ) -> None:
        if trust is not None and trust not in get_args(Trust):
            remedy = Remedy("Use {} or points.", Setting("trust", "results"))
            sentence = "{trust!r} is nothing to trust."
            raise UsageError(Message("trust-unknown", sentence, remedy=remedy, trust=trust))
        self.name = _name_of(origin) if name is None else name
        self.encoding = encoding
        self.trust = trust
        self.section = section
        self.has_sections = False  # whether a reader has found any
        self.notes: list[Note] = []
        if is_link(origin):
            from tiebreak.links.fetching import results

            origin = io.BytesIO(results(str(origin)))
        self._owned = isinstance(origin, str | os.PathLike)
        self._file = (
            open_file(origin, self.name) if isinstance(origin, str | os.PathLike) else origin
        )
        self._digest = hashlib.sha256()
        self._taken = 0
        try:
            self._start = self._file.tell() if _seekable(self._file) else None
            self.head = self._take(HEAD_BYTES)
            if not self.head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe") and self._taken < HEAD_BYTES:
                raise self.refusal("file-empty", "the file is empty. Save or export it again.")
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._owned:
            self._file.close()

    def files(self) -> Iterator["Source"]:
        """Those that make up the event. Only a folder has several."""
        yield self

    def refusal(
        self, code: str, sentence: str, line: int | None = None, **facts: Any
    ) -> InputError:
        """An error about this file, to raise."""
        return InputError(Message(code, sentence, at=Place(self.name, line), **facts))

    @cached_property
    def wide_encoding(self) -> str | None:
        """UTF-16 or UTF-32, the only encodings in which a format's own signs are not ASCII."""
        encoding = guess_encoding(self.head) if 0 in self.head else ""
        return encoding if encoding.startswith(("utf-16", "utf-32")) else None

    @cached_property
    def data(self) -> bytes:
        """The whole file."""
        self._rewind()
        data = self.head
        if len(data) == HEAD_BYTES:
            data += self._take(MAX_FILE_BYTES + 1 - len(data))
        self._check_size(MAX_FILE_BYTES)
        return data

    @cached_property
    def text(self) -> str:
        """The whole file, decoded, with every line ending in a line feed."""
        if self.encoding:
            return plain_lines(decode_as(self.data, self.encoding, self.name))
        declared = _DECLARED.search(self.head)
        text, notes = decode(self.data, declared=declared[1].decode() if declared else "")
        self.notes.extend(notes)
        return plain_lines(text)

    @property
    def checksum(self) -> str:
        """The SHA-256 of the whole file."""
        while self._take(HEAD_BYTES):
            self._check_size(MAX_PGN_BYTES)
        return self._digest.hexdigest()

    def stream(self) -> IO[bytes]:
        """The file from its start, never all in memory. A pipe can be streamed only once."""
        if "data" in vars(self):
            return io.BytesIO(self.data)
        self._rewind()
        return io.BufferedReader(_Replay(self), HEAD_BYTES)

    def _take(self, size: int) -> bytes:
        """The next `size` bytes, or all that are left. A pipe may hand over fewer at a time."""
        parts = []
        while size > 0:
            try:
                part = self._file.read(min(size, 1 << 20))
            except (OSError, ValueError) as error:
                sentence = "the file cannot be read: {cause}."
                cause = getattr(error, "strerror", None) or error
                raise self.refusal("file-not-read", sentence, cause=cause) from None
            if not part:
                break
            if not isinstance(part, bytes):
                sentence = "The file is open as text. Open it as binary, with mode 'rb'."
                raise UsageError(Message("file-open-as-text", sentence))
            parts.append(part)
            size -= len(part)
            self._taken += len(part)
            self._digest.update(part)
        return b"".join(parts)

    def _rewind(self) -> None:
        """Go back to the end of the head."""
        if self._taken == len(self.head):
            return
        if self._start is None:
            raise self.refusal("pipe-read-twice", "a pipe cannot be read twice. Save it as a file.")
        self._taken = len(self.head)
        self._digest = hashlib.sha256(self.head)
        self._file.seek(self._start + self._taken)

    def _check_size(self, limit: int) -> None:
        if self._taken > limit:
            sentence = "the file is larger than the limit of {megabytes:,} MB. Give only one event."
            raise self.refusal("file-too-large", sentence, megabytes=limit // 10**6)


class _Replay(io.RawIOBase):
    """The head that detection has already taken, then the rest, counted and hashed as it passes.

    The standard library cannot rewind a pipe except through a copy on disk.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.head = io.BytesIO(source.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        part = self.head.read(len(view)) or self.source._take(len(view))
        self.source._check_size(MAX_PGN_BYTES)
        view[: len(part)] = part
        return len(part)


def _name_of(origin: Origin) -> str:
    if isinstance(origin, str | os.PathLike):
        return os.fspath(origin)
    if not hasattr(origin, "read"):
        sentence = "Give a path or a binary file to read, not {kind}. Wrap bytes in io.BytesIO."
        raise UsageError(Message("not-a-file", sentence, kind=type(origin).__name__))
    name = getattr(origin, "name", "")
    return name.replace("<stdin>", "standard input") if isinstance(name, str) else ""


def _seekable(file: IO[bytes]) -> bool:
    try:
        return file.seekable()
    except (AttributeError, ValueError):
        return False
