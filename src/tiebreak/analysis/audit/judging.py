"""Decides which candidates fit one column, and how much that proves."""

from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.claims import Claim
from tiebreak.analysis.audit.findings import Feature, Status
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.search import WAYS, Outcome, Pool
from tiebreak.engine.arrays import Mask
from tiebreak.rules.rulebooks import Rulebook

# Bits of evidence that identify a rule. A label narrows the search, so it needs fewer.
ENOUGH, ENOUGH_WITH_LABEL = 20, 10
FOR_A_COMBINATION = 13  # more, since there are some 8,000 to choose from
FEW_SLIPS = 3  # a labelled column with no more wrong cells is that criterion, however short


class Judgement(NamedTuple):
    """`fits` are equally good, the simplest first. `basis` is the first, or else the label's."""

    status: Status
    fits: tuple[Outcome, ...] = ()
    basis: Outcome | None = None
    by_label: Outcome | None = None  # the best that the label's own criterion can do
    unknown: Feature | None = None  # it is `basis`, but for a treatment of this that we lack

    @property
    def books(self) -> set[str]:
        """The names of the rulebooks under which something fits."""
        return {book.name for each in self.fits for book in each.candidate.books}


class Judge:
    """One column, against a pool of outcomes."""

    def __init__(self, pool: Pool, printed: Printed, claim: Claim, books: tuple[Rulebook, ...]):
        self.pool, self.printed, self.claim = pool, printed, claim
        self.agreed: Mask = printed.agrees(pool.values, pool.averages)
        self.matched = self.agreed.sum(axis=1)
        self._preferences = claim.preferences()
        self._in_force = books[0].name
        self._book_order = {book.name: place for place, book in enumerate(books)}

    def judgement(self) -> Judgement:
        """The label's criterion is tried first, and gives way only to a far better fit."""
        named = self._best(self.pool.among(self._preferences))
        by_label = self.pool.outcomes[named[0]] if named else None
        if self.printed.blank:
            zeros = by_label if named and not self._misses(named[0]) else None
            return Judgement("blank", basis=zeros, by_label=by_label)
        best = self._best(np.ones(len(self.matched), bool))
        if named and self._label_stands(named[0]) and not self._far_better(best[0], named[0]):
            chosen, enough = named, ENOUGH_WITH_LABEL
        elif best and (not self._misses(best[0]) or self._convincing(best[0])):
            chosen, enough = best, ENOUGH
        else:
            return Judgement("unexplained", basis=by_label, by_label=by_label)
        if self.pool.outcomes[chosen[0]].candidate.books[0].name not in self._book_order:
            enough += FOR_A_COMBINATION
        status: Status = "identified" if self.evidence(chosen[0]) >= enough else "consistent"
        if self._misses(chosen[0]):
            status = "differs"
        else:  # whatever gives every cell is a fit, whatever the label says
            chosen = best
        fits = tuple(self.pool.outcomes[index] for index in chosen)
        return Judgement(status, fits, fits[0], by_label)

    def evidence(self, index: int) -> float:
        """How many bits of evidence the column gives for one outcome."""
        return self.printed.evidence(self.pool.values[index], self.agreed[index])

    def nearest(self, count: int) -> list[Outcome]:
        """Outcomes that are close in size, though few cells may be equal."""
        given = self.printed.given
        gaps = abs(np.nan_to_num(self.pool.values[:, given]) - self.printed.values[given])
        found: dict[bytes, Outcome] = {}
        for share, distance in enumerate((-self.matched, gaps.sum(axis=1)), 1):
            for index in np.argsort(distance, kind="stable").tolist():
                if len(found) == share * count:
                    break
                found.setdefault(self.pool.values[index].tobytes(), self.pool.outcomes[index])
        return list(found.values())

    def _misses(self, index: int) -> int:
        return self.printed.count - int(self.matched[index])

    def _best(self, among: Mask) -> list[int]:
        if not among.any():
            return []
        best = np.flatnonzero(among & (self.matched == self.matched[among].max())).tolist()
        return sorted(best, key=lambda index: self._complexity(self.pool.outcomes[index]))

    def _complexity(self, outcome: Outcome) -> tuple[int, ...]:
        """What the label says comes first, then the fewest modifiers and the rules in force."""
        criterion, modifiers, books, shown, by_points = candidate = outcome.candidate
        return (
            self._preferences.get(criterion.code, len(self._preferences)),
            criterion.code in self._preferences and not self.claim.cuts_as(candidate),
            books[0].name not in self._book_order,
            criterion.home not in (None, self._in_force),
            round(abs(outcome.shift)),
            len(modifiers.options()),
            bool(modifiers.score),
            self._book_order.get(books[0].name, 0),
            by_points,
            WAYS.index(shown) if shown in WAYS else 0,
        )

    def _label_stands(self, index: int) -> bool:
        matched, misses = int(self.matched[index]), self._misses(index)
        if matched and misses <= FEW_SLIPS:
            return True
        return matched >= misses and self.evidence(index) >= ENOUGH_WITH_LABEL

    def _convincing(self, index: int) -> bool:
        return self.matched[index] >= 2 * self._misses(index) and self.evidence(index) >= ENOUGH

    def _far_better(self, other: int, named: int) -> bool:
        if not self._misses(other) and self._misses(named):
            return self.evidence(other) >= ENOUGH_WITH_LABEL
        return 2 * self._misses(other) < self._misses(named) and self._convincing(other)
