"""Lines a published table up with the participants of the event."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from tiebreak.model.errors import UsageError
from tiebreak.model.matching import match_rows
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament

Rows = list[PublishedRow | None]


def refuse_if_empty(table: PublishedTable | None, source: str) -> PublishedTable:
    """A table with no ranks, points or values is only a list of names."""
    if table and any(row.rank or row.points is not None or row.values for row in table.rows):
        return table
    sentence = "{file:?{file}|The tournament} prints no ranks, points or tie-breaks to audit."
    remedy = Remedy("Give the published standings with {}.", "published")
    file = (table and table.source) or source
    raise UsageError(Message("nothing-published", sentence, remedy=remedy, file=file))


def line_up(event: Tournament, table: PublishedTable) -> tuple[Rows, tuple[Note, ...]]:
    """Each participant's row, or None, and notes on how they were matched."""
    own = table is event.published and not event.has_start_numbers
    # A file's own rows are its participants, namesakes included.
    if own and [row.name for row in table.rows] == [each.name for each in event.participants]:
        return list(table.rows), ()
    found, notes = match_rows(event, table)
    if not found:
        sentence = (
            "No row of {table:?{table}|the table} is a {teams:?team|player} of "
            "{file:?{file}|the tournament}. Check that both are of the same event, and that "
            "the names or start numbers agree."
        )
        facts: dict[str, Any] = {"table": table.source, "file": event.source}
        raise UsageError(Message("no-row-matches", sentence, teams=bool(event.teams), **facts))
    if len(found) == len(table.rows):  # a table may list only some
        notes = tuple(note for note in notes if note.code != "participants-unmatched")
    return [found.get(each.number) for each in event.participants], notes


def cells(rows: Sequence[PublishedRow | None], position: int) -> list[Decimal | None]:
    """One tie-break column of the rows."""
    return [row.values[position] if row and position < len(row.values) else None for row in rows]


def with_table_ratings(event: Tournament, rows: Rows) -> Tournament:
    """An event without ratings takes those of a table that lists everybody."""
    ratings = [row.rating for row in rows if row]
    if len(ratings) < len(rows) or not any(ratings) or any(p.rating for p in event.participants):
        return event
    rated = (replace(p, rating=r) for p, r in zip(event.participants, ratings, strict=True))
    sentence = "The ratings are taken from the published table."
    note = Note("ratings-from-table", sentence, remedy=Remedy("{} gives others.", "ratings"))
    return replace(event, participants=tuple(rated), notes=(*event.notes, note))
