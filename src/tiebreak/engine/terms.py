"""A tie-break's working: a term for each participant and round, and how they reduce to a value."""

from collections.abc import Callable, Sequence
from copy import copy
from enum import IntEnum
from fractions import Fraction
from itertools import repeat
from typing import NamedTuple, TypedDict, Unpack

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, divide_half_up, first_scenario
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.words import figure, quotient


class Values(NamedTuple):
    """Exact values, `[participant, scenario]`. A denominator of 0 means undefined."""

    top: Ints
    bottom: "Ints | int" = 1

    def key(self, lower_first: bool = False) -> Ints:
        """Whole numbers in the same order, best highest and undefined lowest."""
        top = -self.top if lower_first else self.top
        if isinstance(self.bottom, int):
            return top if self.bottom else np.zeros_like(top)
        # Two different fractions lie at least 1 / largest² apart, so flooring keeps them apart.
        bottom = self.bottom // max(int(np.gcd.reduce(self.bottom, axis=None)), 1)
        scaled = top.astype(np.int64) * int(bottom.max()) ** 2 // np.maximum(bottom, 1)
        key: Ints = np.where(bottom > 0, scaled, scaled.min() - 1)
        return key

    def fractions(self) -> list[Fraction | None]:
        """The first scenario's values."""
        top, bottom = (each[:, 0] for each in np.broadcast_arrays(self.top, self.bottom))
        values = np.full(len(top), None)
        for below in set(bottom.tolist()) - {0}:
            alike = bottom == below
            tops, index = np.unique(top[alike], return_inverse=True)
            made = map(Fraction, tops.tolist(), repeat(None if below == 1 else below))
            values[alike] = np.fromiter(made, object)[index]
        listed: list[Fraction | None] = values.tolist()
        return listed


class Reduction(NamedTuple):
    """How terms become a value, and the same in words for one row's kept terms."""

    method: str
    apply: "Callable[[Terms], Values]"
    words: Callable[[int, Sequence[Fraction]], str]
    after_cut: "Callable[[Mask], Reduction] | None" = None  # if it goes by which terms are kept


def written_sum(terms: Sequence[Fraction]) -> str:
    """`4 + 5.5 - 1`."""
    return " + ".join(map(figure, terms)).replace("+ -", "- ") or "nothing counts"


def written_mean(terms: Sequence[Fraction]) -> str:
    """`the total, 5600, divided by 3`."""
    total = figure(sum(terms, Fraction()))
    return f"the total, {total}, divided by {len(terms)}" if terms else "nothing to average"


def either(rounds: Ints, yes: str, no: str) -> Callable[[int, int], str]:
    """A reason to show beside a term: one for the marked rounds, another for the rest."""
    return lambda slot, row: yes if first_scenario(rounds, slot, row) else no


def _rounded_mean(terms: "Terms") -> Values:
    count = terms.count()
    mean = divide_half_up(terms.sum(), np.maximum(count, 1) * terms.unit)
    return Values(mean, np.minimum(count, 1))


SUM = Reduction("sum", lambda t: Values(t.sum(), t.unit), lambda _, terms: written_sum(terms))
MEAN = Reduction(
    "mean", lambda t: Values(t.sum(), t.count() * t.unit), lambda _, terms: written_mean(terms)
)
ROUNDED_MEAN = Reduction(
    "rounded-mean", _rounded_mean, lambda _, terms: written_mean(terms) + ", rounded" * bool(terms)
)
_REDUCTIONS = {each.method: each for each in (SUM, MEAN, ROUNDED_MEAN)}


class Cut(IntEnum):
    """Why a term was removed."""

    KEPT = 0
    LOW = 1
    VOLUNTARY = 2
    HIGH = 3


class _Changes(TypedDict, total=False):
    values: Ints
    unit: int
    kept: Mask
    cuts: Ints
    reduction: Reduction
    why: Callable[[int, int], str]
    significance: Ints
    label: str


class Terms:
    """What each round is worth: whole numbers or a mask, `[slot, participant, scenario]`.

    unit: how many make 1. Give `grid.unit` for points, and its square for points times points.
    counted: the rounds that give a term at all; by default, every one.
    reduce: `sum`, `mean` or `rounded-mean`.
    why: the reason shown beside a term, as text or as a function of slot and row.
    """

    def __init__(
        self,
        values: Ints,
        *,
        unit: int = 1,
        counted: "Mask | None" = None,
        reduce: str | Reduction = SUM,
        why: str | Callable[[int, int], str] = "",
    ) -> None:
        if not (isinstance(values, np.ndarray) and values.ndim == 3 and values.dtype.kind in "biu"):
            sentence = (
                "Terms need whole numbers shaped like the grid's arrays by round. "
                "For fractions, multiply through and give `unit`."
            )
            raise UsageError(Message("terms-not-whole", sentence))
        if isinstance(reduce, str) and reduce not in _REDUCTIONS:
            sentence = "Terms reduce by {known:or}; not by {reduce!r}."
            raise UsageError(
                Message("unknown-reduction", sentence, known=[*_REDUCTIONS], reduce=reduce)
            )
        self.values = values if values.dtype.kind == "i" else values.astype(np.int32)
        self.unit: int = unit
        self.counted = np.ones((*values.shape[:2], 1), bool) if counted is None else counted
        self.kept = self.counted
        self.cuts: Ints = np.zeros((1, 1, 1), np.int8)
        self.reduction = _REDUCTIONS[reduce] if isinstance(reduce, str) else reduce
        self.why: Callable[[int, int], str] = (lambda *_: why) if isinstance(why, str) else why
        self.significance: Ints | None = None  # what a cut goes by, if not the terms themselves
        self.voluntary: Mask | None = None  # the terms that a low cut prefers
        self.label = ""  # names the one term of a criterion that does not go by rounds

    def but(self, **changes: Unpack[_Changes]) -> "Terms":
        """A copy with some attributes changed."""
        if unknown := changes.keys() - vars(self).keys():
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        terms = copy(self)
        vars(terms).update(changes)
        if "kept" in changes and terms.reduction.after_cut:
            terms.reduction = terms.reduction.after_cut(terms.kept)
        return terms

    def times(self, factors: "Terms") -> "Terms":
        """Each term times that round's factor. A cut still goes by the term (Art. 14.1.1)."""
        return self.but(
            values=self.values * factors.values,
            unit=self.unit * factors.unit,
            significance=self.values,
            why=lambda *at: (
                f"{factors._written(*at)} earned × {self._written(*at)} ({self.why(*at)})"
            ),
        )

    def _written(self, slot: int, row: int) -> str:
        return quotient(first_scenario(self.values, slot, row), self.unit)

    def added_up(self) -> "Terms":
        """The same terms, whose sum is the value."""
        return self.but(reduction=SUM)

    def averaged(self) -> "Terms":
        """The same terms, whose mean is the value."""
        return self.but(reduction=MEAN)

    def sum(self) -> Ints:
        """The kept terms added up."""
        kept = self.values if self.kept.all() else self.values * self.kept
        total: Ints = kept.sum(axis=0, dtype=np.promote_types(kept.dtype, np.int32))
        return total

    def count(self) -> Ints:
        """How many terms are kept."""
        count: Ints = self.kept.sum(axis=0, dtype=np.int64)
        return count

    def reduce(self) -> Values:
        """The value of each participant."""
        return self.reduction.apply(self)

    def term(self, slot: int, row: int) -> Fraction | None:
        """One term of the first scenario, or None if that round gives none."""
        if not first_scenario(self.counted, slot, row):
            return None
        return Fraction(first_scenario(self.values, slot, row), self.unit)
