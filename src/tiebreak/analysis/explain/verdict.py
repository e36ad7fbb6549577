"""What decided between two participants, in a parent's words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from tiebreak.analysis.explain.meanings import meaning_of, points_name
from tiebreak.analysis.explain.working import step_terms
from tiebreak.engine.given import source_of, wrong_in
from tiebreak.engine.groups import Step
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.words import decimals_to_tell_apart, figure, ordinal

_AHEAD = {
    "lots": "{ahead} is ahead of {behind} by drawing of lots.",
    "play-off": ("{ahead} is ahead of {behind} by the play-off."),
    "order": "{ahead} is ahead of {behind} in the published order, which no column explains.",
    "score": (
        "{ahead} is ahead of {behind} on {teams:?{match_points:?match|game} |}points, "
        "{own} to {other}{as_printed:? as printed|}{lower_first:? (lower is better)|}."
    ),
    "value": (
        "{ahead} is ahead of {behind} on {name}, "
        "{own} to {other}{as_printed:? as printed|}{lower_first:? (lower is better)|}."
    ),
    "meaning": (
        "{ahead} is ahead of {behind} because {because}: {own} to {other}"
        "{lower_first:? (lower is better)|}{cut:?, leaving out {median:?{cut:the highest and the "
        "lowest|the # highest and the # lowest}|{cut:one round|# rounds}} for each|}. "
        "That is {name}."
    ),
    "step": (
        "{ahead} is ahead of {behind} on {name}, "
        "{own} to {other} ({step}{lower_first:?; lower is better|})."
    ),
    "boards": (
        "{ahead} is ahead of {behind} because {ahead} did better on the top boards, where a "
        "team's best players sit: {own} to {other} ({step}{lower_first:?; lower is better|})."
    ),
    "own-games": (
        "{ahead} is ahead of {behind} because {ahead} did better when they met: "
        "{own} to {other}{teams:? in {match_points:?match|game} points|} "
        "{games:in their own {teams:?match|game}|over their # {teams:?matches|games}}"
        "{rounds:? ({rounds:round|rounds} {rounds})|}"
        "{averaged:?; repeated meetings are averaged|}{net_wins:?; wins less losses|}. "
        "That is {name}."
    ),
    "games-in-group": (
        "{ahead} is ahead of {behind} because {ahead} scored more, {own} to {other}, "
        "in the {teams:?matches|games} "
        "among the {level} {teams:?teams|players} who were level"
        "{teams:? in {match_points:?match|game} points|}"
        "{averaged:?; repeated meetings are averaged|}{net_wins:?; wins less losses|}. "
        "That is {name}."
    ),
}


class Verdict(NamedTuple):
    """The answer, then why each criterion before the deciding one did not decide."""

    decided_by: str | None
    answer: str
    reasons: tuple[str, ...]


def verdict(table: Standings, one: int, other: int) -> Verdict:
    """Why one of two rows is ahead of the other, or why neither is."""
    calculation = table.calculation
    decider = calculation.decider(one, other)
    level = (each for each in calculation.level_stages(one, other) if is_told(each))
    reasons = [why_level(calculation.sheet, stage, one) for stage in level]
    return Verdict(
        decider.column.key if decider else None,
        answer(table, one, other).words(),
        tuple(reason.words() for reason in reasons),
    )


def is_told(stage: Stage) -> bool:
    """A play-off or a kept order is no reason why two are level."""
    return source_of(stage.column) not in ("order", "play-off")


def answer(
    table: Standings, one: int, other: int, gaps: Mapping[str, str] | None = None
) -> Message:
    """The meaning, then the name.

    `gaps` take the place of the names `ahead` and `behind`, and of the figures `own` and `other`.
    """
    calculation = table.calculation
    ahead, behind = sorted((one, other), key=calculation.rank_of)
    who = table.event.participants
    facts: dict[str, Any] = {"ahead": who[ahead].name, "behind": who[behind].name}
    facts |= gaps or {}
    stage = calculation.decider(ahead, behind)
    if stage is None:
        sentence = "{ahead} and {behind} share {place} place: nothing on the list separates them."
        return Message("place-shared", sentence, place=ordinal(calculation.rank_of(ahead)), **facts)
    column, sheet = stage.column, calculation.sheet
    if step := next((each for each in stage.steps if each.parts(ahead, behind)), None):
        case, about = _about_step(sheet, step, ahead)
        if case == "step" and "boards" in column.criterion.needs:
            case = "boards"
        values: list[Fraction | None] = [total(step, ahead), total(step, behind)]
    else:
        score = column.score(sheet)
        case = "score" if score else "value"
        about = {"match_points": score == "MP", "lower_first": column.tiebreak.lower_first}
        level = stage.before[:, 0] == stage.before[ahead, 0]
        about["as_printed"] = source_of(column) == "printed" or bool(
            stage.printed and level[list(wrong_in(column))].any()
        )
        values = [stage.figure(ahead), stage.figure(behind)]
        if case == "value" and not about["as_printed"] and (said := meaning_of(column.tiebreak)):
            case, modifiers = "meaning", column.tiebreak.modifiers
            points, teams = points_name(sheet, column), bool(table.event.teams)
            about["because"] = Phrase(said.because, points=points, teams=teams, **facts)
            about |= {"cut": modifiers.cut or modifiers.median, "median": modifiers.median}
    decimals = decimals_to_tell_apart(values)
    facts = {"own": figure(values[0], decimals), "other": figure(values[1], decimals)} | facts
    return Message(
        "ahead",
        _AHEAD.get(source_of(column), _AHEAD[case]),
        column=column.key,
        name=column.tiebreak.name,
        teams=bool(table.event.teams),
        **facts,
        **about,
    )


def total(step: Step, row: int) -> Fraction:
    """What one row has in one attempt to split its group."""
    return Fraction(int(step.terms.sum()[row, 0]), step.terms.unit)


def _about_step(sheet: Sheet, step: Step, row: int) -> tuple[str, dict[str, Any]]:
    """Which sentence tells of the attempt that put `row` ahead, and its facts."""
    if not step.mutual:
        return "step", {"step": step.title, "lower_first": step.lower_first}
    group, games = step.group(row), step_terms(sheet, step, row)
    slots, rows = np.nonzero(step.terms.counted[:, :, 0] & group)
    pairs = set(zip(rows.tolist(), sheet.opponents[slots, rows].tolist(), strict=True))
    return "games-in-group" if group.sum() > 2 else "own-games", {
        "match_points": step.mutual == "MP",
        "level": int(group.sum()),
        "games": len(games),
        "rounds": [game.round for game in games if game.round],
        "averaged": step.averaged and len(pairs) < len(rows),  # in this group
        "net_wins": step.net_wins,
    }


def why_level(sheet: Sheet, stage: Stage, row: int) -> Message:
    """Why one column did not separate a row from those who are still level with it."""
    column, value = stage.column, stage.figure(row)
    if (score := column.score(sheet)) and value is not None:
        return Message(
            "level-on-score",
            "Both have {points} {teams:?{match_points:?match|game} |}{points:point|points}.",
            points=value,
            teams=bool(sheet.event.teams),
            match_points=score == "MP",
        )
    if not stage.applied_to(row):
        why = Phrase("the published table lets them share the place")
    elif stage.terms is None:
        why = _why_no_step_split(stage, row)
    elif column.is_dropped(sheet):
        why = Phrase("it is not used, because somebody is unrated")
    elif column.criterion.only_if_level_on and _was_skipped(stage, row):
        why = Phrase("it applies only where all who are level have the same game points")
    elif value is None:
        why = Phrase("neither has a value")
    else:
        why = Phrase("both have {value}", value=value)
    sentence = "{name}{mutual:? (who beat whom)|} did not separate them: {why}."
    mutual = column.criterion.type == "A"
    return Message("still-level", sentence, name=column.tiebreak.name, mutual=mutual, why=why)


def _was_skipped(stage: Stage, row: int) -> bool:
    """Whether a row's group stayed level although its values differ."""
    level = np.flatnonzero(stage.places == stage.places[row]).tolist()
    return len(set(map(stage.value, level))) > 1


def _why_no_step_split(stage: Stage, row: int) -> Phrase:
    tried = [step for step in stage.steps if step.active[row, 0]]
    if not tried:
        return Phrase("it does not apply to them")
    # Their last group may have had several attempts, such as one on each score of a team.
    group = tried[-1].group(row)
    outcomes = {s.title: _outcome(s, row) for s in tried if np.array_equal(s.group(row), group)}
    last = outcomes[tried[-1].title]
    if all(each.words() == last.words() for each in outcomes.values()):
        return last
    told = (Phrase("{why} ({step})", why=why, step=title) for title, why in outcomes.items())
    return Phrase("{attempts}", attempts="; ".join(each.words() for each in told))


def _outcome(step: Step, row: int) -> Phrase:
    if (step.after[step.group(row), 0] != step.before[row, 0]).any():  # it parted only others
        return Phrase("both have {value}", value=total(step, row))
    return step.verdict(row)
