"""The games that a round robin has left, if everybody is to meet everybody equally often."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from tiebreak.model.tournament import Participant, Tournament

Pair = tuple[int, int]  # start numbers, the lower first


class RoundRobin:
    """All play all among `field`, as many times as any two have met or the rounds allow.

    The rounds were planned for the `struck` too.
    """

    def __init__(
        self,
        field: Sequence[Participant],
        planned_rounds: int | None = None,
        struck: int = 0,
        partial: bool = False,
    ) -> None:
        self.field = field
        self._met = Counter(
            (who.number, entry.opponent)
            for who in field
            for entry in who.entries
            if entry.opponent and who.number < entry.opponent
        )
        size, numbers = len(field), {who.number for who in field}
        self.rounds_a_cycle = max(size + struck - 1 + (size + struck) % 2, 1)
        self.cycles = max(1, (planned_rounds or 0) // self.rounds_a_cycle, *self._met.values())
        # Too few rounds for all to meet, as at Scheveningen: only the file has the pairings.
        meetings = self.cycles * (size + struck - 1)
        self.partial = partial or 0 < (planned_rounds or 0) < meetings
        self.games_each = min(meetings, planned_rounds or meetings)
        paired = sum(times for (_, other), times in self._met.items() if other in numbers)
        self.count_left = 0 if self.partial else self.cycles * size * (size - 1) // 2 - paired

    def pairs_left(self) -> list[Pair]:
        """Each game that has yet to be paired, in order of start number."""
        if self.partial:
            return []
        return [
            pair
            for pair in combinations((who.number for who in self.field), 2)
            for _ in range(self.cycles - self._met[pair])
        ]


def berger_round(size: int, slot: int) -> list[tuple[int, int]]:
    """One round of Berger's table for `size` seats counted from 0, White first."""
    ring = size - 1 + size % 2
    cycle, step = divmod(slot, ring)
    pivot = step * (ring + 1) // 2 % ring
    pairs = [((pivot + k) % ring, (pivot - k) % ring) for k in range(1, ring // 2 + 1)]
    pairs += [(ring, pivot) if step % 2 else (pivot, ring)] * (size > ring)
    return [(black, white) for white, black in pairs] if cycle % 2 else pairs


def ever_paired(event: Tournament) -> list[Participant]:
    """Those who have had an opponent."""
    return [who for who in event.participants if any(entry.opponent for entry in who.entries)]


def round_robin_of(event: Tournament) -> RoundRobin:
    """The event as a round robin. Those never paired are taken to be out."""
    field = ever_paired(event)
    return RoundRobin(field, event.planned_rounds, len(event.struck), bool(event.fixed_pairings))


def games_missing(event: Tournament) -> dict[int, int]:
    """By start number, how many games each has left.

    It is empty if all have had equally many games, and enough to meet each other as planned.
    """
    games = {who.number: sum(bool(e.opponent) for e in who.entries) for who in event.participants}
    counts = [count for count in games.values() if count]
    # With round numbers, the rounds that are left tell of a cycle still to come.
    cycle_to_come = not event.has_rounds and event.rounds < (event.planned_rounds or 0)
    if not counts or (min(counts) >= max(*counts, len(counts) - 1) and not cycle_to_come):
        return {}
    if (whole := round_robin_of(event)).partial:
        return {}
    each = whole.cycles * (len(counts) - 1)
    left = {number: each - count for number, count in games.items() if count}
    return left if any(left.values()) else {}
