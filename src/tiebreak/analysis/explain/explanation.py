"""Why a participant stands where they do, or ahead of another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tiebreak.analysis.explain.circumstances import circumstances, if_right, no_place
from tiebreak.analysis.explain.details import doubts, gap, objection
from tiebreak.analysis.explain.turning import turning
from tiebreak.analysis.explain.verdict import answer, verdict
from tiebreak.analysis.explain.working import Working, working
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.words import ordinal

MOST_NEIGHBOURS = 5  # on each side, in a large group


class Account(NamedTuple):
    """One participant's place, and the working of every column that ranks, points included."""

    rank: int | None  # None for somebody who gets no place
    number: int
    name: str
    points: Fraction
    workings: tuple[Working, ...]


@dataclass(frozen=True)
class Explanation:
    """`answer` says what decided, and `reasons` are the sentences that back it.

    With `all` it prints every working, and not only the one that decided.
    """

    answer: str
    reasons: tuple[str, ...]
    decided_by: str | None
    player: Account
    versus: Account | None
    table: Standings = field(repr=False, compare=False)
    all: bool = False

    @cached_property
    def details(self) -> tuple[str, ...]:
        """What a reader asks next. It takes a search, so it waits until it is wanted."""
        row, other = self.rows
        return () if other is None else details(self.table, row, other)

    @property
    def doubts(self) -> tuple[Note, ...]:
        """The table's notes that bear on the answer."""
        return doubts(self.table, *self.rows)

    @property
    def rows(self) -> tuple[int, int | None]:
        """The player's row, and that of `versus` or else of the nearest rival."""
        row_of = self.table.calculation.row_of
        row = row_of(self.player.number)
        return row, row_of(self.versus.number) if self.versus else nearest_rival(self.table, row)

    def _repr_html_(self) -> str:
        return in_notebook(self)


def explain(table: Standings, player: int | str, versus: int | str | None = None) -> Explanation:
    """The answer and its working, for one participant or for two side by side."""
    row = table.calculation.row_of(player)
    own = account(table, row)
    if versus is None:
        place, *reasons = (each.words() for each in placing(table, row))
        decided_by = table.row(player).decided_by if own.rank else None
        return Explanation(place, tuple(reasons), decided_by, own, None, table)
    other = table.calculation.row_of(versus)
    if other == row:
        remedy = Remedy("Name somebody else with {}.", "versus")
        raise UsageError(Message("versus-self", "Both are {name}.", remedy=remedy, name=own.name))
    if unranked := [said for each in (row, other) for said in no_place(table, each)]:
        decided_by, said, why = None, " ".join(each.words() for each in unranked), tuple[str, ...]()
    else:
        decided_by, said, why = verdict(table, row, other)
    why += tuple(fact.words() for each in (row, other) for fact in circumstances(table, each))
    why += tuple(each.words() for each in if_right(table, row, other))
    return Explanation(said, why, decided_by, own, account(table, other), table)


def details(table: Standings, one: int, other: int, search: bool = True) -> tuple[str, ...]:
    """Their own game, where the gap came from and, with `search`, what would have turned it."""
    ahead, behind = sorted((one, other), key=table.calculation.rank_of)
    if no_place(table, behind):
        return ()
    parts = (objection, gap, turning) if search else (objection, gap)
    return tuple(said.words() for part in parts for said in part(table, ahead, behind))


def nearest_rival(table: Standings, row: int) -> int | None:
    """Of those level on the first column, the one just above, or else one who is not above."""
    calculation = table.calculation
    others = [each for each in calculation.level_with(row) if each != row]
    above = [each for each in others if calculation.rank_of(each) < calculation.rank_of(row)]
    return above[-1] if above else next(iter(others), None)


def account(table: Standings, row: int) -> Account:
    """Everything that went into one row."""
    calculation, who = table.calculation, table.event.participants[row]
    workings = tuple(working(calculation.sheet, stage, row) for stage in calculation.stages)
    rank = calculation.rank_of(row) if calculation.rank_of(row) <= len(table) else None
    return Account(rank, who.number, who.name, calculation.points[row] or Fraction(), workings)


def neighbours(table: Standings, row: int) -> list[int]:
    """The nearest of those level with a row on the first column, itself too, best first."""
    group = table.calculation.level_with(row)
    at = group.index(row)
    return group[max(at - MOST_NEIGHBOURS, 0) : at + MOST_NEIGHBOURS + 1]


def placing(table: Standings, row: int) -> Iterator[Message]:
    """The place, what parts it from the places just above and below, and what else bears on it."""
    yield from no_place(table, row) or _place(table, row)
    yield from circumstances(table, row)
    yield from if_right(table, row)


def _place(table: Standings, row: int) -> Iterator[Message]:
    who, calculation, teams = table.event.participants, table.calculation, bool(table.event.teams)
    ranks = {each: calculation.rank_of(each) for each in calculation.level_with(row)}
    own, best = ranks[row], min(ranks.values())
    sharers = [who[each].name for each, rank in ranks.items() if rank == own and each != row]
    yield Message(
        "place",
        "{name} {shared:?shares {place} place|is {place}} of {size}, with {points} "
        "{teams:?{match_points:?match|game} |}{points:point|points}.",
        name=who[row].name,
        shared=bool(sharers),
        place=ordinal(own),
        size=len(table),
        points=calculation.points[row],
        teams=teams,
        match_points=calculation.primary == "MP",
    )
    first = calculation.first.column
    yield Message(
        "level-group",
        "{level:Nobody else has that {on_score:?score|{name}}, so no tie-break is needed"
        "|# {teams:?teams|players} have that {on_score:?score|{name}}"
        "{parted:?, so tie-breaks decide places {best} to {worst}|}}.",
        level=len(ranks),
        on_score=first.criterion.score not in (None, "secondary"),
        name=first.tiebreak.name,
        teams=teams,
        parted=len(sharers) + 1 < len(ranks),
        best=best,
        worst=best + len(ranks) - 1,
    )
    if above := [each for each, rank in ranks.items() if rank < own]:
        yield answer(table, row, above[-1])
    if sharers:
        names = [who[row].name, *sharers]
        yield Message("not-separated", "Nothing on the list separates {names:5}.", names=names)
    if below := [each for each, rank in ranks.items() if rank > own]:
        yield answer(table, row, below[0])
