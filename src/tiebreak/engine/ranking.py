"""Applies columns in turn to those who are still level, in one scenario or many."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.column import Column
from tiebreak.engine.given import Given
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step, anyone, refine, sizes
from tiebreak.engine.terms import Terms, Values


class Stage(NamedTuple):
    """What one column did. A column of values has `terms`, and one of places `steps`."""

    column: Column
    before: Ints
    after: Ints
    values: Values
    terms: Terms | None = None
    steps: tuple[Step, ...] = ()
    printed: Values | None = None  # the figures that ranked, if they are not the `values`

    @property
    def places(self) -> Ints:
        """Each row's place once this column has been applied. Those still level share one."""
        return self.after[:, 0] + 1

    def parts(self, one: int, other: int) -> bool:
        """Whether two rows are no longer level after this column."""
        return bool(self.after[one, 0] != self.after[other, 0])

    @property
    def shown(self) -> Values:
        """What a table shows."""
        column = self.column
        if not (isinstance(column, Given) and column.shown):
            return self.values
        if column.recast or self.terms:
            return column.shown
        top, bottom = column.shown  # places, which the table may print for some rows only
        return Values(np.where(bottom, top // np.maximum(bottom, 1), self.values.top))

    def value(self, row: int) -> Fraction | None:
        """One row's value. None where it is undefined, as an average of no games is."""
        return _one(self.values, row)

    def figure(self, row: int) -> Fraction | None:
        """What one row was ranked on."""
        return _one(self.printed or self.values, row)

    def applied_to(self, row: int) -> bool:
        """False if the column is given for others only."""
        scope = self.column.scope if isinstance(self.column, Given) else None
        level = self.before[:, 0] == self.before[row, 0]
        return scope is None or bool(scope[row] >= 0 and (scope[level] == scope[row]).all())


def _one(values: Values, row: int) -> Fraction | None:
    top, bottom = values
    below = bottom if isinstance(bottom, int) else first_scenario(bottom, row)
    return Fraction(first_scenario(top, row), below) if below else None


def apply(column: Column, grid: Grid, ahead: Ints, active: "Mask | None" = None) -> Stage:
    """Let one column order the groups marked `active`; by default, all who are level."""
    if active is None:
        active = sizes(ahead) > 1
    printed = None
    if isinstance(column, Given):
        if column.scope is not None:
            scope = grid.own(column.scope)[:, None]
            active = active & (scope >= 0) & ~anyone(ahead, refine(ahead, scope, active) != ahead)
        if column.printed:
            printed = Values(*(grid.own(np.asarray(part)) for part in column.printed))
    if column.criterion.splitter:
        steps = tuple(column.steps(grid, ahead, active)) if active.any() else ()
        after = steps[-1].after if steps else ahead
        places = (after - ahead + 1) * anyone(ahead, after != ahead)
        return Stage(column, ahead, after, Values(places), steps=steps)
    terms = column.terms(grid)
    values = terms.reduce()
    if score := column.criterion.only_if_level_on:
        active = active & ~anyone(ahead, refine(ahead, grid.on(score).scores, active) != ahead)
    key = (printed or values).key(column.tiebreak.lower_first)
    after = refine(ahead, key, active) if active.any() else ahead
    return Stage(column, ahead, after, values, terms, printed=printed)


def at_the_start(grid: Grid) -> Ints:
    """Everybody is level, but those who get no place stand apart, below the rest."""
    ahead = np.zeros((grid.size, grid.sheet.scenarios), np.int32)
    if grid.sheet.event.unranked:
        out = ~grid.own(grid.sheet.ranked)
        ahead[out] = np.arange(grid.size - out.sum(), grid.size)[:, None]
    return ahead


def stages(order: Sequence[Column], grid: Grid) -> list[Stage]:
    """Rank everybody, and keep each column's working."""
    ahead, done = at_the_start(grid), []
    for column in order:
        done.append(apply(column, grid, ahead))
        ahead = done[-1].after
    return done


def settle(order: Sequence[Column], grid: Grid, top: int, *, within: bool = False) -> Ints:
    """How many stand ahead of each row, worked out only as far as the first `top` places need.

    Only ties across that line are broken, or with `within`, those above it too. Each column is
    computed just for the rows and scenarios that still have such a tie. The grid may leave out
    anybody who cannot reach or tie for those places.
    """
    ahead = at_the_start(grid)
    # What is still in doubt, which shrinks with each column.
    rows, scenarios, sheet = np.arange(grid.size), np.arange(ahead.shape[1]), grid.sheet
    standing, size = ahead, sizes(ahead) if ahead.any() else np.full_like(ahead, grid.size)
    for column in order:
        active = (standing < top) & (size > 1 if within else standing + size > top)
        kept = np.flatnonzero(active.any(axis=1)), np.flatnonzero(active.any(axis=0))
        if not len(kept[0]):
            break
        if (len(kept[0]), len(kept[1])) != active.shape:
            rows, scenarios, sheet = rows[kept[0]], scenarios[kept[1]], sheet.only(kept[1])
            standing, active = standing[kept[0]].take(kept[1], 1), active[kept[0]].take(kept[1], 1)
        some = grid.over(sheet).of(rows if grid.rows is None else grid.rows[rows])
        before = _counted_afresh(standing, active, one_group=not within)
        after = apply(column, some, before, active).after
        # Those no longer in doubt count as groups of one, so that later columns pass them over.
        standing, size = standing + (after - before), (sizes(after) - 1) * active + 1
        if standing.shape == ahead.shape:
            ahead = standing
        else:
            ahead.put(rows[:, None] * ahead.shape[1] + scenarios, standing)
    return ahead


def _counted_afresh(ahead: Ints, active: Mask, one_group: bool) -> Ints:
    """`ahead` as if only these rows existed. With `one_group`, all inactive rows come last."""
    if one_group:
        counted: Ints = active.sum(axis=0, dtype=ahead.dtype) * ~active
        return counted
    return refine(np.zeros_like(ahead), -ahead, np.ones_like(active))
