"""A table as somebody printed it, kept for auditing."""

from decimal import Decimal
from typing import NamedTuple

from tiebreak.model.notes import Note


class PublishedColumn(NamedTuple):
    """A tie-break column: its heading (`TB1`), and the line that names it, if there is one."""

    label: str
    legend: str = ""


class PublishedRow(NamedTuple):
    """One printed line. `Decimal` keeps the digits that were printed; None is an empty cell."""

    name: str
    number: int | None = None  # the participant's `number`, where the table tells it
    rank: int | None = None  # a blank that means "shares the place above" is filled in
    points: Decimal | None = None
    values: tuple[Decimal | None, ...] = ()
    rating: int | None = None


class PublishedTable(NamedTuple):
    """Rows in their printed order, each with one value for each column."""

    columns: tuple[PublishedColumn, ...]
    rows: tuple[PublishedRow, ...]
    source: str = ""
    notes: tuple[Note, ...] = ()
