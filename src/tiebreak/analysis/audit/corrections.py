"""Looks for the one result, or the two exchanged, that would give the published figures."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.candidates import Catalogue, is_recursive
from tiebreak.analysis.audit.doubts import Doubts
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.exchanges import exchanges
from tiebreak.analysis.audit.findings import Correction
from tiebreak.analysis.audit.points import wrong_points
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.search import Outcome, outcomes
from tiebreak.analysis.audit.suspects import Suspect, suspects
from tiebreak.analysis.scenarios import with_each
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.grid import Grid
from tiebreak.engine.sheet import Sheet
from tiebreak.model.errors import TiebreakError
from tiebreak.model.pairings import written_result
from tiebreak.model.tournament import with_results

MOST_VERIFIED = 8
_ROWS_SCREENED = 24


class Corrected(NamedTuple):
    """The results that do equally well, and the table examined with the first of them."""

    corrections: tuple[Correction, ...]
    examination: Examination
    more: bool  # others may do as well, and were not tried


def find_corrections(first: Examination, points: Printed) -> Corrected | None:
    """One result if that explains everything, or else two that have changed places."""
    gaps = wrong_points(first.sheet, points)
    one = _one_result(first, points, gaps)
    if one and not one.corrections[0].remaining:
        return one
    return _two_results(first, points, gaps) or one


def _with(first: Examination, changed: Sequence[Suspect], points: Printed) -> Catalogue | None:
    """The event with those results, if they can stand and give the published points."""
    changes = [(each.round, *_numbers(first.sheet, each), each.ending) for each in changed]
    try:
        event = with_results(first.sheet.event, changes)
    except TiebreakError:
        return None
    sheet = Sheet(event, first.sheet.rounds, first.sheet.system)
    if wrong_points(sheet, points).any():
        return None
    return Catalogue(sheet, first.catalogue.books[0], first.catalogue.unrated)


def _two_results(first: Examination, points: Printed, gaps: Mask) -> Corrected | None:
    """So many pairs give the points that the columns must bear one out."""
    if not any(each.wrong.any() for each in first.columns):
        return None
    near = [outcome.candidate for each in first.columns for outcome in _shortlist(each)]
    for pair in islice(exchanges(first.sheet, points, gaps), MOST_VERIFIED):
        catalogue = _with(first, pair, points)
        second = catalogue and Examination(catalogue, first.subjects, near)
        if second and _explains(first, second, by_points=False):
            both = [_correction(first.sheet, each, _remaining(second)) for each in pair]
            linked = (a._replace(together_with=b.change) for a, b in (both, both[::-1]))
            return Corrected(tuple(linked), second, more=False)
    return None


def _one_result(first: Examination, points: Printed, gaps: Mask) -> Corrected | None:
    """Screen the plausible changes all at once, then search afresh with each of the best."""
    troubled = [each for each in first.columns if each.wrong.any()]
    if gaps.sum() > 2 or not (troubled or gaps.any()):
        return None
    blame = sum((_blame(each) for each in troubled), np.zeros(first.sheet.size))
    if not gaps.any() and blame.sum() == 1 and _may_be_a_treatment(first, troubled[0]):
        return None  # some result would fit one cell by chance
    near = [outcome.candidate for each in first.columns for outcome in _shortlist(each)]
    by_board = any("boards" in candidate.criterion.needs for candidate in near)
    tried = suspects(first.sheet, points, gaps, blame, by_board)
    if tried and not gaps.any():
        tried = _screened(first, troubled, tried, blame)
    found: list[tuple[Correction, Examination]] = []
    for suspect in tried[:MOST_VERIFIED]:
        if not (catalogue := _with(first, [suspect], points)):
            continue
        settled = found and found[-1][0].remaining == 0
        second = Examination(catalogue, first.subjects, near, search=not settled)
        if _explains(first, second, by_points=bool(gaps.any())):
            found.append((_correction(first.sheet, suspect, _remaining(second)), second))
            # The rules are known now, so the other changes need no search.
            near += [each.candidate for column in second.columns for each in column.judgement.fits]
    if not found:
        return None
    fewest = min(correction.remaining for correction, _ in found)
    best = [each for each in found if each[0].remaining == fewest]
    second = best[0][1]
    if second is not found[0][1]:  # it was not searched, and may have fits of its own
        second = Examination(second.catalogue, first.subjects, near)
    return Corrected(tuple(each for each, _ in best), second, len(tried) > MOST_VERIFIED)


def _may_be_a_treatment(first: Examination, column: Examined) -> bool:
    basis = column.judgement.basis
    return bool(basis and Doubts(first.grid, basis, column.subject.printed).unknown())


def _remaining(examination: Examination) -> int:
    return sum(int(each.wrong.sum()) for each in examination.columns)


def _shortlist(column: Examined) -> list[Outcome]:
    return [*column.judgement.fits[:2], *column.near]


def _blame(column: Examined) -> Ints:
    """Whose cells the closest outcome misses."""
    printed, near = column.subject.printed, _shortlist(column)
    blame: Ints = printed.given & ~near[0].gives(printed) if near else printed.given
    return blame


def _screened(
    first: Examination, troubled: Sequence[Examined], tried: list[Suspect], blame: Ints
) -> list[Suspect]:
    """The suspects after which near candidates give the most of the troubled columns.

    A few rows are enough to tell. Columns that split groups are left to the whole search.
    """
    rows = np.sort(np.argsort(-blame, kind="stable")[:_ROWS_SCREENED])
    grid = _grid(first, tried, rows)
    cures = [
        reduce(np.logical_or, _whole(column, near, grid, rows), np.zeros(len(tried), bool))
        for column in troubled
        if (near := _shortlist(column)) and near[0].candidate.shown == "value"
    ]
    if not cures:
        return tried if any(each.judgement.status == "differs" for each in troubled) else []
    cured = np.sum(cures, axis=0)
    left = [tried[index] for index in np.flatnonzero((cured == cured.max()) & (cured > 0))]
    return _sparing(first, left) if len(left) > 1 else left


def _grid(first: Examination, tried: Sequence[Suspect], rows: Ints) -> Grid:
    sheet = with_each(first.sheet, [each.supposition for each in tried])
    return Grid(sheet, first.grid.rules, rows=rows)


def _whole(column: Examined, near: Sequence[Outcome], grid: Grid, rows: Ints) -> Iterator[Mask]:
    """For each of `near`, the suspects with which it gives all the column's cells in `rows`."""
    printed = column.subject.printed
    quick = (each.candidate for each in near if not is_recursive(each.candidate.criterion))
    for outcome in outcomes(quick, grid):
        agreed = printed.agrees(outcome.values.T, outcome.average, rows)
        yield np.all(agreed | ~printed.given[rows], axis=1)


