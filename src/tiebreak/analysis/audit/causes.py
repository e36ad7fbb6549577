"""The cells that differ from the best fit, and guesses at how each came about."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.findings import Difference
from tiebreak.analysis.audit.points import MOST_WORKINGS
from tiebreak.analysis.audit.remarks import remark
from tiebreak.analysis.audit.search import Outcome, as_shown, outcomes
from tiebreak.analysis.explain.working import Term, Working, working
from tiebreak.engine.registry import lookup
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Participant
from tiebreak.model.words import figure
from tiebreak.rules.codes import Modifiers

MOST_CAUSES = 2
_MOST_SLIPS = 12  # more wrong cells than this share one cause, so none is guessed at singly
_NEAR = 300  # a gap of one part in this many is a few rating points
_OFTEN_CONFUSED = ("BH", "SB", "PS", "ARO", "TPR")


def differences(examination: Examination, column: Examined) -> tuple[Difference, ...]:
    """Each cell that the best rule does not give, the first of them with working and causes."""
    basis, rows = column.judgement.basis, np.flatnonzero(column.wrong).tolist()
    if basis is None or not rows or column.judgement.unknown:
        return ()
    if len(rows) == column.subject.printed.count and not column.judgement.fits:
        return ()  # not one cell bears the label out, so it is no measure
    stage = examination.stage(basis.candidate, column.before)
    values = as_shown(stage, examination.grid, basis.candidate.shown).fractions()
    if basis.shift:
        values = [each and each + round(basis.shift) for each in values]
    guesser, cells = _Guesser(examination, column, basis), column.subject.printed.cells
    left = (column.corrected or column).wrong
    found = []
    for position, row in enumerate(rows):
        who, cell = examination.sheet.event.participants[row], cells[row] or Decimal()
        causes: tuple[Note, ...] = () if left[row] else (remark("result"),)
        sums = None
        if position < MOST_WORKINGS:
            sums = working(examination.sheet, stage, row)._replace(value=values[row])
            if sums.attempts and basis.candidate.shown not in ("value", "place"):
                among = Phrase("{value} among those level", value=figure(values[row]))
                sums = sums._replace(arithmetic=among.words())
            if left[row] and column.judgement.fits:
                causes = tuple(islice(guesser.causes(row, cell, sums), MOST_CAUSES))
        found.append(Difference(who.number, who.name, cell, values[row], causes, sums))
    return tuple(found)


class _Guesser:
    """Tries the usual slips on the wrong cells of one column."""

    def __init__(self, examination: Examination, column: Examined, basis: Outcome) -> None:
        self.examination, self.basis = examination, basis
        self.printed, self.wrong = column.subject.printed, column.wrong
        self.event = examination.sheet.event

    def causes(self, row: int, cell: Decimal, working: Working) -> Iterator[Note]:
        """The likeliest first."""
        if not cell and not self.examination.grid.played[:, row].any():
            yield remark("no-games")
            return
        if working.value is None:
            return
        gap = Fraction(cell) - working.value
        if 0 < -gap < Fraction(1, 10**self.printed.decimals) and working.method == "mean":
            yield remark("cut-off")
            return
        if working.method != "sum" and abs(gap) * _NEAR <= working.value:
            yield remark("near-miss")
            return
        if self.wrong.sum() > _MOST_SLIPS:
            return
        yield from self._exchanged(row)
        if self.basis.candidate.criterion.code == "BH" and abs(gap) == self.event.scoring.draw:
            yield remark("opponent-miscounted", gap=abs(gap), high=gap > 0)
        if working.method == "sum":
            yield from _other_cut(self.event.participants[row], working.terms, gap)
            yield from _terms(working.terms, gap)
        yield from self._other_criterion(row)
        yield from self._other_rules(row)
        yield from _typing(cell, working.value)

    def _exchanged(self, row: int) -> Iterator[Note]:
        computed, printed = self.basis.values[:, 0], self.printed
        theirs_here = printed.agrees(computed, self.basis.average, row)
        mine_there = printed.agrees(computed[row], self.basis.average)
        for other in np.flatnonzero(self.wrong & theirs_here & mine_there)[:1].tolist():
            yield remark("cells-exchanged", name=self.event.participants[other].name)

    @cached_property
    def _confusable(self) -> list[Outcome]:
        candidate = self.basis.candidate
        codes = [code for code in _OFTEN_CONFUSED if code != candidate.criterion.code]
        others = [Candidate(lookup(code).criterion, Modifiers(), candidate.books) for code in codes]
        if candidate.modifiers.cut or candidate.modifiers.median:
            others.insert(0, candidate.modified(cut=0, median=0))
        return list(outcomes(others, self.examination.grid))

    def _other_criterion(self, row: int) -> Iterator[Note]:
        for outcome in self._confusable if self.printed.values[row] else ():
            if outcome.gives(self.printed)[row]:
                other = outcome.candidate
                uncut = other.criterion is self.basis.candidate.criterion
                yield remark("other-criterion", name=other.column().tiebreak.name, uncut=uncut)
                return

    @cached_property
    def _variants(self) -> list[Outcome]:
        criterion, modifiers, *_ = self.basis.candidate
        variants = self.examination.catalogue.variants(criterion, modifiers)
        return list(outcomes(variants, self.examination.grid))

    def _other_rules(self, row: int) -> Iterator[Note]:
        giving = [each.candidate for each in self._variants if each.gives(self.printed)[row]]
        if names := [candidate.books[0].name for candidate in giving]:
            yield remark("other-rules", rules=names[:3])


def _other_cut(who: Participant, terms: Sequence[Term], gap: Fraction) -> Iterator[Note]:
    """Programs disagree on which unplayed rounds a cut takes first."""
    cut = {term.value for term in terms if term.cut}
    for round, term in enumerate(terms, 1):
        unplayed = term.opponent is None or who.entry(round).result.is_forfeit
        if unplayed and term.value is not None and not term.cut and term.value + gap in cut:
            yield remark("other-cut", result=term.result, round=term.round)
            return


def _terms(terms: Sequence[Term], gap: Fraction) -> Iterator[Note]:
    for code, size in (("term-left-out", -gap), ("term-twice", gap)):
        equal = [term for term in terms if term.value == size and not term.cut and len(terms) > 1]
        if equal:
            which: list[object] = [term.round or term.opponent_name for term in equal[:4]]
            which += [Phrase("{count} more", count=len(equal) - 4)] * (len(equal) > 4)
            yield remark(code, size=size, rounds=bool(equal[0].round), which=which)


def _typing(cell: Decimal, value: Fraction) -> Iterator[Note]:
    typed, right = figure(Fraction(round(cell, 4))), figure(value)
    apart = [(a, b) for a, b in zip(typed, right, strict=False) if a != b]
    swapped = apart == [pair[::-1] for pair in apart[::-1]]
    if len(typed) == len(right) > 1 and (len(apart) == 1 or swapped):
        yield remark("mistyped", digits=len(apart))
    elif value and Fraction(cell) / value in (10, 100, Fraction(1, 10)):
        yield remark("mistyped", digits=0)
