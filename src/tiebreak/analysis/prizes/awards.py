"""`prizes`, and the list that it returns."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Unpack

from tiebreak.analysis.prizes.amounts import decimal
from tiebreak.analysis.prizes.contest import METHODS
from tiebreak.analysis.prizes.fund import Fund
from tiebreak.analysis.prizes.fund_keys import read_fund
from tiebreak.analysis.prizes.fund_text import FundGiven
from tiebreak.analysis.prizes.ladder import Ladder, Runner, bits
from tiebreak.analysis.prizes.preparation import inquiries
from tiebreak.analysis.prizes.refusals import ROUNDS_TO_COME, Inquiry, settle
from tiebreak.analysis.prizes.shares import Pool
from tiebreak.engine.plan import Options, Tiebreaks
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import listed

_MOST_NAMED = 3


class Award(NamedTuple):
    """One participant's cash: the `prizes` it is drawn from, and the sum in words.

    `rank` is the place on points alone under a method that uses no tie-breaks. In a team event,
    `board_prize` tells a player from a team.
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


class Trophy(NamedTuple):
    """One trophy and its winner."""

    title: str
    rank: int
    number: int
    name: str
    points: Fraction
    board_prize: bool


class Unawarded(NamedTuple):
    """A prize that nobody could take. A trophy has no `amount`."""

    title: str
    amount: Decimal | None
    reason: str


class PrizeList(NamedTuple):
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


def prizes(
    event: Tournament,
    fund: FundGiven,
    *,
    method: str,
    tiebreaks: Tiebreaks = None,
    accept: Iterable[str] = (),
    **options: Unpack[Options],
) -> PrizeList:
    """Share out a fund, or raise `MissingFactError` if an award would rest on a guess.

    fund: amounts as text (`"300 200 100"`) or a list; TOML as text or bytes, or its mapping; or a
        `Path` to a TOML file. A string is never opened as a file.
    method: `tiebreak`, `equal`, `hort` or `us-chess`.
    accept: the codes of warnings whose guess is known to be right.
    The rest is as for `rank`.
    """
    offered, method = read_fund(fund), _method(method)
    accepted = {*offered.accept, *(accept.split() if isinstance(accept, str) else accept)}
    settled = [
        settle(each) for each in inquiries(event, offered, method, tiebreaks, options, accepted)
    ]
    if problems := [problem for _, found in settled for problem in found]:
        raise MissingFactError(dict.fromkeys(problems))
    asked = [inquiry for inquiry, _ in settled]
    awards = tuple(award for inquiry in asked for award in _awards(inquiry))
    return PrizeList(
        method,
        offered.currency,
        decimal(sum(sum(category.prizes) for category in offered.categories)),
        decimal(sum(int(Fraction(award.amount) * 100) for award in awards)),
        awards,
        tuple(trophy for inquiry in asked for trophy in _trophies(inquiry)),
        tuple(each for inquiry in asked for each in _unawarded(inquiry)),
        _notes(offered, asked, accepted),
        asked[0].shown,
        asked[1].shown if asked[1:] else None,
    )


def _method(asked: str | None) -> str:
    letters = "".join(filter(str.isalpha, str(asked).lower()))
    for method in METHODS:
        if letters == method.replace("-", ""):
            return method
    start = f"Unknown method {asked[:40]!r}." if asked else "Say how ties share the money."
    choices = "; ".join(f"{method} ({words})" for method, words in METHODS.items())
    raise UsageError(f"{start} Give --method, as the event announced it: {choices}.")


def _awards(inquiry: Inquiry) -> list[Award]:
    contest, table = inquiry.contest, inquiry.table
    ladder = contest.ladder(table)
    runners = {runner.number: runner for runner in ladder}
    pools = list(contest.pools(ladder))
    by_rank = contest.method in ("tiebreak", "hort")
    awards = []
    for pool, passed in zip(pools, _passed_on(inquiry, ladder, pools), strict=True):
        cents = pool.rounded()
        for share in (each for each in pool.shares if cents[each.number]):
            row, runner = inquiry.shown.row(share.number), runners[share.number]
            odd_cent = cents[share.number] > share.cents
            rounding = "rounded up: an odd cent" if odd_cent else "rounded down"
            remarks = [rounding] * (share.cents.denominator > 1) + passed
            award = Award(
                runner.rank if by_rank else runner.group,
                row.number,
                row.name,
                row.points,
                decimal(cents[share.number]),
                tuple(prize.title for prize in share.prizes),
                [prize.cents for prize in share.prizes] != [share.cents],
                "; ".join([share.working, *remarks]),
                odd_cent,
                contest.of_boards,
            )
            awards.append(award)
    return sorted(awards, key=lambda award: (award.rank, -award.amount, award.number))


