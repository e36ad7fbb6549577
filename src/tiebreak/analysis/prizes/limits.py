"""Holds a winner to the most that their category may win, and passes on the rest."""

from collections.abc import Mapping
from fractions import Fraction

from tiebreak.analysis.prizes.amounts import money
from tiebreak.analysis.prizes.ladder import Prizes
from tiebreak.analysis.prizes.shares import Pool, Share

_REST = "rest of "


def limited(pool: Pool, limits: Mapping[int, int]) -> Pool:
    """The pool with nobody above their limit, which is in cents by number.

    What is freed goes evenly to the others in the pool, up to the largest prize that each shares
    in. What they cannot take goes back among the prizes, for the next in line.
    """
    held = [limits[s.number] for s in pool.shares if s.cents > limits.get(s.number, s.cents)]
    if not held:
        return pool

    def room(share: Share) -> Fraction:
        largest = max(share.cents, *(Fraction(prize.cents) for prize in share.prizes))
        return min(largest, Fraction(limits.get(share.number, largest))) - share.cents

    freed, shares = Fraction(0), []
    for index, share in enumerate(sorted(pool.shares, key=room)):
        change = min(room(share), freed / (len(pool.shares) - index))
        freed -= change
        cents, working = share.cents + change, share.working
        if change < 0:
            working += f"; held to the limit of {money(cents)}"
        elif change:
            working += f"; with {money(change)} freed by another's limit, {money(cents)}"
        shares.append(Share(share.number, cents, share.prizes, working))
    return Pool(pool.prizes, tuple(shares), _rests(pool.prizes, int(freed), min(held)))


def _rests(prizes: Prizes, left: int, limit: int) -> Prizes:
    """The prizes that the money left comes from: first what each has above the limit."""
    rests = dict.fromkeys(sorted(prizes, key=lambda prize: -prize.cents), 0)
    for kept in (limit, 0):
        for prize in rests:
            part = min(left, max(prize.cents - rests[prize] - kept, 0))
            rests[prize] += part
            left -= part
    return tuple(
        prize._replace(title=_REST + prize.title.removeprefix(_REST), cents=cents)
        for prize, cents in rests.items()
        if cents
    )
