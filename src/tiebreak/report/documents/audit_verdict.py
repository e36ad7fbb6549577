"""An audit's conclusion, in a few sentences or in one line."""

from collections.abc import Iterator
from typing import Any

from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Correction, Difference, Status
from tiebreak.model.messages import Action, Message, Phrase, Remedy, Setting
from tiebreak.model.tournament import Tournament
from tiebreak.model.trying import to_try
from tiebreak.model.words import capitalised, ordinal
from tiebreak.report.documents.audit_rules import rules_in_words, to_rank_as_due, what_it_is

_FAULTS = {
    "differing": "{cells:# cell differs|# cells differ} from the results, in {found}",
    "unexplained": "no rule that we know gives {found}",
    "mislabelled": "the label of {found} is not what the values are",
    "unchecked": "the file lacks what it takes to check {found}",
    "points": "the points of {found} {teams:?{found:team|teams}|{found:player|players}} differ",
    "inversions": (
        "the order goes against {columns:?the table's own columns|the results} in "
        "{found:# place|# places}"
    ),
    "strangers": "{found:# row is|# rows are} no {teams:?team|player} of the event",
}


def verdict(audit: Audit) -> list[Message]:
    """The answer first, then what qualifies it."""
    qualified = *_correction(audit), *_criteria(audit), *_departure(audit), *_no_columns(audit)
    return [_answer(audit), *qualified]


def _answer(audit: Audit) -> Message:
    faults = list(_faults(audit))
    if audit.event is None:
        sentence = (
            "There are no games to check the figures against, but "
            "{faults:?{faults}|the order follows the table's own columns}."
        )
        return Message("order-only", sentence, faults=faults)
    if faults and not _is_accused(audit):
        return Message(
            "no-mistake-shown", "No mistake is shown, but {faults}.", faults=_in_a_row(faults)
        )
    if faults:
        return Message("audit-faults", "{faults}.", faults=capitalised(_in_a_row(faults)))
    ranking = [column for column in audit.columns if column.ranks]
    parts = {
        Phrase("{n:# tie-break column|# tie-break columns}", n=len(ranking)): ranking,
        Phrase("the points"): audit.points.compared,
        Phrase("the order"): audit.order.compared,
    }
    sentence = (
        "The table is accounted for{checked:?: the results of the games give {checked}"
        "|, though it gives nothing to check}."
    )
    return Message("accounted-for", sentence, checked=[part for part in parts if parts[part]])


def _is_accused(audit: Audit) -> bool:
    cells = any(each.differences or each.mislabelled for each in audit.columns)
    return bool(cells or audit.points.differences or audit.order.inversions or audit.strangers)


def _criteria(audit: Audit) -> Iterator[Message]:
    known = [each for each in audit.columns if each.ranks and (each.fits or each.unknown)]
    if unlabelled := [
        what_it_is(each) for each in known if each.label != each.name or each.unknown
    ]:
        sentence = "Of the tie-breaks, which order those on equal points, {columns:6}."
        yield Message("criteria", sentence, columns=unlabelled)


def summary(audit: Audit) -> str:
    """The faults, then the rule of each column."""
    parts = list(_faults(audit))
    if audit.event is None:
        parts.append(Phrase("no games, so only the order is checked"))
    else:
        fits = " ".join(map(_short, audit.columns))
        parts.append(Phrase("{fits:?{fits}|no tie-break columns}", fits=fits))
    if audit.corrections:
        first = audit.corrections[0]
        changes = [*filter(None, (first.change, first.together_with))]
        parts.append(Phrase("re-read {changes}", changes=changes))
    if audit.departure:
        rules, _, moves = audit.departure
        effect = Phrase("{n:?which would change {n:# place|# places}|to no effect}", n=len(moves))
        parts.append(Phrase("departs from {rules}, {effect}", rules=rules, effect=effect))
    return _in_a_row(parts)


def _in_a_row(clauses: list[Phrase]) -> str:
    return "; ".join(clause.words() for clause in clauses)


def _short(column: ColumnFinding) -> str:
    if column.fits:
        return "@".join(column.fits[0]) + "?" * (column.status == "consistent")
    if column.unknown and column.basis:
        return f"{column.basis.code}@?"
    return f"({column.status})"


