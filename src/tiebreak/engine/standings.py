"""The ranked table, and `rank`, which makes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, overload

import numpy as np

from tiebreak.engine.calculation import Calculation
from tiebreak.engine.plan import Plan, make_plan
from tiebreak.engine.remarks import printed_order
from tiebreak.engine.terms import Values
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import ZERO
from tiebreak.model.tournament import Tournament
from tiebreak.rules.rulebooks import EDITIONS
from tiebreak.rules.settings import Ranking, Tiebreaks


class Row(NamedTuple):
    """One participant's line. `decided_by` is the column that put them below the one above."""

    rank: int
    number: int
    name: str
    points: Fraction
    values: Mapping[str, Fraction | None]
    decided_by: str | None


class _Values(Mapping[str, Fraction | None]):
    """One row's values. A column becomes `Fraction`s when it is first read, which is slow."""

    __slots__ = ("_columns", "_row")

    def __init__(self, columns: Mapping[str, "_Fractions"], row: int) -> None:
        self._columns, self._row = columns, row

    def __getitem__(self, key: str) -> Fraction | None:
        return self._columns[key].values[self._row]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return repr(dict(self))


class _Fractions:
    def __init__(self, exact: Values) -> None:
        self._exact = exact

    @cached_property
    def values(self) -> list[Fraction | None]:
        return self._exact.fractions()


class Standings(Sequence[Row]):
    """Rows in rank order. Those level on everything share a rank, and are listed by number."""

    def __init__(self, plan: Plan) -> None:
        self.calculation = Calculation(plan)
        self.event: Tournament = plan.sheet.event
        self.rules: str = plan.rules.name
        self.system: str = plan.sheet.system
        self.round: int | None = plan.sheet.rounds if self.event.has_rounds else None
        self.tiebreaks: tuple[str, ...] = tuple(column.key for column in plan.columns)
        self.notes: tuple[Note, ...] = plan.notes
        self.provisional: bool = any(note.code == "provisional" for note in plan.notes)

    @cached_property
    def _rows(self) -> list[Row]:
        work = self.calculation
        shown = (stage for stage in work.stages if stage.column in work.columns)
        columns = {stage.column.key: _Fractions(stage.values) for stage in shown}
        ranks, points, who = work.ranks.tolist(), work.points, self.event.participants
        return [
            Row(ranks[n], who[n].number, who[n].name, points[n] or ZERO, _Values(columns, n), key)
            for n, key in zip(work.best_first(), work.deciding_keys(), strict=True)
        ]

    @cached_property
    def _by_number(self) -> dict[int, Row]:
        return {row.number: row for row in self._rows}

    def row(self, who: int | str) -> Row:
        """The row of a start number, a name or part of a name."""
        return self._by_number[self.event.participant(who).number]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self._rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self.calculation.ranks)

    def __repr__(self) -> str:
        return f"<Standings of {len(self)} under {self.rules}: {' '.join(self.tiebreaks)}>"

    def _repr_html_(self) -> str:
        return in_notebook(self)


def rank(event: Tournament, tiebreaks: Tiebreaks = None, **options: Any) -> Standings:
    """Rank an event on points, then on `tiebreaks`: codes such as `"BH/C1 BH SB DE"`.

    rules: a rulebook's name; by default FIDE's edition for the start date.
    round: rank after this round; by default the last one paired.
    system: `swiss`, `round-robin` or `keizer`.
    unrated: the rating that the unrated count as.
    lots: a seed, from which lots break whatever ties are left.
    scores: everybody's score by number or name, in place of the sum of their results.
    primary: for teams, `MP` or `GP`: the score that ranks.
    """
    return ranked(event, Ranking(tiebreaks=tiebreaks, **options))


def ranked(event: Tournament, asked: Ranking) -> Standings:
    """The table, with a note wherever another reading of the event would change it."""
    table = Standings(make_plan(event, asked))
    if any(note.code == "rules-undated" for note in table.notes):
        table.notes += tuple(_if_older(table.calculation, event, asked))
    plan, guessed = table.calculation.plan, asked.tiebreaks is None or asked.rules is None
    table.notes += tuple(printed_order(plan.sheet, plan.notes, table.calculation.ranks, guessed))
    return table


def _if_older(newest: Calculation, event: Tournament, asked: Ranking) -> Iterator[Note]:
    """A warning for the latest older edition that would change a place."""
    for later, book in pairwise(EDITIONS):
        if later is not EDITIONS[0] and book.swiss == later.swiss:
            continue  # the same values as the edition just tried
        try:
            # Set on the event, since the `rules` option also overrides each column's own rulebook.
            older = Calculation(make_plan(replace(event, rules=book.name), asked))
        except MissingFactError:
            continue
        if moved := newest.best_first(np.flatnonzero(newest.ranks != older.ranks)):
            yield Note(
                "edition-matters",
                "The event has no date, and the edition matters: {rules} would move {names:3}.",
                warning=True,
                affects=Affects.NOTHING,
                remedy=Remedy("If it began before {until}, choose its rules with {}.", "rules"),
                rules=book.name,
                until=later.since,
                names=[event.participants[row].name for row in moved],
            )
            return
