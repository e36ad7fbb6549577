"""Sets one contender against each of the others, over boxes of outcomes."""

from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.bounds import Boxes, Extremes, Range
from tiebreak.analysis.outlook.links import Links, Shares, links_of
from tiebreak.analysis.outlook.race import Race, by_groups
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.dependence import Traits
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import apply


class Span(NamedTuple):
    """`[rival, box]`: whether each rival may be ahead, level or behind. In doubt, it may."""

    ahead: Mask
    level: Mask
    behind: Mask


class Duels:
    """Compares contenders column by column, as the ranking does."""

    def __init__(self, race: Race) -> None:
        self.race = race
        pairs = zip(race.order, race.traits, strict=True)
        self.links: list[Links] = [links_of(race, *pair) for pair in pairs]

    def spans(self, own: int, boxes: Boxes) -> list[Span]:
        """How the rivals may stand to contender `own`: at first, then after each column."""
        race = self.race
        shape = (len(race.rows), boxes.size)
        spans = [Span(np.zeros(shape, bool), np.ones(shape, bool), np.zeros(shape, bool))]
        spans[0].level[own] = False
        for column, traits, links in zip(race.order, race.traits, self.links, strict=True):
            before = spans[-1]
            wanted = np.flatnonzero(before.level.any(axis=0))
            if not len(wanted):
                break
            # The contender stands first among those who may still be level.
            rivals = np.append(own, np.flatnonzero(before.level.any(axis=1)))
            part = np.ix_(rivals, wanted)
            level = before.level[part]
            extremes = Extremes(race.scenarios, race.rules, boxes.only(wanted), race.rows[rivals])
            if not traits.built_in:
                step = Span(level, level, level)
            elif by_groups(column):
                unsure = level & (before.ahead[part] | before.behind[part])
                step = self._by_groups(column, traits, extremes, level, unsure)
            else:
                step = _by_values(column, traits, extremes, links.shares, rivals)
            after = Span(before.ahead.copy(), before.level.copy(), before.behind.copy())
            after.ahead[part] |= level & step.ahead
            after.behind[part] |= level & step.behind
            after.level[part] &= step.level
            spans.append(after)
        return spans

    def _by_groups(
        self, column: Column, traits: Traits, extremes: Extremes, level: Mask, unsure: Mask
    ) -> Span:
        """Run the column in boxes whose group and games are certain. In the rest, allow any order.

        Only direct encounter rules some orders out even there, by Art. 6.3.
        """
        group = level.copy()
        group[0] = True
        doubt = unsure.any(axis=0)
        if traits.mutual:
            doubt = doubt | ~extremes.settled_among(group)
        else:
            doubt = doubt | (group & ~extremes.settled(traits.reach)).any(axis=0)
        span = Span(*(np.broadcast_to(doubt, level.shape).copy() for _ in Span._fields))
        if traits.by_article_6 and doubt.any():
            reading = column.reading(extremes.grid)
            met, most = _encounters(reading, extremes, group)
            beyond_a_win = most > reading.scale.win
            may_split = ~_too_many_missing(reading, group & ~unsure, (most * group).max(axis=0))
            span.ahead[:] &= may_split
            span.behind[:] &= may_split
            span.ahead[:] &= met | beyond_a_win
            span.behind[:] &= met | beyond_a_win[0]
        if not doubt.all():
            group = group[:, ~doubt]
            sheet = self.race.scenarios.varied(extremes.boxes.first[:, ~doubt])
            grid = Grid(sheet, self.race.rules, rows=extremes.grid.rows)
            ahead = np.where(group, 0, group.sum(axis=0)).astype(np.int32)
            after = apply(column, grid, ahead, group).after
            span.ahead[:, ~doubt] = after < after[0]
            span.level[:, ~doubt] = after == after[0]
            span.behind[:, ~doubt] = after > after[0]
        return span


