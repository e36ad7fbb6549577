"""What each final score is likely to bring, while rounds are still to be paired."""

from collections.abc import Iterator, Sequence

from tiebreak.analysis.outlook.findings import Outlook, Prospect, Total
from tiebreak.model.messages import Phrase
from tiebreak.report.document import Block, Heading, Paragraph, Section, Table, Value, cell
from tiebreak.report.documents.needs import percent

LIKELY = 0.9
_SEEN_ENOUGH = 100  # scenarios, below which the chance after a total means little


def _telling(outlook: Outlook, totals: Sequence[Total]) -> list[Total]:
    """From the highest down to the first that was never enough."""
    seen = [each for each in totals if each.share * outlook.scenarios >= _SEEN_ENOUGH]
    return seen[: max((at + 2 for at, each in enumerate(seen) if each.chance), default=0)]


def likely_enough(outlook: Outlook) -> Total | None:
    """The lowest total that reached the places nine times in ten, as did all those above it."""
    found = None
    for each in _telling(outlook, outlook.totals):
        if each.chance < LIKELY:
            break
        found = each
    return found


def needed(outlook: Outlook) -> Iterator[Block]:
    """For the whole field."""
    if not (totals := _telling(outlook, outlook.totals)):
        return
    yield Section("The score that is needed")
    if enough := likely_enough(outlook):
        sentence = "A total of {points} is likely to be enough for {top:first place|the top #}."
        yield Paragraph(Phrase(sentence, points=enough.points, top=outlook.top))
    rows: list[list[Value]] = [[cell(t.points), percent(t.chance, in_table=True)] for t in totals]
    yield Table([Heading("Total", True), Heading("Enough", True, "How often it is enough")], rows)


def after_each_total(outlook: Outlook, who: Prospect) -> Iterator[Block]:
    """For one participant."""
    if totals := _telling(outlook, who.totals):
        yield Section(Phrase("The chance of {name} after each total", name=who.name).words())
        headings = [Heading(text, True) for text in ("Total", "Ends on it", "Chance then")]
        rows: list[list[Value]] = [
            [cell(each.points), *(percent(share, in_table=True) for share in each[1:])]
            for each in totals
        ]
        yield Table(headings, rows)
