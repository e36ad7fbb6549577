"""The least and the most that a column can come to, over boxes of outcomes.

A box gives each part a range of outcomes. Its bounds come from ranking two scenarios that cannot
happen, by the ordinary criteria: in one both sides of every game do their worst, in the other
their best.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.dependence import Reach, Traits, Trend
from tiebreak.engine.grid import Grid
from tiebreak.engine.terms import Terms
from tiebreak.rules.rulebooks import Rulebook


class Boxes(NamedTuple):
    """The first and the last outcome left to each part, `[part, box]`.

    The rows are those of `Scenarios.with_ends`, so a match can be held to a result before its
    boards are known.
    """

    first: Ints
    last: Ints
    root: Ints  # for each box, the number of the box that a search cut it from

    def only(self, boxes: "Ints | Mask | slice") -> "Boxes":
        """Some of the boxes."""
        chosen = np.arange(self.size)[boxes]
        return Boxes(*(each.take(chosen, axis=-1) for each in self))

    @property
    def size(self) -> int:
        """How many boxes there are."""
        return int(self.first.shape[1])


def everything(scenarios: Scenarios, copies: int = 1) -> Boxes:
    """The box of all outcomes."""
    last = np.repeat(scenarios.last_with_ends, copies, axis=1)
    return Boxes(np.zeros_like(last), last, np.arange(copies))


def holding(scenarios: Scenarios, boxes: Boxes, fixture: int, result: int) -> Boxes:
    """What is left of each box if the fixture ends so. It may be empty."""
    first, last = boxes.first.copy(), boxes.last.copy()
    row = int(np.flatnonzero(scenarios.owner_with_ends == fixture)[-1])
    fitting = np.array([result])
    if row < len(scenarios.parts):
        tried = np.minimum(np.arange(scenarios.last[row, 0] + 1), scenarios.last)
        fitting = np.flatnonzero(scenarios.results(tried)[fixture] == result)
    first[row] = np.maximum(first[row], fitting.min(initial=int(last[row].max()) + 1))
    last[row] = np.minimum(last[row], fitting.max(initial=-1))
    return Boxes(first, last, boxes.root)


def tightened(scenarios: Scenarios, boxes: Boxes) -> Boxes:
    """Each match held to the results that its boards allow, and the empty boxes dropped."""
    parts = len(scenarios.parts)
    first = np.maximum(boxes.first, scenarios.with_ends(boxes.first[:parts]))
    last = np.minimum(boxes.last, scenarios.with_ends(boxes.last[:parts]))
    return Boxes(first, last, boxes.root).only(np.flatnonzero((first <= last).all(axis=0)))


class Range(NamedTuple):
    """The lowest and highest sort key, `[row, box]`. Higher is better. Valid only where `known`.

    For a sum of opponents' scores, `uncut` has the range before the cuts and `removed` that of
    what the cuts take, both as values.
    """

    low: Ints
    high: Ints
    known: Mask
    uncut: tuple[Ints, Ints] | None = None
    removed: tuple[Ints, Ints] | None = None


class Extremes:
    """Some rows at their worst and their best in each box."""

    def __init__(
        self, scenarios: Scenarios, rules: Rulebook, boxes: Boxes, rows: "Ints | None"
    ) -> None:
        self.scenarios, self.boxes = scenarios, boxes
        first, last, _ = boxes
        sheet = scenarios.varied(np.hstack([last, first]), np.hstack([first, last]))
        self.grid = Grid(sheet, rules, rows=rows)
        self._shape = (self.grid.size, 2 * boxes.size)

    def halves(self, both: Ints) -> tuple[Ints, Ints]:
        """An array of this grid, at the worst and at the best."""
        count = self.boxes.size
        both = np.broadcast_to(both, (*both.shape[:-1], 2 * count))
        return both[..., :count], both[..., count:]

    @cached_property
    def _undecided(self) -> Mask:
        """`[participant, box]`: who has an open game. A last row stands for no opponent."""
        undecided = np.zeros((self.grid.sheet.size + 1, self.boxes.size), bool)
        parts, boxes = np.nonzero(self.boxes.first < self.boxes.last)
        for side in self.scenarios.rows:
            undecided[side[self.scenarios.owner_with_ends[parts]], boxes] = True
        return undecided

    def settled(self, reach: Reach) -> Mask:
        """`[row, box]`: whether every game within reach has a single outcome left."""
        grid, undecided = self.grid, self._undecided
        shape = (grid.size, self.boxes.size)
        if reach is Reach.NOBODY:
            return np.ones(shape, bool)
        if reach is Reach.ANYBODY:
            return np.broadcast_to(~undecided.any(axis=0), shape)
        if reach is Reach.THEIR_OPPONENTS:
            undecided = undecided.copy()
            undecided[:-1] |= undecided[grid.sheet.opponents].any(axis=0)
        within = grid.own(undecided[:-1])
        return ~(within if reach is Reach.OWN else within | undecided[grid.opponents].any(axis=0))

    def settled_among(self, group: Mask) -> Mask:
        """By box: whether every game between two of the rows marked has a single outcome left."""
        scenarios, positions = self.scenarios, self.grid.sheet.positions(self.grid.rows)
        sides = positions[scenarios.rows[:, scenarios.owner_with_ends]]
        parts = np.flatnonzero((sides >= 0).all(axis=0))
        among = group[sides[0, parts]] & group[sides[1, parts]]
        settled: Mask = ~(among & (self.boxes.first < self.boxes.last)[parts]).any(axis=0)
        return settled

    def range(self, column: Column, traits: Traits) -> Range:
        """The range of a column of values."""
        uncut = column.uncut_terms(self.grid)
        terms = column.cut(uncut)
        values = terms.reduce()
        reverse = column.tiebreak.lower_first
        low, high = self.halves(np.broadcast_to(values.key(reverse), self._shape))
        known = np.ones(low.shape, bool)
        if traits.trend is Trend.RISES_GIVEN_OWN:
            known = self.settled(Reach.OWN)
        elif traits.trend is Trend.UNKNOWN:
            known = self.settled(traits.reach)
        elif traits.trend is Trend.TERMS_RISE:
            settled = self.settled(traits.reach)
            least, most = (-each if reverse else each for each in self._less_one_term(uncut))
            low, high = np.where(settled, low, least), np.where(settled, high, most)
        found = Range(high, low, known) if reverse else Range(low, high, known)
        if not traits.weights:
            return found
        whole = terms.but(kept=terms.counted).sum()
        return found._replace(uncut=self.halves(whole), removed=self.halves(whole - values.top))

    def _less_one_term(self, terms: Terms) -> tuple[Ints, Ints]:
        """The range of a sum after Cut-1, which may take a missed round or any lowest term."""
        assert terms.significance is not None
        low, high = self.halves(terms.values * terms.counted)
        least, most = self.halves(terms.significance)
        can_go = least <= np.where(terms.counted, most, most.max()).min(axis=0)
        if terms.voluntary is not None:
            can_go = can_go | terms.voluntary
        can_go = can_go & terms.counted
        smallest = np.where(can_go, high, high.max(axis=0)).min(axis=0)
        return low.sum(axis=0) - (low * can_go).max(axis=0), high.sum(axis=0) - smallest
