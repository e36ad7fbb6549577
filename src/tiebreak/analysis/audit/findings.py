"""What an audit finds, as plain data."""

from dataclasses import KW_ONLY
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from tiebreak.analysis.explain.working import Working
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.open_tuple import OpenTuple
from tiebreak.model.tournament import Tournament

Status = Literal[
    "identified",  # a rule gives every cell, and chance would not
    "consistent",  # a rule gives every cell, but the cells prove little
    "blank",  # empty, or all zeros
    "manual",  # typed in, as its label says
    "informative",  # no rule fits, but it is no tie-break
    "differs",  # a rule gives most cells
    "unexplained",  # no rule comes near
    "unchecked",  # the games, or something else that it needs, are missing
]
Shown = Literal["value", "place", "points", "points-if-all-met", "deciding-sum"]
# What sets apart the rows on which programs disagree.
Feature = Literal["unplayed", "unrated", "all-or-nothing", "cut", "details"]
ACCOUNTED: tuple[Status, ...] = ("identified", "consistent", "blank", "manual", "informative")


class Fit(NamedTuple):
    """A tie-break under a rulebook."""

    code: str
    rules: str


class Alike(NamedTuple):
    """Fits that are as good as the first, and why the table cannot tell them from it."""

    fits: tuple[Fit, ...]
    reason: str


class Otherwise(NamedTuple):
    """What other rules would have given."""

    value: Fraction | None
    fits: tuple[Fit, ...]


class Witness(NamedTuple):
    """Somebody whose published value the best fit gives, and its nearest rivals do not."""

    number: int
    name: str
    working: Working
    otherwise: tuple[Otherwise, ...]
    because: tuple[str, ...]  # the rounds on which the rules disagree


class Difference(NamedTuple):
    """A cell that is not what the results give. `causes` are guesses, the likeliest first."""

    number: int
    name: str
    published: Decimal
    computed: Fraction | None
    causes: tuple[Note, ...] = ()
    working: Working | None = None


class ColumnFinding(OpenTuple):
    """One published column. `fits` are the rules that give most of its cells, simplest first.

    `basis` is what `matched` and `differences` are measured against: the first fit or, where
    nothing fits, the criterion that the label names. An `unexplained` column with an `unknown`
    feature is the criterion of `basis`, with a treatment of that feature that we do not know.
    """

    label: str
    legend: str
    status: Status
    compared: int
    matched: int = 0
    fits: tuple[Fit, ...] = ()
    basis: Fit | None = None
    name: str = ""
    shown_as: Shown = "value"
    mislabelled: bool = False
    remarks: tuple[Note, ...] = ()
    alike: tuple[Alike, ...] = ()
    proof: tuple[Witness, ...] = ()
    differences: tuple[Difference, ...] = ()
    _: KW_ONLY
    unknown: Feature | None = None
    ranks: bool = True  # False if it is printed only for information
    lowest_first: bool = False  # the table ranks by it from the lowest up


class PointsFinding(NamedTuple):
    """The published points against the results."""

    compared: int = 0
    differences: tuple[Difference, ...] = ()


class Placed(NamedTuple):
    """A row of the published table."""

    rank: int
    name: str
    value: Decimal | None = None


class Inversion(NamedTuple):
    """Neighbours of whom the one placed `below` is the better on `column`."""

    above: Placed
    below: Placed
    column: str


class OrderFinding(OpenTuple):
    """The published order against the table's own columns.

    `unbroken` are groups level on every column, yet given different places.
    """

    compared: int = 0
    inversions: tuple[Inversion, ...] = ()
    unbroken: tuple[tuple[Placed, ...], ...] = ()
    remarks: tuple[Note, ...] = ()
    _: KW_ONLY
    points_after: int = 0  # how many of the table's columns come before the points


class Correction(OpenTuple):
    """One result that, entered otherwise, gives published figures that the file does not.

    `change` is a value for the setting `set`. `remaining` counts the figures left unexplained.
    Where two games have exchanged their results, each has the other's change as `together_with`.
    """

    round: int | None
    numbers: tuple[int, ...]
    names: tuple[str, ...]
    recorded: str
    result: str
    change: str
    remaining: int = 0
    _: KW_ONLY
    together_with: str = ""


class Move(NamedTuple):
    """A place as the table's values give it, and as it should be."""

    number: int
    name: str
    was: int
    would_be: int


class Departure(NamedTuple):
    """Columns that do not follow `rules`, the rulebook in force, and whom it would move."""

    rules: str
    columns: tuple[int, ...]  # positions in `Audit.columns`
    moves: tuple[Move, ...]


class Audit(NamedTuple):
    """Everything found. `event` is None where there was only a table, and no games."""

    event: Tournament | None
    source: str
    columns: tuple[ColumnFinding, ...]
    points: PointsFinding
    order: OrderFinding
    rules: str | None = None  # in force, where the date, the file or the caller says
    round: int | None = None
    strangers: tuple[str, ...] = ()  # rows that are nobody in the event
    corrections: tuple[Correction, ...] = ()
    moves: tuple[Move, ...] = ()  # if the differing cells were put right
    departure: Departure | None = None
    notes: tuple[Note, ...] = ()

    def passed(self, strict: bool = False) -> bool:
        """Whether all is accounted for; with `strict`, and the rules in force move nobody."""
        columns = self.event is None or all(
            column.status in ACCOUNTED and not column.mislabelled for column in self.columns
        )
        moved = strict and self.departure is not None and bool(self.departure.moves)
        faults = self.points.differences or self.order.inversions or self.strangers
        return columns and not faults and not moved

    def _repr_html_(self) -> str:
        return in_notebook(self)
