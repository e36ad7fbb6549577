"""The contest of the clubs or schools, whose table is made from their players'."""

from collections.abc import Sequence
from typing import NamedTuple

from tiebreak.analysis.clubs.standings import club_standings
from tiebreak.engine.standings import Row, Standings
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Participant


class Clubs(NamedTuple):
    """How clubs are ranked, and each as an entrant. They are numbered in alphabetical order."""

    best: int
    minimum: int
    entrants: tuple[Participant, ...]
    notes: tuple[Note, ...]

    def rows(self, table: Standings) -> Sequence[Row]:
        """The clubs in order, as if they were participants."""
        numbers = {club.name: club.number for club in self.entrants}
        return [
            Row(club.rank, numbers[club.name], club.name, club.points, club.values, club.decided_by)
            for club in club_standings(table, self.best, minimum=self.minimum).rows
            if club.name in numbers
        ]


def clubs_in(table: Standings, best: int, minimum: int) -> Clubs:
    """The clubs that are ranked."""
    found = club_standings(table, best, minimum=minimum)
    names = sorted(club.name for club in found.rows)
    entrants = tuple(Participant(number, name) for number, name in enumerate(names, 1))
    return Clubs(best, minimum, entrants, found.notes[len(table.notes) :])
