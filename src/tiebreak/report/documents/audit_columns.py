"""The columns of an audit: a line for each, then its proof, its equals and its wrong cells."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from tiebreak.analysis.audit.evidence import PLAIN_SUMS
from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Difference, Fit, Witness
from tiebreak.model.words import capitalised, counted, figure, listed
from tiebreak.report.document import (
    Block,
    Cell,
    Heading,
    Items,
    Mark,
    Paragraph,
    Section,
    Table,
    Value,
    cell,
)
from tiebreak.report.documents.working import attempt_sentence, working_blocks
from tiebreak.rules.rulebooks import RULEBOOKS

MOST_DIFFERENCES, MOST_UNEXPLAINED = 30, 5
_MOST_NAMED = 4
_LONGEST_FIGURE = 30

_FOUND = {
    "identified": "identified",
    "consistent": "fits, but proves little",
    "blank": "all 0, which identifies nothing",
    "manual": "typed in by hand",
    "unexplained": "no rule fits",
    "unchecked": "not checked",
}


def printed(value: Decimal | None, mark: Mark = "") -> Cell:
    """A published figure, with the digits that it was printed with."""
    if value is None:
        return cell(None)
    return Cell(str(value)[:_LONGEST_FIGURE], Fraction(value), mark)


def overview(audit: Audit) -> Table:
    """A line for each column, for the points and for the order."""
    rows: list[list[Value]] = []
    for column in audit.columns:
        code, rules = column.fits[0] if column.fits else ("", "")
        others = sum(fit.code == code for fit in column.fits) - 1
        rules += f" or {others} more" * (others > 0)
        matched = column.matched if column.fits else ""
        rows.append([column.label, code, rules, matched, column.compared, _found(column)])
    points, order = audit.points, audit.order
    if points.compared:
        wrong = len(points.differences)
        found = f"{wrong} not as the results give" if wrong else "as the results give"
        rows.append(["Points", "", "", points.compared - wrong, points.compared, found])
    if order.compared:
        against = f"broken in {counted(len(order.inversions), 'place')}"
        rows.append(["Order", "", "", "", order.compared, against if order.inversions else "holds"])
    headings = [Heading("Column"), Heading("Best fit"), Heading("Rules")]
    counts = [Heading("Match", True, "Cells that match"), Heading("Of", True, "Cells compared")]
    return Table([*headings, *counts, Heading("Found")], rows, main=True)


def _found(column: ColumnFinding) -> str:
    if not column.compared:
        return "empty"
    wrong = len(column.differences)
    found = (
        _FOUND.get(column.status) or f"{wrong} {'cells differ' if wrong > 1 else 'cell differs'}"
    )
    return found + ", but mislabelled" * column.mislabelled


def column_blocks(audit: Audit) -> Iterator[Block]:
    """A section for each column. A rulebook is proved at length once, and one sum is set out."""
    proved: set[str] = set()
    for column in audit.columns:
        remarks = [note.text for note in column.remarks]
        if column.status == "unexplained":
            remarks.insert(0, _nothing_fits(column))
        blocks: list[Block] = [Paragraph(" ".join(remarks))] if remarks else []
        most = MOST_DIFFERENCES if column.fits else MOST_UNEXPLAINED
        blocks += differences_table(column.differences, most)
        if column.proof:
            blocks += _proof(column, proved)
            proved.add(column.fits[0].rules)
        if column.alike:
            equals = (f"{_named(a.fits, column.fits[0].code)} ({a.reason})" for a in column.alike)
            blocks.append(Paragraph(f"Just as good a fit: {'; '.join(equals)}."))
        if blocks:
            yield Section(_heading(column))
            yield from blocks


def _proof(column: ColumnFinding, proved: set[str]) -> Iterator[Block]:
    rules, first = column.fits[0].rules, column.proof[0]
    if rules in proved:
        yield Paragraph(f"The proof: {' '.join(map(_testimony, column.proof[:2]))}")
        return
    yield Paragraph(f"{RULEBOOKS[rules].summary} The proof:")
    yield Items([f"{_testimony(each)} {_because(each)}".strip() for each in column.proof])
    if not proved:
        yield Paragraph(f"The sum for {first.name}:")
        yield from working_blocks(first.working)


def _heading(column: ColumnFinding) -> str:
    if not column.fits:
        return f"{column.label}: {column.legend}" if column.legend else column.label
    return f"{column.label}: {column.name}, {column.fits[0].rules}"


def _nothing_fits(column: ColumnFinding) -> str:
    text = "No criterion, modifier or rulebook that is known here gives this column."
    if not column.basis:
        return text
    return (
        f"{text} The label says {column.name}, which gives {column.matched} of "
        f"{column.compared} cells at best, under {column.basis.rules}."
    )


def _named(fits: Sequence[Fit], code: str) -> str:
    """Rulebooks by name where the tie-break is `code`; other tie-breaks by theirs."""
    books: dict[str, list[str]] = {}
    for fit in fits:
        books.setdefault(fit.code, []).append(fit.rules)
    same = books.pop(code, [])
    others = [f"{other}@{rules[0]}" if len(rules) == 1 else other for other, rules in books.items()]
    parts = [listed(same, _MOST_NAMED), listed(others, _MOST_NAMED)]
    return ", also ".join(filter(None, parts))


def _testimony(witness: Witness) -> str:
    named = [(_best_known(fits), value) for value, fits in witness.otherwise]
    # The plain sum first, being what a reader has probably worked out.
    named.sort(key=lambda rival: rival[0] != PLAIN_SUMS)
    rivals = listed((f"{figure(value)} under {rules}" for rules, value in named[:3]), joiner="or")
    return f"{witness.name} has {figure(witness.working.value)}, not {rivals}."


def _best_known(fits: Sequence[Fit]) -> str:
    names = [fit.rules for fit in fits]
    return PLAIN_SUMS if PLAIN_SUMS in names and fits[0].code[:2] in ("BH", "SB") else names[0]


def _because(witness: Witness) -> str:
    return " ".join(f"{capitalised(each)}." for each in witness.because[:3])


def differences_table(
    differences: Sequence[Difference], most: int = MOST_DIFFERENCES
) -> Iterator[Block]:
    """Published, computed, the sum and the likely cause."""
    if not differences:
        return
    figures = [Heading("Published", True), Heading("Computed", True)]
    rows: list[list[Value]] = [
        [each.number, each.name, printed(each.published, "wrong"), cell(each.computed), _why(each)]
        for each in sorted(differences, key=_follows_from_result)[:most]
    ]
    yield Table([Heading("No.", True), Heading("Name"), *figures, Heading("Working")], rows)
    if len(differences) > most:
        yield Paragraph(f"And {len(differences) - most} more. JSON lists them all.")


def _follows_from_result(difference: Difference) -> bool:
    return any(note.code == "result" for note in difference.causes)


def _why(difference: Difference) -> str:
    working, parts = difference.working, list[str]()
    if working and working.attempts:
        parts += map(attempt_sentence, working.attempts[:1])
    elif working:
        cut = [figure(term.value) for term in working.terms if term.cut]
        parts.append(working.arithmetic + f", with {listed(cut)} cut" * bool(cut) + ".")
    causes = [note.text for note in difference.causes if note.code != "result"]  # said at the top
    return " ".join([*parts, *causes[:1], *(f"Or {c[0].lower()}{c[1:]}" for c in causes[1:])])
