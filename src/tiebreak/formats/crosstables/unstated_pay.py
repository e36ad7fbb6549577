"""What an absence or a bye paid, in a table that gives only a word for it and no totals.

Sevilla's game file is such a table. Each club sets the pay, but the rows stand in order of points.
"""

from fractions import Fraction
from itertools import pairwise, product

from tiebreak.formats.crosstables.round_cells import BYE, Cell, read_cell
from tiebreak.formats.crosstables.table import Table
from tiebreak.model.messages import Phrase
from tiebreak.model.results import HALF, ONE, STANDARD, ZERO, Entry, Result, Scoring

_FEWEST_ROWS = 8  # fewer could be in order by chance
_MOST_WORDS = 4
_BYES = {ZERO: Result.ZERO_BYE, HALF: Result.HALF_BYE, ONE: Result.FULL_BYE}


def pay_from_order(table: Table, entries: list[list[Entry]]) -> Scoring | None:
    """Change `entries` as little as puts the rows in order. None if they are, or nothing does."""
    texts = [[row.cell(column) for column in table.rounds] for row in table.rows]
    usual = {
        text: ONE if cell else ZERO
        for text in sorted({text for own in texts for text in own})
        if (cell := read_cell(text)) in (None, Cell(mark=BYE))
    }
    if len(texts) < _FEWEST_ROWS or not 0 < len(usual) <= _MOST_WORDS:
        return None
    # In half points: what each row has for sure, and how often it has each word.
    rows = [
        (
            int(2 * sum(e.points for e, text in zip(own, cells, strict=True) if text not in usual)),
            [cells.count(word) for word in usual],
        )
        for own, cells in zip(entries, texts, strict=True)
    ]

    def is_in_order(pays: tuple[Fraction, ...]) -> bool:
        totals = (
            sure + 2 * sum(count * pay for count, pay in zip(counts, pays, strict=True) if count)
            for sure, counts in rows
        )
        return all(above >= below for above, below in pairwise(totals))

    def change(pays: tuple[Fraction, ...]) -> Fraction:
        return sum((abs(a - b) for a, b in zip(pays, usual.values(), strict=True)), ZERO)

    best = next(filter(is_in_order, sorted(product(_BYES, repeat=len(usual)), key=change)), None)
    if best is None or not change(best):
        return None
    paid = dict(zip(usual, best, strict=True))
    for own, cells in zip(entries, texts, strict=True):
        for round, text in enumerate(cells):
            if text in paid:
                allotted = usual[text] and paid[text]
                own[round] = Entry(
                    Result.PAIRING_BYE if allotted else _BYES[paid[text]], paid[text]
                )
    table.notes = [note for note in table.notes if note.code != "cell-unknown"]
    table.note(
        "pay-from-order",
        "The table has no totals, and its rows fall in order of points with {pays}, so it was "
        "read that way. If that is wrong, write the points in those cells, as in -1 or -½.",
        warning=True,
        pays=[Phrase("{pay} for {word!r}", pay=pay, word=word[:20]) for word, pay in paid.items()],
    )
    bye = next((paid[word] for word in paid if usual[word] and paid[word]), None)
    return STANDARD if bye is None else Scoring(pairing_bye=bye)
