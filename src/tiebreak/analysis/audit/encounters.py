"""Direct encounter and its relatives, in each of the ways that programs print them."""

from collections.abc import Iterable, Iterator

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate
from tiebreak.analysis.audit.findings import Shown
from tiebreak.analysis.audit.printed import floats
from tiebreak.analysis.audit.search import Outcome
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step, anyone, sizes, starts
from tiebreak.engine.ranking import Stage, apply
from tiebreak.engine.terms import Values
from tiebreak.model.errors import TiebreakError

# The simplest first.
WAYS: tuple[Shown, ...] = ("place", "points", "points-if-all-met", "deciding-sum")


def encounters(
    candidates: Iterable[Candidate], grid: Grid, ahead: Ints, by_points: bool
) -> Iterator[Outcome]:
    """What each criterion that splits groups gives among those who are level in `ahead`."""
    for candidate in candidates:
        column = candidate.column()
        if not column.criterion.splitter:
            continue
        try:
            column.check(grid.sheet)
            stage = apply(column, grid, ahead)
        except TiebreakError:
            continue
        for shown in WAYS:
            if column.criterion.type == "A" or not shown.startswith("points"):
                way = candidate._replace(shown=shown, by_points=by_points)
                yield Outcome(way, floats(as_shown(stage, grid, shown)))


def as_shown(stage: Stage, grid: Grid, shown: Shown) -> Values:
    """The numbers that a table would print for this stage."""
    if shown in ("value", "place") or not stage.steps:
        return stage.values
    if shown == "deciding-sum":
        top, bottom = np.zeros_like(stage.before, np.int64), np.ones_like(stage.before, np.int64)
        for step in stage.steps:
            top = np.where(step.active, step.terms.sum(), top)
            bottom = np.where(step.active, step.terms.unit, bottom)
        return Values(top, bottom)
    first = stage.steps[0]
    points = (stage.column.reading(grid).points * first.terms.counted).sum(axis=0)
    return Values(points * (shown == "points" or _all_met(first, grid)), grid.unit)


def _all_met(step: Step, grid: Grid) -> Mask:
    slots, rows = np.nonzero(step.terms.counted[:, :, 0])
    pairs = np.sort(rows * grid.size + grid.opponents[slots, rows])
    met = np.bincount(pairs[starts(pairs)] // grid.size, minlength=grid.size)[:, None]
    return ~anyone(step.before, met < sizes(step.before) - 1)
