"""An audit as a document and as JSON, and many audits as a line each."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Difference, Move
from tiebreak.model.messages import Message, Phrase, Remedy, Setting
from tiebreak.report.document import (
    Block,
    Cell,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Table,
    Value,
)
from tiebreak.report.documents.audit_columns import (
    and_more,
    column_blocks,
    differences_table,
    overview,
    printed,
)
from tiebreak.report.documents.audit_verdict import correction_facts, summary, verdict
from tiebreak.report.documents.standings import dated_title
from tiebreak.report.documents.working import working_data
from tiebreak.report.json_data import Data, notes_data, number
from tiebreak.rules.rulebooks import rulebook

MOST_MOVES = 12
MOST_INVERSIONS = 20
_TALLY = {
    "ok": "{count} accounted for",
    "differs": "{count} with differences",
    "error": "{count} not audited",
}


def document(audit: Audit) -> Document:
    """The verdict, a line for each column, then the evidence."""
    lead, *more = verdict(audit)
    blocks: list[Block] = [Paragraph(lead, lead=True), *map(Paragraph, more), overview(audit)]
    blocks += _corrections(audit)
    if audit.points.differences:
        blocks += [Section("Points"), *differences_table(audit.points.differences)]
    blocks += column_blocks(audit)
    if audit.moves:
        blocks += [Section("With the differing figures put right"), *_moves(audit.moves)]
    blocks += [*_order(audit), *_departure(audit)]
    facts = [("Table", PurePath(audit.source).name or "as given")]
    if audit.event:
        facts.append(("Rules in force", audit.rules or "unknown, as the event has no date"))
    playing = any(note.code == "provisional" for note in audit.notes)
    title = dated_title(audit.event, "audit", audit.round, playing) if audit.event else "Audit"
    return Document(title, facts, blocks, audit.notes, audit.event, answer_first=True)


def _corrections(audit: Audit) -> Iterator[Block]:
    if not audit.corrections:
        return
    yield Section("The result to re-read")
    if len(audit.corrections) > 1:
        yield Paragraph("Any one of these would do.")
    yield Items(
        [
            Message(
                "result-to-re-read",
                "{round:?Round {round}, |}{first}{second:? against {second}|}: the file has "
                "{recorded}, and the table fits {result}.",
                remedy=Remedy("Try it: {}", Setting("set", each.change)),
                **correction_facts(each),
            )
            for each in audit.corrections
        ]
    )


def _moves(moves: Sequence[Move]) -> Iterator[Block]:
    headings = [Heading("Place", True), Heading("Would be", True), Heading("No.", True)]
    rows: list[list[Value]] = [
        [was, Cell(str(now), now, "up" if now < was else "down"), number, name]
        for number, name, was, now in moves[:MOST_MOVES]
    ]
    yield Table([*headings, Heading("Name")], rows)
    yield from and_more(len(moves) - MOST_MOVES)


def _order(audit: Audit) -> Iterator[Block]:
    order = audit.order
    shuffled = any(note.code == "not-by-points" for note in order.remarks)
    items = [
        Message(
            "inversion",
            "{above} (place {upper}) stands above {below} (place {lower}), against {column}: "
            "{own} to {other}.",
            above=above.name,
            upper=above.rank,
            own=printed(above.value).text,
            below=below.name,
            lower=below.rank,
            other=printed(below.value).text,
            column=column,
        )
        for above, below, column in order.inversions[: 3 if shuffled else MOST_INVERSIONS]
    ]
    remarks: list[Message] = [*order.remarks]
    if order.unbroken and audit.columns:
        remarks.append(
            Message(
                "placed-apart",
                "Places {spans} are level on every column ({spans:|first, }{names:4}). A play-off, "
                "lots or a tie-break that is not printed must have parted them.",
                spans=[f"{group[0].rank}-{group[-1].rank}" for group in order.unbroken],
                names=[each.name for each in order.unbroken[0]],
            )
        )
    if items or remarks:
        yield Section("Order")
    if items and not shuffled:
        yield Paragraph("Here a play-off or a manual order must have been applied:")
    if items:
        yield Items(items)
    yield from and_more(len(order.inversions) - len(items))
    yield from map(Paragraph, remarks)


def _departure(audit: Audit) -> Iterator[Block]:
    if audit.departure and audit.departure.moves:
        heading = "Under {rules}, {in_force:?the rules in force|the nearest edition}"
        yield Section(Phrase(heading, rules=audit.departure.rules, in_force=audit.rules).words())
        yield Paragraph(rulebook(audit.departure.rules).summary)
        yield from _moves(audit.departure.moves)


def data(audit: Audit, strict: bool = False) -> Data:
    """Everything found, nothing cut short but the workings."""
    order, departure = audit.order, audit.departure
    return {
        "name": audit.event.name if audit.event else "",
        "checksum": audit.event.checksum if audit.event else "",
        "passed": audit.passed(strict),
        "verdict": " ".join(each.words() for each in verdict(audit)),
        "rules": audit.rules,
        "round": audit.round,
        "columns": [_column_data(column) for column in audit.columns],
        "points": {
            "compared": audit.points.compared,
            "matched": audit.points.compared - len(audit.points.differences),
            "differences": list(map(_difference_data, audit.points.differences)),
        },
        "order": {
            "compared": order.compared,
            "inversions": [
                {
                    "column": column,
                    "above": above._asdict() | {"value": number(above.value)},
                    "below": below._asdict() | {"value": number(below.value)},
                }
                for above, below, column in order.inversions
            ],
            "unbroken": [
                [{"rank": each.rank, "name": each.name} for each in group]
                for group in order.unbroken
            ],
            "remarks": notes_data(order.remarks),
        },
        "strangers": list(audit.strangers),
        "corrections": [
            each._asdict() | {"numbers": list(each.numbers), "names": list(each.names)}
            for each in audit.corrections
        ],
        "moves": [move._asdict() for move in audit.moves],
        "departure": departure
        and {
            "rules": departure.rules,
            "columns": [audit.columns[position].label for position in departure.columns],
            "moves": [move._asdict() for move in departure.moves],
        },
        "notes": notes_data(audit.notes),
    }


def _column_data(column: ColumnFinding) -> Data:
    return column._asdict() | {
        "fits": [fit._asdict() for fit in column.fits],
        "basis": column.basis and column.basis._asdict(),
        "remarks": notes_data(column.remarks),
        "alike": [
            {"reason": each.reason, "fits": [fit._asdict() for fit in each.fits]}
            for each in column.alike
        ],
        "proof": [
            {
                "number": each.number,
                "name": each.name,
                "because": list(each.because),
                "otherwise": [
                    {"value": number(value), "fits": [fit._asdict() for fit in fits]}
                    for value, fits in each.otherwise
                ],
                "working": working_data(each.working),
            }
            for each in column.proof
        ],
        "differences": list(map(_difference_data, column.differences)),
    }


def _difference_data(difference: Difference) -> Data:
    return difference._asdict() | {
        "published": number(difference.published),
        "computed": number(difference.computed),
        "causes": notes_data(difference.causes),
        "working": difference.working and working_data(difference.working),
    }


class Line(NamedTuple):
    """One of several files: `ok`, `differs` or `error`, and a sentence."""

    file: str
    status: str
    summary: str


def line(file: str, audit: Audit, strict: bool) -> Line:
    """An audit in one line."""
    return Line(file, "ok" if audit.passed(strict) else "differs", summary(audit))


def batch_document(lines: Sequence[Line]) -> Document:
    """A line for each file."""
    tally = [
        Phrase(sentence, count=count)
        for status, sentence in _TALLY.items()
        if (count := sum(each.status == status for each in lines))
    ]
    # The folder that all share is named once, so that the lines stay short.
    shared = takewhile(
        lambda parts: len(set(parts)) == 1,
        zip(*(PurePath(each.file).parent.parts for each in lines), strict=False),
    )
    folder = PurePath(*(parts[0] for parts in shared))
    rows: list[list[Value]] = [
        [
            str(PurePath(file).relative_to(folder) if folder.parts else file),
            Cell(status, None, "" if status == "ok" else "wrong"),
            found,
        ]
        for file, status, found in lines
    ]
    table = Table([Heading("File"), Heading("Status"), Heading("Found")], rows, main=True)
    lead = Message("files", "{files:# file|# files}: {tally}.", files=len(lines), tally=tally)
    facts = [("Folder", str(folder))] * bool(folder.parts)
    return Document("Audit", facts, [Paragraph(lead, lead=True), table])
