"""Groups of participants who are still level.

An order is held as `ahead[participant, scenario]`: how many stand strictly ahead. Those who are
level have the same count, so it also names their group.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.terms import Terms

# With few participants and many scenarios, comparing every pair beats sorting, and counts
# fit a byte.
_FEW_PARTICIPANTS, _MANY_SCENARIOS = 120, 48

AVERAGED = "repeated meetings are averaged"


class Step(NamedTuple):
    """One attempt to split the groups marked `active`, with its working."""

    title: str
    active: Mask
    before: Ints
    after: Ints
    terms: Terms
    verdict: Callable[[int], str]  # for one row: what came of it, and why
    reading: str = ""  # what to know about the totals, such as "lower is better"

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
    """Whether to compare pairs. `dearer` is for the jobs whose other way is quicker than a sort."""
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
    cells, groups, keys = sorted_cells(ahead, key, active)
    new_group = starts(groups)
    refined = ahead.copy()
    refined.ravel()[cells] += run_starts(new_group | starts(keys)) - run_starts(new_group)
    return refined


def _narrow(key: Ints) -> Ints:
    """The same order in the fewest bytes."""
    least, most = int(key.min()), int(key.max())
    if most - least >= 2**32:
        return key
    # Both steps may wrap around, and the difference still comes out right.
    kind = np.min_scalar_type(most - least)
    narrow: Ints = key.astype(kind, order="C") - kind.type(least % 256**kind.itemsize)
    return narrow


def sorted_cells(ahead: Ints, key: Ints, active: Mask) -> tuple[Ints, Ints, Ints]:
    """The active cells as flat indexes, group by group and best first; their groups and keys."""
    cells = np.flatnonzero(active)
    groups, keys = group_ids(ahead)[active], np.broadcast_to(key, ahead.shape)[active]
    order = np.lexsort((-keys, groups))
    return cells[order], groups[order], keys[order]


def starts(values: Ints) -> Mask:
    """Where a run of equal values begins."""
    begins = np.ones(len(values), bool)
    begins[1:] = values[1:] != values[:-1]
    return begins


def run_starts(begins: Mask) -> Ints:
    """For each position, the position at which its run began."""
    return np.maximum.accumulate(np.arange(len(begins)) * begins)
