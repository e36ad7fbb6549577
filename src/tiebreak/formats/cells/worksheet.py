"""A table as rows of text, whatever file it came in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place

MAX_COLUMNS = 2_000
MAX_ROWS = 600_000
MAX_CELLS = 3_000_000


class Row(NamedTuple):
    """One row. Text outside a table (a title, a legend line) is a row of one cell.

    Cells are trimmed, with runs of blanks made one. Empty cells at the end are left off. A cell
    that spans columns is followed by empty ones. A spreadsheet's numbers are plain (`3`, `2.5`)
    and its dates are `2026-01-02`.
    """

    cells: tuple[str, ...]
    line: int  # of the source; in a workbook, the row number
    table: int = 0  # in a page, which of its tables; 0 outside them, and in other containers
    title: bool = False  # marked as a title: `h2` in HTML, `#` in Markdown
    loose: bool = False  # pasted with single blanks, so where its cells part is a guess

    def cell(self, column: int | None) -> str:
        """The text in `column`; empty if the row is shorter, or there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def with_cells(self, cells: Iterable[str]) -> "Row":
        """The same line of the source, parted in another way."""
        return self._replace(cells=tidy(cells))

    @property
    def text(self) -> str:
        """The whole row as one line."""
        return " ".join(filter(None, self.cells))


class Worksheet(NamedTuple):
    """A worksheet, or a whole page or text file from top to bottom. No row is empty."""

    rows: tuple[Row, ...]
    name: str = ""  # of a worksheet
    hidden: bool = False


def tidy(cells: Iterable[str]) -> tuple[str, ...]:
    """Cells as a `Row` holds them."""
    texts = list(cells)
    # Looked at all at once, most rows prove to need no trimming.
    whole = f" {' '.join(filter(None, texts))} "
    if "  " in whole or not whole.isprintable():
        texts = [" ".join(cell.split()) for cell in texts]
    while texts and not texts[-1]:
        texts.pop()
    return tuple(texts)


def refusal(at: Place, code: str, sentence: str, **facts: Any) -> InputError:
    """An error about a file of cells, to raise."""
    return InputError(Message(code, sentence, at=at, **facts))


def check_extent(rows: int, columns: int, cells: int, source: str) -> None:
    """Refuse a table that is larger than any tournament's."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        sentence = (
            "the table is past the limit of {rows:,} rows, {columns:,} columns or {cells:,} cells. "
            "Copy the tournament's own rows and columns to a new file."
        )
        limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}
        raise refusal(Place(source), "table-too-large", sentence, **limits)


def gather(rows: Iterable[Row], source: str) -> tuple[Row, ...]:
    """The rows that are not empty, within the limits."""
    kept: list[Row] = []
    cells = 0
    for row in rows:
        if row.cells:
            kept.append(row)
            cells += len(row.cells)
            check_extent(len(kept), len(row.cells), cells, source)
    return tuple(kept)
