"""The top places if one result were different, worked out for no more rows than it takes."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from tiebreak.analysis.outlook.traits import within
from tiebreak.analysis.scenarios import Supposition, with_each
from tiebreak.engine.arrays import Ints
from tiebreak.engine.calculation import Calculation
from tiebreak.engine.dependence import Reach, Traits
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import settle, stages

BATCH, CELLS_A_BATCH = 256, 2**21
MANY_ROWS, LOCAL_BATCH = 300, 32


class Leaders:
    """`rows` are all who could reach the first `top` places.

    The leading columns are `local` if each is a value that only games nearby can change. Those
    whom a result does not touch then keep their order in them, so a few stand for all.
    """

    def __init__(self, now: Calculation, traits: Sequence[Traits], rows: Ints, top: int) -> None:
        self._now, self._rows, self._top = now, rows, top
        self._built_in = all(each.built_in for each in traits)
        local = [
            claims
            for _, claims in takewhile(
                lambda each: (
                    each[0].criterion.formula
                    and not each[0].criterion.only_if_level_on
                    and each[1].reach < Reach.ANYBODY
                ),
                zip(now.order, traits, strict=True),
            )
        ]
        self._local = len(local) if self._built_in and len(rows) > MANY_ROWS else 0
        self._reach = max([Reach.OWN, *(each.reach for each in local)])
        self._places = now.stages[self._local - 1].places[rows]
        self._best_first = np.argsort(self._places, kind="stable")
        whole = max(1, min(BATCH, CELLS_A_BATCH // (len(rows) * now.sheet.slots)))
        self.batch = min(whole, LOCAL_BATCH) if self._local else whole

    def ahead(self, suppositions: Sequence[Supposition]) -> Ints:
        """`[row, supposition]`: how many would stand ahead, and `top` for that many or more."""
        now, rows, top = self._now, self._rows, self._top
        grid = Grid(with_each(now.sheet, suppositions), now.rules)
        if not self._built_in:  # somebody's own criterion may look at the whole field
            return np.minimum(stages(now.order, grid)[-1].after, top)
        playing = np.array([row for each in suppositions for row in each.rows])
        touched = within(now.sheet, playing, self._reach)[rows]
        others = self._best_first[~touched[self._best_first]]
        if not self._local or len(others) <= top:
            return self._settled(grid, rows)
        # Nobody behind the `top` best of the others can reach the places, unless level with them.
        last, rest = others[top - 1], others[top:]
        level = rest[self._places[rest] == self._places[last]]
        some = np.union1d(np.flatnonzero(touched), others[:top])
        ahead = np.full((len(rows), len(suppositions)), top, np.int32)
        ahead[some] = self._settled(grid, rows[some], self._local)
        ahead[level] = ahead[last]
        if self._local < len(now.order):
            # The later columns order whole groups, so they need everybody who is still in.
            still_in = np.flatnonzero((ahead < top).any(axis=1))
            ahead[still_in] = self._settled(grid, rows[still_in])
        return ahead

    def _settled(self, grid: Grid, rows: Ints, columns: int | None = None) -> Ints:
        order = self._now.order[:columns]
        return np.minimum(settle(order, grid.of(rows), self._top, within=True), self._top)