def _faults(audit: Audit) -> Iterator[Phrase]:
    """A clause for each kind of fault."""

    def labels(status: Status) -> list[str]:
        return [column.label for column in audit.columns if column.status == status]

    found = {
        "differing": labels("differs"),
        "unexplained": labels("unexplained"),
        "mislabelled": [column.label for column in audit.columns if column.mislabelled],
        "unchecked": labels("unchecked") if audit.event else [],
        "points": len(audit.points.differences),
        "inversions": len(audit.order.inversions),
        "strangers": len(audit.strangers),
    }
    facts = {
        "cells": sum(len(each.differences) for each in audit.columns if each.status == "differs"),
        "columns": len(audit.columns),
        "teams": bool(audit.event and audit.event.teams),
    }
    return (Phrase(_FAULTS[kind], found=what, **facts) for kind, what in found.items() if what)


def follows_from_result(difference: Difference) -> bool:
    """Whether the audit's correction of one result explains this cell."""
    return any(note.code == "result" for note in difference.causes)


def _correction(audit: Audit) -> Iterator[Message]:
    if not audit.corrections:
        return
    if audit.corrections[0].together_with:
        pairs = [
            Phrase("{first} against {second}{round:? in round {round}|}", **_facts(each))
            for each in audit.corrections
        ]
        yield Message(
            "two-results",
            "Two results entered for each other would explain {remaining:?most of |}these "
            "figures: {pairs}.",
            pairs=pairs,
            remaining=audit.corrections[0].remaining,
        )
        return
    games = len({(each.round, each.numbers) for each in audit.corrections})
    cells = sum(follows_from_result(d) for column in audit.columns for d in column.differences)
    explained = [Phrase("the points")] * bool(audit.points.differences)
    explained += [Phrase("{cells} of the cells", cells=cells)] * bool(cells)
    yield Message(
        "one-result",
        "One result entered otherwise would explain {remaining:?{explained}|these figures}"
        "{games:: {round:?round {round}, |}{first}{second:? against {second}|}"
        "{results:, as {result}|}|; {games} could be the one}.",
        explained=explained,
        games=games,
        results=len(audit.corrections),
        **_facts(audit.corrections[0]),
    )


def result_to_re_read(correction: Correction, event: Tournament) -> Message:
    """One result that would do, and how to try it."""
    sentence = (
        "{round:?Round {round}, |}{first}{second:? against {second}|}: the file has {recorded}, "
        "and the table fits {result}."
    )
    changes = [*filter(None, (correction.change, correction.together_with))]
    settings = tuple(Setting("set", change) for change in changes)
    label = "Try both results" if settings[1:] else "Try this result"
    action = Action(label, tuple(to_try(event, change) for change in changes))
    how = "Try both: {} {}" if settings[1:] else "Try it: {}"
    remedy = Remedy(how, *settings, actions=[action])
    return Message("result-to-re-read", sentence, remedy=remedy, **_facts(correction))


def _facts(correction: Correction) -> dict[str, Any]:
    """Its fields, with the names as `first` and `second`. A bye has no second."""
    first, second, *_ = *correction.names, None
    return correction._asdict() | {"first": first, "second": second}


def _departure(audit: Audit) -> Iterator[Message]:
    if not audit.departure:
        return
    columns = [audit.columns[position] for position in audit.departure.columns]
    moves = audit.departure.moves
    yield Message(
        "departure",
        "Rules differ on details such as byes and forfeits: {labels} {labels:follows|follow} "
        "{used}, {in_force:?not the rules in force. Under those ({rules})|which is none of FIDE's "
        "editions. Under the nearest ({rules})}, "
        "{moves:?{moves:# place|# places} would change, from {highest} down|nobody's place would "
        "change}.",
        remedy=to_rank_as_due(audit),
        labels=[column.label for column in columns],
        used=[*map(rules_in_words, dict.fromkeys(each.fits[0].rules for each in columns))],
        in_force=bool(audit.rules),
        rules=rules_in_words(audit.departure.rules),
        moves=len(moves),
        highest=ordinal(min((min(move.was, move.would_be) for move in moves), default=0)),
    )


def _no_columns(audit: Audit) -> Iterator[Message]:
    if audit.event and not audit.columns:
        sentence = "It prints no tie-breaks{listed:?|, so the order within a score is not checked}."
        remedy = Remedy("Give the standings with {}.", "published")
        yield Message("no-columns", sentence, remedy=remedy, listed=bool(audit.event.tiebreaks))
