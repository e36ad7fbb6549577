"""An audit as a document and as JSON, and many audits as a line each."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from tiebreak.analysis.audit.findings import Audit, Move
from tiebreak.model.messages import Message, Phrase
from tiebreak.report.document import (
    Block,
    Cell,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Table,
)
from tiebreak.report.documents.audit_columns import (
    and_more,
    column_blocks,
    differences_table,
    overview,
    printed,
)
from tiebreak.report.documents.audit_rules import found_settings, rules_by_date, settings_to_copy
from tiebreak.report.documents.audit_verdict import result_to_re_read, summary, verdict
from tiebreak.report.documents.standings import dated_subject
from tiebreak.report.documents.working import as_data
from tiebreak.report.json_data import Data
from tiebreak.rules.rulebooks import rulebook

MOST_MOVES = 12
MOST_INVERSIONS = 20
_TALLY = {
    "ok": "{count} accounted for",
    "differs": "{count} not accounted for",
    "error": "{count} not audited",
}


def document(audit: Audit) -> Document:
    """The verdict, a line for each column, then the evidence."""
    lead, *more = verdict(audit)
    blocks: list[Block] = [Paragraph(lead, lead=True), *map(Paragraph, more), overview(audit)]
    blocks += map(Paragraph, (*settings_to_copy(audit), *rules_by_date(audit)))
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
    title = dated_subject("audit", audit.round, playing) if audit.event else "Audit"
    return Document(title, facts, blocks, audit.notes, audit.event, answer_first=True)


def _corrections(audit: Audit) -> Iterator[Block]:
    if not (audit.corrections and audit.event):
        return
    exchanged = audit.corrections[0].together_with
    yield Section("The two results to re-read" if exchanged else "The result to re-read")
    if len(audit.corrections) > 1 and not exchanged:
        yield Paragraph("Any one of these would do.")
    yield Items([result_to_re_read(each, audit.event) for each in audit.corrections])


def _moves(moves: Sequence[Move]) -> Iterator[Block]:
    headings = [Heading("Place", True), Heading("Would be", True), Heading("No.", True)]
    rows = [
        (was, Cell(str(now), now, "up" if now < was else "down"), number, name)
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
        sentence = (
            "Places {spans} are level on every column ({spans:|first, }{names:4}). A play-off, "
            "lots or a tie-break that is not printed must have parted them."
        )
        spans = [f"{group[0].rank}-{group[-1].rank}" for group in order.unbroken]
        names = [each.name for each in order.unbroken[0]]
        remarks.append(Message("placed-apart", sentence, spans=spans, names=names))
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
    points, departure = audit.points, audit.departure
    unbroken = [[{"rank": p.rank, "name": p.name} for p in group] for group in audit.order.unbroken]
    departing = [audit.columns[at].label for at in departure.columns] if departure else []
    return {
        "name": audit.event.name if audit.event else "",
        "checksum": audit.event.checksum if audit.event else "",
        "passed": audit.passed(strict),
        "verdict": " ".join(each.words() for each in verdict(audit)),
        "rules": audit.rules,
        "round": audit.round,
        "columns": as_data(audit.columns),
        "points": as_data(points) | {"matched": points.compared - len(points.differences)},
        "order": as_data(audit.order) | {"unbroken": unbroken},
        "strangers": as_data(audit.strangers),
        "corrections": as_data(audit.corrections),
        "moves": as_data(audit.moves),
        "departure": departure and as_data(departure) | {"columns": departing},
        "settings": found_settings(audit),
        "notes": as_data(audit.notes),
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
    rows = [
        (
            str(PurePath(file).relative_to(folder) if folder.parts else file),
            Cell(status, None, "" if status == "ok" else "wrong"),
            found,
        )
        for file, status, found in lines
    ]
    table = Table([Heading("File"), Heading("Status"), Heading("Found")], rows, main=True)
    lead = Message("files", "{files:# file|# files}: {tally}.", files=len(lines), tally=tally)
    facts = [("Folder", str(folder))] * bool(folder.parts)
    return Document("Audit", facts, [Paragraph(lead, lead=True), table])
