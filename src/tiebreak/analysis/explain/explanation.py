"""Why a participant stands where they do, or ahead of another."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.explain.verdict import score_noun, verdict
from tiebreak.analysis.explain.working import Working, working
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import UsageError
from tiebreak.model.words import counted, listed, ordinal


class Account(NamedTuple):
    """One participant's place, and the working of every column that ranks, points included."""

    rank: int
    number: int
    name: str
    points: Fraction
    workings: tuple[Working, ...]


@dataclass(frozen=True)
class Explanation:
    """`answer` is one sentence, and `reasons` the sentences that back it."""

    answer: str
    reasons: tuple[str, ...]
    decided_by: str | None
    player: Account
    versus: Account | None
    table: Standings = field(repr=False, compare=False)


def explain(table: Standings, player: int | str, versus: int | str | None = None) -> Explanation:
    """The answer and its working, for one participant or for two side by side."""
    row = sheet_row(table, player)
    own = account(table, row)
    if versus is None:
        answer, *reasons = placing(table, row)
        return Explanation(answer, tuple(reasons), table.row(player).decided_by, own, None, table)
    other = sheet_row(table, versus)
    if other == row:
        raise UsageError(f"Both are {own.name}. Name somebody else after --versus.")
    found = verdict(table, row, other)
    return Explanation(
        found.answer, found.reasons, found.decided_by, own, account(table, other), table
    )


def sheet_row(table: Standings, who: int | str) -> int:
    """Where a participant stands in the table's arrays."""
    return int(
        np.searchsorted(table.calculation.plan.sheet.numbers, table.event.participant(who).number)
    )


def account(table: Standings, row: int) -> Account:
    """Everything that went into one row of the sheet."""
    line = table.row(table.event.participants[row].number)
    workings = tuple(
        working(table.calculation.plan.sheet, stage, row) for stage in table.calculation.stages
    )
    return Account(line.rank, line.number, line.name, line.points, workings)


def level_with(table: Standings, row: int) -> list[int]:
    """The rows that the first column leaves level with this one, itself included, best first."""
    after = table.calculation.stages[0].after[:, 0]
    rows = np.flatnonzero(after == after[row])
    ordered: list[int] = rows[np.argsort(table.calculation.ranks[rows], kind="stable")].tolist()
    return ordered


def placing(table: Standings, row: int) -> list[str]:
    """The place, and what parts it from the places just above and below."""
    who, ranks = table.event.participants, table.calculation.ranks
    rank, name = int(ranks[row]), who[row].name
    points = counted(table.row(who[row].number).points, score_noun(table.calculation.plan.sheet))
    group = level_with(table, row)
    sharers = [who[each].name for each in group if ranks[each] == rank and each != row]
    place = f"{'shares' if sharers else 'is'} {ordinal(rank)}{' place' * bool(sharers)}"
    sentences = [f"{name} {place} of {len(table)}, with {points}."]
    first = table.calculation.stages[0].column
    level = "that score" if first.criterion.code.endswith("PTS") else f"that {first.tiebreak.name}"
    if len(group) == 1:
        return [*sentences, f"Nobody else has {level}, so no tie-break is needed."]
    best = int(ranks[group[0]])
    decide = f", so tie-breaks decide places {best} to {best + len(group) - 1}"
    parted = len(sharers) + 1 < len(group)
    sentences.append(f"{counted(len(group), table.event.noun)} have {level}{decide * parted}.")
    above = [each for each in group if ranks[each] < rank][-1:]
    below = [each for each in group if ranks[each] > rank][:1]
    sentences += [verdict(table, row, other).answer for other in above]
    if sharers:
        sentences.append(f"Nothing on the list separates {listed([name, *sharers], most=5)}.")
    return sentences + [verdict(table, row, other).answer for other in below]
