"""A working as blocks of a document, and findings that hold workings as JSON."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tiebreak.analysis.explain.working import Attempt, Term, Working
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.notes import Note
from tiebreak.model.open_tuple import every_field
from tiebreak.model.words import capitalised
from tiebreak.report.document import Block, Heading, Paragraph, Table, Value, cell
from tiebreak.report.json_data import Data, notes_data, number

LONGEST_RESULT = 16  # a longer name would widen the column of results
TERM_HEADINGS = (
    Heading("Rd", True, "Round"),
    Heading("Opponent"),
    Heading("Result"),
    Heading("Counts", True),
    Heading("Why"),
)


def working_blocks(working: Working) -> list[Block]:
    """Round by round, then the sum."""
    if working.terms:
        name = working.name if len(working.name) <= LONGEST_RESULT else working.code
        return [terms_table(working.terms, name, working.value, working.arithmetic)]
    blocks: list[Block] = []
    for attempt in working.attempts:
        blocks.append(Paragraph(attempt_sentence(attempt)))
        if attempt.terms:
            blocks.append(terms_table(attempt.terms, "Total", attempt.total, ""))
    if working.value or not working.attempts:
        blocks.append(Paragraph(f"{capitalised(working.arithmetic)}."))
    return blocks


def named_blocks(name: str, working: Working) -> list[Block]:
    """The same where several stand together, so that each must say whose it is."""
    blocks = working_blocks(working)
    if isinstance(first := blocks[0], Table) and any(term.opponent for term in working.terms):
        whose = Heading(Phrase("{name} against", name=name).words())
        return [first._replace(headings=[TERM_HEADINGS[0], whose, *TERM_HEADINGS[2:]])]
    return [Paragraph(name), *blocks]


def attempt_sentence(attempt: Attempt) -> Message:
    """`Games among them: A has 1 and B has 0. The higher score goes first.`"""
    scored = any(rival.total for rival in attempt.group)
    rivals = [
        Phrase("{name} has {total}", **rival._asdict()) if scored else rival.name
        for rival in attempt.group
    ]
    sentence = "{title}: {rivals:12}. {verdict}."
    verdict = capitalised(attempt.verdict)
    return Message("attempt", sentence, title=attempt.title, rivals=rivals, verdict=verdict)


def term_reason(term: Term) -> str:
    """Why a round counts what it does, and why it was cut."""
    if not term.cut:
        return term.why
    return Phrase("{why:?{why}; |}left out: {cut}", why=term.why, cut=term.cut).words()


def terms_table(terms: Sequence[Term], name: str, value: Fraction | None, sum: str) -> Table:
    """The terms, with a last row that names their value."""
    rows: list[list[Value]] = [
        [
            term.round or "",
            term.opponent_name,
            term.result,
            cell(term.value, "cut" if term.cut else ""),
            term_reason(term),
        ]
        for term in terms
    ]
    return Table(TERM_HEADINGS, rows, ["", "", name, cell(value), sum])


def term_data(term: Term) -> Data:
    """One round."""
    cut = {"cut": bool(term.cut), "why_cut": term.cut}
    return term._asdict() | {"value": number(term.value)} | cut


def as_data(found: Any) -> Any:
    """Named tuples as JSON objects with the same fields, at any depth."""
    match found:
        case Note():
            return notes_data([found])[0]
        case Term():
            return term_data(found)
        case Fraction() | Decimal():
            return number(found)
        case tuple() if hasattr(found, "_asdict"):
            return {field: as_data(value) for field, value in every_field(found).items()}
        case tuple():
            return list(map(as_data, found))
    return found
