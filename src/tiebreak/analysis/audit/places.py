"""Whose places would change with the cells put right, or under the rules in force."""

from collections.abc import Container, Sequence

import numpy as np

from tiebreak.analysis.audit.examination import Examination, Examined, by_values
from tiebreak.analysis.audit.findings import Departure, Move
from tiebreak.engine.arrays import Ints
from tiebreak.engine.ranking import apply
from tiebreak.model.errors import TiebreakError
from tiebreak.rules.rulebooks import EDITIONS, Rulebook


def moves_if_corrected(
    examination: Examination, columns: Sequence[Examined], points: Ints
) -> tuple[Move, ...]:
    """From the order of the figures as printed to that of the results. `points` are as printed."""
    ahead = by_values(np.zeros_like(examination.by_points), points)
    for column in columns:
        ahead = examination.settle(column.subject, column.judgement, ahead).after
    return _moves(examination, ahead, _ranked(examination, columns, {}))


def departure(
    examination: Examination, in_force: Rulebook | None, idle: Container[int]
) -> Departure | None:
    """Where the date is unknown, only a column that follows no edition at all is a departure."""
    columns = examination.columns
    right = in_force or examination.catalogue.books[0]
    lawful = {book.name for book in ([in_force] if in_force else EDITIONS)}
    departing = {
        position: right
        for position, (_, judgement, *_) in enumerate(columns)
        if judgement.fits
        and position not in idle
        and not judgement.books & lawful
        # Another federation's criterion has no meaning under these rules to depart from.
        and judgement.fits[0].candidate.column(right).rules is right
    }
    if not departing:
        return None
    used, due = (_ranked(examination, columns, rules, idle) for rules in ({}, departing))
    return Departure(right.name, tuple(departing), _moves(examination, used, due))


def _ranked(
    examination: Examination,
    columns: Sequence[Examined],
    rules: dict[int, Rulebook],
    idle: Container[int] = (),
) -> Ints:
    """The order that the fitted rules give. `rules` replaces the rulebook of some columns."""
    ahead = examination.by_points
    for position, (subject, judgement, *_) in enumerate(columns):
        if position in idle:
            continue
        if judgement.basis is None or judgement.status == "unexplained":
            ahead = by_values(ahead, subject.printed.values)  # no rule, so as printed
            continue
        column = judgement.basis.candidate.column(rules.get(position), subject.claim.reverse)
        try:
            column.check(examination.sheet)
            ahead = apply(column, examination.grid, ahead).after
        except TiebreakError:  # those rules cannot compute it here, so it orders nobody
            continue
    return ahead


def _moves(examination: Examination, before: Ints, after: Ints) -> tuple[Move, ...]:
    who = examination.sheet.event.participants
    moves = (
        Move(who[row].number, who[row].name, int(before[row, 0]) + 1, int(after[row, 0]) + 1)
        for row in np.flatnonzero(before != after).tolist()
    )
    return tuple(sorted(moves, key=lambda move: (move.was, move.would_be)))
