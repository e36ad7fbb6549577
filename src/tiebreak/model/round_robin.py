"""The games that a round robin has left, if everybody is to meet everybody equally often."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from tiebreak.model.participant import Participant

Pair = tuple[int, int]  # start numbers, the lower first


class RoundRobin:
    """All play all among `field`, as many times as any two have met or the rounds allow."""

    def __init__(self, field: Sequence[Participant], planned_rounds: int | None = None) -> None:
        self.field = field
        self._met = Counter(
            (who.number, entry.opponent)
            for who in field
            for entry in who.entries
            if entry.opponent and who.number < entry.opponent
        )
        size, numbers = len(field), {who.number for who in field}
        self.rounds_a_cycle = max(size - 1 + size % 2, 1)
        self.cycles = max(1, (planned_rounds or 0) // self.rounds_a_cycle, *self._met.values())
        paired = sum(times for (_, other), times in self._met.items() if other in numbers)
        self.count_left = self.cycles * size * (size - 1) // 2 - paired

    def pairs_left(self) -> list[Pair]:
        """Each game that has yet to be paired, in order of start number."""
        return [
            pair
            for pair in combinations((who.number for who in self.field), 2)
            for _ in range(self.cycles - self._met[pair])
        ]


def games_missing(participants: Sequence[Participant]) -> dict[int, int]:
    """By start number, how many games each has left. Those never paired are taken to be out.

    It is empty if all have had equally many games, and enough to meet each other once.
    """
    games = {who.number: sum(bool(e.opponent) for e in who.entries) for who in participants}
    field = [who for who in participants if games[who.number]]
    counts = [games[who.number] for who in field]
    if not field or min(counts) >= max(*counts, len(field) - 1):
        return {}
    each = RoundRobin(field).cycles * (len(field) - 1)
    return {who.number: each - games[who.number] for who in field}
