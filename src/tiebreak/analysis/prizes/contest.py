"""One field and the prizes it competes for. Board prizes and club prizes have their own."""

from bisect import insort
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import groupby, product
from typing import NamedTuple

from tiebreak.analysis.prizes.club_contest import Clubs
from tiebreak.analysis.prizes.eligibility import Eligibility
from tiebreak.analysis.prizes.fund import Category, Fund
from tiebreak.analysis.prizes.ladder import Ladder, Prize, Runner, bits, places_after, reorderings
from tiebreak.analysis.prizes.limits import limited
from tiebreak.analysis.prizes.pooling import pool
from tiebreak.analysis.prizes.shares import Pool
from tiebreak.analysis.prizes.splitting import split
from tiebreak.engine.standings import Row, Standings
from tiebreak.model.notes import Note

METHODS: Mapping[str, str] = {
    "tiebreak": "each prize goes whole, in tie-break order",
    "equal": "those level on points share equally",
    "hort": "those level on points keep half of their own prize and share the rest",
    "us-chess": "those level on points pool place and category prizes, by US Chess rule 32B",
}

Trophies = dict[int, list[tuple[int, int]]]  # by winner, each trophy's category and place
Outcome = dict[int, tuple[Fraction | None, list[tuple[int, int]] | None]]  # cents and trophies


def differences(one: Outcome, other: Outcome) -> list[int]:
    """Those who get something else in the other outcome."""
    return [number for number in one | other if one.get(number) != other.get(number)]


class Shortlist(NamedTuple):
    """Narrows the field as `board_list` does. Those `outside` compete for nothing."""

    conditions: Category = Category()
    outside: frozenset[int] = frozenset()
    on_two_boards: frozenset[int] = frozenset()
    notes: tuple[Note, ...] = ()


