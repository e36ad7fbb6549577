"""`Table`: the rows and columns of one crosstable, which every step of reading works on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tiebreak.formats.cells.worksheet import MAX_COLUMNS, Row
from tiebreak.formats.crosstables.round_cells import read_cell
from tiebreak.formats.event_details import Facts, event_facts
from tiebreak.formats.headings import Role, numbered_columns
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place
from tiebreak.model.notes import Note

NAMES = (Role.NAME, Role.LAST_NAME, Role.FIRST_NAME, Role.TEAM)
NUMBERS = (Role.START_NUMBER, Role.NUMBER, Role.RANK)
SCORES = (Role.POINTS, Role.TIEBREAK, Role.MATCH_POINTS, Role.GAME_POINTS)
# A date, a time or an error such as `#NAME?`.
_SPOILT_BY_SPREADSHEET = re.compile(r"\d+([-/.:])\d+\1\d+.*|\d\d?[-. ]+[^\W\d]{3,4}\.?|#.*[?!R]")
_ENTER_AS_TEXT = Message(
    "taken-for-a-date",
    "A spreadsheet has taken it for a date or a formula: format the column as text, and enter "
    "it again.",
)


@dataclass
class Table:
    """A row of headings, the rows under it, and the text around them."""

    source: str
    heading: Row
    roles: list[Role | None]
    rows: list[Row] = field(default_factory=list)
    above: list[Row] = field(default_factory=list)
    below: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unplaced: set[int] = field(default_factory=set)  # rows whose cells may be in the wrong rounds
    faults: tuple[Message, ...] = ()  # found in repairing it, and raised only if it is read
    us_chess: bool = False
    by_hand: bool = False  # in a layout that no pairing program prints

    def fault(self, line: int | None, code: str, sentence: str, /, **facts: Any) -> Message:
        """A message about one line of the table, or with no `line` about all of it."""
        return Message(code, sentence, at=Place(self.source, line), **facts)

    def refusal(self, line: int | None, code: str, sentence: str, /, **facts: Any) -> InputError:
        """The error for one fault."""
        return InputError(self.fault(line, code, sentence, **facts))

    def note(self, code: str, sentence: str, /, **facts: Any) -> None:
        """Keep a note on how the table was read."""
        self.notes.append(Note(code, sentence, **facts))

    def rewrite(self, cells: Iterable[Iterable[str]]) -> None:
        """Give each row new cells."""
        self.set_rows(map(Row.with_cells, self.rows, cells))

    def set_rows(self, rows: Iterable[Row]) -> None:
        """Replace the rows, and so the `names`."""
        self.rows = list(rows)
        vars(self).pop("names", None)

    def set_column(self, column: int, texts: list[str]) -> None:
        """Give one column new cells."""
        if texts != self.texts(column):
            self.rewrite(
                [*map(row.cell, range(column)), text, *row.cells[column + 1 :]]
                for row, text in zip(self.rows, texts, strict=True)
            )

    def add_column(self, role: Role, texts: list[str]) -> None:
        """Add a column after the others, unless it is empty."""
        if any(texts):
            self.set_column(len(self.roles), texts)
            self.roles.append(role)

    def columns(self, *roles: Role) -> list[int]:
        """Every column with one of these roles."""
        return [column for column, role in enumerate(self.roles) if role in roles]

    def column(self, *roles: Role) -> int | None:
        """The first column with the first of these roles that the table has."""
        return next((self.roles.index(role) for role in roles if role in self.roles), None)

    def texts(self, column: int | None) -> list[str]:
        """One column, top to bottom."""
        return [row.cell(column) for row in self.rows]

    def cells(self, column: int | None) -> list[tuple[str, Place]]:
        """One column, with the place of each cell."""
        return [(row.cell(column), Place(self.source, row.line)) for row in self.rows]

    @cached_property
    def rounds(self) -> list[int]:
        """The columns headed 1, 2, 3 and so on: rounds, or in a grid the opponents."""
        return numbered_columns(self.heading.cells)

    @cached_property
    def name_column(self) -> int:
        """Where the name, or its first part, stands."""
        column = self.column(*NAMES)
        return MAX_COLUMNS if column is None else column  # a column that no row reaches

    @cached_property
    def facts(self) -> Facts:
        """What the lines around the table say of the event."""
        return event_facts(self.above, self.below)

    @property
    def of_teams(self) -> bool:
        """Whether the rows are headed as teams, or have match points."""
        return Role.MATCH_POINTS in self.roles or self.name_column == self.column(Role.TEAM)

    @cached_property
    def names(self) -> list[str]:
        """Each row's name, `Last, First` where those have a column each."""
        last, first = self.column(Role.LAST_NAME, Role.NAME), self.column(Role.FIRST_NAME)
        if first is None and Role.LAST_NAME in self.roles:  # `Nombre` beside `Apellidos`
            first = self.column(Role.NAME)
        if last is None or first is None:
            return self.texts(self.name_column)
        return [", ".join(filter(None, (row.cell(last), row.cell(first)))) for row in self.rows]


def is_name(text: str) -> bool:
    """Whether the text can be somebody's name."""
    return any(map(str.isalpha, text)) and (len(text) < 2 or read_cell(text) is None)


def unreadable(cell: str, advice: Message | None) -> dict[str, Any]:
    """The facts of a message about a cell that cannot be read: the `cell`, and the `advice`."""
    spoilt = _SPOILT_BY_SPREADSHEET.fullmatch(cell[:40])
    return {"cell": cell[:40], "advice": _ENTER_AS_TEXT if spoilt else advice}
