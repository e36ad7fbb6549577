"""Applies columns in turn to those who are still level, in one scenario or many."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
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


def apply(column: Column, grid: Grid, ahead: Ints, active: Mask) -> Stage:
    """Let one column order the groups marked `active`."""
    if column.criterion.splitter:
        steps = tuple(column.steps(grid, ahead, active)) if active.any() else ()
        after = steps[-1].after if steps else ahead
        places = (after - ahead + 1) * anyone(ahead, after != ahead)
        return Stage(column, ahead, after, Values(places), steps=steps)
    terms = column.terms(grid)
    values = terms.reduce()
    if condition := column.criterion.only_if_level_on:
        active = active & ~anyone(ahead, refine(ahead, condition(grid), active) != ahead)
    key = values.key(column.tiebreak.lower_first)
    return Stage(
        column, ahead, refine(ahead, key, active) if active.any() else ahead, values, terms
    )


def stages(order: Sequence[Column], grid: Grid) -> list[Stage]:
    """Rank everybody, and keep each column's working."""
    ahead = np.zeros((grid.size, grid.sheet.scenarios), np.int32)
    done = []
    for column in order:
        done.append(apply(column, grid, ahead, sizes(ahead) > 1))
        ahead = done[-1].after
    return done


def settle(order: Sequence[Column], grid: Grid, top: int, *, within: bool = False) -> Ints:
    """How many stand ahead of each row, worked out only as far as the first `top` places need.

    Only ties across that line are broken, or with `within`, those above it too. Each column is
    computed just for the rows and scenarios that still have such a tie. The grid may leave out
    anybody who cannot reach or tie for those places.
    """
    ahead = np.zeros((grid.size, grid.sheet.scenarios), np.int32)
    every_row = np.arange(grid.size) if grid.rows is None else grid.rows
    for column in order:
        size = sizes(ahead)
        active = (ahead < top) & (size > 1 if within else ahead + size > top)
        rows, scenarios = np.flatnonzero(active.any(axis=1)), np.flatnonzero(active.any(axis=0))
        if not len(rows):
            break
        part = np.ix_(rows, scenarios)
        some = Grid(grid.sheet.only(scenarios), grid.rules, grid.modifiers, every_row[rows])
        # Counts from the whole grid could exceed these few rows, so count afresh among them.
        local = refine(np.zeros_like(ahead[part]), -ahead[part], np.ones_like(active[part]))
        ahead[part] += apply(column, some, local, active[part]).after - local
    return ahead
