"""What tied participants get from the prizes they take together, and the rounding to cents."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiebreak.analysis.prizes.amounts import money
from tiebreak.analysis.prizes.ladder import Prize, Prizes

_MOST_PRIZES_NAMED = 12


class Share(NamedTuple):
    """One participant's exact amount, the prizes it is drawn from, and the sum in words."""

    number: int
    cents: Fraction
    prizes: Prizes
    working: str


class Pool(NamedTuple):
    """Prizes, and shares that add up to them but for the `rests`, which a limit has left."""

    prizes: Prizes
    shares: tuple[Share, ...]
    rests: Prizes = ()

    def rounded(self) -> dict[int, int]:
        """Shares go down to the cent. The cents left go to those who lost most, then by number."""
        cents = {share.number: int(share.cents) for share in self.shares}
        left = total(self.prizes) - total(self.rests) - sum(cents.values())
        for share in sorted(self.shares, key=lambda s: (-(s.cents % 1), s.number))[:left]:
            cents[share.number] += 1
        return cents


def total(prizes: Sequence[Prize]) -> int:
    """In cents."""
    return sum(prize.cents for prize in prizes)


def written_prizes(prizes: Sequence[Prize]) -> str:
    """`300 [1st place] + 250 [Junior]`."""
    terms = [f"{money(prize.cents)} [{prize.title}]" for prize in prizes[:_MOST_PRIZES_NAMED]]
    if rest := prizes[_MOST_PRIZES_NAMED:]:
        terms.append(f"{len(rest)} more worth {money(total(rest))}")
    return " + ".join(terms)


def written_split(prizes: Sequence[Prize], among: int) -> str:
    """`(300 [1st place] + 100 [2nd place]) / 2 = 200`."""
    terms = written_prizes(prizes)
    if among == 1:
        return terms
    terms = f"({terms})" if len(prizes) > 1 else terms
    return f"{terms} / {among} = {money(Fraction(total(prizes), among))}"
