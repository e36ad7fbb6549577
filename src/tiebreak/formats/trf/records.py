"""A TRF's lines by their three-letter code, and the faults found in them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from tiebreak.formats.source import Source
from tiebreak.formats.trf.unread import RECORDS, looks_like_data
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_ENTRIES, MAX_ROUNDS
from tiebreak.model.messages import Message, Place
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

    def __init__(self, source: Source) -> None:
        self.source = source.name
        self.faults: list[Message] = []
        self.notes: list[Note] = []
        self._lines: dict[str, list[Line]] = {}
        if source.text.count("\n") > _MOST_LINES:
            told = "the file is past the limit of {limit:,} lines. Check that it holds one event."
            raise source.refusal("too-many-lines", told, limit=_MOST_LINES)
        unread = []
        for number, raw in enumerate(source.text.replace("\xa0", " ").split("\n"), 1):
            line = raw.strip().lstrip("\ufeff")
            code = line[:3].upper()
            # A blank must follow the code, or a ruler (0123456789) would be record 012. Only in
            # 001 may a start number of five digits take the blank's place.
            if len(line) > 3 and (code == "001" or line[3].isspace()):
                if len(line) > _LONGEST_LINE:
                    told = "the line is longer than {limit} rounds allow. Check the line ends."
                    raise source.refusal("line-too-long", told, number, limit=MAX_ROUNDS)
                self._lines.setdefault(code, []).append(Line(number, line))
                if code in RECORDS or _is_national(line):
                    continue
            if looks_like_data(line):
                unread.append(number)
        if unread:
            told = (
                "{lines:Line|Lines} {lines:20} {lines:is no TRF record and was|are no TRF records "
                "and were} not read. Correct the code in columns 1 to 3, or begin with ###."
            )
            self.note("unread-lines", told, warning=True, lines=unread)

    def lines(self, *codes: str) -> list[Line]:
        """The records with these codes that hold anything, in the order of the file."""
        return sorted(line for code in codes for line in self._lines.get(code, ()))

    def value(self, *codes: str) -> str:
        """The text of the first such record."""
        return next((line.value for line in self.lines(*codes)), "")

    def agreed(self, codes: Sequence[str], meaning: Callable[[str], object]) -> Line | None:
        """The first of the records that state one fact. Any that says otherwise is a fault."""
        lines = self.lines(*codes)
        for line in lines[1:]:
            if meaning(line.value) != meaning(lines[0].value):
                self.contradiction(line, lines[0])
        return lines[0] if lines else None

    def comment(self, opening: str) -> str:
        """What follows `opening` in the first comment that has it."""
        said = (line.value for line in self.lines("###") if line.value.startswith(opening))
        return next(said, "").removeprefix(opening).strip()

    def federations(self) -> list[str]:
        """Those that begin a line of national ratings."""
        others = ((code, lines) for code, lines in self._lines.items() if code not in RECORDS)
        return [code for code, lines in others if any(_is_national(each.text) for each in lines)]

    def note(self, code: str, sentence: str, /, **facts: Any) -> None:
        """Keep a note on how the file was read."""
        self.notes.append(Note(code, sentence, **facts))

    def fault(self, line: Line, code: str, sentence: str, /, **facts: Any) -> None:
        """Keep one fault for later."""
        self.faults.append(Message(code, sentence, at=Place(self.source, line.number), **facts))

    def contradiction(self, line: Line, other: Line) -> None:
        """Keep the fault that two records cannot both be right."""
        told = "{text!r} contradicts {other!r} on line {line}. Correct or remove one of the two."
        text, said = (" ".join(each.text.split())[:60] for each in (line, other))
        self.fault(line, "records-contradict", told, text=text, other=said, line=other.number)

    def malformed(self, line: Line, example: str) -> None:
        """Keep the fault that a record is not laid out like `example`."""
        told = "record {record} cannot be read. Write it like {example!r}."
        self.fault(line, "record-malformed", told, record=line.text[:3], example=example)

    def check(self) -> None:
        """Raise the faults so far, each once."""
        if self.faults:
            distinct = {(f.code, f.place, *f.facts.values()): f for f in self.faults}
            raise InputError(distinct.values())


def _is_national(line: str) -> bool:
    """A federation and a start number, and none of a player's rounds."""
    return line[:3].isalpha() and line[3:8].strip().isdecimal() and len(line) < 90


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