class Contest(NamedTuple):
    """Everything but the standings, so that other standings can be tried."""

    fund: Fund
    categories: tuple[Category, ...]
    method: str
    eligibility: Eligibility
    declined: frozenset[int]
    barred: frozenset[int]
    play_off: tuple[int, ...]
    of_boards: bool  # the players of a team event, beside their teams
    shortlist: Shortlist
    clubs: Clubs | None = None  # if so, they compete, and the table is of their players

    def rows(self, table: Standings) -> Iterable[Row]:
        """The competitors in order."""
        return self.clubs.rows(table) if self.clubs else table

    @property
    def conditions(self) -> tuple[Category, ...]:
        """All that is asked of a winner: by the categories, and by the shortlist."""
        return (*self.categories, self.shortlist.conditions)

    def ladder(self, table: Standings, admitted: int = 0) -> Ladder:
        """The field in order. In the categories `admitted`, a missing fact counts in favour."""
        groups = places_after(table, self.rows(table), 1)
        sure, unsure = self.eligibility.sure, self.eligibility.unsure
        lists = {n: sure[n] | (unsure[n] & admitted) for n in sure.keys() - self.shortlist.outside}
        return [
            Runner(groups[n], rank, n, lists.get(n, 0), n not in self.declined)
            for n, rank in self.level(table).items()
        ]

    def level(self, table: Standings, columns: int | None = None) -> dict[int, int]:
        """Everybody's place after the play-off and some columns; by default, all."""
        columns = columns or len(table.calculation.order)
        return places_after(table, self.rows(table), columns, self.play_off)

    def stock(self) -> list[list[Prize]]:
        """Every cash prize, by category."""
        return [
            [Prize(index, each.title(place), cents) for place, cents in enumerate(each.prizes, 1)]
            for index, each in enumerate(self.categories)
        ]

    def turn(self, runner: Runner) -> int:
        """When a runner comes to the cash. Those with the same turn share."""
        return runner.rank if self.method == "tiebreak" else runner.group

    def pools(self, ladder: Ladder) -> Iterator[Pool]:
        """The cash, from the top down. A prize that nobody in a group takes passes to the next."""
        stock = self.stock()
        left = sum(1 << index for index, prizes in enumerate(stock) if prizes)
        by_rank = self.method == "hort"
        limits = self._limits(ladder)
        for _, group in groupby(ladder, self.turn):
            tied = [
                runner._replace(lists=runner.lists & left, rank=runner.rank * by_rank)
                for runner in group
                if runner.takes_cash and runner.lists & left
            ]
            if self.method == "us-chess":
                pools = list(pool(tied, stock))
            else:
                pools = list(split(tied, stock, self.fund.hort_shares != "all")) if tied else []
            pools = [limited(each, limits) for each in pools]
            for prize in (prize for each in pools for prize in each.prizes):
                del stock[prize.category][0]
                if not stock[prize.category]:
                    left &= ~(1 << prize.category)
            for rest in (rest for each in pools for rest in each.rests):
                insort(stock[rest.category], rest, key=lambda prize: -prize.cents)
                left |= 1 << rest.category
            yield from pools

    def _limits(self, ladder: Ladder) -> dict[int, int]:
        """By number, the most that those with a limit may win."""
        limits: dict[int, int] = {}
        for index, category in enumerate(self.categories):
            if (limit := category.limit) is not None:
                for runner in (each for each in ladder if each.lists >> index & 1):
                    limits[runner.number] = min(limit, limits.get(runner.number, limit))
        return limits

    def trophies(self, ladder: Ladder) -> Trophies:
        """From the top down, each takes the next trophy of the first list that has one for them."""
        given = [0] * len(self.categories)
        left = sum(1 << index for index, each in enumerate(self.categories) if each.trophies)
        qualifying = sum(1 << index for index, each in enumerate(self.categories) if each.qualifies)
        won: Trophies = {}
        for runner, kind in product(ladder, (~qualifying, qualifying)):
            for index in bits(runner.lists & left & kind):
                won.setdefault(runner.number, []).append((index, given[index]))
                given[index] += 1
                if given[index] == len(self.categories[index].trophies):
                    left &= ~(1 << index)
                if self.fund.one_trophy_each or kind == qualifying:
                    break
        return won

    def outcome(self, ladder: Ladder, cash: bool = True) -> Outcome:
        """By winner, what they get in this order. Without `cash`, only the trophies."""
        pools, won = self.pools(ladder) if cash else (), self.trophies(ladder)
        cents = {share.number: share.cents for each in pools for share in each.shares}
        return {number: (cents.get(number), won.get(number)) for number in (*cents, *won)}

    def last_groups(self, ladder: Ladder) -> dict[int, int | None]:
        """For each list that has prizes, the group that takes the last; None if one is left."""
        groups = {runner.number: runner.group for runner in ladder}
        pools = list(self.pools(ladder))
        rests = [rest.category for each in pools for rest in each.rests]
        taken = [
            (prize.category, groups[each.shares[0].number])
            for each in pools
            for prize in each.prizes
        ]
        taken += [(c, groups[n]) for n, won in self.trophies(ladder).items() for c, _ in won]
        last: dict[int, int | None] = {}
        for index, category in enumerate(self.categories):
            if offered := len(category.prizes) + len(category.trophies) + rests.count(index):
                takers = [group for which, group in taken if which == index]
                last[index] = max(takers) if len(takers) == offered else None
        return last

    def moved_by_order(self, ladder: Ladder, level: dict[int, int], cash: bool = True) -> list[int]:
        """Some whose award depends on the order among those with the same `level`."""
        # Sharing on points never looks at the order.
        cash = cash and self.method in ("tiebreak", "hort")
        if not (cash or any(each.trophies for each in self.categories)):
            return []
        outcome = self.outcome(ladder, cash)
        winning = {runner.group for runner in ladder if runner.number in outcome}
        for other in reorderings([r for r in ladder if r.group in winning], level):
            if moved := differences(outcome, self.outcome(other, cash)):
                return moved
        return []
