"""The participant in each row of a table: name, rating, club and other details."""

from collections.abc import Sequence
from typing import Literal

from tiebreak.formats.crosstables.printed_values import ratings
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.dates import read_birth
from tiebreak.formats.headings import Role
from tiebreak.model.results import Entry
from tiebreak.model.tournament import Participant

_FEMALE = frozenset("f w female woman girl weiblich v ж жен".split())
_MALE = frozenset("m male man boy h м муж".split())


def participants(
    table: Table, numbers: Sequence[int], entries: Sequence[Sequence[Entry]]
) -> tuple[Participant, ...]:
    """One for each row."""
    details = (Role.TITLE, Role.FEDERATION, Role.FIDE_ID, Role.SEX, Role.BIRTH)
    title, federation, fide_id, sex, birth = map(table.column, details)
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
            sex=_sex(row.cell(sex)),
            born=read_birth(row.cell(birth)),
            club=row.cell(club) or None,
            line=row.line,
        )
        for row, number, name, rating, own in zip(
            table.rows, numbers, table.names, ratings(table), entries, strict=True
        )
    )


def _fide_id(text: str) -> int | None:
    return (int(text) or None) if text.isdecimal() and len(text) < 12 else None


def _sex(text: str) -> Literal["m", "f"] | None:
    return "f" if text.lower() in _FEMALE else "m" if text.lower() in _MALE else None
