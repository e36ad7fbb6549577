"""A published table's figures by start number, and which way each column ranks."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from tiebreak.analysis.audit.claims import read_claim
from tiebreak.analysis.explain.working import definition
from tiebreak.engine.column import Column
from tiebreak.model.following import Followed
from tiebreak.model.published import PublishedColumn, PublishedRow
from tiebreak.rules.rulebooks import EDITIONS

Rows = Mapping[int, PublishedRow]
TOO_MANY_FOR_PLAY_OFFS = 3  # pairs that go against a column
_LARGEST = 10**12  # no tie-break comes near, and the engine's integers hold it


def figures(cells: Mapping[int, Decimal | None]) -> dict[int, Fraction]:
    """The cells that hold a number."""
    return {
        number: Fraction(cell)
        for number, cell in cells.items()
        if cell is not None and cell.is_finite() and abs(cell) < _LARGEST
    }


def printed_points(rows: Rows) -> Followed:
    """The points, as a column."""
    return Followed("PTS", "PTS", figures({n: row.points for n, row in rows.items()}), {})


def printed_columns(
    headings: Sequence[PublishedColumn], rows: Rows, teams: bool
) -> Iterator[Followed]:
    """Each column with what its label says, and no formula yet."""
    for at, heading in enumerate(headings):
        cells = figures({n: row.values[at] for n, row in rows.items() if at < len(row.values)})
        column = Followed(heading.label or f"TB{at + 1}", None, cells, {}, name=heading.legend)
        if claimed := read_claim(heading, teams).tiebreaks:
            named = claimed[0]
            column = column._replace(
                name=named.name,
                meaning=definition(Column(named, EDITIONS[0])),
                lower_first=named.lower_first and named.kind == "value",
            )
        yield column


class Neighbours:
    """The pairs next to each other in the table that its columns so far leave level."""

    def __init__(self, places: Mapping[int, int]) -> None:
        order = sorted(places, key=places.__getitem__)
        self.pairs = [(a, b) for a, b in pairwise(order) if places[a] != places[b]]

    def votes(self, column: Followed) -> tuple[int, int]:
        """How many pairs a column would order as printed, and how many the other way."""
        cells, sign = column.cells, -1 if column.lower_first else 1
        gaps = [sign * (cells[a] - cells[b]) for a, b in self.pairs if a in cells and b in cells]
        return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)

    def prefers(self, column: Followed, other: Followed) -> bool:
        """Whether the places follow one column, and not the other."""
        (right, wrong), (fair, against) = self.votes(column), self.votes(other)
        return bool(right and not wrong and (against or not fair))

    def apply(self, column: Followed) -> None:
        """Drop the pairs that a column parts."""
        self.pairs = [(a, b) for a, b in self.pairs if column.cells.get(a) == column.cells.get(b)]

    def directed(self, column: Followed) -> Followed:
        """A column without a formula ranks in the direction that explains more, if either does."""
        right, wrong = self.votes(column)
        if min(right, wrong) >= TOO_MANY_FOR_PLAY_OFFS and 2 * min(right, wrong) >= max(
            right, wrong
        ):
            return column._replace(ranks=False)
        self.apply(column)
        return column._replace(lower_first=column.lower_first != (wrong > right))
