"""One participant's line of a table of terms, as plain data."""

from collections.abc import Iterable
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
from tiebreak.model.tournament import Tournament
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
    outcome = Phrase(
        "{tried:?{place:?that gives place {place} among those who were level|it separated nobody}"
        "|not needed: nobody is level at this point}",
        tried=bool(attempts),
        place=place,
    ).words()
    return _about(stage.column, place, "place", outcome)._replace(attempts=attempts)


def value_working(
    sheet: Sheet, column: Column, terms: Terms, row: int, value: Fraction | None
) -> Working:
    """The working behind `value`, for terms that cover the whole field."""
    if column.is_dropped(sheet):
        return _about(column, None, "dropped", "not used, because somebody is unrated")
    lines = terms_of(sheet, terms, row, by_round=column.criterion.running_total)
    found = _about(column, value, terms.reduction.method, arithmetic(terms, row, lines))
    missed = any(first_scenario(terms.cuts, n, row) == Cut.VOLUNTARY for n in range(len(lines)))
    return found._replace(terms=lines, summary=definition(column, missed))


def arithmetic(terms: Terms, row: int, lines: Iterable[Term]) -> str:
    """How one row's lines become its value."""
    kept = [line.value for line in lines if line.value is not None and not line.cut]
    return terms.reduction.words(row, kept)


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
    return tuple(term_of(sheet, terms, row, slot, by_round) for slot in slots_of(sheet, row))


def slots_of(sheet: Sheet, row: int) -> range:
    """The rounds, or where the event has none, one row's games."""
    event = sheet.event
    return range(sheet.rounds if event.has_rounds else len(event.participants[row].entries))


def numbers_of(sheet: Sheet, terms: Terms, row: int) -> list[list[int]]:
    """By slot, one row's terms in units, whether each is counted, and its `Cut`."""
    lines = []
    for array in (terms.values, terms.counted, terms.cuts):
        line = array[:, row if array.shape[1] > 1 else 0, 0].tolist()
        lines.append(line if len(line) > 1 else line * sheet.slots)
    return lines


def term_of(sheet: Sheet, terms: Terms, row: int, slot: int, by_round: bool = False) -> Term:
    """One round of one row."""
    event, value = sheet.event, terms.term(slot, row)
    entry = event.participants[row].entry(slot + 1)
    cuts = _CUTS if terms.significance is None else _CUTS_BY_OPPONENT
    return Term(
        slot + 1 if event.has_rounds else None,
        entry.opponent,
        "" if entry.opponent is None else event.participant(entry.opponent).name,
        result_words(event, entry, slot),
        value,
        _why_nothing(entry) if value is None else terms.why(slot, row),
        (_CUTS_BY_ROUND if by_round else cuts)[Cut(first_scenario(terms.cuts, slot, row))],
    )


def result_words(event: Tournament, entry: Entry, slot: int) -> str:
    """`won`, or for a match `won 3-1`."""
    if not (event.teams and entry.result.is_game and event.has_rounds) or entry.opponent is None:
        return entry.result.words
    theirs = event.participant(entry.opponent).entry(slot + 1).game_points
    return f"{entry.result.words} {figure(entry.game_points)}-{figure(theirs)}"


def _why_nothing(entry: Entry) -> str:
    if entry.result is Result.PLAYING:
        return "no result yet"
    return "does not count here" if entry.result.is_game else "no game, so it does not count"


def attempt(sheet: Sheet, step: Step, row: int) -> Attempt:
    """One row's part in one step of a criterion that splits groups."""
    members = np.flatnonzero(step.group(row)).tolist()
    totals = dict(zip(members, step.terms.sum()[members, 0].tolist(), strict=True))
    members.sort(key=lambda each: (step.after[each, 0], -totals[each]))
    who = sheet.event.participants
    group = tuple(
        Rival(who[each].number, who[each].name, Fraction(totals[each], step.terms.unit))
        for each in members
    )
    title, verdict = capitalised(step.title), step.verdict(row).words()
    own = group[members.index(row)].total
    return Attempt(title, verdict, group, step_terms(sheet, step, row), own)


def step_terms(sheet: Sheet, step: Step, row: int) -> tuple[Term, ...]:
    """The rounds of one row that count in an attempt."""
    terms = step.terms
    if terms.label:
        return tuple(term for term in terms_of(sheet, terms, row) if term.value is not None)
    counted = (slot for slot in slots_of(sheet, row) if first_scenario(terms.counted, slot, row))
    return tuple(term_of(sheet, terms, row, slot) for slot in counted)
