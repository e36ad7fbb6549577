"""Holds a ranking to the places that were published, and adds nothing where it gives them."""

from collections.abc import Iterator, Sequence

import numpy as np

from tiebreak.engine.arrays import Ints
from tiebreak.engine.column import Column
from tiebreak.engine.criterion import Criterion
from tiebreak.engine.given import Given, of_figures, source_of
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import anyone, refine
from tiebreak.engine.ranking import apply, at_the_start

_ABOUT = Criterion(
    "ORDER",
    "Published order",
    "The organiser's order, where no column explains it, as after a play-off or a drawing of lots.",
    lower_first=True,
)


class PrintedOrder:
    """`places` has one a row, and 0 for those to whom the table gives none."""

    def __init__(self, grid: Grid, places: Ints) -> None:
        self.grid, self.places, self.ahead = grid, places, at_the_start(grid)
        self._or_last = np.where(places > 0, places, places.max() + 2)

    def then(self, readings: Sequence[Column]) -> Iterator[Column]:
        """The first reading of the next column that suits the places.

        If none does, the first, after a column that parts those whom it would misplace.
        """
        for column in readings:
            after = apply(column, self.grid, self.ahead).after
            overruled = source_of(column) in ("play-off", "lots")  # the user's word comes first
            if overruled or not any(map(len, self._misplaced(self.ahead, after))):
                self.ahead = after
                yield column
                return
        yield from self._around(readings[0])

    def last(self) -> Iterator[Column]:
        """A column for those who are still level, and yet have different places."""
        listed = (self.places > 0)[:, None]
        apart = refine(self.ahead, self.places[:, None], listed) != self.ahead
        yield from self._order(self._split(self._or_last, apart))

    def _around(self, column: Column) -> Iterator[Column]:
        """Lines are drawn across the printed order until the column agrees with it between them."""
        lines: set[int] = set()
        troubled, blocks = np.zeros_like(self.ahead, bool), self.ahead
        while True:
            after = apply(column, self.grid, blocks).after
            passing, parted = self._misplaced(blocks, after)
            if not (len(passing) or len(parted)):
                break
            if shared := self.places[parted].tolist():
                column = Given(column)
                scope = 0 if column.scope is None else column.scope
                column.scope = np.where(np.isin(self.places, shared), -1, scope)
            lines |= {*self.places[passing].tolist(), *shared, *(place + 1 for place in shared)}
            troubled[passing] = troubled[parted] = True
            blocks = self._split(np.searchsorted(sorted(lines), self._or_last, "right"), troubled)
        yield from self._order(blocks)
        self.ahead = after
        yield column

    def _misplaced(self, before: Ints, after: Ints) -> tuple[Ints, Ints]:
        """The rows that pass the one printed above, and those parted from one in their place."""
        rows = np.lexsort((after[:, 0], self.places, before[:, 0]))
        rows = rows[self.places[rows] > 0]
        upper, lower = rows[:-1], rows[1:]
        gap = (after[lower, 0] - after[upper, 0]) * (before[upper, 0] == before[lower, 0])
        return lower[gap < 0], lower[(gap > 0) & (self.places[upper] == self.places[lower])]

    def _split(self, key: Ints, marked: Ints) -> Ints:
        """The order with the groups of those `marked` ordered by `key`, lowest first."""
        return refine(self.ahead, -key[:, None], anyone(self.ahead, marked))

    def _order(self, after: Ints) -> Iterator[Column]:
        split = anyone(self.ahead, after != self.ahead)[:, 0]
        if split.any():
            figures = [place or None for place in ((after[:, 0] + 1) * split).tolist()]
            scope = np.where(split, self.ahead[:, 0], -1)
            yield of_figures("order", _ABOUT, figures, self.grid.rules, scope)