def _encounters(grid: Grid, extremes: Extremes, group: Mask) -> tuple[Mask, Ints]:
    """Who was paired with the first row, and the most that each may have from `group`.

    A missing game could give a rival a win, so it takes more than that to be out of their reach.
    """
    rivals = grid.sheet.positions(grid.rows)[grid.opponents]
    among = group[rivals] & (rivals >= 0)[:, :, None]
    most = (extremes.halves(grid.points)[1] * among).sum(axis=0)
    return (rivals == 0).any(axis=0)[:, None], most


def _too_many_missing(grid: Grid, members: Mask, most: Ints) -> Mask:
    """By box: whether Art. 6.3 places nobody, if `members` are in the group and none beats `most`.

    Whoever leads, one of the two members who miss the most games could still catch them.
    """
    rivals = grid.sheet.positions(grid.rows)[grid.opponents]
    paired = (members[rivals] & (rivals >= 0)[:, :, None]).sum(axis=0, dtype=np.int64)
    missing = np.sort((members.sum(axis=0) - 1 - paired) * members, axis=0)[-2]
    caught: Mask = (missing > 0) & (missing * grid.scale.win >= most)
    return caught


def _by_values(
    column: Column, traits: Traits, extremes: Extremes, shares: Shares | None, rivals: Ints
) -> Span:
    found = extremes.range(column, traits)
    low, high = found.low, found.high
    span = Span(high > low[0], (high >= low[0]) & (low <= high[0]), low < high[0])
    if shares:
        least, most = _lead(found, _counted_twice(extremes, shares, rivals))
        if column.tiebreak.lower_first:
            least, most = -most, -least
        level = span.level & (least <= 0) & (most >= 0)
        span = Span(span.ahead & (most > 0), level, span.behind & (least < 0))
    unknown = ~(found.known & found.known[0])
    return Span(*(each | unknown for each in span))


def _lead(found: Range, slack: Ints) -> tuple[Ints, Ints]:
    """The range of each rival's lead: that of the uncut sums, then what the cuts can change."""
    assert found.uncut and found.removed
    (low, high), (least_cut, most_cut) = found.uncut, found.removed
    return (
        low - high[0] + slack - most_cut + least_cut[0],
        high - low[0] - slack - least_cut + most_cut[0],
    )


def _counted_twice(extremes: Extremes, shares: Shares, rivals: Ints) -> Ints:
    """By how much the separate ranges of two sums overstate their difference, at either end.

    A common opponent cannot win for one and lose for the other, and two opponents of the same
    participant cannot both win their game against each other.
    """
    scenarios, variation = extremes.scenarios, extremes.grid.sheet.variation
    if not variation:
        return np.zeros((1, 1), np.int64)
    worst, best = extremes.halves(variation.layers[shares.score])
    widths = (best - worst).reshape(2, len(scenarios.fixtures), -1)
    times = shares.times[:, rivals]
    common = np.minimum(times, times[:, :1])
    win, draw, loss = scenarios.sheet.scale(shares.score)
    if win + loss != 2 * draw:
        return _times(common[0], widths[0]) + _times(common[1], widths[1])
    # One side gains just what the other loses, so the two widths are the same.
    net = times - times[:, :1]
    opposed = np.abs(net).min(axis=0) * (np.sign(net[0]) == np.sign(net[1]))
    return _times(common.sum(axis=0) + opposed, widths[0])


def _times(counts: Ints, widths: Ints) -> Ints:
    """The matrix product of whole numbers. Floats are quicker, and exact up to 2**53."""
    used = counts.any(axis=0)
    counts, widths = counts[:, used], widths[used]
    small = int(counts.sum(axis=1).max()) * int(widths.max(initial=0)) < 2**53
    kind = np.float64 if small else np.int64
    product: Ints = np.einsum("rf,fb->rb", counts.astype(kind), widths.astype(kind))
    return product.astype(np.int64)
