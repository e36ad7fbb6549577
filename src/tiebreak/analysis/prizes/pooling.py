"""US Chess rule 32B3: tied participants pool their prizes, within three limits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from tiebreak.analysis.prizes.amounts import money
from tiebreak.analysis.prizes.ladder import Ladder, Prize, Prizes, Stock, bits
from tiebreak.analysis.prizes.shares import Pool, Share, total, written_prizes, written_split


def pool(tied: Ladder, stock: Stock) -> Iterator[Pool]:
    """Pool the prizes of one score group, working it out again after each departure."""
    # A `kind` is a set of categories, as bits. `kinds` counts the tied players of each.
    largest = {r.number: max(stock[c][0].cents for c in bits(r.lists)) for r in tied}
    while tied:
        kinds = Counter(runner.lists for runner in tied)
        prizes = _brought_in(kinds, stock, _union(kinds))
        even = Fraction(total(prizes), len(tied))
        category, closed = _departure(kinds, stock, even)
        leaving = [runner for runner in tied if not closed or runner.lists >> category & 1]
        why = ""
        if closed and total(closed) > even * len(leaving):
            why = f", which is more than {money(even)} from pooling among the {len(tied)} tied"
        yield _divided(leaving, closed or prizes, largest, why)
        tied = [runner for runner in tied if closed and not runner.lists >> category & 1]


def _union(kinds: Iterable[int]) -> int:
    lists = 0
    for kind in kinds:
        lists |= kind
    return lists


def _departure(kinds: Mapping[int, int], stock: Stock, even: Fraction) -> tuple[int, Prizes]:
    """Limit 2: the category that does best on prizes closed to the rest, if that beats the pool."""
    best: tuple[int, Prizes] = (0, ())
    most = even
    for category in bits(_union(kinds)):
        inside = {kind: count for kind, count in kinds.items() if kind >> category & 1}
        outside = _union(kinds.keys() - inside)
        if outside:
            prizes = _brought_in(inside, stock, _union(inside) & ~outside)
            each = Fraction(total(prizes), sum(inside.values()))
            # Those with no list in common have nothing to pool, even at the same amount.
            apart = each == even and not best[1] and not _union(inside) & outside
            if each > most or apart:
                best, most = (category, prizes), each
    return best


def _brought_in(kinds: Mapping[int, int], stock: Stock, lists: int) -> Prizes:
    """Limit 1: the richest prizes that could go one each to participants eligible for them."""
    free = dict(kinds)
    held: dict[int, Counter[int]] = {category: Counter() for category in bits(lists)}

    def bring(category: int, tried: set[int]) -> bool:
        """Find a taker for one more prize, if need be by handing theirs to somebody else."""
        tried.add(category)
        for kind, count in free.items():
            if count and kind >> category & 1:
                free[kind] -= 1
                held[category][kind] += 1
                return True
        for other, holders in held.items():
            if other not in tried:
                kind = next((k for k, count in holders.items() if count and k >> category & 1), 0)
                if kind and bring(other, tried):
                    holders[kind] -= 1
                    held[category][kind] += 1
                    return True
        return False

    size = sum(kinds.values())
    offered = [prize for category in held for prize in stock[category][:size]]
    prizes: list[Prize] = []
    full: set[int] = set()
    for prize in sorted(offered, key=lambda prize: -prize.cents):
        if len(prizes) < size and prize.category not in full:
            if bring(prize.category, set(full)):
                prizes.append(prize)
            else:
                full.add(prize.category)
    return tuple(sorted(prizes, key=lambda prize: prize.category))


def _divided(tied: Ladder, prizes: Prizes, largest: Mapping[int, int], why: str) -> Pool:
    """Limit 3: whoever is held to their largest prize leaves the rest to the others."""
    even = written_split(prizes, len(tied)) + why
    left, among = total(prizes), len(tied)
    shares = []
    for runner in sorted(tied, key=lambda runner: largest[runner.number]):
        most = largest[runner.number]
        if most * among < left:
            working = f"{even}; held to {money(most)}, the largest prize open to them"
            shares.append(Share(runner.number, Fraction(most), prizes, working))
            left, among = left - most, among - 1
        else:
            cents, working = Fraction(left, among), even
            if among < len(tied):
                working = (
                    f"({written_prizes(prizes)} - {money(total(prizes) - left)} for "
                    f"{len(tied) - among} held to a smaller prize) / {among} = {money(cents)}"
                )
            shares.append(Share(runner.number, cents, prizes, working))
    return Pool(prizes, tuple(shares))
