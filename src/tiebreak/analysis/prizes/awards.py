"""`prizes`, and the list that it returns."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.analysis.prizes.amounts import decimal
from tiebreak.analysis.prizes.contest import METHODS, Contest, Trophies
from tiebreak.analysis.prizes.fund_keys import read_fund
from tiebreak.analysis.prizes.fund_text import FundGiven
from tiebreak.analysis.prizes.inquiry import Inquiry
from tiebreak.analysis.prizes.ladder import Ladder, Runner, bits
from tiebreak.analysis.prizes.preparation import for_clubs, inquiries
from tiebreak.analysis.prizes.refusals import settle
from tiebreak.analysis.prizes.remarks import prize_notes
from tiebreak.analysis.prizes.shares import Pool
from tiebreak.analysis.published import as_published
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Message, Phrase, Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.open_tuple import OpenTuple
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import listed
from tiebreak.rules.settings import Ranking, Tiebreaks

_MOST_NAMED = 3


class Award(OpenTuple):
    """One participant's cash: the `prizes` it is drawn from, and the sum in words.

    `rank` is the place on points alone under a method that uses no tie-breaks. In a team event,
    `board_prize` tells a player from a team. With `club_prize`, the winner is a club or school.
    """

    rank: int
    number: int
    name: str
    points: Fraction
    amount: Decimal
    prizes: tuple[str, ...]
    shared: bool
    working: str
    odd_cent: bool
    board_prize: bool
    _: KW_ONLY
    club_prize: bool = False


class Trophy(OpenTuple):
    """One trophy or qualifying place, and its winner."""

    title: str
    rank: int
    number: int
    name: str
    points: Fraction
    board_prize: bool
    _: KW_ONLY
    club_prize: bool = False


class Unawarded(NamedTuple):
    """A prize that nobody could take. A trophy has no `amount`."""

    title: str
    amount: Decimal | None
    reason: str


class PrizeList(OpenTuple):
    """The `awards` add up to `paid`, and with the `unawarded` to `fund`."""

    method: str
    currency: str
    fund: Decimal
    paid: Decimal
    awards: tuple[Award, ...]
    trophies: tuple[Trophy, ...]
    unawarded: tuple[Unawarded, ...]
    notes: tuple[Note, ...]
    standings: Standings
    board_standings: Standings | None
    _: KW_ONLY
    qualifiers: tuple[Trophy, ...] = ()

    def _repr_html_(self) -> str:
        return in_notebook(self)


def prizes(
    event: Tournament,
    fund: FundGiven,
    *,
    method: str | None = None,
    tiebreaks: Tiebreaks = None,
    accept: Iterable[str] = (),
    board: int | None = None,
    min_games: int | None = None,
    clubs: int | None = None,
    club_minimum: int | None = None,
    **options: Any,
) -> PrizeList:
    """Share out a fund, or raise `MissingFactError` if an award would rest on a guess.

    fund: amounts as text (`"300 200 100"`) or a list; TOML as text or bytes, or its mapping; or a
        `Path` to a TOML file. A string is never opened as a file.
    method: `tiebreak`, `equal`, `hort` or `us-chess`. A fund without cash needs none.
    accept: the codes of warnings whose guess is known to be right.
    board, min_games: only those of `board_list` compete, and are ranked among themselves.
    clubs, club_minimum: the place prizes go to clubs, ranked as by `club_standings`.
    The rest is as for `rank`.
    """
    offered = read_fund(fund)
    ranking = Ranking(tiebreaks=tiebreaks, **options)
    if clubs is not None or club_minimum is not None:
        offered = for_clubs(offered, clubs, club_minimum, ranking.lenient)
    has_cash = any(each.prizes for each in offered.lists)
    method = _method(method) if method or has_cash else "tiebreak"
    accepted = {*offered.accept, *(accept.split() if isinstance(accept, str) else accept)}
    event = as_published(event, ranking)
    asked = inquiries(event, offered, method, ranking, accepted, board, min_games)
    settled = [settle(inquiry) for inquiry in asked]
    # Two guesses can lead to one refusal. As notes, messages that say the same are equal.
    if problems := {Note.of(problem): problem for _, found in settled for problem in found}:
        raise MissingFactError(problems.values())
    asked = [inquiry for inquiry, _ in settled]
    awards: list[Award] = []
    trophies: list[Trophy] = []
    qualifiers: list[Trophy] = []
    unawarded: list[Unawarded] = []
    for inquiry in asked:
        ladder = inquiry.contest.ladder(inquiry.table)
        pools, won = list(inquiry.contest.pools(ladder)), inquiry.contest.trophies(ladder)
        awards += _awards(inquiry, ladder, pools)
        trophies += _trophies(inquiry, ladder, won, qualifying=False)
        qualifiers += _trophies(inquiry, ladder, won, qualifying=True)
        unawarded += _unawarded(inquiry.contest, ladder, pools, won)
    return PrizeList(
        method,
        offered.currency,
        decimal(
            sum(sum(category.prizes) for each in asked for category in each.contest.categories)
        ),
        decimal(sum(int(Fraction(award.amount) * 100) for award in awards)),
        tuple(awards),
        tuple(trophies),
        tuple(unawarded),
        prize_notes(offered, asked, accepted),
        asked[0].shown,
        next((each.shown for each in asked if each.contest.of_boards), None),
        qualifiers=tuple(qualifiers),
    )


def _method(asked: str | None) -> str:
    letters = "".join(filter(str.isalpha, str(asked).lower()))
    for method in METHODS:
        if letters == method.replace("-", ""):
            return method
    known = [Phrase("{name} ({how})", name=name, how=how) for name, how in METHODS.items()]
    asked = (asked or "")[:40]
    remedy = Remedy("Give {}, as the event announced it.", "method")
    told = "{asked:?Unknown method {asked!r}.|Say how ties share the money.} The methods are {all}."
    error = UsageError if asked else MissingFactError
    raise error(Message("method-unknown", told, remedy=remedy, asked=asked, all=known))


def _places(contest: Contest, ladder: Ladder, by_rank: bool) -> dict[int, int]:
    """Each competitor's place among the competitors: after the tie-breaks, or on points."""
    inside = (runner for runner in ladder if runner.number not in contest.shortlist.outside)
    places = {runner.number: runner.rank if by_rank else runner.group for runner in inside}
    in_order = list(places.values())
    return {number: bisect_left(in_order, place) + 1 for number, place in places.items()}


