"""The published points against the results, and what they say of the round and the score."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from tiebreak.analysis.audit.findings import Difference, PointsFinding
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.remarks import remark
from tiebreak.analysis.explain.working import value_working
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import lookup
from tiebreak.engine.sheet import Sheet
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Result
from tiebreak.model.tournament import has_supplied_scores
from tiebreak.rules.settings import Ranking

MOST_WORKINGS = 100


def wrong_points(sheet: Sheet, printed: Printed) -> Mask:
    """Whose published points the results do not give."""
    totals = np.array(list(_fair_totals(sheet))) / sheet.unit
    wrong: Mask = printed.given & ~printed.agrees(totals, False).any(axis=0)
    return wrong


def _fair_totals(sheet: Sheet) -> Iterator[Ints]:
    """The totals that a program may print: with or without the byes of an unfinished round."""
    total = sheet.total(sheet.primary, None)[:, 0]
    yield total
    event, results = sheet.event, sheet.layers["result"][-1, :, 0]
    if (results == int(Result.PLAYING)).any():
        is_bye = (results >= int(Result.PAIRING_BYE)) & (results <= int(Result.ZERO_BYE))
        yield total - sheet.layers[sheet.primary][-1, :, 0] * is_bye
    if sheet.rounds == event.rounds and sheet.primary == "MP":
        ahead = [
            sum(sheet.units(entry.points) for entry in each.entries[sheet.rounds :])
            for each in event.participants
        ]
        yield total + np.array(ahead)


def check_points(grid: Grid, printed: Printed, wrong: Mask) -> PointsFinding:
    """Each total that is `wrong`, with the results behind it."""
    sheet = grid.sheet
    column = Column(lookup("PTS"), grid.rules)
    terms = column.terms(grid)
    differences: list[Difference] = []
    for row in np.flatnonzero(wrong).tolist():
        who, cell = sheet.event.participants[row], printed.cells[row] or Decimal()
        total = Fraction(int(grid.scores[row, 0]), grid.unit)
        causes: tuple[Note, ...] = ()
        if total - Fraction(cell) == Fraction(int(sheet.extras[sheet.primary][row, 0]), grid.unit):
            causes = (remark("adjustment-left-out"),)
        shown = len(differences) < MOST_WORKINGS
        working = value_working(sheet, column, terms, row, total) if shown else None
        differences.append(Difference(who.number, who.name, cell, total, causes, working))
    return PointsFinding(printed.count, tuple(differences))


def implied_settings(sheet: Sheet, printed: Printed, asked: Ranking) -> tuple[Ranking, Note] | None:
    """Where most points differ: the other team score, or the earlier round, that gives them."""
    if 2 * wrong_points(sheet, printed).sum() <= printed.count:
        return None

    def matches(totals: Ints) -> int:
        return int(printed.agrees(totals / sheet.unit, False).sum())

    if sheet.event.teams and not asked.primary:
        other = "GP" if sheet.primary == "MP" else "MP"
        if 2 * matches(sheet.total(other, None)[:, 0]) > printed.count:
            note = remark("primary-from-points", Affects.PRIMARY, match_points=other == "MP")
            return replace(asked, primary=other), note
    supplied = has_supplied_scores(sheet.event)
    # A few players' points would suit some earlier round by chance.
    if asked.round or supplied or not sheet.event.has_rounds or printed.count < 4:
        return None
    running = (sheet.layers[sheet.primary] + sheet.dated_extras(sheet.primary)).cumsum(axis=0)
    for round in range(sheet.rounds - 1, 0, -1):
        if matches(running[round - 1, :, 0]) == printed.count:
            note = remark("round-from-points", Affects.POINTS, round=round, rounds=sheet.rounds)
            return replace(asked, round=round), note
    return None
