"""Groups of participants who are still level.

An order is held as `ahead[participant, scenario]`: how many stand strictly ahead. Those who are
level have the same count, so it also names their group.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.terms import Terms
from tiebreak.model.messages import Phrase
from tiebreak.model.tournament import Score

# With few participants and many scenarios, comparing every pair beats sorting, and counts
# fit a byte.
_FEW_PARTICIPANTS, _MANY_SCENARIOS = 120, 48


class Step(NamedTuple):
    """One attempt to split the groups marked `active`, with its working."""

    title: str  # in lower case, as it reads within a sentence
    active: Mask
    before: Ints
    after: Ints
    terms: Terms
    verdict: Callable[[int], Phrase]  # for one row: what came of it, and why
    mutual: Score | None = None  # for the games among the group: the score that they count in
    averaged: bool = False  # somebody met the same rival twice, and those games give their mean
    lower_first: bool = False
    net_wins: bool = False  # the totals are wins less losses

    def group(self, row: int) -> Mask:
        """By row: who was level with this one before the attempt, itself included."""
        level: Mask = self.before[:, 0] == self.before[row, 0]
        return level

    def parts(self, one: int, other: int) -> bool:
        """Whether two rows are no longer level after the attempt."""
        return bool(self.after[one, 0] != self.after[other, 0])


def group_ids(ahead: Ints) -> Ints:
    """A number for each group that no other scenario shares."""
    ids: Ints = ahead + np.arange(ahead.shape[1]) * len(ahead)
    return ids


def _by_pairs(ahead: Ints, dearer: int = 1) -> bool:
    """Whether to compare every pair. A job with a quick alternative asks with a higher `dearer`."""
    count, scenarios = len(ahead), len(ahead.T)
    return count * dearer <= _FEW_PARTICIPANTS and scenarios >= _MANY_SCENARIOS * dearer**3


def sizes(ahead: Ints) -> Ints:
    """How many are in each participant's group."""
    if _by_pairs(ahead, dearer=2):
        groups, level = ahead.astype(np.int8, order="C"), np.zeros(ahead.shape, np.int8)
        for rival in groups:
            level += (groups == rival).view(np.int8)
        return level.astype(np.int32)
    ids = group_ids(ahead)
    return np.bincount(ids.ravel(), minlength=ids.size)[ids]


def anyone(ahead: Ints, marked: "Mask | np.bool_") -> Mask:
    """Whether somebody in each participant's group is marked."""
    ids = group_ids(ahead)
    found = np.zeros(ids.size, bool)
    found[ids[np.broadcast_to(marked, ids.shape)]] = True
    return found[ids]


def refine(ahead: Ints, key: Ints, active: Mask) -> Ints:
    """Order each active group by `key`, highest first."""
    if _by_pairs(ahead):
        groups, keys = ahead.astype(np.int8, order="C"), np.broadcast_to(_narrow(key), ahead.shape)
        passed_by = np.zeros(ahead.shape, np.int8)
        for rival_group, rival_key in zip(groups, keys, strict=True):
            passed_by += ((groups == rival_group) & (keys < rival_key)).view(np.int8)
        refined: Ints = ahead + passed_by * active
        return refined
    table = Lineup(ahead, key, active)
    return table.parted_at(starts(table.keys))


def _narrow(key: Ints) -> Ints:
    """The same order in the fewest bytes."""
    least, most = int(key.min()), int(key.max())
    if most - least >= 2**32:
        return key
    # Both steps may wrap around, and the difference still comes out right.
    kind = np.min_scalar_type(most - least)
    narrow: Ints = key.astype(kind, order="C") - kind.type(least % 256**kind.itemsize)
    return narrow


class Lineup:
    """Every active group of every scenario in one long line, each group with its best `key` first.

    The masks that its methods take and give run along that line.
    """

    def __init__(self, ahead: Ints, key: Ints, active: Mask) -> None:
        groups, keys = group_ids(ahead)[active], np.broadcast_to(key, ahead.shape)[active]
        order = np.lexsort((-keys, groups))
        self._ahead, self._cells = ahead, np.flatnonzero(active)[order]
        self.keys: Ints = keys[order]
        self._heads = starts(groups[order])
        self._head_of = _run_starts(self._heads)

    def above_all_below(self, values: Ints) -> Mask:
        """Who has a key higher than the `values` of everybody further down their group."""
        keys, theirs = self.keys, values.ravel()[self._cells]
        # Each group is lowered beneath the one before, so one running maximum serves them all.
        spread = int(max(theirs.max(), keys.max()) - min(theirs.min(), keys.min()) + 1)
        lowered = np.cumsum(self._heads, dtype=np.int64) * spread
        highest_from_here = np.maximum.accumulate((theirs - lowered)[::-1])[::-1]
        return np.append((keys - lowered)[:-1] > highest_from_here[1:], True)

    def from_the_top_while(self, holds: Mask) -> Mask:
        """In each group, those who stand above the first one of whom `holds` is false."""
        failures = np.cumsum(~holds)
        unbroken: Mask = failures == (failures - ~holds)[self._head_of]
        return unbroken

    def parted_below(self, placed: Mask) -> Ints:
        """The order with a line drawn under each one `placed`. The rest of a group stay level."""
        return self.parted_at(np.append(False, placed[:-1]))

    def parted_at(self, new_place: Mask) -> Ints:
        """The order with a line drawn above each one marked."""
        after = self._ahead.copy()
        after.ravel()[self._cells] += _run_starts(self._heads | new_place) - self._head_of
        return after


def starts(values: Ints) -> Mask:
    """Where a run of equal values begins."""
    begins = np.ones(len(values), bool)
    begins[1:] = values[1:] != values[:-1]
    return begins


def _run_starts(begins: Mask) -> Ints:
    """For each position, the position at which its run began."""
    return np.maximum.accumulate(np.arange(len(begins)) * begins)
