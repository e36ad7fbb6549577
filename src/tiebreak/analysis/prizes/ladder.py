"""The order in which participants come to the prizes, and the other orders that a tie allows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tiebreak.engine.given import source_of
from tiebreak.engine.standings import Row, Standings


class Runner(NamedTuple):
    """A participant in the queue for prizes. `group` is their place before any tie-break."""

    group: int
    rank: int
    number: int
    lists: int  # bit n is set if category n is open to them
    takes_cash: bool = True


class Prize(NamedTuple):
    """One cash prize."""

    category: int
    title: str
    cents: int


Ladder = Sequence[Runner]
Prizes = tuple[Prize, ...]
Stock = Sequence[Sequence[Prize]]  # by category, the prizes still to give


def bits(lists: int) -> Iterator[int]:
    """The categories in a set of bits."""
    while lists:
        yield (lists & -lists).bit_length() - 1
        lists &= lists - 1


def places_after(
    table: Standings, rows: Iterable[Row], columns: int, play_off: Sequence[int] = ()
) -> dict[int, int]:
    """Each row's place on the first `columns` of the list, the score being the first.

    A play-off comes straight after the score, and puts those in it ahead of those who were not.
    """
    position = {column.key: index for index, column in enumerate(table.calculation.order)}
    finish = {number: index for index, number in enumerate(play_off)}
    keys = {}
    group = level = 0
    # A published order that goes against the points stands before them in the list.
    by_points, above = source_of(table.calculation.order[0]) == "order", None
    for index, row in enumerate(rows):
        parted_by = position.get(row.decided_by or "", len(position))
        group = index if (row.points != above if by_points else parted_by == 0) else group
        above = row.points
        level = index if parted_by < min(columns, len(position)) else level
        keys[row.number] = (group, finish.get(row.number, len(finish)), level)
    places: dict[int, int] = {}
    for _, numbers in groupby(sorted(keys, key=keys.__getitem__), keys.__getitem__):
        places |= dict.fromkeys(numbers, len(places) + 1)
    return places


def reorderings(ladder: Ladder, level: Mapping[int, int]) -> Iterator[Ladder]:
    """Strict orders of those who have the same `level`, chosen to move any award that can move.

    They are the order as it stands and its reverse, and both again with the members of each
    category in front and behind.
    """
    blocks = [list(block) for _, block in groupby(ladder, lambda runner: level[runner.number])]
    if len(blocks) == len(ladder):
        return
    mixed = 0
    for block in blocks:
        for runner in block:
            mixed |= runner.lists ^ block[0].lists
    for bit in (0, *(1 << category for category in bits(mixed))):
        for first in {0, bit}:
            for step in (1, -1):
                order = (
                    runner
                    for block in blocks
                    for runner in sorted(block[::step], key=lambda r: r.lists & bit != first)
                )
                yield [runner._replace(rank=rank) for rank, runner in enumerate(order, 1)]
