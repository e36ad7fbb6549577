"""Turns a judged column into its finding."""

from collections.abc import Iterator

import numpy as np

from tiebreak.analysis.audit.causes import differences
from tiebreak.analysis.audit.encounters import WAYS
from tiebreak.analysis.audit.evidence import alike, proof
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.findings import ColumnFinding
from tiebreak.analysis.audit.search import Outcome
from tiebreak.engine.column import Column
from tiebreak.engine.groups import sizes
from tiebreak.model.notes import Note
from tiebreak.model.words import counted, listed
from tiebreak.rules.rulebooks import EDITIONS

FEW_ROWS = 5


def column_finding(
    examination: Examination, column: Examined, corrected: Examined | None
) -> ColumnFinding:
    """`corrected` is the same column with one result changed, if such a result was found."""
    (heading, printed, _), judgement = column.subject, column.judgement
    candidates = [each.candidate for each in judgement.fits]
    mislabelled = _belies_label(examination, column)
    finding = ColumnFinding(
        heading.label,
        heading.legend,
        judgement.status,
        printed.count,
        fits=tuple(dict.fromkeys(fit for candidate in candidates for fit in candidate.fits)),
        mislabelled=mislabelled,
        remarks=(*_about_label(column, mislabelled), *_about_evidence(examination, column)),
    )
    if judgement.basis is None:
        return finding
    best = judgement.basis.candidate
    return finding._replace(
        matched=_matched(column, judgement.basis),
        basis=best.fits[0],
        name=best.column().tiebreak.name,
        shown_as=best.shown,
        alike=alike(examination, column),
        proof=proof(examination, column),
        differences=differences(examination, column, corrected),
    )


def _belies_label(examination: Examination, column: Examined) -> bool:
    claim, judgement = column.subject.claim, column.judgement
    if claim.tiebreaks and judgement.fits:
        return not any(claim.allows(each.candidate) for each in judgement.fits)
    if judgement.status != "blank" or judgement.basis or not judgement.by_label:
        return False
    # Zeros are right for a rating tie-break that FIDE drops because somebody is unrated.
    return not Column(claim.tiebreaks[0], EDITIONS[0]).is_dropped(examination.sheet)


def _matched(column: Examined, outcome: Outcome) -> int:
    return int(column.subject.printed.agrees(outcome.values[:, 0], outcome.average).sum())


def _about_label(column: Examined, mislabelled: bool) -> Iterator[Note]:
    (_, printed, claim), judgement = column.subject, column.judgement
    if not claim.tiebreaks:
        return
    said, by_label = claim.tiebreaks[0].name, judgement.by_label
    if mislabelled and not judgement.fits:
        yield Note("mislabelled", f"The label says {said}, which is not 0 throughout.", True)
    elif mislabelled:
        text = f"The label says {said}, but another rule fits far better."
        if by_label and by_label is not judgement.fits[0]:
            text += f" At best the label's gives {_matched(column, by_label)} of {printed.count}."
        yield Note("mislabelled", text, True)
    elif judgement.status == "blank" and judgement.basis:
        yield Note("label-consistent", f"The label says {said}, which also gives 0 throughout.")
    books = {book.name for each in judgement.fits for book in each.candidate.books}
    if books and claim.rules and not books & set(claim.rules):
        text = f"The label names {listed(claim.rules[:1])}, which does not give these values."
        yield Note("label-names-other-rules", text)


def _about_evidence(examination: Examination, column: Examined) -> Iterator[Note]:
    printed, judgement, sheet = column.subject.printed, column.judgement, examination.sheet
    if column.obstacle:
        yield Note("cannot-compute", column.obstacle, True)
    values = printed.values[printed.given]
    if judgement.status == "unexplained" and not sheet.ratings.any() and values.mean() > 500:
        text = "The values look like ratings, and the file has none. Give them with --ratings FILE."
        yield Note("ratings-missing", text)
    marked = np.nan_to_num(printed.values) != 0
    tied = sizes(column.before)[:, 0] > 1
    if judgement.status == "unexplained" and tied[marked].all() and 4 * marked.sum() <= len(values):
        names = listed((sheet.event.participants[row].name for row in np.flatnonzero(marked)), 4)
        text = f"It is 0 but for {names}, who were level, so it may be a play-off, typed in."
        yield Note("perhaps-manual", text)
    if not judgement.fits:
        return
    best = judgement.fits[0].candidate
    if best.shown in WAYS:
        level = "points" if best.by_points else "the points and the columns before it"
        where = f" Level means level on {level}." * bool(
            (column.before != examination.by_points).any()
        )
        yield Note("shown-as", f"It is printed as {WAYS[best.shown]}.{where}")
    if printed.count <= FEW_ROWS and printed.count < sheet.size:
        rows = f"{printed.count} of the {counted(sheet.size, sheet.event.noun)}"
        yield Note("few-rows", f"The table gives it for only {rows}, and a few rows prove little.")
    elif judgement.status == "consistent":
        nonzero = int(np.count_nonzero(values))
        why = "The values are too few or too alike"
        if 2 * nonzero <= printed.count:
            why = f"Only {counted(nonzero, 'cell is', 'cells are')} not 0, which is too few"
        yield Note("weak-evidence", f"{why} to rule out chance.")
