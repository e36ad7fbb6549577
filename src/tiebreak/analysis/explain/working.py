"""One participant's line of a table of terms, as plain data."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.engine.arrays import first_scenario
from tiebreak.engine.column import Column
from tiebreak.engine.groups import Step
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.terms import Cut, Terms
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.results import Entry, Result
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.model.words import capitalised, figure

_CUTS = {
    Cut.KEPT: "",
    Cut.LOW: "the lowest",
    Cut.VOLUNTARY: "a round that was skipped or forfeited is the first to go",
    Cut.HIGH: "the highest",
}
_CUTS_BY_OPPONENT = _CUTS | {Cut.LOW: "the weakest opponent", Cut.HIGH: "the strongest opponent"}
_CUTS_BY_ROUND = _CUTS | {Cut.LOW: "the earliest round"}
_LEFT_OUT = {
    "round": (
        "The {median:?{count:first and the last round|# first and the # last rounds} are"
        "|{count:first round is|# first rounds are}} left out"
        "{missed:?, or instead a round that was skipped or forfeited|}."
    ),
    "opponent": (
        "The {median:?{count:weakest and the strongest opponent|# weakest and the # strongest "
        "opponents} are|{count:weakest opponent is|# weakest opponents are}} left out"
        "{missed:?, or instead a round that was skipped or forfeited|}."
    ),
    "term": (
        "The {median:?{count:lowest and the highest figure|# lowest and the # highest figures} are"
        "|{count:lowest figure is|# lowest figures are}} left out"
        "{missed:?, or instead a round that was skipped or forfeited|}."
    ),
}


class Term(NamedTuple):
    """What one round is worth. `value` is None if it gives nothing; `cut` says why it was cut."""

    round: int | None
    opponent: int | None
    opponent_name: str
    result: str
    value: Fraction | None
    why: str
    cut: str = ""


class Rival(NamedTuple):
    """One member of a group that was level, and what they have in one attempt to split it."""

    number: int
    name: str
    total: Fraction


class Attempt(NamedTuple):
    """One try at splitting a group, such as the games among its members."""

    title: str
    verdict: str
    group: tuple[Rival, ...]
    terms: tuple[Term, ...]
    total: Fraction


class Working(NamedTuple):
    """How a value came about: from `terms` by `method`, or for a place, from `attempts`."""

    code: str
    name: str
    summary: str
    rules: str
    value: Fraction | None
    method: str
    arithmetic: str
    terms: tuple[Term, ...] = ()
    attempts: tuple[Attempt, ...] = ()


def working(sheet: Sheet, stage: Stage, row: int) -> Working:
    """The working of one row of the sheet, in one stage of a ranking."""
    if stage.terms is not None:
        return value_working(sheet, stage.column, stage.terms, row, stage.value(row))
    attempts = tuple(attempt(sheet, step, row) for step in stage.steps if step.active[row, 0])
    place = stage.value(row)
    arithmetic = Phrase(
        "{tried:?{place:?that gives place {place} among those who were level|it separated nobody}"
        "|not needed: nobody is level at this point}",
        tried=bool(attempts),
        place=place,
    ).words()
    return _about(stage.column, place, "place", arithmetic)._replace(attempts=attempts)


def value_working(
    sheet: Sheet, column: Column, terms: Terms, row: int, value: Fraction | None
) -> Working:
    """The working behind `value`, for terms that cover the whole field."""
    if column.is_dropped(sheet):
        return _about(column, None, "dropped", "not used, because somebody is unrated")
    lines = terms_of(sheet, terms, row, by_round=column.criterion.running_total)
    kept = [line.value for line in lines if line.value is not None and not line.cut]
    found = _about(column, value, terms.reduction.method, terms.reduction.words(row, kept))
    missed = any(first_scenario(terms.cuts, n, row) == Cut.VOLUNTARY for n in range(len(lines)))
    return found._replace(terms=lines, summary=definition(column, missed))


def _about(column: Column, value: Fraction | None, method: str, arithmetic: str) -> Working:
    about = column.tiebreak
    return Working(
        column.key, about.name, definition(column), column.rules.name, value, method, arithmetic
    )


def cuts_a_missed_round(stage: Stage) -> bool:
    """Whether a cut took a round missed by choice from anybody."""
    return stage.terms is not None and bool((stage.terms.cuts == int(Cut.VOLUNTARY)).any())


def definition(column: Column, missed: bool = False) -> str:
    """What a column counts, in a sentence or two, its cuts included.

    With `missed`, a cut took a round missed by choice (Art. 16.5), and that is said too.
    """
    about = column.tiebreak
    count = about.modifiers.cut or about.modifiers.median
    if not count:
        return about.summary
    sentence = _LEFT_OUT[about.criterion.terms_are]
    cut = Message("left-out", sentence, count=count, median=about.modifiers.median, missed=missed)
    return " ".join((about.summary, cut.words()))


def terms_of(sheet: Sheet, terms: Terms, row: int, by_round: bool = False) -> tuple[Term, ...]:
    """Every round of one row, those that give nothing included."""
    if terms.label:
        why = terms.why(0, row)
        return (Term(None, None, "", "", terms.term(0, row), why or terms.label.lower()),)
    event, who = sheet.event, sheet.event.participants[row]
    cuts = _CUTS if terms.significance is None else _CUTS_BY_OPPONENT

    def term(slot: int) -> Term:
        entry, value = who.entry(slot + 1), terms.term(slot, row)
        opponent = event.participant(entry.opponent) if entry.opponent is not None else None
        return Term(
            slot + 1 if event.has_rounds else None,
            entry.opponent,
            opponent.name if opponent else "",
            _result(event, entry, opponent, slot),
            value,
            _why_nothing(entry) if value is None else terms.why(slot, row),
            (_CUTS_BY_ROUND if by_round else cuts)[Cut(first_scenario(terms.cuts, slot, row))],
        )

    return tuple(map(term, range(sheet.rounds if event.has_rounds else len(who.entries))))


def _result(event: Tournament, entry: Entry, opponent: Participant | None, slot: int) -> str:
    if not (event.teams and entry.result.is_game and opponent and event.has_rounds):
        return entry.result.words
    theirs = opponent.entry(slot + 1).game_points
    return f"{entry.result.words} {figure(entry.game_points)}-{figure(theirs)}"


def _why_nothing(entry: Entry) -> str:
    if entry.result is Result.PLAYING:
        return "no result yet"
    return "does not count here" if entry.result.is_game else "no game, so it does not count"


def attempt(sheet: Sheet, step: Step, row: int) -> Attempt:
    """One row's part in one step of a criterion that splits groups."""
    totals = step.terms.sum()[:, 0]
    members = np.flatnonzero(step.group(row)).tolist()
    members.sort(key=lambda each: (step.after[each, 0], -totals[each]))
    who = sheet.event.participants
    group = tuple(
        Rival(who[each].number, who[each].name, Fraction(int(totals[each]), step.terms.unit))
        for each in members
    )
    title, verdict = capitalised(step.title), step.verdict(row).words()
    own = group[members.index(row)].total
    return Attempt(title, verdict, group, step_terms(sheet, step, row), own)


def step_terms(sheet: Sheet, step: Step, row: int) -> tuple[Term, ...]:
    """The rounds of one row that count in an attempt."""
    return tuple(term for term in terms_of(sheet, step.terms, row) if term.value is not None)
