"""The verdict between any two, in a form that grows with the field and not with its square.

A ranking splits groups again and again. Any two whom one split parts get the same verdict but for
their names and figures, so it is worded once, with gaps for those.
"""

from collections.abc import Iterator, Set
from fractions import Fraction
from typing import NamedTuple

from tiebreak.analysis.explain.verdict import answer, is_told, why_level
from tiebreak.engine.arrays import Ints
from tiebreak.engine.groups import Step
from tiebreak.engine.ranking import Stage
from tiebreak.engine.standings import Standings
from tiebreak.model.words import decimals_to_tell_apart, figure

_GAPS = {name: f"{{{name}}}" for name in ("ahead", "behind", "own", "other")}


class Fork(NamedTuple):
    """One row at one split: the group that it went to, its figure, and the split's verdict.

    The verdict is the deciding column's key (empty for a shared place), the answer and the reasons.
    """

    group: int
    value: str
    verdict: tuple[str, ...]


def forks(table: Standings, rows: Set[int]) -> list[list[Fork]]:
    """For each of `rows`, the splits that it went through, and last any place that it shares.

    The first fork at which two rows went to different groups holds the verdict between them.
    """
    calculation = table.calculation
    found: list[list[Fork]] = [[] for _ in table.event.participants]
    reasons: list[tuple[str, ...]] = [() for _ in found]  # why each is still level with its group

    def verdict(one: int, other: int) -> tuple[str, ...]:
        said = answer(table, one, other, _GAPS)
        return said.facts.get("column", ""), said.words(), *reasons[one]

    for stage in calculation.stages:
        for split, values in _splits(stage):
            after = split.after[:, 0].tolist()
            for group in _groups(split.before, rows):
                first, last = min(group, key=after.__getitem__), max(group, key=after.__getitem__)
                if after[first] != after[last]:
                    said = verdict(first, last)
                    decimals = decimals_to_tell_apart(values[row] for row in group)
                    for row in group:
                        found[row].append(Fork(after[row], figure(values[row], decimals), said))
        for group in _groups(stage.after, rows) if is_told(stage) else ():
            why = (*reasons[group[0]], why_level(calculation.sheet, stage, group[0]).words())
            for row in group:
                reasons[row] = why
    for group in _groups(calculation.stages[-1].after, rows):
        shared = Fork(0, "", verdict(*group[:2]))
        for row in group:
            found[row].append(shared)
    return found


def _splits(stage: Stage) -> Iterator[tuple[Stage | Step, list[Fraction | None]]]:
    """The stage itself, or each of its attempts, with every row's figure in it."""
    if stage.terms is not None:
        yield stage, (stage.printed or stage.values).fractions()
    for step in stage.steps:
        yield step, step.terms.reduce().fractions()


def _groups(ahead: Ints, wanted: Set[int]) -> list[list[int]]:
    """The rows that are level, two or more to a group, of which one is `wanted`."""
    groups: dict[int, list[int]] = {}
    for row, group in enumerate(ahead[:, 0].tolist()):
        groups.setdefault(group, []).append(row)
    return [rows for rows in groups.values() if len(rows) > 1 and not wanted.isdisjoint(rows)]
