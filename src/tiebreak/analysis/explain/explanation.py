"""Why a participant stands where they do, or ahead of another."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tiebreak.analysis.explain.circumstances import circumstances, if_right, no_place
from tiebreak.analysis.explain.details import gap, objection
from tiebreak.analysis.explain.doubts import Doubts
from tiebreak.analysis.explain.placing import placing
from tiebreak.analysis.explain.ties import Ties
from tiebreak.analysis.explain.turning import turning
from tiebreak.analysis.explain.verdict import answer, verdict
from tiebreak.analysis.explain.working import Working, working
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note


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

    @cached_property
    def doubts(self) -> tuple[Note, ...]:
        """The table's notes that bear on the answer."""
        row, other = self.rows
        return Doubts(self.table).about(row, other if self.versus else None)

    @property
    def rows(self) -> tuple[int, int | None]:
        """The player's row, and that of `versus` or else of the nearest rival."""
        calculation = self.table.calculation
        row = calculation.row_of(self.player.number)
        if self.versus:
            return row, calculation.row_of(self.versus.number)
        return row, Ties(calculation).rival(row)

    def _repr_html_(self) -> str:
        return in_notebook(self)


def explain(table: Standings, player: int | str, versus: int | str | None = None) -> Explanation:
    """The answer and its working, for one participant or for two side by side."""
    row = table.calculation.row_of(player)
    own = account(table, row)
    if versus is None:
        place, *reasons = (
            answer(table, row, each).words() if isinstance(each, int) else each
            for each in placing(table, Ties(table.calculation), row)
        )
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


def account(table: Standings, row: int) -> Account:
    """Everything that went into one row."""
    calculation, who = table.calculation, table.event.participants[row]
    workings = tuple(working(calculation.sheet, stage, row) for stage in calculation.stages)
    rank = calculation.rank_of(row) if calculation.rank_of(row) <= len(table) else None
    return Account(rank, who.number, who.name, calculation.points[row] or Fraction(), workings)
