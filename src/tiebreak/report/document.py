"""What a report says, apart from how any one format lays it out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from tiebreak.model.messages import Action, Phrase, Remedy, Wording, for_readers
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import capitalised, figure

Mark = Literal["", "decides", "cut", "up", "down", "wrong"]


class Cell(NamedTuple):
    """Text for people, and for spreadsheets the `number` behind it."""

    text: str
    number: Fraction | int | None = None
    mark: Mark = ""


Value = Cell | str | int


def cell(value: Fraction | int | None, mark: Mark = "", decimals: int = 2) -> Cell:
    """A number as tables print it. An undefined one is a dash, and empty in a spreadsheet."""
    return Cell("-" if value is None else figure(value, decimals), value, mark)


def as_cell(value: Value) -> Cell:
    """Plain text and whole numbers may stand for cells."""
    if isinstance(value, Cell):
        return value
    return Cell(value) if isinstance(value, str) else Cell(str(value), value)


class Heading(NamedTuple):
    """A column. `numeric` ones are set flush right; `hint` is its longer name."""

    text: str
    numeric: bool = False
    hint: str = ""


class Table(NamedTuple):
    """Rows under headings, and perhaps a last row that sums them. CSV holds the `main` table.

    A front end with buttons shows each row's `actions` beside it. A terminal says the `remedy`.
    """

    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]
    total: Sequence[Value] = ()
    main: bool = False
    actions: Sequence[Sequence[Action]] = ()
    remedy: Remedy | None = None

    @property
    def keys(self) -> list[str]:
        """The headings, of which one that repeats is numbered."""
        seen: Counter[str] = Counter()
        keys = []
        for heading in self.headings:
            seen[text := heading.text] += 1
            keys.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
        return keys


class Section(NamedTuple):
    """A heading for the blocks that follow."""

    text: str


class Paragraph(NamedTuple):
    """Prose. The `lead` is the answer, and stands out."""

    text: str | Phrase
    lead: bool = False


class Items(NamedTuple):
    """A list."""

    items: Sequence[str | Phrase]


class Bar(NamedTuple):
    """A share from 0 to 1, with an optional smaller share inside it, and both in words."""

    label: str
    share: float
    text: str
    inner: float | None = None


class Bars(NamedTuple):
    """A picture of shares. Only HTML draws pictures, so a table must give the figures too."""

    bars: Sequence[Bar]
    caption: str = ""


class Slopes(NamedTuple):
    """A picture of places: for each name, its rank at each of `stops`."""

    stops: Sequence[str]
    lines: Sequence[tuple[str, Sequence[int]]]
    caption: str = ""


Block = Section | Paragraph | Items | Table | Bars | Slopes


class Caution(str):
    """The value of a fact that must catch the eye."""


class Document(NamedTuple):
    """`subject` is what it tells of its event: `standings after round 7`.

    `facts` are the rules, the list and the like; warnings among `notes` close the text.
    With `answer_first`, plain text opens with the blocks, and the title and facts follow them.
    """

    subject: str
    facts: Sequence[tuple[str, str]]
    blocks: Sequence[Block]
    notes: Sequence[Note] = ()
    event: Tournament | None = None  # for its name, file name and checksum
    answer_first: bool = False
    wording: Wording = for_readers  # a front end that can offer remedies puts in its own
    parts: "Sequence[tuple[str, Document]]" = ()  # by section; if there are any, they are all

    @property
    def sections(self) -> "list[Document]":
        """Its parts, each with a title that tells which it is, or else itself."""
        return [
            part._replace(
                wording=self.wording,
                subject=part.subject
                if name.casefold() in part.title.casefold()
                else f"{name}, {part.subject}",
            )
            for name, part in self.parts
        ] or [self]

    @property
    def event_name(self) -> str:
        """The event's own name, or else its file's."""
        if not self.event or self.event.name:
            return self.event.name if self.event else ""
        from pathlib import PurePath  # loading it would slow every start

        return PurePath(self.event.source).name

    @property
    def title(self) -> str:
        """`Spring Open: standings after round 7`."""
        if self.parts:
            return "; ".join(part.title for part in self.sections)
        name, subject = self.event_name, self.subject
        return f"{name}: {subject}" if name else subject and capitalised(subject)

    @property
    def main_table(self) -> Table | None:
        """The main table, or else the first. Those of sections are stacked, by their headings."""
        if self.parts:
            return _stacked(
                {name: table for name, part in self.parts if (table := part.main_table)}
            )
        tables = [block for block in self.blocks if isinstance(block, Table)]
        table = next((each for each in tables if each.main), tables[0] if tables else None)
        if table and any(note.code == "result-set" for note in self.notes):
            # Taken alone it has no notes, and must not pass for the real one.
            rows = [(*row, "what-if") for row in table.rows]
            return table._replace(headings=[*table.headings, Heading("Basis")], rows=rows)
        return table

    def said(self, text: str | Phrase) -> str:
        """A paragraph, an item or a note in this document's wording."""
        return text if isinstance(text, str) else text.words(self.wording)

    @property
    def warnings(self) -> list[str]:
        """The guesses that could move a place."""
        return [self.said(note) for note in self.notes if note.warning]


def _stacked(tables: Mapping[str, Table]) -> Table:
    """A column that only a later table has goes after the one that it follows there."""
    order: list[str] = []
    headings: dict[str, Heading] = {}
    for table in tables.values():
        at = 0
        for key, heading in zip(table.keys, table.headings, strict=True):
            if key not in headings:
                order.insert(at, key)
                headings[key] = heading
            at = order.index(key) + 1
    rows = []
    for name, table in tables.items():
        keys = table.keys
        for cells in (dict(zip(keys, row, strict=True)) for row in table.rows):
            rows.append([name, *(cells.get(key, "") for key in order)])
    return Table([Heading("Section"), *(headings[key] for key in order)], rows)
