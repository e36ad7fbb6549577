"""Turns a judged column into its finding."""

from collections.abc import Iterator

import numpy as np

from tiebreak.analysis.audit.causes import differences
from tiebreak.analysis.audit.doubts import Doubts
from tiebreak.analysis.audit.evidence import alike, proof
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.findings import ColumnFinding
from tiebreak.analysis.audit.remarks import remark
from tiebreak.analysis.audit.search import Outcome
from tiebreak.engine.column import Column
from tiebreak.engine.groups import sizes
from tiebreak.model.messages import Message
from tiebreak.model.notes import Affects, Note
from tiebreak.rules.rulebooks import EDITIONS

FEW_ROWS = 5
_SHOWN_AS = {
    "place": "It is printed as the place among those who are level, and 0 where it splits nobody.",
    "points": "It is printed as the points taken from those who are level.",
    "points-if-all-met": (
        "It is printed as the points taken from those who are level, and 0 unless they all met."
    ),
    "deciding-sum": "It is printed as the last sum that was compared among those who are level.",
}


def column_finding(examination: Examination, column: Examined) -> ColumnFinding:
    """The fits and remarks and, where there is a rule to measure by, the evidence."""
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
        matched=int(judgement.basis.gives(printed).sum()),
        basis=best.fits[0],
        name=best.column().tiebreak.name,
        shown_as=best.shown,
        alike=alike(examination, column),
        proof=proof(examination, column),
        differences=differences(examination, column),
        unknown=judgement.unknown,
    )


def as_informative(finding: ColumnFinding) -> ColumnFinding:
    """A column that is no tie-break keeps a rule that gives it, and is accused of nothing."""
    if finding.status not in ("identified", "consistent") or finding.mislabelled:
        finding = ColumnFinding(finding.label, finding.legend, "informative", finding.compared)
    return finding._replace(ranks=False, remarks=(remark("no-tie-break"),), proof=(), alike=())


def _belies_label(examination: Examination, column: Examined) -> bool:
    claim, judgement = column.subject.claim, column.judgement
    if claim.tiebreaks and judgement.fits:
        return not any(claim.allows(each.candidate) for each in judgement.fits)
    if judgement.status != "blank" or judgement.basis or not judgement.by_label:
        return False
    # Zeros are right for a rating tie-break that FIDE drops because somebody is unrated.
    return not Column(claim.tiebreaks[0], EDITIONS[0]).is_dropped(examination.sheet)


def _about_label(column: Examined, mislabelled: bool) -> Iterator[Note]:
    (_, printed, claim), judgement = column.subject, column.judgement
    if not claim.tiebreaks:
        return
    name, by_label = claim.tiebreaks[0].name, judgement.by_label
    if mislabelled:
        outdone = by_label if judgement.fits and by_label is not judgement.fits[0] else None
        yield remark(
            "mislabelled",
            Affects.TIEBREAKS,
            name=name,
            fits=bool(judgement.fits),
            tried=outdone is not None,
            matched=outdone and int(outdone.gives(printed).sum()),
            compared=printed.count,
        )
    elif judgement.status == "blank" and judgement.basis:
        yield remark("label-consistent", name=name)
    if judgement.books and claim.rules and not judgement.books & set(claim.rules):
        yield remark("label-names-other-rules", rules=claim.rules[0])


def _unknown_treatment(examination: Examination, column: Examined, nearest: Outcome) -> Note:
    printed, who = column.subject.printed, examination.sheet.event.participants
    doubts = Doubts(examination.grid, nearest, printed)
    apart = printed.given & doubts.set_apart
    return remark(
        "treatment-unknown",
        rules=nearest.candidate.books[0].name,
        plain=printed.count - int(apart.sum()),
        plain_given=int((doubts.right & ~apart).sum()),
        apart=int(apart.sum()),
        given=int((doubts.right & apart).sum()),
        names=[who[row].name for row in np.flatnonzero(doubts.wrong)],
    )


def _about_evidence(examination: Examination, column: Examined) -> Iterator[Note]:
    printed, judgement, sheet = column.subject.printed, column.judgement, examination.sheet
    if column.obstacle:
        yield remark("cannot-compute", Affects.NOTHING, why=column.obstacle)
    if judgement.unknown and judgement.basis:
        yield _unknown_treatment(examination, column, judgement.basis)
        return
    values = printed.values[printed.given]
    if judgement.status == "unexplained" and not sheet.ratings.any() and values.mean() > 500:
        yield remark("ratings-missing")
    marked = np.flatnonzero(np.nan_to_num(printed.values))
    tied = sizes(column.before)[:, 0] > 1
    if judgement.status == "unexplained" and tied[marked].all() and 4 * len(marked) <= len(values):
        yield remark("perhaps-manual", names=[sheet.event.participants[row].name for row in marked])
    if not judgement.fits:
        return
    best = judgement.fits[0].candidate
    if tolerance := best.criterion.tolerance:
        shift = round(judgement.fits[0].shift)
        yield remark("within-tolerance", tolerance=tolerance, shift=abs(shift), above=shift > 0)
    if best.shown in _SHOWN_AS:
        yield remark(
            "shown-as",
            how=Message(best.shown, _SHOWN_AS[best.shown]),
            after_others=bool((column.before != examination.by_points).any()),
            by_points=best.by_points,
        )
    if printed.count <= FEW_ROWS and printed.count < sheet.size:
        teams, weak = bool(sheet.event.teams), judgement.status == "consistent"
        yield remark("few-rows", given=printed.count, size=sheet.size, teams=teams, weak=weak)
    elif judgement.status == "consistent":
        yield remark("weak-evidence", mostly_zero=2 * len(marked) <= len(values), cells=len(marked))
