"""Ranks one event both ways, and accounts for every difference."""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

import tiebreak
from tests.oracle import ranking
from tests.oracle.field import Field
from tools.against_checker.checker import Answer, Checker
from tools.against_checker.departures import DEPARTURES, Departure
from tools.against_checker.events import Case

# Where game points rank, the checker counts boards for these unless told otherwise.
_BY_MATCH = ("REP", "WIN", "WON", "BPG", "BWG", "STD")


class Outcome(NamedTuple):
    """One list on one event. It is `equal`, or has `departures`, or is unexplained."""

    codes: list[str]
    equal: bool
    departures: tuple[str, ...] = ()


def outcomes(case: Case) -> Iterator[Outcome]:
    """Compare every value and rank of each list."""
    event = tiebreak.read(io.BytesIO(case.text.encode()))
    checker = Checker(case.text, case.swiss)
    for codes in case.lists:
        if event.teams and _divides_by_zero(event, codes, case.round):
            continue
        asked = [f"{code}:MP" if event.teams and code in _BY_MATCH else code for code in codes]
        theirs = checker.ask(asked, case.round)
        table = tiebreak.rank(event, codes, round=case.round)
        if _answer(table, len(codes) - 1) == theirs:
            yield Outcome(codes, True)
        else:
            yield Outcome(codes, False, _explanation(table, codes[1:], theirs))


def _divides_by_zero(event: tiebreak.Tournament, codes: list[str], round: int | None) -> bool:
    """Art. 13.4 then gives no value: the engine refuses the list, and the checker crashes."""
    if not any(code.startswith("SSSC") and "/K" not in code for code in codes):
        return False
    teams = event.teams._replace(primary=codes[0][:2])
    return not ranking.own_divisor(Field(replace(event, teams=teams), "fide-2026", round))


def has_unplayed_rounds(case: Case) -> bool:
    """Whether the rounds ranked hold a forfeit, or in a Swiss a bye."""
    return any(
        entry.result.is_forfeit or (case.swiss and entry.result.is_bye)
        for each in tiebreak.read(io.BytesIO(case.text.encode())).participants
        for entry in each.entries[: case.round]
    )


def _answer(table: tiebreak.Standings, count: int) -> Answer:
    columns = [{row.number: row.values[key] for row in table} for key in table.tiebreaks[-count:]]
    points = {row.number: row.points for row in table}
    return Answer(table.rules, {row.number: row.rank for row in table}, [points, *columns])


def _explanation(table: tiebreak.Standings, codes: list[str], theirs: Answer) -> tuple[str, ...]:
    """The departures that turn our answer into the checker's, each of them needed."""
    ours = _answer(table, len(codes))

    def predicted(departures: Sequence[Departure]) -> Answer:
        with ExitStack() as stack:
            for departure in departures:
                departure.enter(stack)
            ranks, columns = ranking.standings(table.event, codes, table.rules, table.round)
        return Answer(table.rules, ranks, [ours.columns[0], *columns])

    names = {ranking.Code(code).name for code in codes}
    needed = [each for each in DEPARTURES if names & set(each.criteria.split())]
    if predicted(()) != ours or predicted(needed) != theirs:
        return ()
    for each in tuple(needed):
        others = [other for other in needed if other is not each]
        if others and predicted(others) == theirs:
            needed = others
    return tuple(each.name for each in needed)
