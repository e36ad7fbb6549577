"""The ranked table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, overload

import numpy as np

from tiebreak.engine.calculation import Calculation
from tiebreak.engine.given import wrong_in
from tiebreak.engine.plan import Plan, make_plan
from tiebreak.engine.remarks import printed_order
from tiebreak.engine.terms import Values
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Action, Message, Phrase, Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import ZERO
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import figure
from tiebreak.rules.rulebooks import EDITIONS
from tiebreak.rules.settings import Ranking


class Row(NamedTuple):
    """One participant's line. `decided_by` is the column that put them below the one above."""

    rank: int
    number: int
    name: str
    points: Fraction
    values: Mapping[str, Fraction | None]
    decided_by: str | None


class UnrankedRow(NamedTuple):
    """Somebody with no place, and `why`: `excluded`, or `struck` from a round robin."""

    number: int
    name: str
    points: Fraction
    why: str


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
    """Rows in rank order. Those level on everything share a rank, and are listed by number.

    Those who get no place are not among the rows, but in `unranked`.
    """

    def __init__(self, plan: Plan) -> None:
        self.calculation = Calculation(plan)
        self.event: Tournament = plan.sheet.event
        self.rules: str = plan.rules.name
        self.system: str = plan.sheet.system
        self.round: int | None = plan.sheet.rounds if self.event.has_rounds else None
        columns = (*plan.columns, *(stage.column for stage in self.calculation.beside))
        self.tiebreaks: tuple[str, ...] = tuple(column.key for column in columns)
        self.notes: tuple[Note, ...] = plan.notes
        self.provisional: bool = any(note.code == "provisional" for note in plan.notes)

    @cached_property
    def _rows(self) -> list[Row]:
        work = self.calculation
        shown = (stage for stage in work.stages if stage.column in work.columns)
        columns = {stage.column.key: _Fractions(stage.shown) for stage in (*shown, *work.beside)}
        ranks, points, who = work.ranks.tolist(), work.points, self.event.participants
        return [
            Row(ranks[n], who[n].number, who[n].name, points[n] or ZERO, _Values(columns, n), key)
            for n, key in zip(work.best_first(), work.deciding_keys(), strict=True)
        ][: len(self)]

    @cached_property
    def unranked(self) -> tuple[UnrankedRow, ...]:
        """Those who get no place, by start number."""
        work, who = self.calculation, self.event.participants
        rows = sorted((work.row_of(number), why) for number, why in self.event.unranked)
        return tuple(
            UnrankedRow(who[n].number, who[n].name, work.points[n] or ZERO, why) for n, why in rows
        )

    @cached_property
    def _by_number(self) -> dict[int, Row]:
        return {row.number: row for row in self._rows}

    def row(self, who: int | str) -> Row:
        """The row of a start number, a name or part of a name."""
        found = self.event.participant(who)
        if found.number not in self._by_number:
            raise UsageError(Message("no-place", "{name} has no place.", name=found.name))
        return self._by_number[found.number]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self._rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self.calculation.ranks) - len(self.event.unranked)

    def __repr__(self) -> str:
        return f"<Standings of {len(self)} under {self.rules}: {' '.join(self.tiebreaks)}>"

    def _repr_html_(self) -> str:
        return in_notebook(self)


def ranked(event: Tournament, asked: Ranking) -> Standings:
    """The table, with a note wherever another reading of the event would change it."""
    table = Standings(make_plan(event, asked))
    codes = {note.code: note for note in table.notes}
    # A what-if may part those who played off. Otherwise the wrong ones were named.
    if "play-off-not-level" in codes and "result-set" not in codes:
        raise UsageError(codes["play-off-not-level"].placed(None))
    table.notes += tuple(_wrong_figures(table.calculation))
    if table.system == "round-robin":
        from tiebreak.engine.leavers import if_struck

        table.notes += tuple(if_struck(table.calculation, asked))
    if "rules-undated" in codes:
        table.notes += tuple(_if_older(table.calculation, event, asked))
    plan, guessed = table.calculation.plan, asked.tiebreaks is None or asked.rules is None
    table.notes += tuple(printed_order(plan.sheet, plan.notes, table.calculation.ranks, guessed))
    return table


def _wrong_figures(work: Calculation) -> Iterator[Note]:
    """The printed figures that the results do not give, and whose places turn on them."""
    who, figures, keys = work.sheet.event.participants, [], []
    for stage in work.stages:
        if wrong := wrong_in(stage.column):
            key, right = stage.column.key, stage.shown.fractions()
            keys.append(key)
            sentence = "{name} has {key} {printed} for {right}"
            figures += [
                Phrase(
                    sentence, name=who[n].name, key=key, printed=wrong[n], right=figure(right[n])
                )
                for n in work.best_first(np.array(list(wrong)))
            ]
    if not figures:
        return
    moved = [who[n] for n in work.best_first(np.flatnonzero(work.ranks != work.ranks_if_right))]
    # Money is shared by score, so a wrong one matters even where it changes no place.
    affects = Affects.POINTS if work.first.column.key in keys else Affects.COLUMNS
    action = Action("Rank on the results alone", work.plan.settings)
    yield Note(
        "printed-figure-wrong",
        "The results do not give {figures:a printed figure|# printed figures}: {figures:4}. "
        "{names:?The places are as published; the right {figures:figure|figures} would move "
        "{names:4}|No place depends on {figures:it|them}}.",
        warning=True,
        affects=affects if moved or affects is Affects.POINTS else Affects.NOTHING,
        remedy=Remedy(
            "To rank on the results alone, give {} and {}.", "tiebreaks", "rules", actions=[action]
        ),
        figures=figures,
        columns=keys,
        names=[each.name for each in moved],
        numbers=[each.number for each in moved],
    )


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
