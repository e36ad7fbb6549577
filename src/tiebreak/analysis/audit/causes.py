"""The cells that differ from the best fit, and guesses at how each came about."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate
from tiebreak.analysis.audit.encounters import as_shown
from tiebreak.analysis.audit.evidence import shown_working
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.findings import Difference
from tiebreak.analysis.audit.points import MOST_WORKINGS
from tiebreak.analysis.audit.search import Outcome, outcomes
from tiebreak.analysis.explain.working import Term, Working
from tiebreak.engine.registry import lookup
from tiebreak.model.notes import Note
from tiebreak.model.words import figure, listed
from tiebreak.rules.codes import Modifiers

MOST_CAUSES = 2
_MOST_SLIPS = 12  # more wrong cells than this have one cause, and any cell's story is coincidence
_NEAR = 300  # a gap of one part in this many is a few rating points
_OFTEN_CONFUSED = ("BH", "SB", "PS", "ARO", "TPR")


def differences(
    examination: Examination, column: Examined, corrected: Examined | None
) -> tuple[Difference, ...]:
    """`corrected` is the same column with one result changed, if such a result was found."""
    basis, rows = column.judgement.basis, np.flatnonzero(column.wrong).tolist()
    if basis is None or not rows:
        return ()
    stage = examination.stage(basis.candidate, column.before)
    values = as_shown(stage, examination.grid, basis.candidate.shown).fractions()
    guesser = _Guesser(examination, column, basis)
    left = corrected.wrong if corrected else column.wrong
    found = []
    for position, row in enumerate(rows):
        who, cell = examination.sheet.event.participants[row], guesser.printed.cells[row]
        difference = Difference(who.number, who.name, cell or Decimal(), values[row])
        if not left[row]:
            difference = difference._replace(
                causes=(Note("result", "It follows from that result."),)
            )
        if position < MOST_WORKINGS:
            working = shown_working(examination, basis.candidate, stage, row)
            difference = difference._replace(working=working)
            if left[row] and column.judgement.fits:
                causes = islice(guesser.causes(row, working), MOST_CAUSES)
                difference = difference._replace(causes=tuple(causes))
        found.append(difference)
    return tuple(found)


class _Guesser:
    def __init__(self, examination: Examination, column: Examined, basis: Outcome) -> None:
        self.examination, self.basis = examination, basis
        self.printed, self.wrong = column.subject.printed, column.wrong

    def causes(self, row: int, working: Working) -> Iterator[Note]:
        """The likeliest first."""
        cell = self.printed.cells[row] or Decimal()
        if not cell and not self.examination.grid.played[:, row].any():
            yield Note("no-games", "They played no game, and a program may print 0 for that.")
            return
        if working.value is None:
            return
        gap = Fraction(cell) - working.value
        if 0 < -gap < Fraction(1, 10**self.printed.decimals) and working.method == "mean":
            yield Note("cut-off", "It is cut off, not rounded.")
            return
        if working.method != "sum" and abs(gap) * _NEAR <= working.value:
            text = "So small a gap suggests other rounding, or a search that stops early."
            yield Note("near-miss", text)
            return
        if self.wrong.sum() > _MOST_SLIPS:
            return
        yield from self._exchanged(row)
        yield from self._half_point(gap)
        if working.method == "sum":
            yield from _other_cut(working.terms, gap)
            yield from _terms(working.terms, gap)
        yield from self._other_criterion(row)
        yield from self._other_rules(row)
        yield from _typing(cell, working.value)

    def _gives(self, outcome: Outcome, row: int) -> bool:
        return bool(self.printed.agrees(outcome.values[row, 0], outcome.average, row))

    def _exchanged(self, row: int) -> Iterator[Note]:
        computed, printed = self.basis.values[:, 0], self.printed
        theirs_here = printed.agrees(computed, self.basis.average, row)
        mine_there = printed.agrees(computed[row], self.basis.average)
        for other in np.flatnonzero(self.wrong & theirs_here & mine_there)[:1].tolist():
            name = self.examination.sheet.event.participants[other].name
            yield Note("cells-exchanged", f"It has changed places with the cell of {name}.")

    @cached_property
    def _confusable(self) -> list[Outcome]:
        candidate = self.basis.candidate
        codes = [code for code in _OFTEN_CONFUSED if code != candidate.criterion.code]
        others = [Candidate(lookup(code).criterion, Modifiers(), candidate.books) for code in codes]
        if candidate.modifiers.cut or candidate.modifiers.median:
            uncut = candidate.modifiers._replace(cut=0, median=0)
            others.insert(0, candidate._replace(modifiers=uncut))
        return list(outcomes(others, self.examination.grid))

    def _other_criterion(self, row: int) -> Iterator[Note]:
        for outcome in self._confusable if self.printed.values[row] else ():
            if self._gives(outcome, row):
                other = outcome.candidate
                name = other.column().tiebreak.name
                uncut = ", with nothing cut" * (other.criterion is self.basis.candidate.criterion)
                yield Note("other-criterion", f"It equals their {name}{uncut}.")
                return

    @cached_property
    def _variants(self) -> list[Outcome]:
        criterion, modifiers, *_ = self.basis.candidate
        variants = self.examination.catalogue.variants(criterion, modifiers)
        return list(outcomes(variants, self.examination.grid))

    def _other_rules(self, row: int) -> Iterator[Note]:
        giving = [each.candidate for each in self._variants if self._gives(each, row)]
        if names := [candidate.books[0].name for candidate in giving]:
            yield Note("other-rules", f"It is the value under {listed(names[:3], joiner='or')}.")

    def _half_point(self, gap: Fraction) -> Iterator[Note]:
        draw = self.examination.sheet.event.scoring.draw
        if self.basis.candidate.criterion.code == "BH" and abs(gap) == draw:
            how = f"{figure(abs(gap))} too {'high' if gap > 0 else 'low'}"
            yield Note("opponent-miscounted", f"One opponent's score was taken {how}.")


def _other_cut(terms: Sequence[Term], gap: Fraction) -> Iterator[Note]:
    """Programs disagree on which unplayed rounds a cut takes first."""
    cut = {term.value for term in terms if term.cut}
    for term in terms:
        unplayed = term.opponent is None or "forfeit" in term.result
        if unplayed and term.value is not None and not term.cut and term.value + gap in cut:
            which = f"the {term.result}" + f" of round {term.round}" * bool(term.round)
            yield Note("other-cut", f"It is the sum if {which} is cut first, as if asked for.")
            return


def _terms(terms: Sequence[Term], gap: Fraction) -> Iterator[Note]:
    for size, code, words in (
        (-gap, "term-left-out", "is left out"),
        (gap, "term-twice", "counts twice"),
    ):
        rounds = [term for term in terms if term.value == size and not term.cut and len(terms) > 1]
        if rounds:
            which = listed((t.round or t.opponent_name for t in rounds), most=4, joiner="or")
            where = f"of round {which}" if rounds[0].round else f"for {which}"
            yield Note(code, f"It is the sum if the {figure(size)} {where} {words}.")


def _typing(cell: Decimal, value: Fraction) -> Iterator[Note]:
    typed, right = figure(Fraction(round(cell, 4))), figure(value)
    apart = [(a, b) for a, b in zip(typed, right, strict=False) if a != b]
    if len(typed) == len(right) > 1 and (
        len(apart) == 1 or apart == [p[::-1] for p in apart[::-1]]
    ):
        slip = "One digit is mistyped" if len(apart) == 1 else "Two digits have changed places"
        yield Note("mistyped", f"{slip}.")
    elif value and Fraction(cell) / value in (10, 100, Fraction(1, 10)):
        yield Note("mistyped", "The decimal point is out of place.")
