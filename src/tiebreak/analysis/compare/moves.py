"""Who stands elsewhere in one ranking than in another, and which terms put them there."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.explain.verdict import verdict
from tiebreak.analysis.explain.working import Term, working
from tiebreak.engine.arrays import Ints
from tiebreak.engine.standings import Standings


class ChangedTerm(NamedTuple):
    """One round of one participant that the two rankings value differently."""

    number: int
    name: str
    code: str
    before: Term
    after: Term

    @property
    def gain(self) -> Fraction:
        """How much more it adds than it did."""
        before, after = (term.value if not term.cut else 0 for term in (self.before, self.after))
        return Fraction((after or 0) - (before or 0))


class Cause(NamedTuple):
    """What decides between two participants in each ranking, and the terms that differ."""

    before: str
    after: str
    terms: tuple[ChangedTerm, ...]


class Move:
    """A participant's two ranks. `rival` is the number of one whom they pass or are passed by."""

    def __init__(self, first: Standings, other: Standings, row: int, rival: int) -> None:
        self._tables, self._rows = (first, other), (row, rival)
        who = first.event.participants
        self.number, self.name, self.rival = who[row].number, who[row].name, who[rival].number
        self.before, self.after = first.calculation.rank_of(row), other.calculation.rank_of(row)

    @cached_property
    def cause(self) -> Cause:
        """Why the two stand otherwise. The largest change of a term comes first."""
        before, after = (verdict(table, *self._rows).answer for table in self._tables)
        # The earliest stage that parts the two in either ranking.
        position = min(
            position
            for table in self._tables
            for position, stage in enumerate(table.calculation.stages)
            if stage.parts(*self._rows)
        )
        changed = [term for row in self._rows for term in self._changed(position, row)]
        return Cause(before, after, tuple(sorted(changed, key=lambda term: -abs(term.gain))))

    def _changed(self, position: int, row: int) -> list[ChangedTerm]:
        if any(position >= len(table.calculation.stages) for table in self._tables):
            return []
        old, new = (
            working(t.calculation.sheet, t.calculation.stages[position], row) for t in self._tables
        )
        if old.code != new.code or len(old.terms) != len(new.terms):
            return []
        who = self._tables[0].event.participants[row]
        terms = zip(old.terms, new.terms, strict=True)
        changes = (ChangedTerm(who.number, who.name, new.code, *pair) for pair in terms)
        return [change for change in changes if change.gain]

    def __repr__(self) -> str:
        return f"<Move of {self.name} from {self.before} to {self.after}>"


class Variant:
    """One ranking, measured against the first of a comparison."""

    def __init__(self, label: str, table: Standings, first: Standings, top: int) -> None:
        self.label, self.table, self._first = label, table, first
        self.winner_changes = _differ(first, table, 1)
        self.top_changes = _differ(first, table, top)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Everybody whose rank differs, those nearest the top first."""
        old, new = self._first.calculation.ranks, self.table.calculation.ranks
        moved = np.flatnonzero(old != new)
        moved = moved[np.lexsort((new[moved], np.minimum(old, new)[moved]))]
        rivals = np.where(new < old, _passed(old, new), _passed(new, old))
        return tuple(Move(self._first, self.table, row, rivals[row]) for row in moved.tolist())

    def __repr__(self) -> str:
        return f"<Variant {self.label}: {len(self.moves)} moved>"


def _differ(first: Standings, other: Standings, top: int) -> bool:
    old, new = (np.minimum(table.calculation.ranks, top + 1) for table in (first, other))
    return bool((old != new).any())


def _passed(old: Ints, new: Ints) -> Ints:
    """For each row, the one who fell furthest among those who stood ahead of it in `old`."""
    order = np.argsort(old, kind="stable")
    worst = np.maximum.accumulate(new[order].astype(np.int64) * len(old) + order)
    rows: Ints = worst[np.maximum(old - 2, 0)] % len(old)
    return rows
