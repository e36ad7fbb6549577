"""The file being read: a path or an open binary file, with the user's options for it."""

import hashlib
import io
import os
from functools import cached_property
from typing import IO, TYPE_CHECKING, Literal, Self

from tiebreak.formats.decoding import decode
from tiebreak.model.errors import InputError, UsageError, place
from tiebreak.model.limits import MAX_FILE_BYTES, MAX_PGN_BYTES
from tiebreak.model.notes import Note

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

HEAD_BYTES = 65_536

Origin = str | os.PathLike[str] | IO[bytes]
Trust = Literal["results", "points"]
TRUSTS: tuple[Trust, ...] = ("results", "points")


class Source:
    """Reads no more than is asked for. As a context manager it closes a file that it opened."""

    def __init__(
        self,
        origin: Origin,
        *,
        name: str | None = None,
        encoding: str | None = None,
        trust: Trust | None = None,
    ) -> None:
        if trust is not None and trust not in TRUSTS:
            raise UsageError(f"{trust!r} is nothing to trust. Use --trust results or points.")
        self.name = _name_of(origin) if name is None else name
        self.encoding = encoding
        self.trust = trust
        self.notes: list[Note] = []
        self._owned = isinstance(origin, str | os.PathLike)
        self._file = _open(origin, self.name) if isinstance(origin, str | os.PathLike) else origin
        self._digest = hashlib.sha256()
        self._taken = 0
        try:
            self._start = self._file.tell() if _seekable(self._file) else None
            self.head = self._take(HEAD_BYTES)
            if not self.head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe") and self._taken < HEAD_BYTES:
                raise InputError(f"{place(self.name)}the file is empty. Save or export it again.")
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._owned:
            self._file.close()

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
        text, notes = decode(self.data, self.encoding, self.name)
        self.notes.extend(notes)
        if "\r" in text:
            # Windows makes CR CR LF of a CR LF that is written as text.
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        return text.rstrip("\x1a")  # the end-of-file mark of DOS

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
                raise InputError(f"{place(self.name)}the file cannot be read: {error}.") from None
            if not part:
                break
            if not isinstance(part, bytes):
                raise UsageError("The file is open as text. Open it as binary, with mode 'rb'.")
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
            raise InputError(f"{place(self.name)}a pipe cannot be read twice. Save it as a file.")
        self._taken = len(self.head)
        self._digest = hashlib.sha256(self.head)
        self._file.seek(self._start + self._taken)

    def _check_size(self, limit: int) -> None:
        if self._taken > limit:
            raise InputError(
                f"{place(self.name)}the file is larger than the limit of {limit // 10**6:,} MB. "
                "Check that it is the right file, and that it holds one event."
            )


class _Replay(io.RawIOBase):
    """The head that detection has already taken, then the rest."""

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
        raise UsageError(
            f"Give a path or a binary file to read, not {type(origin).__name__}. "
            "Wrap bytes in io.BytesIO."
        )
    name = getattr(origin, "name", "")
    return name.replace("<stdin>", "standard input") if isinstance(name, str) else ""


def _seekable(file: IO[bytes]) -> bool:
    try:
        return file.seekable()
    except (AttributeError, ValueError):
        return False


def _open(path: str | os.PathLike[str], name: str) -> IO[bytes]:
    # Not pathlib, which costs several milliseconds to import.
    try:
        return open(path, "rb")  # noqa: PTH123
    except (OSError, ValueError) as error:
        if "://" in name:
            problem = "this is a web address. Save the page in your browser, and give that file."
        elif os.path.isdir(path):  # noqa: PTH112
            problem = "this is a folder. Give one of the files in it."
        elif isinstance(error, FileNotFoundError | NotADirectoryError):
            problem = "there is no such file. Check the name and the folder."
        elif isinstance(error, PermissionError):
            problem = "no permission to read it. Close any program that has it open, or use a copy."
        else:
            problem = f"the file cannot be opened: {getattr(error, 'strerror', error)}."
        raise InputError(place(name) + problem) from None
