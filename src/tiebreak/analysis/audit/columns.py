"""Turns a judged column into its finding."""

from collections.abc import Iterator

import numpy as np

from tiebreak.analysis.audit.causes import differences
from tiebreak.analysis.audit.encounters import WAYS
from tiebreak.analysis.audit.evidence import alike, proof
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.findings import ColumnFinding
from tiebreak.analysis.audit.search import Outcome
from tiebreak.model.notes import Note
from tiebreak.model.words import counted, listed

FEW_ROWS = 5


def column_finding(
    examination: Examination, column: Examined, corrected: Examined | None
) -> ColumnFinding:
    """`corrected` is the same column with one result changed, if such a result was found."""
    (heading, printed, claim), judgement = column.subject, column.judgement
    candidates = [each.candidate for each in judgement.fits]
    mislabelled = bool(claim.tiebreaks and candidates) and not any(map(claim.allows, candidates))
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


def _matched(column: Examined, outcome: Outcome) -> int:
    return int(column.subject.printed.agrees(outcome.values[:, 0], outcome.average).sum())


def _about_label(column: Examined, mislabelled: bool) -> Iterator[Note]:
    (_, printed, claim), judgement = column.subject, column.judgement
    if not claim.tiebreaks:
        return
    said, by_label = claim.tiebreaks[0].name, judgement.by_label
    if mislabelled:
        text = f"The label says {said}, but another rule fits far better."
        if by_label and by_label is not judgement.fits[0]:
            text += f" At best the label's gives {_matched(column, by_label)} of {printed.count}."
        yield Note("mislabelled", text, True)
    elif judgement.status == "blank" and by_label and not judgement.basis:
        yield Note("label-not-applied", f"The label says {said}, which would not be 0 throughout.")
    elif judgement.status == "blank" and by_label:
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
