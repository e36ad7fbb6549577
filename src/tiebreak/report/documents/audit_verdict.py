"""An audit's conclusion, in a few sentences or in one line."""

from collections.abc import Iterator

from tiebreak.analysis.audit.findings import Audit, ColumnFinding
from tiebreak.model.words import capitalised, counted, listed, ordinal


def verdict(audit: Audit) -> list[str]:
    """The answer first, then what qualifies it."""
    faults = list(_faults(audit))
    if audit.event is None:
        order = faults[0] if faults else "the order follows the table's own columns"
        lead = f"There are no games to check the figures against, but {order}."
    elif faults:
        lead = capitalised(f"{'; '.join(faults)}.")
    else:
        lead = f"The table is accounted for: {listed(_checked(audit))}."
    return [lead, *filter(None, (_correction(audit), _departure(audit), _unchecked(audit)))]


def summary(audit: Audit) -> str:
    """The faults, then the rule of each column."""
    parts = list(_faults(audit))
    if audit.event is None:
        parts.append("no games, so only the order is checked")
    elif audit.columns:
        parts.append(" ".join(map(_short, audit.columns)))
    else:
        parts.append("no tie-break columns")
    if audit.corrections:
        parts.append(f"re-read {audit.corrections[0].change.partition('=')[0]}")
    if audit.departure:
        moves = len(audit.departure.moves)
        effect = f"which would change {counted(moves, 'place')}" if moves else "to no effect"
        parts.append(f"departs from {audit.departure.rules}, {effect}")
    return "; ".join(parts)


def _short(column: ColumnFinding) -> str:
    if column.fits:
        return "@".join(column.fits[0]) + "?" * (column.status == "consistent")
    return f"({column.status})"


def _checked(audit: Audit) -> Iterator[str]:
    if audit.columns:
        yield counted(len(audit.columns), "tie-break column")
    if audit.points.compared:
        yield "the points"
    if audit.order.compared:
        yield "the order"
    elif not (audit.columns or audit.points.compared):
        yield "though it gives nothing to check"


def _labels(audit: Audit, status: str) -> list[str]:
    return [column.label for column in audit.columns if column.status == status]


def _faults(audit: Audit) -> Iterator[str]:
    if differing := _labels(audit, "differs"):
        cells = sum(len(each.differences) for each in audit.columns if each.status == "differs")
        count = counted(cells, "cell differs", "cells differ")
        yield f"{count} from the results, in {listed(differing)}"
    if unexplained := _labels(audit, "unexplained"):
        yield f"no rule fits {listed(unexplained)}"
    if mislabelled := [column.label for column in audit.columns if column.mislabelled]:
        yield f"the label of {listed(mislabelled)} is not what the values are"
    if audit.event and (unchecked := _labels(audit, "unchecked")):
        yield f"the file lacks what it takes to check {listed(unchecked)}"
    noun = audit.event.noun if audit.event else "player"
    if audit.points.differences:
        yield f"the points of {counted(len(audit.points.differences), noun)} differ"
    if audit.order.inversions:
        places = counted(len(audit.order.inversions), "place")
        basis = "the table's own columns" if audit.columns else "the results"
        yield f"the order goes against {basis} in {places}"
    if audit.strangers:
        yield f"{counted(len(audit.strangers), 'row is', 'rows are')} no {noun} of the event"


def _correction(audit: Audit) -> str:
    if not audit.corrections:
        return ""
    first = audit.corrections[0]
    games = {(each.round, each.numbers) for each in audit.corrections}
    cells = [each.causes for column in audit.columns for each in column.differences]
    explained = sum(any(note.code == "result" for note in causes) for causes in cells)
    what = "these figures"
    if first.remaining:
        parts = ["the points"] * bool(audit.points.differences)
        what = listed(parts + [f"{explained} of the cells"] * bool(explained))
    if len(games) > 1:
        return f"One result entered otherwise would explain {what}; {len(games)} could be the one."
    when = f"round {first.round}, " if first.round else ""
    result = f", as {first.result}" * (len(audit.corrections) == 1)
    return (
        f"One result entered otherwise would explain {what}: "
        f"{when}{' against '.join(first.names)}{result}."
    )


def in_force(audit: Audit) -> str:
    """`fide-2024, the rules in force`."""
    name = audit.departure.rules if audit.departure else audit.rules
    return f"{name}, {'the rules in force' if audit.rules else 'the nearest edition'}"


def _departure(audit: Audit) -> str:
    if not audit.departure:
        return ""
    columns = [audit.columns[position] for position in audit.departure.columns]
    labels = listed(column.label for column in columns)
    used = listed(dict.fromkeys(column.fits[0].rules for column in columns))
    follows = f"{labels} follow{'s' * (len(columns) == 1)} {used}"
    if audit.rules:
        text = f"{follows}, not {in_force(audit)}. Under those,"
    else:
        text = f"{follows}, which is none of FIDE's editions. Under {in_force(audit)},"
    moves = audit.departure.moves
    if not moves:
        return f"{text} nobody's place would change."
    highest = ordinal(min(min(move.was, move.would_be) for move in moves))
    return f"{text} {counted(len(moves), 'place')} would change, from {highest} down."


def _unchecked(audit: Audit) -> str:
    if audit.event and not audit.columns:
        ties = "" if audit.event.tiebreaks else ", so the order within a score is not checked"
        return f"It prints no tie-breaks{ties}. Give the standings with --published TABLE."
    return ""
