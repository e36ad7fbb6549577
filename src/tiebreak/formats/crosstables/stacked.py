"""Several tables in one file, one below the other or on sheets of their own, as its sections."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from tiebreak.formats.annotation import annotated
from tiebreak.formats.cells.worksheet import Worksheet
from tiebreak.formats.crosstables.crosstable import read_crosstable
from tiebreak.formats.crosstables.no_games import out_of_line
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.sections import pick_section, to_choose
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament

_LONGEST_NAME = 80
_TITLE_LINES = 4


@dataclass
class Found:
    """A table, and the sheet that it is in."""

    table: Table
    sheet: Worksheet

    @cached_property
    def holds_games(self) -> bool:
        """Whether it is a crosstable, be it a faulty one."""
        trial = copy(self.table)
        trial.notes = []
        try:
            return read_crosstable(trial, "results") is not None
        except InputError:
            return True

    @property
    def where(self) -> Phrase:
        """For a message."""
        told = "{sheet:?sheet {sheet!r}, row|line} {line}"
        return Phrase(told, sheet=self.sheet.name, line=self.table.heading.line)


def read_section(found: Sequence[Found], sheet: Worksheet, source: Source) -> Tournament | None:
    """The file's first crosstable, or the one asked for. None if `sheet` has none."""
    own = [each for each in found if each.sheet is sheet]
    if len(found) == 1 and own and source.section is None:  # so it is read only once
        event = _read(own[0].table, source)
        own[0].holds_games = event is not None
        return event
    if not any(each.holds_games for each in own):
        return None
    chosen, notes = pick([each for each in found if each.holds_games], source)
    event = _read(chosen.table, source)
    return event and annotated(event, notes)


def _read(table: Table, source: Source) -> Tournament | None:
    try:
        return read_crosstable(table, source.trust)
    except InputError as error:
        raise type(error)([*out_of_line(table), *error.messages]) from None


def pick(sections: Sequence[Found], source: Source) -> tuple[Found, list[Note]]:
    """The section that was asked for, or else the first, with a warning if there are others."""
    names = _names(sections)
    if source.section is not None:
        index = pick_section(source, names)
        if index and sections[index].sheet is sections[0].sheet:
            _inherit_date(sections[index].table, sections[0].table, names[index])
        return sections[index], []
    if len(sections) == 1:
        return sections[0], []
    source.has_sections = True
    counts = Counter(names)
    names = [name if name and counts[name] == 1 else str(n) for n, name in enumerate(names, 1)]
    note = Note(
        "several-tables",
        "The file holds {sections:# section|# sections}: {sections:20}. Only the one at {where} "
        "was read.",
        warning=True,
        remedy=to_choose(names),
        sections=names,
        where=sections[0].where,
    )
    return sections[0], [note]


def _names(sections: Sequence[Found]) -> list[str]:
    """Each one's sheet, or else the nearest title above it that tells it from the others."""
    if len({each.sheet.name for each in sections} - {""}) == len(sections):
        return [each.sheet.name for each in sections]
    titles = [
        [
            row.text
            for row in reversed(each.table.above[-_TITLE_LINES:])
            if len(row.text) <= _LONGEST_NAME and sum(map(bool, row.cells)) == 1
        ]
        for each in sections
    ]
    counts = Counter(title for own in titles for title in set(own))
    return [next((title for title in own if counts[title] == 1), "") for own in titles]


def _inherit_date(table: Table, first: Table, name: str) -> None:
    """The date stands once, at the top. What else is above a section may end the one before."""
    own = table.facts
    dated = own if own.start_date else first.facts
    table.facts = own._replace(
        name=name or own.name, start_date=dated.start_date, notes=dated.notes
    )
