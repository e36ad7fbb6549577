"""Computes candidates with the engine, and sets them beside a published column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate
from tiebreak.analysis.audit.findings import Shown
from tiebreak.analysis.audit.printed import Floats, Printed, floats
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step, anyone, sizes, starts
from tiebreak.engine.ranking import Stage, apply
from tiebreak.engine.terms import Terms, Values
from tiebreak.model.errors import TiebreakError

SAMPLE = 150  # rows that candidates are first tried on, in a field of more than twice as many
_MARGIN = 3
_FEWEST_TO_ALIGN, _SPREAD_FOR_EACH_GAP = 5, 4
# How programs print direct encounter and its relatives, the simplest way first.
WAYS: tuple[Shown, ...] = ("place", "points", "points-if-all-met", "deciding-sum")


class Outcome(NamedTuple):
    """What a candidate gives: `[participant, scenario]`. An `average` may be printed rounded."""

    candidate: Candidate
    values: Floats
    average: bool = False
    shift: float = 0  # what `aligned` added

    def aligned(self, printed: Printed) -> "Outcome":
        """For a criterion that is known only within a tolerance, and up to one constant.

        The values are moved by that constant, and are the printed ones where they come near
        enough. Programs print anything for those who have no value.
        """
        tolerance, ours = self.candidate.criterion.tolerance, self.values[:, 0]
        if not tolerance:
            return self
        gaps = printed.values - ours
        known = np.sort(gaps[~np.isnan(gaps)])
        if len(known) < _FEWEST_TO_ALIGN or known.std() * _SPREAD_FOR_EACH_GAP > np.nanstd(ours):
            return self
        # The middle of the window that holds the most gaps.
        ends = np.searchsorted(known, known + 2 * tolerance, "right")
        first = int((ends - np.arange(len(known))).argmax())
        shift = float(known[first] + known[ends[first] - 1]) / 2
        near = printed.given & ~(abs(gaps - shift) > tolerance)
        values = np.where(near, printed.values, ours + shift)[:, None]
        return self._replace(values=values, shift=shift)

    def gives(self, printed: Printed) -> Mask:
        """The cells of a published column that it agrees with, in the first scenario."""
        return printed.agrees(self.values[:, 0], self.average)


def outcomes(candidates: Iterable[Candidate], grid: Grid) -> Iterator[Outcome]:
    """What each candidate gives, if it can be computed in this event.

    Consecutive candidates that differ only in their cut share one table of terms.
    """
    computed, uncut = None, None
    for candidate in candidates:
        criterion, modifiers, books, *_ = candidate
        column = candidate.column()
        if not column.criterion.formula:
            continue
        wanted = (criterion.code, modifiers._replace(cut=0, median=0), books[0].name)
        if wanted != computed:
            computed, uncut = wanted, _uncut(column, grid)
        if uncut:
            try:
                terms = column.cut(uncut)
            except TiebreakError:  # this rulebook's meaning of the criterion takes no cut
                continue
            yield Outcome(candidate, floats(terms.reduce()), terms.reduction.method == "mean")


def _uncut(column: Column, grid: Grid) -> Terms | None:
    try:
        column.check(grid.sheet)
        return None if column.is_dropped(grid.sheet) else column.uncut_terms(grid)
    except TiebreakError:
        return None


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


def promising(
    candidates: Sequence[Candidate], grid: Grid, columns: Sequence[tuple[Printed, Iterable[str]]]
) -> Sequence[Candidate]:
    """In a large field, the candidates that come near some column on a sample of its rows."""
    listed = np.flatnonzero(np.any([printed.given for printed, _ in columns], axis=0))
    if grid.size <= 2 * SAMPLE or not len(listed):
        return candidates
    rows = listed[:: max(len(listed) // SAMPLE, 1)]
    pool = Pool(outcomes(candidates, grid.of(rows)), len(rows))
    keep = np.zeros(len(pool.outcomes), bool)
    for printed, named in columns:
        agreed = printed.agrees(pool.values, pool.averages, rows)
        misses = (printed.given[rows] & ~agreed).sum(axis=1)
        for among in (np.ones_like(keep), pool.among(named)):
            if among.any():
                fewest = misses[among].min()
                most = min(2 * fewest + _MARGIN, len(rows) // 2)
                keep |= among & (misses <= most) & (not printed.blank)
                keep[np.flatnonzero(among)[misses[among].argmin()]] = True
    keep |= np.array([each.candidate.criterion.tolerance > 0 for each in pool.outcomes], bool)
    return [pool.outcomes[index].candidate for index in np.flatnonzero(keep)]


class Pool:
    """Outcomes of one scenario as a matrix, `[outcome, participant]`."""

    def __init__(self, found: Iterable[Outcome], size: int) -> None:
        self.outcomes = list(found)
        self.values: Floats = np.reshape([each.values[:, 0] for each in self.outcomes], (-1, size))
        self.averages: Mask = np.array([each.average for each in self.outcomes], bool)[:, None]

    def among(self, codes: Iterable[str]) -> Mask:
        """The outcomes of these criteria."""
        wanted = set(codes)
        return np.array([each.candidate.criterion.code in wanted for each in self.outcomes], bool)
