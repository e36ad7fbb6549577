"""What a published table was found to hold, so that a ranking can follow it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tiebreak.model.notes import Note
from tiebreak.model.participant import Participant


class Followed(NamedTuple):
    """One printed column. Its figures go by start number."""

    label: str
    code: str | None  # the tie-break that gives it, with its rulebook; None if none does
    cells: Mapping[int, Fraction]
    right: Mapping[int, Fraction | None]  # what the results give, where the cell is wrong
    lower_first: bool = False
    recast: bool = False  # it prints points or a sum, where the tie-break gives a place
    name: str = ""  # of the tie-break that its label names
    meaning: str = ""
    ranks: bool = True  # False if it is printed only for information


class Following(NamedTuple):
    """The organiser's columns, rules and places, and the results that they belong to."""

    columns: tuple[Followed, ...]  # as they rank, the points among them
    places: Mapping[int, int]
    rules: str | None = None
    primary: str | None = None
    round: int | None = None
    results: tuple[Participant, ...] = ()  # none, if the table is not of any that we have
    in_force: str | None = None  # the rules in force, if the columns depart from them
    would_move: tuple[str, ...] = ()  # under those
    notes: tuple[Note, ...] = ()
    has_games: bool = True

    @property
    def has_tiebreaks(self) -> bool:
        """False for a table of places and points alone."""
        return self.rules is not None
