"""Computes candidates with the engine, and sets them beside a published column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate
from tiebreak.analysis.audit.printed import Floats, Printed, floats
from tiebreak.engine.arrays import Mask
from tiebreak.engine.column import Column
from tiebreak.engine.grid import Grid
from tiebreak.engine.terms import Terms
from tiebreak.model.errors import TiebreakError

SAMPLE = 150  # in a field of more than twice this, candidates must first do well on this many
_MARGIN = 3


class Outcome(NamedTuple):
    """What a candidate gives: `[participant, scenario]`. An `average` may be printed rounded."""

    candidate: Candidate
    values: Floats
    average: bool = False


def outcomes(candidates: Iterable[Candidate], grid: Grid) -> Iterator[Outcome]:
    """Each candidate that gives values in this event. Neighbours that only cut otherwise share."""
    reading, uncut = None, None
    for candidate in candidates:
        criterion, modifiers, books, *_ = candidate
        column = candidate.column()
        if not column.criterion.formula:
            continue
        wanted = (criterion.code, modifiers._replace(cut=0, median=0), books[0].name)
        if wanted != reading:
            reading, uncut = wanted, _uncut(column, grid)
        if uncut:
            terms = column.cut(uncut)
            yield Outcome(candidate, floats(terms.reduce()), terms.reduction.method == "mean")


def _uncut(column: Column, grid: Grid) -> Terms | None:
    try:
        column.check(grid.sheet)
        return None if column.is_dropped(grid.sheet) else column.uncut_terms(grid)
    except TiebreakError:
        return None


def promising(
    candidates: Sequence[Candidate], grid: Grid, columns: Sequence[tuple[Printed, Iterable[str]]]
) -> Sequence[Candidate]:
    """In a large field, those near the best for some column, or for the criteria it names."""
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
    return [pool.outcomes[index].candidate for index in np.flatnonzero(keep)]


class Pool:
    """Outcomes of one scenario as a matrix, `[outcome, participant]`."""

    def __init__(self, found: Iterable[Outcome], size: int) -> None:
        self.outcomes = list(found)
        self.values: Floats = np.array([each.values[:, 0] for each in self.outcomes])
        self.values = self.values.reshape(len(self.outcomes), size)
        self.averages: Mask = np.array([each.average for each in self.outcomes], bool)[:, None]

    def among(self, codes: Iterable[str]) -> Mask:
        """The outcomes of these criteria."""
        wanted = set(codes)
        return np.array([each.candidate.criterion.code in wanted for each in self.outcomes], bool)
