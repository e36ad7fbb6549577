"""Judges every column of a table against one set of results."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate, Catalogue
from tiebreak.analysis.audit.claims import Claim
from tiebreak.analysis.audit.combinations import combination
from tiebreak.analysis.audit.doubts import Doubts
from tiebreak.analysis.audit.findings import ACCOUNTED
from tiebreak.analysis.audit.judging import ENOUGH, Judge, Judgement
from tiebreak.analysis.audit.printed import Floats, Printed
from tiebreak.analysis.audit.search import Outcome, Pool, encounters, outcomes, promising
from tiebreak.analysis.audit.stand_ins import stand_ins
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.criterion import Tiebreak
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import refine, sizes
from tiebreak.engine.ranking import Stage, apply
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Message
from tiebreak.model.published import PublishedColumn
from tiebreak.rules.rulebooks import EDITIONS

_NEAREST = 6


class Subject(NamedTuple):
    """A column to be judged."""

    heading: PublishedColumn
    printed: Printed
    claim: Claim


class Examined(NamedTuple):
    """A judged column. `before` and `after` are the order of the field without and with it."""

    subject: Subject
    judgement: Judgement
    before: Ints
    after: Ints
    near: Sequence[Outcome] = ()
    obstacle: Message | None = None  # why the label's criterion cannot be computed
    corrected: "Examined | None" = None  # the same column, with the one wrong result put right

    @property
    def wrong(self) -> Mask:
        """The cells that the best rule does not give, or all of them if there is no such rule."""
        printed, basis = self.subject.printed, self.judgement.basis
        if self.judgement.status in (*ACCOUNTED, "unchecked"):
            return np.zeros_like(printed.given)
        if basis is None:
            return printed.given
        return printed.given & ~basis.gives(printed)


def by_values(ahead: Ints, values: Floats, lower_first: bool = False) -> Ints:
    """Order those who are level by a column of floats. A missing value comes last."""
    signed = np.nan_to_num(-values if lower_first else values, nan=-np.inf)
    return refine(ahead, np.searchsorted(np.sort(signed), signed)[:, None], sizes(ahead) > 1)


class Examination:
    """Every column of a table, judged against one event.

    Without `search`, only the labels' criteria and the candidates in `also` are tried.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        subjects: Sequence[Subject],
        also: Iterable[Candidate] = (),
        search: bool = True,
    ) -> None:
        self.catalogue, self.sheet, self.subjects = catalogue, catalogue.sheet, subjects
        self.grid = Grid(self.sheet, catalogue.books[0])
        level = np.zeros((self.sheet.size, 1), np.int32)
        self.by_points = refine(level, self.grid.scores, level == 0)
        self.columns: list[Examined] = []
        self._tried: set[tuple[object, ...]] = set()
        self._outcomes: list[Outcome] = []
        self._splitters: list[Candidate] = []
        self._encounters: dict[tuple[bytes, bool], list[Outcome]] = {}
        if not subjects:
            return
        usual = catalogue.everything() if search else []
        self._add([*usual, *self._labelled(), *also])
        for printed in [each.subject.printed for each in self.columns if each.wrong.any()]:
            found = stand_ins(usual, self.grid, printed)
            self._add(
                v for each in found for v in catalogue.variants(each.criterion, each.modifiers)
            )

    def widen(self) -> bool:
        """Try the unusual candidates too, and say whether any did better."""
        before = [int(each.wrong.sum()) for each in self.columns]
        self._add(self.catalogue.everything(wide=True))
        return before != [int(each.wrong.sum()) for each in self.columns]

    def combine(self) -> None:
        """For each column that no named rulebook gives, try combinations of their parts."""
        first = [self.catalogue.books[0]]
        for position in range(len(self.columns)):
            column = self.columns[position]
            if column.wrong.sum() < 2:
                continue
            near = [*column.judgement.fits[:1], *column.near]
            if found := combination(self.grid, column.subject.printed, near, first):
                first.insert(0, found.books[0])  # one program made all the columns
                self._add([found])

    def own_up(self) -> None:
        """Accuse no column whose differing cells may follow a treatment that we do not know."""
        for position, column in enumerate(self.columns):
            if column.wrong.any() and (judgement := self._in_doubt(column)):
                self.columns[position] = self.settle(column.subject, judgement, column.before)

    def _in_doubt(self, column: Examined) -> Judgement | None:
        printed, judgement = column.subject.printed, column.judgement
        basis = judgement.basis or next(iter(column.near), None)
        if basis is None:
            return None
        doubts = Doubts(self.grid, basis, printed)
        if not judgement.fits:
            # The criterion itself must be shown, by its label or by the cells that it does give.
            shown = judgement.basis or printed.evidence(basis.values[:, 0], doubts.right) >= ENOUGH
            if not (shown and doubts.resembles(labelled=judgement.basis is not None)):
                return None
        unknown = doubts.unknown()
        if not (unknown or judgement.fits) and doubts.right.any():
            unknown = "details"  # too many cells differ for slips
        return unknown and Judgement("unexplained", (), basis, judgement.by_label, unknown)

    def prefer_commonest_edition(self) -> None:
        """Of rulebooks that fit a column equally, name first the edition that fits most columns."""
        books = [column.judgement.books for column in self.columns]
        first = max(EDITIONS, key=lambda edition: sum(edition.name in each for each in books))
        if first is self.catalogue.books[0]:
            return
        self.catalogue = Catalogue(self.sheet, first, self.catalogue.unrated)

        def reordered(candidate: Candidate) -> Candidate:
            books = sorted(candidate.books, key=lambda book: book is not first)
            return candidate._replace(books=tuple(books))

        self._splitters = list(map(reordered, self._splitters))
        self._outcomes = [o._replace(candidate=reordered(o.candidate)) for o in self._outcomes]
        self._encounters.clear()
        self._judge_all()

    def _labelled(self) -> Iterator[Candidate]:
        """What the labels state, which may lie outside the catalogue."""
        teams = self.sheet.event.teams
        for each in (each for subject in self.subjects for each in subject.claim.tiebreaks):
            if not (teams and each.criterion.score == "primary"):
                by_score = teams and "S" in each.criterion.options
                score = (each.modifiers.score or self.sheet.primary) if by_score else None
                modifiers = each.modifiers._replace(reverse=False, score=score)
                yield from self.catalogue.variants(each.criterion, modifiers)
                for rating in (
                    self.catalogue.stand_ins(each.criterion) if each.criterion.tolerance else ()
                ):
                    yield from self.catalogue.variants(
                        each.criterion, modifiers._replace(unrated=rating)
                    )

    def _add(self, candidates: Iterable[Candidate]) -> None:
        new = []
        for candidate in candidates:
            key = (candidate.criterion.code, candidate.modifiers, candidate.books[0].name)
            if key not in self._tried:
                self._tried.add(key)
                new.append(Candidate(*candidate[:3]))
        if not new:
            return
        if splitters := [each for each in new if each.criterion.splitter]:
            self._splitters += splitters
            self._encounters.clear()
        wanted = [(each.printed, each.claim.preferences()) for each in self.subjects]
        self._outcomes += outcomes(promising(new, self.grid, wanted), self.grid)
        self._judge_all()

    def _judge_all(self) -> None:
        self.columns = []
        ahead = self.by_points
        for subject in self.subjects:
            self.columns.append(self._examine(subject, ahead))
            ahead = self.columns[-1].after

    def _among(self, ahead: Ints, by_points: bool) -> list[Outcome]:
        key = (ahead.tobytes(), by_points)
        if key not in self._encounters:
            self._encounters[key] = list(encounters(self._splitters, self.grid, ahead, by_points))
        return self._encounters[key]

    def _examine(self, subject: Subject, ahead: Ints) -> Examined:
        _, printed, claim = subject
        if claim.manual or not printed.count:
            return self.settle(subject, Judgement("manual" if claim.manual else "blank"), ahead)
        found = [*(each.aligned(printed) for each in self._outcomes), *self._among(ahead, False)]
        if (ahead != self.by_points).any():
            found += self._among(self.by_points, True)
        judge = Judge(Pool(found, self.sheet.size), printed, claim, self.catalogue.books)
        judgement = judge.judgement()
        if judgement.status in ACCOUNTED:
            return self.settle(subject, judgement, ahead)
        if judgement.status == "unexplained" and (obstacle := self._obstacle(claim)):
            return self.settle(subject, Judgement("unchecked"), ahead)._replace(obstacle=obstacle)
        return self.settle(subject, judgement, ahead)._replace(near=judge.nearest(_NEAREST))

    def _obstacle(self, claim: Claim) -> Message | None:
        problems = []
        for tiebreak in claim.tiebreaks:
            # A stand-in would make do without ratings, but could not give the published values.
            bare = Tiebreak(tiebreak.criterion, tiebreak.modifiers._replace(unrated=None), None)
            try:
                Column(bare, self.grid.rules).check(self.sheet)
                return None
            except MissingFactError as error:
                problems.append(error.messages[0])
        return next(iter(problems), None)

    def settle(self, subject: Subject, judgement: Judgement, ahead: Ints) -> Examined:
        """Apply a judged column to the order so far, its differing cells as they are printed."""
        examined = Examined(subject, judgement, ahead, ahead)
        printed, basis = subject.printed, judgement.basis
        if basis is None or judgement.status == "unexplained":
            return examined._replace(after=by_values(ahead, printed.values))
        column, wrong = basis.candidate.column(reverse=subject.claim.reverse), examined.wrong
        if not wrong.any():
            return examined._replace(after=apply(column, self.grid, ahead).after)
        values = np.where(wrong, printed.values, basis.values[:, 0])
        lower_first = column.tiebreak.lower_first and basis.candidate.shown in ("value", "place")
        return examined._replace(after=by_values(ahead, values, lower_first))

    def stage(self, candidate: Candidate, ahead: Ints) -> Stage:
        """A candidate's working, among those who are level in `ahead`."""
        level = self.by_points if candidate.by_points else ahead
        return apply(candidate.column(), self.grid, level)

    def outcome(self, candidate: Candidate, ahead: Ints) -> Outcome | None:
        """What one candidate gives here, if it can be computed."""
        if not candidate.column().criterion.splitter:
            return next(outcomes([candidate._replace(shown="value")], self.grid), None)
        level = self.by_points if candidate.by_points else ahead
        ways = encounters([candidate], self.grid, level, candidate.by_points)
        return next((each for each in ways if each.candidate.shown == candidate.shown), None)
