"""The working behind a table, for whatever explains, audits or prints it."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np

from tiebreak.engine.arrays import Ints
from tiebreak.engine.given import computed, source_of
from tiebreak.engine.plan import Plan
from tiebreak.engine.ranking import Stage, apply, stages
from tiebreak.engine.terms import Values
from tiebreak.model.errors import MissingFactError


class Calculation:
    """What each column did. A `row` is a participant's index in `event.participants`.

    `order` is every column that ranks, the points included, and `stages` has the working of each.
    `columns` are those that a table shows beside the points.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.sheet, self.rules = plan.sheet, plan.rules
        self.order, self.columns = plan.order, plan.columns
        self.rounds, self.primary = plan.sheet.rounds, plan.sheet.primary
        self.grid = plan.grid()
        self.stages = stages(plan.order, self.grid)
        self.ranks: Ints = self.stages[-1].places

    @property
    def on_points(self) -> bool:
        """Whether the score ranks first, as it does unless the list places it elsewhere."""
        return self.order[0].is_ranking_score(self.sheet)

    @property
    def codes(self) -> list[str]:
        """The list as it could be asked for again: the columns that the results give."""
        return [column.tiebreak.code for column in map(computed, self.order) if column]

    @cached_property
    def beside(self) -> list[Stage]:
        """The columns that rank nobody, each applied to those who are level on the first."""
        found = []
        for column in self.plan.beside:
            with suppress(MissingFactError):
                found.append(apply(column, self.grid, self.stages[0].after))
        return found

    @cached_property
    def ranks_if_right(self) -> Ints:
        """The places, if every wrong figure of a published table were put right."""
        return stages(self.plan.put_right().order, self.grid)[-1].places

    @cached_property
    def points(self) -> list[Fraction | None]:
        """Each row's score."""
        return Values(self.grid.scores, self.grid.unit).fractions()

    def row_of(self, who: int | str) -> int:
        """The row of a start number, a name or part of a name."""
        return int(np.searchsorted(self.sheet.numbers, self.sheet.event.participant(who).number))

    def rank_of(self, row: int) -> int:
        """One row's final place."""
        return int(self.ranks[row])

    def best_first(self, rows: "Ints | None" = None) -> list[int]:
        """Some rows, or all, in the order of the table."""
        rows = np.arange(self.sheet.size) if rows is None else rows
        ordered: list[int] = rows[np.argsort(self.ranks[rows], kind="stable")].tolist()
        return ordered

    @property
    def first(self) -> Stage:
        """The stage of the first column with figures of its own, which is usually the score."""
        return self.stages[source_of(self.order[0]) == "order"]

    def decider(self, one: int, other: int) -> Stage | None:
        """The stage that parted two rows. None if they share a place."""
        return next((stage for stage in self.stages if stage.parts(one, other)), None)

    def deciding_keys(self) -> list[str | None]:
        """Down the table, the key of the column that put each row below the one above, if any."""
        order = np.argsort(self.ranks, kind="stable")
        parted = np.array([np.diff(stage.after[order, 0]) != 0 for stage in self.stages])
        keys = [*(stage.column.key for stage in self.stages), None]
        first = np.where(parted.any(axis=0), parted.argmax(axis=0), -1)
        return [None, *(keys[stage] for stage in first.tolist())]

    def level_stages(self, one: int, other: int) -> list[Stage]:
        """The stages that left two rows level: those before their `decider`."""
        return [stage for stage in self.stages if not stage.parts(one, other)]
