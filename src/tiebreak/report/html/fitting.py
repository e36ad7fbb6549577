"""How a table fits a phone and a sheet of paper, going by the length of its texts.

It is settled here because most reports have no script, and their policy allows no inline style.
Widths are in ems.
"""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from tiebreak.report.document import Cell, Heading, Table, Value
from tiebreak.report.renderers.printable import printable, width

PADDING = 0.6
# A figure of a broad face, and of a usual one: on paper the names can make up the difference.
LETTER_ON_PHONE, LETTER_ON_PAPER = 0.64, 0.56
PHONE, NAME_ON_PHONE, WIDEST_ON_PHONE = 24, 10, 10
NAME_ON_PAPER, TEXT_ON_PAPER = 13, 9  # longer ones wrap
# The style sheet has a size of type for each. From the third the paper turns.
PAPER = (56, 68, 84, 94, 104, 114, 124, 136, 150, 170, 200, 250, 320, 400)
MOST_UNBROKEN = 124  # in a broader table a round's cell takes two lines, so the type can be larger
_AFTER_OPPONENT = re.compile(r"(?<=\d)(?=[wb ])|(?<=bye)")
_AFTER_BARE_COMMA = re.compile(r"(?<=,)(?=[^\s\d])")


def on_phone(table: Table) -> list[int | str]:
    """For each column its width, or `name` for the one that takes the rest, or `below`.

    The first line of a row has the rank, the name, and as many figures as fit. The other cells go
    below it, each with its heading.
    """
    headings, columns = table.headings, _columns(table)
    ems = [
        ceil(_letters(heading, _texts(cells)) * LETTER_ON_PHONE + PADDING)
        for heading, cells in zip(headings, columns, strict=True)
    ]
    name = _name_column(table)
    fits: list[int | str] = ["name" if at == name else "below" for at in range(len(ems))]
    room = PHONE - min(ems[name], NAME_ON_PHONE)
    short = [at for at, own in enumerate(ems) if at != name and own <= WIDEST_ON_PHONE]
    figures = [at for at in short if not at or any(isinstance(v, Cell) for v in columns[at])]
    others = [at for at in short if at not in figures]
    for group in (*([at] for at in figures), others):
        room -= sum(ems[at] for at in group)
        for at in group if room >= 0 else ():
            fits[at] = ems[at]
    return fits


class Paper(NamedTuple):
    """The least of `PAPER` that holds every column, and whether the rounds are `broken` for it."""

    ems: int
    broken: bool


def on_paper(table: Table) -> Paper:
    """How broad a table prints."""
    breadth = _breadth(table, broken=False)
    if broken := breadth > MOST_UNBROKEN:
        breadth = _breadth(table, broken=True)
    return Paper(next((step for step in PAPER if step >= breadth), PAPER[-1]), broken)


def breakable(text: str) -> Markup:
    """A round's cell, with a break after the opponent that only paper shows."""
    return Markup("<br>").join(map(printable, _AFTER_OPPONENT.split(text, 1)))


def wrapping(text: str) -> Markup:
    """Vega writes `Last,First`, which a narrow column would otherwise break in mid-word."""
    return Markup("<wbr>").join(_AFTER_BARE_COMMA.split(printable(text)))


def _breadth(table: Table, broken: bool) -> float:
    name, total = _name_column(table), 0.0
    for at, (heading, cells) in enumerate(zip(table.headings, _columns(table), strict=True)):
        texts = _texts(cells)
        if broken and heading.numeric:
            texts = {part for text in texts for part in _AFTER_OPPONENT.split(text, 1)}
        ems = _letters(heading, texts) * LETTER_ON_PAPER + PADDING
        total += (
            ems if heading.numeric else min(ems, NAME_ON_PAPER if at == name else TEXT_ON_PAPER)
        )
    return total


def _name_column(table: Table) -> int:
    """The first of words, unless that opens the row with a letter that stands for it."""
    words = [at for at, heading in enumerate(table.headings) if not heading.numeric] or [0]
    lettered = words[0] == 0 and all(isinstance(r[0], str) and len(r[0]) < 3 for r in table.rows)
    return words[lettered and len(words) > 1]


def _columns(table: Table) -> list[Sequence[Value]]:
    rows = [*table.rows, *filter(None, [table.total])]
    return list(zip(*rows, strict=True)) or [()] * len(table.headings)


def _texts(cells: Sequence[Value]) -> set[str]:
    """A rise or a fall has an arrow before it."""
    return {
        "▲" * (each.mark in ("up", "down")) + each.text if isinstance(each, Cell) else str(each)
        for each in cells
    }


def _letters(heading: Heading, texts: set[str]) -> int:
    """A heading may wrap after a space or a hyphen."""
    words = re.split("(?<=-)| ", heading.text)
    return max(map(width, (*words, *texts)))
