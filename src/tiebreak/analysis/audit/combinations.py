"""Looks for a treatment that no named rulebook has, by changing one part at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum

import numpy as np

from tiebreak.analysis.audit.candidates import Candidate, values_opponents
from tiebreak.analysis.audit.doubts import Doubts
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.search import SAMPLE, Outcome, outcomes
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.grid import Grid
from tiebreak.rules.rulebooks import GENERAL, Rulebook, combined
from tiebreak.rules.treatments import PARTS, CutTakes, Weight

_CRITERIA, _STARTS = 3, 2  # how many of the nearest are pursued
_BITS_FOR_A_PART = 5  # what it takes to say which part changes, and to what
_STAND_INS = ("forfeit", "bye", "absence")
_Score = tuple[int, int, float]


def combination(
    grid: Grid, printed: Printed, near: Sequence[Outcome], first: Sequence[Rulebook]
) -> Candidate | None:
    """One that gives every cell, if the cells that it gains pay for the parts that it changes.

    `near` are the outcomes to start from, the nearest first. `first` are the rulebooks to prefer.
    """
    starts: dict[object, Outcome] = {}
    for each in near:
        criterion, modifiers, *_ = each.candidate
        if criterion.formula and values_opponents(criterion) and not criterion.home:
            key = criterion.code, modifiers._replace(forfeits=False, cut=0)
            starts.setdefault(key, each)
    for start in list(starts.values())[:_CRITERIA]:
        doubts = Doubts(grid, start, printed)
        if (doubts.wrong & ~doubts.set_apart).any() or not doubts.resembles():
            continue
        # Half of a large field's sample are rows that the start does not give.
        rows = [np.flatnonzero(each)[:SAMPLE] for each in (doubts.wrong, doubts.right)]
        search = _Search(grid, printed, np.sort(np.concatenate(rows)), doubts.plain)
        for parts, found in search.exact(start.candidate.modified(forfeits=False), first):
            outcome = next(outcomes([found], grid.of(None)))
            if _pays(outcome, near[0], printed, parts):
                return found
    return None


def _pays(found: Outcome, named: Outcome, printed: Printed, parts: int) -> bool:
    """Some combination will suit any one cell, so one cell is never enough."""
    given = [each.gives(printed) for each in (found, named)]
    if given[0].sum() < printed.count or given[1].sum() > printed.count - 2:
        return False
    bits = printed.evidence(found.values[:, 0], given[0])
    return bits - printed.evidence(found.values[:, 0], given[1]) >= _BITS_FOR_A_PART * (parts + 1)


class _Search:
    """Climbs towards one column, on some of its rows."""

    def __init__(self, grid: Grid, printed: Printed, rows: Ints, plain: Mask) -> None:
        self.grid, self.printed, self.rows, self.plain = grid, printed, rows, plain[rows]
        self._scores: dict[object, _Score] = {}

    def exact(self, start: Candidate, first: Sequence[Rulebook]) -> list[tuple[int, Candidate]]:
        """What gives all the rows, each with how many parts it changes; the fewest first."""
        usable = (*(book for book in first if not book.lists and book.base), *GENERAL)
        books = sorted(usable, key=lambda book: book not in first)
        distinct = {self._reads(book): book for book in reversed(books)}
        bases = [book for book in books if distinct[self._reads(book)] is book]
        named = sorted((start._replace(books=(b,)) for b in bases), key=self._score, reverse=True)
        for top in map(self._climbed, named[:_STARTS]):
            if self._is_exact(top):
                return sorted((self._pruned(top, base) for base in bases), key=lambda each: each[0])
        return []

    def _reads(self, book: Rulebook) -> object:
        return book.round_robin if self.grid.round_robin else book.swiss

    def _score(self, candidate: Candidate) -> _Score:
        """The plain cells given, all the cells given, then how near the others are."""
        key = candidate.modifiers, self._reads(candidate.books[0])
        if key not in self._scores:
            # A fresh grid, so that the arrays of each guess are not kept.
            grid = self.grid.of(None if len(self.rows) == self.grid.size else self.rows)
            self._scores[key] = (-1, -1, 0.0)
            for found in outcomes([candidate], grid):
                values = np.nan_to_num(found.values[:, 0])
                agreed = self.printed.agrees(values, found.average, self.rows)
                gap = abs(values - self.printed.values[self.rows]).sum()
                self._scores[key] = int(agreed[self.plain].sum()), int(agreed.sum()), -float(gap)
        return self._scores[key]

    def _is_exact(self, candidate: Candidate) -> bool:
        return self._score(candidate)[1] == len(self.rows)

    def _climbed(self, at: Candidate) -> Candidate:
        """Those who missed no round tell what opponents are worth. The rest tell the stand-ins."""
        before = None
        while at is not before and not self._is_exact(at):
            before = at
            if not self.grid.round_robin:
                at = self._best(at, ({"opponents": each} for each in PARTS["opponents"].options))
            at = max((at, *self._other_cuts(at)), key=self._score)
            if self._score(at)[0] < self.plain.sum() and at is before:
                break
            for keys in self._kinds():
                at = self._best(at, self._stand_ins(at, keys))
        return at

    def _best(self, at: Candidate, moves: Iterable[Mapping[str, Enum]]) -> Candidate:
        moved = (at._replace(books=(combined(at.books[0], each),)) for each in moves)
        return max((at, *moved), key=self._score)

    def _other_cuts(self, at: Candidate) -> Iterator[Candidate]:
        """How many terms go can only be told together with which ones."""
        free = "C" in at.criterion.options and not at.modifiers.median
        for count in (0, 1, 2) if free else (at.modifiers.cut,):
            yield at.modified(cut=count)
            for takes in CutTakes if count or at.modifiers.median else ():
                yield at.modified(cut=count)._replace(
                    books=(combined(at.books[0], {"cut": takes}),)
                )

    def _kinds(self) -> list[tuple[str, ...]]:
        """The stand-ins to change: all alike, as most programs have them, then each alone."""
        if self.grid.round_robin:
            return [("rr-forfeit",)]
        return [_STAND_INS, *((key,) for key in _STAND_INS)]

    def _stand_ins(self, at: Candidate, keys: Sequence[str]) -> Iterator[Mapping[str, Enum]]:
        """A stand-in and its weight make one product, so they change together."""
        for each in PARTS[keys[-1]].options:
            changes = dict.fromkeys(keys, each)
            yield changes
            if at.criterion.rises_with.product:
                yield from (changes | {"weight": weight} for weight in Weight)

    def _pruned(self, top: Candidate, base: Rulebook) -> tuple[int, Candidate]:
        """The same values, with as few of `base`'s parts changed as will do."""
        usual = base.choices
        changes = {key: each for key, each in top.books[0].choices.items() if each != usual[key]}

        def under(chosen: Mapping[str, Enum]) -> Candidate:
            return top._replace(books=(combined(base, chosen),))

        for key in list(changes):
            fewer = {other: each for other, each in changes.items() if other != key}
            if self._is_exact(under(fewer)):
                changes = fewer
        return len(changes), under(changes)
