"""What decided between two participants, in a parent's words."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.explain.working import Attempt, attempt, value_at
from tiebreak.engine.groups import AVERAGED, Step
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.model.words import counted, decimals_to_tell_apart, figure, listed, ordinal

_SCORES = {"PTS": "point", "MPTS": "match point", "GPTS": "game point"}
_Against = Callable[[Fraction | None, Fraction | None], str]


class Verdict(NamedTuple):
    """The answer, then why each criterion before the deciding one did not decide."""

    decided_by: str | None
    answer: str
    reasons: tuple[str, ...]


def deciding_stage(table: Standings, first: int, second: int) -> int | None:
    """The position of the column that parted two rows of the sheet, if any did."""
    for position, stage in enumerate(table.calculation.stages):
        if stage.after[first, 0] != stage.after[second, 0]:
            return position
    return None


def verdict(table: Standings, first: int, second: int) -> Verdict:
    """Why one of two rows of the sheet is ahead of the other, or why neither is."""
    sheet = table.calculation.plan.sheet
    if table.calculation.ranks[second] < table.calculation.ranks[first]:
        first, second = second, first
    ahead, behind = (sheet.event.participants[row].name for row in (first, second))
    position = deciding_stage(table, first, second)
    reasons = tuple(
        why_level(sheet, stage, first, second) for stage in table.calculation.stages[:position]
    )
    if position is None:
        place = ordinal(int(table.calculation.ranks[first]))
        answer = f"{ahead} and {behind} share {place} place: nothing on the list separates them."
        return Verdict(None, answer, reasons)
    stage = table.calculation.stages[position]
    margin = by_how_much(sheet, stage, first, second)
    return Verdict(stage.column.key, f"{ahead} is ahead of {behind} {margin}.", reasons)


def score_noun(sheet: Sheet) -> str:
    """What the score that ranks is counted in."""
    return _SCORES[f"{sheet.primary}TS" if sheet.event.teams else "PTS"]


def _noun(sheet: Sheet, stage: Stage) -> str | None:
    code = stage.column.criterion.code
    if code == "MPvGP":
        return _SCORES["GPTS" if sheet.primary == "MP" else "MPTS"]
    return score_noun(sheet) if code == "PTS" else _SCORES.get(code)


def by_how_much(
    sheet: Sheet, stage: Stage, ahead: int, behind: int, against: _Against | None = None
) -> str:
    """`on Buchholz, 33.5 to 32`. `against` writes the two values in another way."""
    against = against or _against
    name = stage.column.tiebreak.name
    if stage.column.criterion.code == "LOTS":
        return "by drawing of lots"
    if stage.terms is None:
        step = next(s for s in stage.steps if s.after[ahead, 0] != s.after[behind, 0])
        return f"on {name}, {_in_step(sheet, step, ahead, behind, against)}"
    noun = _noun(sheet, stage)
    lower = " (lower is better)" * stage.column.tiebreak.lower_first
    margin = against(value_at(stage, ahead), value_at(stage, behind))
    return f"on {noun + 's' if noun else name}, {margin}{lower}"


def _against(first: Fraction | None, second: Fraction | None) -> str:
    decimals = decimals_to_tell_apart((first, second))
    return f"{figure(first, decimals)} to {figure(second, decimals)}"


def _in_step(sheet: Sheet, step: Step, ahead: int, behind: int, against: _Against) -> str:
    own, other = attempt(sheet, step, ahead), attempt(sheet, step, behind)
    margin = against(own.total, other.total)
    title = _lowered(own.title)
    reading = step.reading
    if reading == AVERAGED and not _met_again(sheet, step, ahead):
        reading = ""
    if "among them" not in title:
        return f"{margin} ({'; '.join(filter(None, (title, reading)))})"
    return f"{margin}{_where(sheet, own, title)}" + f"; {reading}" * bool(reading)


def _lowered(title: str) -> str:
    return title[0].lower() + title[1:]


def _met_again(sheet: Sheet, step: Step, row: int) -> bool:
    """Whether two of a row's group have more than one game that counts."""
    slots, rows = np.nonzero(
        step.terms.counted[:, :, 0] & (step.before[:, 0] == step.before[row, 0])
    )
    return len(np.unique(rows * sheet.size + sheet.opponents[slots, rows])) < len(rows)


def _where(sheet: Sheet, own: Attempt, title: str) -> str:
    """` in their own game (round 3)`."""
    if len(own.group) > 2:
        group = f"among the {len(own.group)} {sheet.event.noun}s who were level"
        return f" in the {title.replace('among them', group)}"
    one, many = ("match", "matches") if sheet.event.teams else ("game", "games")
    rounds = [term.round for term in own.terms if term.round]
    when = f" (round{'s' * (len(rounds) > 1)} {listed(rounds)})" * bool(rounds)
    score = title.partition("among them")[2]
    if len(own.terms) > 1:
        return f"{score} over their {len(own.terms)} {many}{when}"
    return f"{score} in their own {one}{when}"


def why_level(sheet: Sheet, stage: Stage, first: int, second: int) -> str:
    """Why one column left two rows of the sheet level."""
    value, other = value_at(stage, first), value_at(stage, second)
    if (noun := _noun(sheet, stage)) and value is not None:
        return f"Both have {counted(value, noun)}."
    if stage.terms is None:
        why = _why_no_step_split(stage, first, second)
    elif stage.column.is_dropped(sheet):
        why = "it is not used, because somebody is unrated"
    elif value != other:
        why = "it applies only where all who are level have the same game points"
    else:
        why = "neither has a value" if value is None else f"both have {figure(value)}"
    return f"{stage.column.tiebreak.name} did not separate them: {why}."


def _why_no_step_split(stage: Stage, first: int, second: int) -> str:
    tried = [step for step in stage.steps if step.active[first, 0]]
    if not tried:
        return "it does not apply to them"
    # Every attempt on the last group that they were in failed, such as one on each score.
    last = tried[-1].before[:, 0] == tried[-1].before[first, 0]
    outcomes = {
        _lowered(step.title): _outcome(step, first, second)
        for step in tried
        if np.array_equal(step.before[:, 0] == step.before[first, 0], last)
    }
    if len(set(outcomes.values())) == 1:
        return _outcome(tried[-1], first, second)
    return "; ".join(f"{outcome} ({title})" for title, outcome in outcomes.items())


def _outcome(step: Step, first: int, second: int) -> str:
    group = step.before[:, 0] == step.before[first, 0]
    totals = step.terms.sum()[:, 0]
    if (step.after[group, 0] != step.before[first, 0]).any() and totals[first] == totals[second]:
        return f"both have {figure(Fraction(int(totals[first]), step.terms.unit))}"
    return step.verdict(first)