def _sparing(first: Examination, left: list[Suspect]) -> list[Suspect]:
    """Put first the suspects that spoil the fewest of the columns that already fit."""
    rows = np.array(sorted({row for each in left for row in each.supposition.rows}))
    grid = _grid(first, left, rows)
    spoilt = np.zeros(len(left), int)
    for column in first.columns:
        if not column.wrong.any():
            for whole in _whole(column, column.judgement.fits[:1], grid, rows):
                spoilt += ~whole
    return [left[index] for index in np.argsort(spoilt, kind="stable")]


def _explains(first: Examination, second: Examination, by_points: bool) -> bool:
    """The points alone can name a game. Otherwise a change must put right every near miss."""
    if by_points:
        return _remaining(second) <= _remaining(first)
    strong = weak = 0
    for before, after in zip(first.columns, second.columns, strict=True):
        was, now = before.judgement.status, after.judgement.status
        if after.wrong.any():
            if was != "unexplained":
                return False
        elif before.wrong.any():
            by_chance = was == "unexplained" and now == "consistent"
            strong, weak = strong + (not by_chance), weak + by_chance
    # With so many changes to choose from, one of them will suit a few random cells.
    return strong > 0 or weak > 1


def _numbers(sheet: Sheet, suspect: Suspect) -> tuple[int, int]:
    """The start numbers of the two sides. The second is 0 for a bye."""
    first, *others = sheet.numbers[list(suspect.supposition.rows)].tolist()
    return first, others[0] if others else 0


def _correction(sheet: Sheet, suspect: Suspect, remaining: int) -> Correction:
    round, (first, second) = suspect.round, _numbers(sheet, suspect)
    sides = [sheet.event.participants[row] for row in suspect.supposition.rows]
    result = sheet.event.stakes.written(suspect.ending)
    return Correction(
        round if sheet.event.has_rounds else None,
        tuple(each.number for each in sides),
        tuple(each.name for each in sides),
        written_result(sheet.event, suspect.recorded),
        result,
        f"{round}:{first}:{second}={result}",
        remaining,
    )


def remeasured(first: Examination, second: Examination) -> list[Examined]:
    """The rules found with the result corrected, set against the results as they stand."""
    ahead, columns = first.by_points, []
    for before, after in zip(first.columns, second.columns, strict=True):
        judgement = after.judgement
        basis = judgement.basis and first.outcome(judgement.basis.candidate, ahead)
        if basis and judgement.fits:
            basis = basis.aligned(after.subject.printed)
            differing = judgement._replace(status="differs", basis=basis)
            column = first.settle(after.subject, differing, ahead)
            if not column.wrong.any():
                status = "identified" if judgement.status == "differs" else judgement.status
                column = column._replace(judgement=column.judgement._replace(status=status))
        else:
            kept = judgement if judgement.unknown else before.judgement
            column = first.settle(before.subject, kept, ahead)
        columns.append(column._replace(obstacle=before.obstacle, corrected=after))
        ahead = column.after
    return columns
