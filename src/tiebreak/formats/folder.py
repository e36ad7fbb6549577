"""A folder of PGN files, such as one for each round, as one source."""

import hashlib
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from tiebreak.formats.source import Source
from tiebreak.model.limits import MAX_FOLDER_FILES


class Folder(Source):
    """It has no bytes of its own: a reader goes through its `files`."""

    def __init__(self, path: str, *, name: str | None = None, **options: Any) -> None:
        head = io.BytesIO(b'[Event "?"]')  # all that detection needs
        super().__init__(head, name=path if name is None else name, **options)
        try:
            found = [each for each in Path(path).iterdir() if _is_pgn(each)]
        except OSError as error:
            told = "the folder cannot be opened: {cause}."
            raise self.refusal("folder-not-opened", told, cause=error.strerror) from None
        if not found:
            told = "this is a folder, with no PGN files. Give one of the files in it."
            raise self.refusal("file-is-folder", told)
        if len(found) > MAX_FOLDER_FILES:
            told = "the folder is past the limit of {limit:,} PGN files. Give only one event."
            raise self.refusal("too-many-files", told, limit=MAX_FOLDER_FILES)
        self._paths = sorted(found, key=_in_order_of_rounds)
        self._checksums: list[str] = []

    def files(self) -> Iterator[Source]:
        """Each PGN file, open until the next is asked for. Round 2 comes before round 10."""
        self._checksums = []
        for path in self._paths:
            name = str(Path(self.name, path.name))
            with Source(path, name=name, encoding=self.encoding, trust=self.trust) as file:
                yield file
                self.notes += file.notes
                self._checksums.append(file.checksum)

    @property
    def checksum(self) -> str:
        """The SHA-256 of its files' checksums."""
        return hashlib.sha256("".join(self._checksums).encode()).hexdigest()

    def stream(self) -> IO[bytes]:
        """Only its files can be read."""
        told = "this is a folder. Give one of the files in it."
        raise self.refusal("file-is-folder", told)


def _is_pgn(path: Path) -> bool:
    # A Mac leaves `._round1.pgn` beside each file on a memory stick.
    return path.suffix.lower() == ".pgn" and not path.name.startswith(".") and path.is_file()


def _in_order_of_rounds(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.stem.casefold()), path.name