def _awards(inquiry: Inquiry, ladder: Ladder, pools: Sequence[Pool]) -> list[Award]:
    contest = inquiry.contest
    places = _places(contest, ladder, by_rank=contest.method in ("tiebreak", "hort"))
    rows = {row.number: row for row in contest.rows(inquiry.shown)}
    awards = []
    for pool, passed in zip(pools, _passed_on(inquiry, ladder, pools), strict=True):
        cents = pool.rounded()
        for share in (each for each in pool.shares if cents[each.number]):
            row = rows[share.number]
            odd_cent = cents[share.number] > share.cents
            rounding = "rounded up: an odd cent" if odd_cent else "rounded down"
            remarks = [rounding] * (share.cents.denominator > 1) + passed
            award = Award(
                places[row.number],
                row.number,
                row.name,
                row.points,
                decimal(cents[share.number]),
                tuple(prize.title for prize in share.prizes),
                [prize.cents for prize in share.prizes] != [share.cents],
                "; ".join([share.working, *remarks]),
                odd_cent,
                contest.of_boards,
                club_prize=bool(contest.clubs),
            )
            awards.append(award)
    return sorted(awards, key=lambda award: (award.rank, -award.amount, award.number))


def _passed_on(inquiry: Inquiry, ladder: Ladder, pools: Sequence[Pool]) -> Iterator[list[str]]:
    """For each pool, remarks on those who were as well placed for it but took nothing from it."""
    contest = inquiry.contest
    runners = {runner.number: runner for runner in ladder}
    drew_on = {s.number: {p.category for p in s.prizes} for pool in pools for s in pool.shares}
    skipped: dict[int, list[Runner]] = {}
    for runner in reversed(ladder):
        if runner.number in drew_on or not runner.takes_cash:
            for category in set(bits(runner.lists)) - drew_on.get(runner.number, set()):
                skipped.setdefault(category, []).append(runner)
    for pool in pools:
        turn = max((contest.turn(runners[share.number]) for share in pool.shares), default=0)
        above: dict[Runner, None] = {}
        beside: dict[Runner, None] = {}
        for category in sorted({prize.category for prize in pool.prizes}):
            waiting = skipped.get(category, [])
            while waiting and contest.turn(waiting[-1]) < turn:
                above[waiting.pop()] = None
            beside |= dict.fromkeys(r for r in reversed(waiting) if contest.turn(r) == turn)
        passed = (("passed on by", above), ("not shared with", beside))
        yield [f"{words} {_with_reasons(inquiry, who)}" for words, who in passed if who]


def _with_reasons(inquiry: Inquiry, runners: Iterable[Runner]) -> str:
    groups: dict[str, list[int]] = {}
    for runner in runners:
        reason = "another prize" if runner.takes_cash else "declined"
        groups.setdefault(reason, []).append(runner.number)
    named = (f"{listed(inquiry.names(who), _MOST_NAMED)} ({why})" for why, who in groups.items())
    return " and ".join(named)


def _trophies(
    inquiry: Inquiry, ladder: Ladder, won: Trophies, qualifying: bool
) -> Iterator[Trophy]:
    contest = inquiry.contest
    ranks = _places(contest, ladder, by_rank=True)
    rows = {row.number: row for row in contest.rows(inquiry.shown)}
    for (index, place), number in sorted((each, n) for n in won for each in won[n]):
        category, row = contest.categories[index], rows[number]
        if category.qualifies == qualifying:
            winner = ranks[number], number, row.name, row.points, contest.of_boards
            yield Trophy(category.trophy(place), *winner, club_prize=bool(contest.clubs))


def _unawarded(
    contest: Contest, ladder: Ladder, pools: Sequence[Pool], won: Trophies
) -> Iterator[Unawarded]:
    left = Counter(prize for stock in contest.stock() for prize in stock)
    left += Counter(rest for pool in pools for rest in pool.rests)
    left -= Counter(prize for pool in pools for prize in pool.prizes)
    given = {trophy for trophies in won.values() for trophy in trophies}
    for index, category in enumerate(contest.categories):
        eligible = [runner for runner in ladder if runner.lists >> index & 1]
        reason = "everybody eligible has another" if eligible else "nobody is eligible"
        declined = " or declined" * any(not runner.takes_cash for runner in eligible)
        for prize in (each for each in left.elements() if each.category == index):
            yield Unawarded(prize.title, decimal(prize.cents), reason + declined)
        for place in range(len(category.trophies)):
            if (index, place) not in given:
                yield Unawarded(category.trophy(place), None, reason)
