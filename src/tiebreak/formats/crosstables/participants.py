"""The participant in each row of a table: name, rating, club and other details."""

from collections.abc import Sequence

from tiebreak.formats.columns import read_births, read_sexes
from tiebreak.formats.crosstables.printed_values import ratings
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.headings import Role
from tiebreak.model.results import Entry
from tiebreak.model.tournament import Participant


def participants(
    table: Table, numbers: Sequence[int], entries: Sequence[Sequence[Entry]]
) -> tuple[Participant, ...]:
    """One for each row."""
    details = (Role.TITLE, Role.FEDERATION, Role.FIDE_ID, Role.GRADE, Role.SEX)
    title, federation, fide_id, grade, sex_column = map(table.column, details)
    sexes = read_sexes(table.cells(sex_column), table.heading.cell(sex_column))
    births = read_births(table.cells(table.column(Role.BIRTH)))
    club = None if table.of_teams else table.column(Role.CLUB, Role.TEAM)
    return tuple(
        Participant(
            number,
            name or f"{'Team' if table.of_teams else 'Player'} {number}",
            tuple(own),
            rating=rating,
            title=row.cell(title) or None,
            federation=row.cell(federation) or None,
            fide_id=_fide_id(row.cell(fide_id)),
            sex=sex,
            born=born,
            club=row.cell(club) or None,
            grade=row.cell(grade) or None,
            line=row.line,
            estimate=rating if f"{rating} E" in row.cells else None,  # as a French grid marks it
        )
        for row, number, name, rating, sex, born, own in zip(
            table.rows, numbers, table.names, ratings(table), sexes, births, entries, strict=True
        )
    )


def _fide_id(text: str) -> int | None:
    return (int(text) or None) if text.isdecimal() and len(text) < 12 else None
