"""Puts the games of one team match in board order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tiebreak.model.results import Entry


class Seat(NamedTuple):
    """One player in one match."""

    player: int
    position: int  # in the team's list of players
    entry: Entry


# The two sides of one board. A side is None where a team left the board empty.
Table = tuple[Seat | None, Seat | None]


def tables(first: Sequence[Seat], second: Sequence[Seat]) -> list[Table]:
    """The match's games, in the order that the two lists of players suggest."""
    facing = {seat.entry.opponent: seat for seat in second}
    ordered: list[Table] = [(seat, facing.get(seat.player)) for seat in first]
    if not follows_lists(ordered) and all(b or not a for a, b in ordered):
        # One team changed its order. Ranking by both favours neither team's number.
        ordered.sort(key=lambda table: sum(seat.position for seat in table if seat))
    for seat in second:
        if seat.entry.opponent is None:
            after = [n for n, (_, b) in enumerate(ordered, 1) if b and b.position < seat.position]
            ordered.insert(max(after, default=0), (None, seat))
    return ordered


def follows_lists(ordered: Sequence[Table]) -> bool:
    """Whether both teams sat in the order of their lists."""
    sides = ([seat.position for seat in side if seat] for side in zip(*ordered, strict=True))
    return all(positions == sorted(positions) for positions in sides)


def stated_boards(ordered: Sequence[Table], boards: int) -> dict[int, int]:
    """The board of each table for which the source gives one."""
    stated = {
        index: min(given)
        for index, table in enumerate(ordered)
        if (given := [seat.entry.board for seat in table if seat and seat.entry.board])
    }
    numbers = sorted(stated.values())
    if len(set(numbers)) < len(numbers):
        return {}
    if numbers and numbers[-1] > boards:  # tables numbered through the hall
        return {index: numbers.index(number) + 1 for index, number in stated.items()}
    return stated


def by_board(ordered: Sequence[Table], stated: Mapping[int, int], boards: int) -> list[Table]:
    """One table for each board. Those with no stated board take the free ones from the top."""
    taken = {board: ordered[index] for index, board in stated.items()}
    rest = (table for index, table in enumerate(ordered) if index not in stated)
    return [taken.get(board) or next(rest, (None, None)) for board in range(1, boards + 1)]
