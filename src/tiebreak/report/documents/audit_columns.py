"""The columns of an audit: a line for each, then its proof, its equals and its wrong cells."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from tiebreak.analysis.audit.evidence import PLAIN_SUMS
from tiebreak.analysis.audit.findings import Alike, Audit, ColumnFinding, Difference, Fit, Witness
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.words import capitalised, figure
from tiebreak.report.document import Block, Cell, Heading, Items, Paragraph, Section, Table, cell
from tiebreak.report.documents.audit_rules import rules_explained, rules_matter, what_it_is
from tiebreak.report.documents.audit_verdict import follows_from_result
from tiebreak.report.documents.working import attempt_sentence, working_blocks

MOST_DIFFERENCES, MOST_UNEXPLAINED = 30, 5
_LONGEST_FIGURE = 30
_MOST_NAMED = 3

_FOUND = {
    "identified": "identified",
    "consistent": "fits, but proves little",
    "blank": "all 0, which identifies nothing",
    "manual": "typed in by hand",
    "informative": "no tie-break",
    "differs": "{cells:# cell differs|# cells differ}",
    "unexplained": "no rule fits",
    "unchecked": "not checked",
}


def printed(value: Decimal | None) -> Cell:
    """A published figure that is at fault, with the digits that it was printed with."""
    if value is None:
        return cell(None)
    return Cell(str(value)[:_LONGEST_FIGURE], Fraction(value), "wrong")


def overview(audit: Audit) -> Table:
    """A line for each column, for the points and for the order."""
    rows: list[list[str | int]] = []
    for column in audit.columns:
        code, rules = column.fits[0] if column.fits else ("", "")
        if column.fits and not rules_matter(column):
            rules = "any"
        if column.unknown and column.basis:
            code, rules = column.basis.code, "not known"
        matched = column.matched if column.fits else ""
        rows.append([column.label, code, rules, matched, column.compared, _found(column)])
    points, order = audit.points, audit.order
    if points.compared:
        wrong = len(points.differences)
        found = Phrase("{wrong:?{wrong} not |}as the results give", wrong=wrong).words()
        rows.append(["Points", "", "", points.compared - wrong, points.compared, found])
    if order.compared:
        wrong = len(order.inversions)
        found = Phrase("{wrong:?broken in {wrong:# place|# places}|holds}", wrong=wrong).words()
        rows.append(["Order", "", "", "", order.compared, found])
    headings = [Heading("Column"), Heading("Best fit"), Heading("Rules")]
    counts = [Heading("Match", True, "Cells that match"), Heading("Of", True, "Cells compared")]
    return Table([*headings, *counts, Heading("Found")], rows, main=True)


def _found(column: ColumnFinding) -> str:
    if not column.compared:
        return "empty"
    if column.unknown:
        return "a treatment that we do not know"
    found = Phrase(_FOUND[column.status], cells=len(column.differences))
    sentence = "{found}{mislabelled:?, but mislabelled|}"
    return Phrase(sentence, found=found, mislabelled=column.mislabelled).words()


def column_blocks(audit: Audit) -> Iterator[Block]:
    """A section for each column. A rulebook is proved at length once, and one sum is set out."""
    proved, explained = set[str](), set[str]()
    for column in audit.columns:
        said = [_nothing_fits(column)] if column.status == "unexplained" else []
        if column.unknown:
            said = [Message("criterion", "{it}.", it=what_it_is(column))]
        blocks: list[Block] = [*map(Paragraph, (*said, *column.remarks))]
        most = MOST_DIFFERENCES if column.fits else MOST_UNEXPLAINED
        blocks += differences_table(column.differences, most)
        if rules_matter(column) and column.fits[0].rules not in explained:
            blocks.append(Paragraph(rules_explained(column)))
            explained.add(column.fits[0].rules)
        if column.proof and column.status != "consistent":
            blocks += _proof(column, proved)
            proved.add(column.fits[0].rules)
        if column.alike:
            equals = "; ".join(_equals(each, column.fits[0].code).words() for each in column.alike)
            blocks.append(Paragraph(Message("alike", "Just as good a fit: {fits}.", fits=equals)))
        if blocks:
            yield Section(_heading(column))
            yield from blocks


def _proof(column: ColumnFinding, proved: set[str]) -> Iterator[Block]:
    rules, first = column.fits[0].rules, column.proof[0]
    if rules in proved:
        values = " ".join(_testimony(each).words() for each in column.proof[:2])
        yield Paragraph(Message("proof", "The proof: {values}", values=values))
        return
    yield Paragraph(Message("proof", "The proof:"))
    yield Items([_testimony(each, each.because[:3]) for each in column.proof])
    if not proved:
        yield Paragraph(Message("proof-sum", "The sum for {name}:", name=first.name))
        yield from working_blocks(first.working)


def _heading(column: ColumnFinding) -> str:
    if not column.fits:
        return f"{column.label}: {column.legend}" if column.legend else column.label
    return f"{column.label}: {column.name}" + f", {column.fits[0].rules}" * rules_matter(column)


def _nothing_fits(column: ColumnFinding) -> Message:
    sentence = (
        "No criterion, modifier or rulebook that is known here gives this column.{rules:? The "
        "label says {name}, which gives {matched} of {compared} cells at best, under {rules}.|}"
    )
    rules = column.basis and column.basis.rules
    return Message("nothing-fits", sentence, rules=rules, **column._asdict())


def _equals(alike: Alike, code: str) -> Phrase:
    """The rulebooks under which `code` fits as well, then other tie-breaks that do."""
    books: dict[str, list[str]] = {}
    for fit in alike.fits:
        books.setdefault(fit.code, []).append(fit.rules)
    same = books.pop(code, [])
    return Phrase(
        "{same}{same:?{others:?, also |}|}{others:4} ({reason})",
        same=same if len(same) <= _MOST_NAMED else [Phrase("other rulebooks")],
        others=[f"{each}@{rules[0]}" if len(rules) == 1 else each for each, rules in books.items()],
        reason=alike.reason,
    )


def _testimony(witness: Witness, because: Sequence[str] = ()) -> Message:
    named = [(_best_known(fits), figure(value)) for value, fits in witness.otherwise]
    # The plain sum comes first, because a reader has probably worked it out.
    named.sort(key=lambda rival: rival[0] != PLAIN_SUMS)
    return Message(
        "witness",
        "{name} has {value}, not {rivals:or}.{because:? {because}.|}",
        name=witness.name,
        value=figure(witness.working.value),
        rivals=[Phrase("{value} under {rules}", rules=r, value=v) for r, v in named[:3]],
        because=". ".join(map(capitalised, because)),
    )


def _best_known(fits: Sequence[Fit]) -> str:
    names = [fit.rules for fit in fits]
    return PLAIN_SUMS if PLAIN_SUMS in names and fits[0].code[:2] in ("BH", "SB") else names[0]


def differences_table(
    differences: Sequence[Difference], most: int = MOST_DIFFERENCES
) -> Iterator[Block]:
    """Published, computed, the sum and the likely cause."""
    if not differences:
        return
    figures = [Heading("Published", True), Heading("Computed", True)]
    rows = [
        (each.number, each.name, printed(each.published), cell(each.computed), _why(each))
        for each in sorted(differences, key=follows_from_result)[:most]
    ]
    yield Table([Heading("No.", True), Heading("Name"), *figures, Heading("Working")], rows)
    yield from and_more(len(differences) - most)


def and_more(count: int) -> Iterator[Block]:
    """What closes a list that was cut short by `count`."""
    if count > 0:
        yield Paragraph(Message("and-more", "And {count} more.", count=count))


def _why(difference: Difference) -> str:
    working, parts = difference.working, list[Phrase]()
    if working and working.attempts:
        parts.append(attempt_sentence(working.attempts[0]))
    elif working:
        cut = [term.value for term in working.terms if term.cut]
        parts.append(Phrase("{sum}{cut:?, with {cut} cut|}.", sum=working.arithmetic, cut=cut))
    if not follows_from_result(difference):  # the verdict has said so already
        parts += difference.causes[:1]
        parts += (Phrase("Or else: {cause}", cause=each) for each in difference.causes[1:])
    return " ".join(part.words() for part in parts)
