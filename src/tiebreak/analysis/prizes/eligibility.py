"""Who each category is open to. Where the file lacks the fact, the answer is None."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from tiebreak.analysis.boards import games_played, usual_boards
from tiebreak.analysis.prizes.fund import Category
from tiebreak.engine.standings import Standings
from tiebreak.model.lookalikes import club_key, clubs_alike
from tiebreak.model.participant_facts import grade_number
from tiebreak.model.results import Result
from tiebreak.model.tournament import Participant

Verdict = bool | None
Test = Callable[[Participant], Verdict]


class Eligibility(NamedTuple):
    """The categories that each number is `sure` or `unsure` to be in, as bits.

    `missing` has, for each category, the fact that is not known of each unsure number.
    """

    sure: dict[int, int]
    unsure: dict[int, int]
    missing: tuple[dict[int, str], ...]


def eligibility(
    table: Standings, categories: Sequence[Category], barred: Collection[int], higher_board: bool
) -> Eligibility:
    """The categories must name people by number. The `barred` are in none.

    With `higher_board`, a player with as many games on two boards counts for the higher.
    """
    everybody = table.event.participants
    in_none = {who.number: 0 for who in everybody}
    found = Eligibility(in_none, in_none.copy(), tuple({} for _ in categories))
    barred = {*barred, *(each.number for each in table.event.unranked)}
    field = [who for who in everybody if who.number not in barred and _took_part(who, table)]
    for index, category in enumerate(categories):
        tests = list(conditions(category, table, higher_board))
        include, exclude = set(category.include), set(category.exclude)
        named_only = bool(include) and not category.has_conditions
        for who in field:
            if who.number in exclude or (named_only and who.number not in include):
                continue
            verdicts = {} if who.number in include else {fact: test(who) for fact, test in tests}
            if False in verdicts.values():
                continue
            lacking = next((fact for fact, verdict in verdicts.items() if verdict is None), None)
            if not lacking or category.if_unknown == "include":
                found.sure[who.number] |= 1 << index
            elif not category.if_unknown:
                found.unsure[who.number] |= 1 << index
                found.missing[index][who.number] = lacking
    return found


def _took_part(who: Participant, table: Standings) -> bool:
    """An entrant who never came, and has no points, is not the best of anything."""
    return bool(who.score) or any(
        entry.points or entry.result.is_game or entry.result is Result.PLAYING
        for entry in who.entries[: table.round]
    )


def conditions(
    category: Category, table: Standings, higher_board: bool = False
) -> Iterator[tuple[str, Test]]:
    """Each condition, with the fact that it needs."""
    rounds, rated = table.round, any(who.rating for who in table.event.participants)
    if category.rating_from or category.rating_under or category.unrated is not None:
        # A file without any ratings does not show that everybody is unrated.
        fact = "rating" if rated else "ratings"
        yield fact, lambda who: _rating(who, category) if rated else None
    if (category.age_from or category.age_under) and (day := category.age_on):
        yield "date of birth", lambda who: _age(who, category, day)
    if category.sex:
        yield "sex", lambda who: who.sex == category.sex if who.sex else None
    if codes := {code.upper() for code in category.federation}:
        yield "federation", lambda who: who.federation.upper() in codes if who.federation else None
    if category.club:
        is_member = cache(lambda club: _club(club, category.club))
        yield "club", lambda who: is_member(who.club)
    if category.grade:
        yield "grade", lambda who: _grade(who, category.grade)
    if isinstance(board := category.board, int):
        yield "board", lambda who: _board(who, board, rounds, higher_board)
    if least := category.min_games:
        yield "games", lambda who: games_played(who, rounds) >= least


def _within(value: int, low: int | None, under: int | None) -> bool:
    return (low is None or value >= low) and (under is None or value < under)


def _rating(who: Participant, category: Category) -> Verdict:
    if not who.rating:
        return category.unrated
    if category.rating_from or category.rating_under:
        return _within(who.rating, category.rating_from, category.rating_under)
    return not category.unrated


def _age(who: Participant, category: Category, day: date) -> Verdict:
    """A year of birth is enough where its first and last days agree."""
    if not (born := who.born):
        return None
    if isinstance(born, date):
        year, birthdays = born.year, [(born.month, born.day)]
    else:
        year, birthdays = born, [(1, 1), (12, 31)]
    ages = (day.year - year - ((day.month, day.day) < birthday) for birthday in birthdays)
    verdicts = {_within(age, category.age_from, category.age_under) for age in ages}
    return verdicts.pop() if len(verdicts) == 1 else None


def _club(club: str | None, wanted: Sequence[str]) -> Verdict:
    """Case, accents and punctuation are ignored. A club that is only similar is unknown."""
    if club and club_key(club) in map(club_key, wanted):
        return True
    return None if not club or any(clubs_alike(club, each) for each in wanted) else False


def _grade(who: Participant, grades: Collection[int]) -> Verdict:
    grade = grade_number(who.grade or "")
    return None if grade is None else grade in grades


def _board(who: Participant, board: int, rounds: int | None, higher: bool) -> Verdict:
    boards = usual_boards(who, rounds)[: 1 if higher else None]
    if boards and board not in boards:
        return False
    return True if len(boards) == 1 else None
