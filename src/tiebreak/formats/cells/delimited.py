"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

from tiebreak.formats.cells.worksheet import Row, tidy

Line = tuple[int, str]

_MOST_LINES_IN_A_ROW = 6


def delimited_rows(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """The rows. A quoted cell may hold line breaks; a stray quote never swallows other rows."""
    waiting: deque[Line] = deque()
    for line in lines:
        waiting.append(line)
        if len(waiting) == _MOST_LINES_IN_A_ROW:
            yield _take_row(waiting, separator)
    while waiting:
        yield _take_row(waiting, separator)


def _take_row(waiting: deque[Line], separator: str) -> Row:
    number, text = waiting[0]
    cells, used = text.split(separator), 1
    if '"' in text:
        texts = (line + "\n" for _, line in waiting)
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            if text.count('"') % 2 == 0:
                cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        cells = [_unguarded(cell) for cell in cells]
    for _ in range(used):
        waiting.popleft()
    return Row(tidy(cells), number)


def _unguarded(cell: str) -> str:
    """`="1-0"` is how a CSV file keeps a spreadsheet from making a date."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
