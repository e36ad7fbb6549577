"""CSV and TSV."""

import csv
from collections.abc import Iterable, Iterator
from functools import partial

from tiebreak.formats.cells.worksheet import Row, tidy

Line = tuple[int, str]

_MOST_LINES_IN_A_ROW = 6


def delimited_rows(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """The rows. A quoted cell may hold line breaks.

    One `csv.reader` for the whole file would let a stray quote swallow the rows below it in
    silence, so each row has its own, which sees only the next few lines.
    """
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    numbered, at = [(number, text + "\n") for number, text in lines], 0
    while at < len(numbered):
        number, text = numbered[at]
        rows = reader((line for _, line in numbered[at : at + _MOST_LINES_IN_A_ROW]), strict=True)
        try:
            cells = next(rows)
            at += rows.line_num
        except csv.Error:
            stray = text.count('"') % 2
            cells = next(reader([text], quoting=csv.QUOTE_NONE if stray else csv.QUOTE_MINIMAL))
            at += 1
        yield Row(tidy(map(_unguarded, cells) if '="' in text else cells), number)


def _unguarded(cell: str) -> str:
    """`="1-0"` is how a CSV file keeps a spreadsheet from making a date."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
