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
    silence, so a row that runs on has its own, which sees only the next few lines.
    """
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    numbered, at = list(lines), 0
    alone: list[str] = []
    one_line = reader(iter(alone.pop, None), strict=True)  # most rows need no reader of their own
    while at < len(numbered):
        number, text = numbered[at]
        alone.append(text)
        try:
            cells, at = next(one_line), at + 1
        except (IndexError, csv.Error):
            below = numbered[at : at + _MOST_LINES_IN_A_ROW]
            rows = reader((line + "\n" for _, line in below), strict=True)
            try:
                cells, at = next(rows), at + rows.line_num
            except csv.Error:
                odd = text.count('"') % 2
                rows = reader([text + "\n"], quoting=csv.QUOTE_NONE if odd else csv.QUOTE_MINIMAL)
                cells, at = next(rows), at + 1
        yield Row(tidy(map(_unguarded, cells) if '="' in text else cells), number)


def _unguarded(cell: str) -> str:
    """`="1-0"` is how a CSV file keeps a spreadsheet from making a date."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
