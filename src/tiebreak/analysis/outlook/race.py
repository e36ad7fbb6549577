"""Who is in contention for the places, which games bear on that, and how a scenario ends."""

from enum import IntEnum
from functools import cached_property

import numpy as np

from tiebreak.analysis.outlook.bounds import Extremes, everything
from tiebreak.analysis.outlook.position import Position
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.analysis.outlook.traits import traits_of, within
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.dependence import Reach, Trend
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import refine, sizes
from tiebreak.engine.ranking import settle, stages

_CELLS_A_BATCH = 2**21
_LARGEST_BATCH = 2**14


class Finish(IntEnum):
    """Where somebody ends up."""

    MISSES = 0
    SHARES = 1  # level on everything with somebody across the line
    OUTRIGHT = 2


def finishes(ahead: Ints, top: int) -> Ints:
    """The `Finish` of each row."""
    reached: Ints = (ahead < top).astype(np.int8) + (ahead + sizes(ahead) <= top)
    return reached


def by_groups(column: Column) -> bool:
    """Whether a column's verdict on two participants can depend on who else is level."""
    return bool(column.criterion.splitter or column.criterion.only_if_level_on)


class Race:
    """`rows` are the contenders: anybody else is proved to miss, and cannot affect who does not.

    Those among them marked `safe` are proved to take an outright place. Elsewhere `own` is an
    index into `rows`, and `contenders` gives it for a row.
    """

    def __init__(self, position: Position, top: int) -> None:
        plan = position.plan
        self.position, self.top, self.order, self.rules = position, top, plan.order, plan.rules
        every = Scenarios(plan.sheet, position.fixtures)
        worst = Grid(every.varied(every.last, np.zeros_like(every.last)), plan.rules)
        self.traits = [traits_of(column, worst) for column in plan.order]
        self.built_in = all(traits.built_in for traits in self.traits)
        self.rows: Ints = np.flatnonzero(plan.sheet.ranked)
        self.safe: Mask = np.zeros(len(self.rows), bool)
        self._screen(every)
        self.contenders: dict[int, int] = {row: own for own, row in enumerate(self.rows.tolist())}
        reach = max(traits.reach for traits in self.traits)
        near = within(plan.sheet, self.rows, reach)
        # Indexes into the position's fixtures.
        self.bearing: list[int] = np.flatnonzero(near[every.rows].any(axis=0)).tolist()
        # Narrow integers have no room for a divisor of the user's, nor for an unknown formula.
        narrow = self.built_in and not any(each.tiebreak.modifiers.divisor for each in plan.order)
        sheet = plan.sheet.narrowed() if narrow else plan.sheet
        self.scenarios = Scenarios(sheet, [position.fixtures[n] for n in self.bearing])
        ranked = len(self.rows) if self.built_in and reach < Reach.THEIR_OPPONENTS else sheet.size
        cells = ranked * plan.sheet.slots + 2 * len(self.scenarios.parts)
        self.batch = max(1, min(_LARGEST_BATCH, _CELLS_A_BATCH // cells))

    def _screen(self, every: Scenarios) -> None:
        """Settle whoever the first column alone puts in or out, whatever happens."""
        column, traits = self.order[0], self.traits[0]
        if by_groups(column) or traits.trend not in (Trend.RISES, Trend.TERMS_RISE):
            return
        found = Extremes(every, self.rules, everything(every), None).range(column, traits)
        low, high = found.low[self.rows, 0], found.high[self.rows, 0]
        live = high >= np.sort(low)[-self.top]
        can_match = len(high) - np.searchsorted(np.sort(high), low[live])  # themselves too
        self.rows, self.safe = self.rows[live], can_match <= self.top

    def ahead(self, outcomes: Ints) -> Ints:
        """`[contender, scenario]`: how many stand ahead, as far as the line needs it known."""
        sheet = self.scenarios.varied(outcomes)
        if self.built_in:
            ahead = settle(self.order, Grid(sheet, self.rules, rows=self.rows), self.top)
        else:
            # Somebody's own criterion may look at the whole field, so it is shown the whole field.
            ahead = stages(self.order, Grid(sheet, self.rules))[-1].after[self.rows]
            ahead = refine(np.zeros_like(ahead), -ahead, np.ones(ahead.shape, bool))
        return np.broadcast_to(ahead, (len(self.rows), outcomes.shape[1]))

    def finishes(self, outcomes: Ints) -> Ints:
        """`[contender, scenario]`: each one's `Finish`."""
        return finishes(self.ahead(outcomes), self.top)

    @cached_property
    def next_fixtures(self) -> Ints:
        """Each contender's first open fixture, or -1."""
        count = len(self.bearing)
        first = np.full(self.position.plan.sheet.size, count)
        for side in self.scenarios.rows:
            np.minimum.at(first, side, np.arange(count))
        return np.where(first < count, first, -1)[self.rows]
