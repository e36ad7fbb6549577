"""Finds the fields of a player's line, also where an editor or a program has moved them."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

_NAME_END = 47
_MOST_SHIFT = 40
# Columns 48 to 89. The blanks between the fields show whether they are where they should be.
_AFTER_NAME = re.compile(r" ([ \d]{4}) (.{3}) (.{11}) (.{10})([ \d-][ \d.,½-]{4})([ \d]{4}[ \d.])")
_LOOSE_END = r"\s(\d{1,3}[.,]\d\d?)(\s+\d{1,5})?((?:\s{1,7}\d{1,5}\s{1,2}[wb-]\s{1,2}\S)*)$"
_LOOSE_START = (
    r"001 ?(\d{1,5})(?: ([mwfMWF]))?(?: (W?[GIFC]M|w?[gmfc]))? (\D+?)"
    r"(?: (\d{1,4}))?(?: ([A-Z]{3}))?(?: (\d{1,11}))??(?: ((?:19|20)\d\d|[\d./-]{8,10}))?"
)


class Fields(NamedTuple):
    """A 001 record as text. `rounds` has ten columns for each round."""

    number: str
    sex: str
    title: str
    name: str
    rating: str
    federation: str
    fide_id: str
    born: str
    points: str
    rank: str
    rounds: str


def composed(name: str) -> str:
    """`name` with each accent joined to its letter. A Mac may store the two apart."""
    return normalize("NFC", name)


def paddings(text: str, name_end: int) -> Iterator[tuple[str, str]]:
    """Each way to cut the line after its name: by characters, by bytes, by composed letters."""
    yield text[:name_end], text[name_end:]
    if not text.isascii():
        raw = text.replace("\ufffd", "?").encode()
        yield raw[:name_end].decode(errors="ignore"), raw[name_end:].decode(errors="ignore")
        text = composed(text)
        yield text[:name_end], text[name_end:]


def placings(line: str) -> Iterator[Fields]:
    """Each way to lay the standard columns over `line`, the likeliest first."""
    for text in [line.expandtabs(size) for size in (8, 4, 1)] if "\t" in line else [line]:
        for start, rest in paddings(text, _NAME_END):
            if fields := _fields(start, rest):
                yield fields


def shifted_placings(line: str) -> Iterator[Fields]:
    """Placings for a line whose name was made longer or shorter, which moved the later fields."""
    for shift in sorted(range(-_MOST_SHIFT + 8, _MOST_SHIFT), key=abs):
        fields = _fields(line[: _NAME_END + shift], line[_NAME_END + shift :])
        # Blank fields fit anywhere, so a placing counts only if it finds a total.
        if fields and fields.points[-2] in ".," and fields.points[-1].isdecimal():
            yield fields
    if fields := _by_blanks(line):
        yield fields


def _fields(start: str, rest: str) -> Fields | None:
    found = _AFTER_NAME.match(rest.ljust(42))
    if not found or start[8:9].strip() or start[13:14].strip():
        return None
    number, sex, title, name = start[3:8], start[9:10], start[10:13], start[14:]
    return Fields._make((number, sex, title, name, *found.groups(), rest[42:]))


def _by_blanks(line: str) -> Fields | None:
    """A line whose runs of blanks were squeezed, or whose fields are parted by single tabs."""
    end = re.search(_LOOSE_END, line, re.IGNORECASE)
    if not end or end.start() > 200 or "\t\t" in end[3]:  # an empty round would be lost
        return None
    start = re.fullmatch(_LOOSE_START, " ".join(line[: end.start()].split()))
    if not start:
        return None
    words = end[3].split()
    cells = "".join(f"{words[n]:>6} {words[n + 1]} {words[n + 2]}" for n in range(0, len(words), 3))
    return Fields._make((*start.groups(""), end[1], end[2] or "", cells))