def _passed_on(inquiry: Inquiry, ladder: Ladder, pools: Sequence[Pool]) -> Iterator[list[str]]:
    """For each pool, who stood no lower on one of its lists but has nothing from it."""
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
        yield [
            f"{words} {_with_reasons(inquiry, who)}"
            for words, who in (("passed on by", above), ("not shared with", beside))
            if who
        ]


def _with_reasons(inquiry: Inquiry, runners: Iterable[Runner]) -> str:
    groups: dict[str, list[int]] = {}
    for runner in runners:
        reason = "another prize" if runner.takes_cash else "declined"
        groups.setdefault(reason, []).append(runner.number)
    return " and ".join(f"{inquiry.names(who, _MOST_NAMED)} ({why})" for why, who in groups.items())


def _trophies(inquiry: Inquiry) -> Iterator[Trophy]:
    contest, table = inquiry.contest, inquiry.table
    ranks = contest.level(table)
    won = contest.trophies(contest.ladder(table))
    for (category, place), number in sorted((each, n) for n in won for each in won[n]):
        title, row = contest.categories[category].trophies[place], inquiry.shown.row(number)
        yield Trophy(title, ranks[number], number, row.name, row.points, contest.of_boards)


def _unawarded(inquiry: Inquiry) -> Iterator[Unawarded]:
    contest = inquiry.contest
    ladder = contest.ladder(inquiry.table)
    taken = {prize for pool in contest.pools(ladder) for prize in pool.prizes}
    given = {each for won in contest.trophies(ladder).values() for each in won}
    for index, (category, stock) in enumerate(
        zip(contest.categories, contest.stock(), strict=True)
    ):
        eligible = [runner for runner in ladder if runner.lists >> index & 1]
        reason = "everybody eligible has another" if eligible else "nobody is eligible"
        declined = " or declined" * any(not runner.takes_cash for runner in eligible)
        for prize in (each for each in stock if each not in taken):
            yield Unawarded(prize.title, decimal(prize.cents), reason + declined)
        for place, title in enumerate(category.trophies):
            if (index, place) not in given:
                yield Unawarded(title, None, reason)


def _notes(fund: Fund, asked: Sequence[Inquiry], accepted: set[str]) -> tuple[Note, ...]:
    """A guess that was shown to move no prize is no longer a warning."""
    notes = [*fund.notes, *_length_assumed(asked[0].shown)]
    for inquiry in asked:
        cleared = {guess.note.code for guess in inquiry.guesses()}
        cleared |= {"provisional", "edition-matters", "labels-not-used", ROUNDS_TO_COME} - accepted
        for note in inquiry.shown.notes:
            if note.code in cleared and (note.warning or note.code == ROUNDS_TO_COME):
                note = Note(note.code, f"{note.text} No prize turns on this.")
            notes.append(note)
        for code, what, numbers in (
            ("play-off", "Placed by the play-off, in this order", inquiry.contest.play_off),
            ("declined", "Declined any cash prize", sorted(inquiry.contest.declined)),
            ("excluded", "Excluded from every prize", sorted(inquiry.contest.barred)),
        ):
            if numbers:
                notes.append(Note(code, f"{what}: {inquiry.names(numbers, len(numbers))}."))
    if accepted:
        notes.append(Note("accepted", f"Accepted as right: {listed(sorted(accepted))}.", True))
    return tuple(dict.fromkeys(notes))


def _length_assumed(table: Standings) -> Iterator[Note]:
    """Nothing shows whether a Swiss is over if its file does not say how long it is."""
    event = table.event
    at_the_end = table.round in (None, event.rounds)
    if table.system != "round-robin" and not event.planned_rounds and at_the_end:
        when = f"round {table.round}" if table.round else "the games listed"
        text = f"The file does not say how long the event is, so it is taken to end with {when}."
        yield Note("last-round-assumed", text, True)
