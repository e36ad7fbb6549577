"""An audit's conclusion, in a few sentences or in one line."""

from collections.abc import Iterator
from typing import Any

from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Correction, Difference, Status
from tiebreak.model.messages import Message, Phrase, Remedy, Setting
from tiebreak.model.words import capitalised, ordinal

_FAULTS = {
    "differing": "{cells:# cell differs|# cells differ} from the results, in {found}",
    "unexplained": "no rule fits {found}",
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
    return [_answer(audit), *_correction(audit), *_departure(audit), *_no_columns(audit)]


def _answer(audit: Audit) -> Message:
    faults = list(_faults(audit))
    if audit.event is None:
        sentence = (
            "There are no games to check the figures against, but "
            "{faults:?{faults}|the order follows the table's own columns}."
        )
        return Message("order-only", sentence, faults=faults)
    if faults:
        return Message("audit-faults", "{faults}.", faults=capitalised(_in_a_row(faults)))
    parts = {
        Phrase("{n:# tie-break column|# tie-break columns}", n=len(audit.columns)): audit.columns,
        Phrase("the points"): audit.points.compared,
        Phrase("the order"): audit.order.compared,
    }
    sentence = "The table is accounted for: {checked:?{checked}|though it gives nothing to check}."
    return Message("accounted-for", sentence, checked=[part for part in parts if parts[part]])


def summary(audit: Audit) -> str:
    """The faults, then the rule of each column."""
    parts = list(_faults(audit))
    if audit.event is None:
        parts.append(Phrase("no games, so only the order is checked"))
    else:
        fits = " ".join(map(_short, audit.columns))
        parts.append(Phrase("{fits:?{fits}|no tie-break columns}", fits=fits))
    if audit.corrections:
        parts.append(Phrase("re-read {change}", change=audit.corrections[0].change))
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


def result_to_re_read(correction: Correction) -> Message:
    """One result that would do, and how to try it."""
    sentence = (
        "{round:?Round {round}, |}{first}{second:? against {second}|}: the file has {recorded}, "
        "and the table fits {result}."
    )
    remedy = Remedy("Try it: {}", Setting("set", correction.change))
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
        "{labels} {labels:follows|follow} {used}, {in_force:?not {rules}, the rules in force. "
        "Under those|which is none of FIDE's editions. Under {rules}, the nearest edition}, "
        "{moves:?{moves:# place|# places} would change, from {highest} down|nobody's place would "
        "change}.",
        labels=[column.label for column in columns],
        used=list(dict.fromkeys(column.fits[0].rules for column in columns)),
        in_force=bool(audit.rules),
        rules=audit.departure.rules,
        moves=len(moves),
        highest=ordinal(min((min(move.was, move.would_be) for move in moves), default=0)),
    )


def _no_columns(audit: Audit) -> Iterator[Message]:
    if audit.event and not audit.columns:
        sentence = "It prints no tie-breaks{listed:?|, so the order within a score is not checked}."
        remedy = Remedy("Give the standings with {}.", "published")
        yield Message("no-columns", sentence, remedy=remedy, listed=bool(audit.event.tiebreaks))
