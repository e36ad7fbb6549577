"""One tie-break taught on a small made-up event, whose sums the engine does."""

from collections.abc import Iterator

from tiebreak.analysis.explain.explanation import account
from tiebreak.analysis.explain.meanings import meaning_of
from tiebreak.analysis.explain.verdict import verdict
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Phrase
from tiebreak.report.document import Block, Paragraph, Section
from tiebreak.report.documents.standings import standings_table
from tiebreak.report.documents.working import named_blocks


def lesson(table: Standings, example: str) -> Iterator[Block]:
    """How the table's one tie-break can be unfair, then the first two whom it separates."""
    calculation = table.calculation
    column = calculation.order[-1]
    name = column.tiebreak.name
    if meaning := meaning_of(column.tiebreak):
        yield Section(Phrase("How {name} can be unfair", name=name).words())
        yield Paragraph(meaning.unfair)
    heading = "{name}, worked out on example:{example}, which is made up"
    yield Section(Phrase(heading, name=name, example=example).words())
    yield standings_table(table)._replace(main=False)
    keys, rows = calculation.deciding_keys(), calculation.best_first()
    if column.key in keys:
        at = keys.index(column.key)
        rows = rows[at - 1 : at + 1]
        _, answer, reasons = verdict(table, *rows)
        yield Paragraph(" ".join((answer, *reasons)))
    else:
        rows = rows[:1]
        yield Paragraph("It separates nobody here. This is the winner's sum.")
    for row in rows:
        found = account(table, row)
        yield from named_blocks(found.name, found.workings[-1])
