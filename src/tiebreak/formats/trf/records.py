"""A TRF's lines by their three-letter code, and the faults found in them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tiebreak.model.errors import InputError, place
from tiebreak.model.limits import MAX_ENTRIES, MAX_ROUNDS
from tiebreak.model.notes import Note
from tiebreak.model.results import exact

_LONGEST_LINE = 100 + 15 * MAX_ROUNDS
_MOST_LINES = MAX_ENTRIES // 2


class Line(NamedTuple):
    """One record, and where it stands in the file."""

    number: int
    text: str

    @property
    def value(self) -> str:
        """What follows the code."""
        return self.text[3:].strip()


class Records:
    """Faults are collected rather than raised, so that one run reports them all."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        self.problems: list[str] = []
        self.notes: list[Note] = []
        self._lines: dict[str, list[Line]] = {}
        if text.count("\n") > _MOST_LINES:
            raise InputError(
                f"{place(source)}the file has more than the limit of {_MOST_LINES:,} lines. "
                "Check that it is the right file, and that it holds one event."
            )
        for number, raw in enumerate(text.replace("\xa0", " ").split("\n"), 1):
            line = raw.strip().lstrip("\ufeff")
            code = line[:3].upper()
            # A ruler, 0123456789, is no record 012. Start numbers of five digits do touch 001.
            if len(line) > 3 and (code == "001" or line[3].isspace()):
                if len(line) > _LONGEST_LINE:
                    raise InputError(
                        f"{place(source, number)}the line is longer than the limit of "
                        f"{MAX_ROUNDS} rounds allows. Check that the file has kept its line ends."
                    )
                self._lines.setdefault(code, []).append(Line(number, line))

    def lines(self, *codes: str) -> list[Line]:
        """The records with these codes that hold anything, in the order of the file."""
        return sorted(line for code in codes for line in self._lines.get(code, ()))

    def value(self, *codes: str) -> str:
        """The text of the first such record."""
        return next((line.value for line in self.lines(*codes)), "")

    def fault(self, line: Line | None, problem: str) -> None:
        """Keep one problem for later."""
        self.problems.append(place(self.source, line.number if line else None) + problem)

    def malformed(self, line: Line, example: str) -> None:
        """Keep the problem that a record is not laid out like `example`."""
        self.fault(line, f"record {line.text[:3]} cannot be read. Write it like {example!r}.")

    def check(self) -> None:
        """Raise the problems so far."""
        if self.problems:
            raise InputError(dict.fromkeys(self.problems))


def whole_number(text: str) -> int | None:
    """The number in a field, if it holds one and nothing else."""
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 15 else None


def whole_numbers(text: str) -> list[int] | None:
    """The numbers in `text`, if it holds nothing else."""
    numbers = [whole_number(word) for word in text.split()]
    return None if None in numbers else [number or 0 for number in numbers]


@lru_cache(maxsize=512)
def points_in(text: str) -> Fraction | None:
    """The points in a field, if it holds any."""
    if text.strip(" +-.,½0123456789"):
        return None
    try:
        return exact(text)
    except InputError:
        return None


def paddings(text: str, name_end: int) -> Iterator[tuple[str, str]]:
    """The line cut after its name field: counting characters, bytes as some do, or letters."""
    yield text[:name_end], text[name_end:]
    if not text.isascii():
        raw = text.replace("\ufffd", "?").encode()
        yield raw[:name_end].decode(errors="ignore"), raw[name_end:].decode(errors="ignore")
        text = composed(text)
        yield text[:name_end], text[name_end:]


def composed(name: str) -> str:
    """With each accent joined to its letter. A Mac may keep them apart."""
    if name.isascii():
        return name

    from unicodedata import normalize

    return normalize("NFC", name)
