"""Lined-up text whose only headings are the numbers above its results, as magazines print it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tiebreak.formats.cells.delimited import Line
from tiebreak.formats.cells.worksheet import MAX_COLUMNS, Row, tidy
from tiebreak.formats.headings import SHORT_TITLES, TITLES

_LEAST_INDENT = 8  # room for the names
_LONGEST_START = 120
_WORD = re.compile(r"\S+")
_TOTAL = re.compile(r" *([0-9.,½]+)")


def is_numbers_alone(text: str) -> bool:
    """Whether the line counts 1, 2, 3. Past 9 it may show only the last digit."""
    if not text[:_LEAST_INDENT].isspace() or not text.lstrip().startswith("1 "):
        return False
    words = text.split()
    return 2 < len(words) <= MAX_COLUMNS and all(
        word in (str(n), str(n)[-1], f"{n:02}") for n, word in enumerate(words, 1)
    )


def numbered_rows(heading: Line, block: list[Line]) -> Iterator[Row]:
    """The rows, under headings for what stands before and after the results."""
    middles = [sum(word.span()) / 2 for word in _WORD.finditer(heading[1])]
    step = middles[1] - middles[0]
    edges = [middles[0] - step / 2, *((a + b) / 2 for a, b in pairwise(middles))]
    edges.append(middles[-1] + step / 2)
    numbers = map(str, range(1, len(middles) + 1))
    yield Row(("No.", "Name", "Title", "Fed", "Rating", *numbers, "Points"), heading[0])
    for number, text in block:
        before, *results, after = _parts(text, edges)
        who = _player(before.split()) if len(before) < _LONGEST_START else None
        total = _TOTAL.match(after)
        cells = [*who, *results, total[1] if total else ""] if who else [text]
        yield Row(tidy(cells), number)


def _parts(text: str, edges: list[float]) -> list[str]:
    """Each word goes to the column in which its middle lies."""
    parts: list[list[str]] = [[] for _ in range(len(edges) + 1)]
    column = 0
    for word in _WORD.finditer(text):
        while column < len(edges) and sum(word.span()) / 2 > edges[column]:
            column += 1
        parts[column].append(word[0])
    return [" ".join(words) for words in parts]


def _player(words: list[str]) -> list[str] | None:
    """Number, name, title, federation and rating, of which the last three may be missing."""
    if len(words) < 2 or not words[0].rstrip(".").isdecimal():
        return None
    rating = words.pop() if len(words) > 2 and words[-1].isdecimal() else ""
    federation = words.pop() if len(words) > 2 and re.fullmatch("[A-Z]{3}", words[-1]) else ""
    title = words.pop() if len(words) > 2 and words[-1] in TITLES | SHORT_TITLES else ""
    return [words[0], " ".join(words[1:]), title, federation, rating]
