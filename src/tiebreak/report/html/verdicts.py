"""What decided between any two, cut into pieces that grow with the field and not its square.

The script only looks up. The first parting at which two have different groups decided between
them, and every word of the sentence is from `analysis.verdict`.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiebreak.analysis.explain.verdict import by_how_much, why_level
from tiebreak.analysis.explain.working import value_at
from tiebreak.engine.arrays import Ints
from tiebreak.engine.groups import Step, sizes
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.model.words import decimals_to_tell_apart, figure

_GAP = "\0"
Value = Fraction | None


class Parting(NamedTuple):
    """One participant, as a group splits: their new group, their value, and the margin.

    The margin is the words before and after `33.5 to 32`, or all the words if it has no figures.
    """

    group: int
    value: str
    margin: tuple[str, ...]


class Level(NamedTuple):
    """Why a column left somebody level with one who has the `same` value, or an `other`."""

    value: str
    same: str
    other: str


def partings(sheet: Sheet, stage: Stage) -> list[list[Parting]]:
    """For each row, the splits that it went through in one stage."""
    found: list[list[Parting]] = [[] for _ in range(sheet.size)]
    splits: Sequence[Step | Stage] = stage.steps if stage.terms is None else [stage]
    for split in splits:
        values = totals(split) if isinstance(split, Step) else stage.values.fractions()
        after = split.after[:, 0].tolist()
        for group in _groups(split.before):
            first, last = min(group, key=after.__getitem__), max(group, key=after.__getitem__)
            if after[first] == after[last]:
                continue
            # The words tell of the group, or in a group of two, of the one who is ahead.
            margin = tuple(by_how_much(sheet, stage, first, last, lambda *_: _GAP).split(_GAP))
            decimals = decimals_to_tell_apart(values[row] for row in group)
            for row in group:
                found[row].append(Parting(after[row], figure(values[row], decimals), margin))
    return found


def levels(sheet: Sheet, stage: Stage) -> dict[int, Level]:
    """For each row that one stage leaves level with another, the reason."""
    values = [value_at(stage, row) for row in range(sheet.size)]
    for step in stage.steps:
        tried = zip(values, totals(step), step.active[:, 0].tolist(), strict=True)
        values = [total if active else earlier for earlier, total, active in tried]
    found: dict[int, Level] = {}
    for group in _groups(stage.after):
        one_with = {values[row]: row for row in group}
        reasons = {}
        for value, row in one_with.items():
            other = next((each for each in one_with.values() if each != row), row)
            why = (why_level(sheet, stage, row, rival) for rival in (row, other))
            reasons[value] = Level(str(value), *why)
        found |= {row: reasons[values[row]] for row in group}
    return found


def totals(step: Step) -> list[Value]:
    """What each row has in one attempt to split its group."""
    return [Fraction(total, step.terms.unit) for total in step.terms.sum()[:, 0].tolist()]


def _groups(ahead: Ints) -> list[list[int]]:
    """The rows that are level, two or more to a group."""
    groups: dict[int, list[int]] = {}
    counts = zip(ahead[:, 0].tolist(), sizes(ahead)[:, 0].tolist(), strict=True)
    for row, (group, size) in enumerate(counts):
        if size > 1:
            groups.setdefault(group, []).append(row)
    return list(groups.values())
