"""Equal split and the Hort system: each tied participant shares in the list that pays them best.

An equal split is the Hort system among participants of one rank, so one formula serves both.
"""

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from tiebreak.analysis.prizes.amounts import money
from tiebreak.analysis.prizes.ladder import Ladder, Prize, Prizes, Runner, Stock, bits
from tiebreak.analysis.prizes.shares import Pool, Share, written_prizes, written_split

# Under an equal split, players always stop moving between lists. Under the Hort system that is
# not proved, though a few passes have always been enough, so the passes are limited.
_MOST_PASSES = 100


class _Split:
    """What is left of one list of prizes, and the ranks of those who share in it."""

    def __init__(self, prizes: Sequence[Prize], prize_places_only: bool) -> None:
        self.prizes, self.prize_places_only = prizes, prize_places_only
        self.sums = [0, *accumulate(prize.cents for prize in prizes)]
        self.ranks: list[int] = []

    @property
    def taken(self) -> Prizes:
        return tuple(self.prizes[: len(self.ranks)])

    def _sum(self, count: int) -> int:
        return self.sums[min(count, len(self.prizes))]

    def _places(self, rank: int, joining: bool = False) -> tuple[int, int, int]:
        """Where those of this rank start and end, and how many share the common half."""
        sharers = len(self.ranks) + joining
        if self.prize_places_only:
            sharers = min(sharers, len(self.prizes))
        return bisect_left(self.ranks, rank), bisect_right(self.ranks, rank) + joining, sharers

    def pay(self, rank: int, joining: bool = False) -> Fraction:
        start, end, sharers = self._places(rank, joining)
        own = self._sum(end) - self._sum(start)
        common = (min(end, sharers) - min(start, sharers)) * self._sum(sharers)
        return Fraction(own * sharers + common, 2 * sharers * (end - start))

    def working(self, rank: int) -> str:
        start, end, sharers = self._places(rank)
        if end - start == len(self.ranks):
            return written_split(self.taken, end - start)
        own, level = self.prizes[start:end], end - start
        half = f"{written_prizes(own)} / 2" if own else "0"
        if own and level > 1:
            half = f"({written_prizes(own)}) / (2 × {level} level on every tie-break)"
        common = f"{money(self._sum(sharers))} / (2 × {sharers})"
        if end > sharers:
            common += f" × {max(sharers - start, 0)} / {level}"
        return f"{half} + {common} = {money(self.pay(rank))}"


def split(tied: Ladder, stock: Stock, prize_places_only: bool) -> Iterator[Pool]:
    """Share out prizes among participants who are level on points."""
    categories = sorted({category for runner in tied for category in bits(runner.lists)})
    splits = {category: _Split(stock[category], prize_places_only) for category in categories}
    seats = _seats(tied, splits)
    used = sum(1 << category for category in set(seats.values()))
    # Players with the same rank and lists get the same amount, whichever of them changed list.
    alike: dict[tuple[int, int], list[Runner]] = {}
    for runner in tied:
        alike.setdefault((runner.rank, runner.lists & used), []).append(runner)
    pools: dict[frozenset[int], list[Share]] = {frozenset([c]): [] for c in bits(used)}
    for (rank, _), runners in alike.items():
        chosen = sorted(seats[runner.number] for runner in runners)
        linked = [key for key in pools if not key.isdisjoint(chosen)]
        shares = [share for key in linked for share in pools.pop(key)]
        cents, prizes, working = _average(rank, [splits[category] for category in chosen])
        shares += [Share(runner.number, cents, prizes, working) for runner in runners if cents]
        pools[frozenset().union(*linked)] = shares
    for key, shares in pools.items():
        yield Pool(tuple(prize for c in sorted(key) for prize in splits[c].taken), tuple(shares))


def _seats(tied: Ladder, splits: dict[int, _Split]) -> dict[int, int]:
    """All start in their first list, and move while another would pay them more."""
    order = sorted(tied, key=lambda runner: (runner.rank, runner.lists))
    seats = {runner.number: next(bits(runner.lists)) for runner in order}
    for runner in order:
        splits[seats[runner.number]].ranks.append(runner.rank)
    choosers = [runner for runner in order if runner.lists.bit_count() > 1]
    for _ in range(_MOST_PASSES):
        moved = False
        for runner in choosers:
            seat = seats[runner.number]
            best = max(bits(runner.lists), key=lambda c: splits[c].pay(runner.rank, c != seat))
            if best != seat:
                splits[seat].ranks.remove(runner.rank)
                insort(splits[best].ranks, runner.rank)
                seats[runner.number], moved = best, True
        if not moved:
            break
    return seats


def _average(rank: int, chosen: list[_Split]) -> tuple[Fraction, Prizes, str]:
    counts = Counter(chosen)
    cents = Fraction(sum(each.pay(rank) * count for each, count in counts.items()), len(chosen))
    prizes = tuple(prize for each in counts for prize in each.taken)
    working = "; ".join(each.working(rank) for each in counts)
    if len(counts) > 1:
        terms = " + ".join(
            f"{count} × " * (count > 1) + money(each.pay(rank)) for each, count in counts.items()
        )
        working += f"; {len(chosen)} have the same claim to these: "
        working += f"({terms}) / {len(chosen)} = {money(cents)}"
    return cents, prizes, working
